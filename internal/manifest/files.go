package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
)

// ErrEmpty is for what a failed kubectl leaves behind, which must not pass for a healthy cluster.
var ErrEmpty = errors.New("it is empty")

var errArchive = errors.New("it is an archive; unpack it, as with tar -xf or unzip, and give what it holds")

// File is what one file holds.
type File struct {
	Path    string
	Objects []Packed
	// Writers are from the managedFields that Objects lack.
	Writers map[assess.Ref][]Writer
	// Err joins an error for each bad document, and names the file.
	Err error
	// Other is set if nothing in the file is meant as an object of a cluster, as in a chart's values.
	// In a folder, such a file is passed over.
	Other bool
	// Documents are those of an Other file.
	Documents []Document
	// Template is set for an Other file that is a chart's template, and has no Documents until it is rendered.
	Template bool
}

// A Hint is what a dump's layout tells of a file before it is read. It is zero for a file that is in no dump.
type Hint struct {
	InDump bool
	// Foreign is set for what the tool keeps beside objects, such as its errors or another collector's output.
	Foreign bool
	// Lists is the kind that the file lists whole, in Namespace or in the cluster, if there is one.
	Lists     ItemKind
	Namespace string
}

// An ItemKind is that of a list's items, which need not state it.
type ItemKind struct{ Group, Version, Kind string }

// Open reads a file.
func Open(path string) File { return Loader{}.open(path, Hint{}) }

// OpenInDump is [Open] for a file that a dump may know the kind of.
func OpenInDump(path string, inDump Hint) File { return Loader{}.open(path, inDump) }

func (l Loader) open(path string, inDump Hint) File {
	in, err := os.Open(path)
	if err != nil {
		return File{Path: path, Err: err}
	}
	defer in.Close()
	file := readList(l.counted(in), batchBytes, inDump.Lists)
	if inDump.Namespace != "" && errors.Is(file.Err, ErrEmpty) { // no tool leaves a namespace's list so, unless it was interrupted
		file.Other = false
	}
	if file.Err != nil && slices.Contains([]string{".gz", ".tgz", ".tar", ".zip"}, filepath.Ext(path)) {
		file.Err = errArchive
	}
	if file.Err != nil && isChartTemplate(path) {
		file.Other, file.Template, file.Documents = true, true, nil
	}
	if _, named := errors.AsType[*fs.PathError](file.Err); !named {
		file.Err = In(path, file.Err)
	}
	file.Path = path
	return file
}

// DecodeFile is [Decode] for a file, which errors name.
func DecodeFile(path string) ([]*assess.Object, error) {
	file := Open(path)
	return slices.Collect(Each(file.Objects)), file.Err
}

// Input is what a file or folder holds.
type Input struct {
	Objects []Packed
	// Others are the files that hold no object.
	Others []File
	// Hints are those of a dump's files whose objects were read with no error.
	Hints []Hint
}

// A Loader reads files, folders and streams.
type Loader struct {
	// Flat leaves out the folders inside a folder.
	Flat bool
	// Progress, if set, is written all that is read.
	Progress io.Writer
	// Opened, if set, is shown each file that Load reads.
	Opened func(File)
	// Hint, if set, is asked about each file before Load reads it.
	Hint func(path string) Hint
}

func (l Loader) counted(in io.Reader) io.Reader {
	if l.Progress == nil {
		return in
	}
	return io.TeeReader(in, l.Progress)
}

// Load opens each of [Files]. A file that holds no object is an error only if it is
// the path itself.
func (l Loader) Load(path string) (Input, error) {
	paths, _, err := walk(path, !l.Flat)
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s: it holds no YAML or JSON file", path)
	}
	var input Input
	errs := []error{err}
	for _, one := range paths {
		var inDump Hint
		if l.Hint != nil {
			inDump = l.Hint(one)
		}
		if inDump.Foreign {
			continue
		}
		file := l.open(one, inDump)
		if l.Opened != nil {
			l.Opened(file)
		}
		if inDump.InDump && file.Err == nil && !file.Other {
			input.Hints = append(input.Hints, inDump)
		}
		if file.Other && !inDump.InDump {
			input.Others = append(input.Others, file)
		}
		if !file.Other || one == path {
			input.Objects, errs = append(input.Objects, file.Objects...), append(errs, file.Err)
		}
	}
	return input, errors.Join(errs...)
}

// PassedOver tells a person how many files were passed over, and the first few.
func PassedOver(files []File) string {
	const mostNamed = 5
	var names []string
	for _, file := range files[:min(len(files), mostNamed)] {
		names = append(names, file.Path)
	}
	if len(files) > mostNamed {
		names = append(names, "...")
	}
	count := fmt.Sprintf("%d files that hold", len(files))
	if len(files) == 1 {
		count = "1 file that holds"
	}
	return fmt.Sprintf("passed over %s no Kubernetes object: %s", count, strings.Join(names, ", "))
}

var groupVersion = regexp.MustCompile(`^([a-z0-9.-]+/)?v\d`)

// meantAsObject tells an object, however broken, from other YAML that may have a kind or an apiVersion too.
func meantAsObject(value gjson.Result) bool {
	if value.IsArray() {
		items := value.Array()
		return len(items) == 0 || slices.ContainsFunc(items, meantAsObject)
	}
	fields := map[string]gjson.Result{}
	for key, field := range value.ForEach {
		fields[strings.ToLower(key.Str)] = field
	}
	has := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return fields[name].Exists() })
	}
	switch apiVersion := fields["apiversion"].Str; {
	case strings.HasPrefix(apiVersion, "kustomize.config.k8s.io/"), apiVersion == "" && fields["kind"].Str == "Kustomization" && !has("spec"):
		return false
	case apiVersion != "" && has("kind"):
		return true
	case groupVersion.MatchString(apiVersion):
		return has("metadata") || !has("name", "entries") // which Helm's Chart.yaml and index.yaml have
	case has("kind"):
		return has("metadata", "spec", "status", "items") || len(fields) == 1
	default:
		return fields["metadata"].Get("name").Exists() && has("spec", "status", "data") || fields["items"].Get("0.metadata").Exists()
	}
}

// isChartTemplate reports whether a file is one of a Helm chart's templates, not yet rendered.
func isChartTemplate(path string) bool {
	for folder := filepath.Dir(path); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if filepath.Base(folder) == "templates" {
			if _, err := os.Stat(filepath.Join(folder, "..", "Chart.yaml")); err != nil {
				return false
			}
			data, _ := ReadFile(path)
			return bytes.Contains(data, []byte("{{"))
		}
	}
	return false
}
