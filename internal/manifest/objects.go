package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
)

// Read reads Kubernetes objects in order, with Lists and JSON arrays unrolled. Like [Documents],
// it returns the good ones along with an error for each bad one. The stream may be of any length.
func (l Loader) Read(in io.Reader) ([]Packed, error) {
	file := read(l.counted(in), batchBytes)
	return file.Objects, file.Err
}

// Decode is [Loader.Read] for a small input, which may be empty.
func Decode(data []byte) ([]*assess.Object, error) {
	objects, err := Loader{}.Read(bytes.NewReader(data))
	if errors.Is(err, ErrEmpty) {
		return nil, nil
	}
	return slices.Collect(Each(objects)), err
}

func read(in io.Reader, batchBytes int) File { return readList(in, batchBytes, ItemKind{}) }

// readList takes the kind of the items of a list that names none, if that is known.
func readList(in io.Reader, batchBytes int, itemKind ItemKind) File {
	u := unroller{itemKind: itemKind}
	r := reader{batchBytes: batchBytes, maxBytes: MaxTextBytes, take: u.take}
	if err := r.read(in); err != nil {
		return File{Err: err}
	}
	if !r.hasText {
		return File{Err: ErrEmpty, Other: true}
	}
	u.packer.flush()
	file := File{Objects: u.objects, Writers: u.writers, Err: errors.Join(append(r.errs, u.errs...)...)}
	if len(r.errs) == 0 && !u.hasObject {
		file.Other, file.Documents = true, u.others
	}
	return file
}

// In puts the name of an input before each of the errors that err joins.
func In(name string, err error) error {
	var named []error
	for _, one := range Split(err) {
		named = append(named, fmt.Errorf("%s: %w", name, one))
	}
	return errors.Join(named...)
}

// Split undoes errors.Join.
func Split(err error) []error {
	if err == nil {
		return nil
	}
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return []error{err}
	}
	var all []error
	for _, part := range joined.Unwrap() {
		all = append(all, Split(part)...)
	}
	return all
}

type unroller struct {
	itemKind ItemKind
	document Document
	lifted   Unpacker
	packer   packer
	objects  []Packed
	errs     []error
	writers  map[assess.Ref][]Writer
	// hasObject is set once a document is meant as an object. Until then, others collects every document.
	hasObject bool
	others    []Document
}

func (u *unroller) take(d Document) {
	u.document = d
	u.hasObject = u.hasObject || u.itemKind.Kind != "" && d.JSON != "null" || meantAsObject(gjson.Parse(u.withItems(d.JSON, 1)))
	if !u.hasObject {
		whole := d
		whole.JSON = u.withItems(d.JSON, MaxObjectBytes)
		u.others = append(u.others, whole)
	}
	if slices.Contains(d.Repeated, "kind") && slices.Contains(d.Repeated, "apiVersion") {
		u.fail("", errors.New("apiVersion and kind are given twice; put a --- line between objects"))
		return
	}
	u.add(d.JSON, "")
}

// each visits the items of a list, with the lifted ones in the place of their placeholder.
func (u *unroller) each(list gjson.Result, visit func(item string)) {
	for _, item := range list.Array() {
		if item.Raw != placeholder {
			visit(item.Raw)
			continue
		}
		for _, lifted := range u.document.lifted.json {
			visit(u.lifted.text(lifted))
		}
	}
}

// withItems puts lifted items back in a document, until it has grown by more than room bytes.
func (u *unroller) withItems(json string, room int) string {
	if u.document.lifted.json == nil {
		return strings.Replace(json, placeholder+",", "", 1)
	}
	var items []string
	for _, lifted := range u.document.lifted.json {
		item := u.lifted.text(lifted)
		items, room = append(items, item), room-len(item)
		if room < 0 {
			break
		}
	}
	return strings.Replace(json, placeholder, strings.Join(items, ","), 1)
}

func (u *unroller) fail(where string, err error) {
	u.errs = append(u.errs, u.document.errorf("%s%w", where, err))
}

func (u *unroller) add(json, where string) {
	root := gjson.Parse(json)
	kind, items := root.Get("kind").Str, root.Get("items")
	apiVersion := root.Get("apiVersion").Str
	if root.IsArray() {
		kind, items = "List", root
	}
	if known := u.itemKind; known.Kind != "" && where == "" && (root.IsArray() || root.Get("metadata").Exists() && kind == "" && apiVersion == "" && items.Exists()) {
		apiVersion, kind = path.Join(known.Group, known.Version), known.Kind+"List"
	}
	// A custom kind may end in List too, but an object has a name and a list has none.
	if kind == "List" || strings.HasSuffix(kind, "List") && items.Exists() && !root.Get("metadata.name").Exists() {
		if items.Type != gjson.Null && !items.IsArray() {
			u.fail(where, errors.New("items must be a list"))
			return
		}
		number := 0
		u.each(items, func(item string) {
			number++
			if kind != "List" {
				item = withType(item, apiVersion, strings.TrimSuffix(kind, "List"))
			}
			u.add(item, fmt.Sprintf("%sitem %d: ", where, number))
		})
		return
	}
	if err := commonMistake(root, kind, items); err != nil {
		u.fail(where, err)
		return
	}
	if where == "" {
		json = u.withItems(json, MaxObjectBytes)
	}
	if len(json) > MaxObjectBytes {
		u.fail(where, fmt.Errorf("the object is larger than the limit of %d MiB", MaxObjectBytes>>20))
		return
	}
	obj, err := assess.Parse(json)
	if err == nil {
		err = checkKind(obj)
	}
	if err != nil {
		u.fail(where, err)
		return
	}
	u.objects = append(u.objects, u.packer.pack(obj))
	u.keepWriters(u.objects[len(u.objects)-1], json)
}

const (
	cutShort      = "it was cut short; save it again, whole"
	truncatedList = "the List is truncated: kubectl writes its kind after its items, so " + cutShort
)

// commonMistake names the cause where a document is not an object for a common reason.
func commonMistake(root gjson.Result, kind string, items gjson.Result) error {
	switch {
	case items.Exists() && slices.Contains([]string{"", "L", "Li", "Lis"}, kind):
		return errors.New(truncatedList)
	case kind != "":
		return nil
	case root.Get("Pulled").Exists() || root.Get("Digest").Exists():
		return errors.New("these are the Pulled: and Digest: lines that Helm prints for an OCI chart; remove them, as with sed -E '/^(Pulled|Digest): /d'")
	case root.Get("LAST DEPLOYED").Exists():
		return errors.New("this is Helm's summary of a release; use helm template or helm get manifest, which print only objects")
	case root.Get("op").Exists() && root.Get("path").Exists():
		return errors.New("not a Kubernetes object, but an operation of a JSON patch; give the patched objects, as kustomize build prints them")
	case root.Get("configs.cm").Exists():
		return errors.New("not a Kubernetes object, but a chart's values; to use the rules in them, give the file to --rules")
	default:
		return nil
	}
}

var validKind = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]*$`)

// checkKind refuses a kind that no cluster could have, which would otherwise miss its rule in silence.
func checkKind(obj *assess.Object) error {
	if !validKind.MatchString(obj.Kind) {
		return fmt.Errorf("%.80q is not a kind, which has only letters, digits and dashes", obj.Kind)
	}
	for _, known := range []string{"List", "ConfigMap"} {
		if obj.Group == "" && obj.Kind != known && strings.EqualFold(obj.Kind, known) {
			return fmt.Errorf("the kind %s is spelled %s", obj.Kind, known)
		}
	}
	return nil
}

// withType gives an item of a typed list the apiVersion and kind that the API server leaves out.
func withType(item, apiVersion, kind string) string {
	fields, isObject := strings.CutPrefix(item, "{")
	if !isObject || strings.TrimSpace(fields) == "}" || gjson.Get(item, "kind").Exists() {
		return item
	}
	head := gjson.AppendJSONString([]byte(`{"apiVersion":`), apiVersion)
	head = gjson.AppendJSONString(append(head, `,"kind":`...), kind)
	return string(head) + "," + fields
}
