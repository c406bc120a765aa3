package diagnosis

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/redact"
	"github.com/vitals/vitals/internal/text"
)

const maxValueBytes = 200

// A difference is one field of a pod template that has two values. Either may not exist.
type difference struct {
	path string
	// keys are the path's field names, without those that users choose. name is the last of those, such as a variable's.
	keys     []string
	name     string
	from, to gjson.Result
}

var (
	// namedLists have items that are matched by name, and userMaps have keys that users choose.
	namedLists = []string{"containers", "initContainers", "env", "volumes", "volumeMounts", "volumeDevices", "ports", "httpHeaders"}
	userMaps   = []string{"labels", "annotations", "nodeSelector", "volumeAttributes"}
	// generatedNames start the names of what controllers and kubectl add, which says nothing of how a pod runs.
	generatedNames = []string{
		"pod-template-hash", "rollouts-pod-template-hash", "controller-revision-hash", "kube-api-access-",
		"kubectl.kubernetes.io/restartedAt", "kubectl.kubernetes.io/last-applied-configuration",
	}
	// defaulted are what the API server fills in beside a field that was added.
	defaulted = []string{
		"timeoutSeconds=1", "periodSeconds=10", "successThreshold=1", "failureThreshold=3", "scheme=HTTP", "protocol=TCP", "defaultMode=420", "apiVersion=v1",
	}
)

// diffTemplates gives the fields in which two pod templates differ.
func diffTemplates(from, to gjson.Result) []difference {
	return difference{path: "spec.template", from: from, to: to}.appendLeaves(nil)
}

func (d difference) key() string {
	if len(d.keys) == 0 {
		return ""
	}
	return d.keys[len(d.keys)-1]
}

// under reports whether the path has any of some field names.
func (d difference) under(keys ...string) bool {
	return slices.ContainsFunc(d.keys, func(key string) bool { return slices.Contains(keys, key) })
}

func (d difference) appendLeaves(all []difference) []difference {
	key, isItem := d.key(), strings.HasSuffix(d.path, "]")
	addedOrRemoved := d.from.Exists() != d.to.Exists()
	switch {
	case d.from.Raw == d.to.Raw, d.path == "spec.template.spec.serviceAccount": // the API server copies serviceAccountName there
		return all
	case !isItem && slices.Contains(namedLists, key):
		return d.appendItems(all, itemsByName(d.from), itemsByName(d.to))
	case !isItem && slices.Contains(userMaps, key):
		return d.appendItems(all, d.from.Map(), d.to.Map())
	case !d.from.IsObject() && !d.to.IsObject():
		from, to := valueText(d.from), valueText(d.to)
		if from == to || addedOrRemoved && slices.Contains(defaulted, key+"="+from+to) || !addedOrRemoved && (mayStandFor(from, to) || mayStandFor(to, from)) {
			return all
		}
		return append(all, d)
	case addedOrRemoved && isItem && (key == "containers" || key == "initContainers"): // its image stands for a whole container
		return d.field("image", d.from.Get("image"), d.to.Get("image")).appendLeaves(all)
	}
	before, from, to := len(all), d.from.Map(), d.to.Map()
	for _, name := range keysOfBoth(from, to) {
		if !isItem || name != "name" {
			all = d.field(name, from[name], to[name]).appendLeaves(all)
		}
	}
	if len(all) == before && addedOrRemoved && (isItem || key == "emptyDir") { // these mean something even when empty
		all = append(all, d)
	}
	return all
}

func (d difference) field(key string, from, to gjson.Result) difference {
	return difference{path: d.path + "." + key, keys: append(slices.Clip(d.keys), key), name: d.name, from: from, to: to}
}

func (d difference) appendItems(all []difference, from, to map[string]gjson.Result) []difference {
	for _, name := range keysOfBoth(from, to) {
		if !slices.ContainsFunc(generatedNames, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			all = difference{path: d.path + "[" + name + "]", keys: d.keys, name: name, from: from[name], to: to[name]}.appendLeaves(all)
		}
	}
	return all
}

// itemsByName gives an item that has no name its index, and numbers those that share one, as a volume's mounts may.
func itemsByName(list gjson.Result) map[string]gjson.Result {
	items, seen := map[string]gjson.Result{}, map[string]int{}
	for i, item := range list.Array() {
		name := cmp.Or(item.Get("name").Str, strconv.Itoa(i))
		if seen[name]++; seen[name] > 1 {
			name += "#" + strconv.Itoa(seen[name])
		}
		items[name] = item
	}
	return items
}

func keysOfBoth(a, b map[string]gjson.Result) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

// valueText writes a value in one line, as in "[{key: gpu, operator: Exists}]", whatever the order of its keys.
func valueText(value gjson.Result) string {
	var parts []string
	switch {
	case value.IsArray():
		for _, item := range value.Array() {
			parts = append(parts, valueText(item))
		}
		if parts == nil {
			return ""
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case value.IsObject():
		fields := value.Map()
		for _, key := range keysOfBoth(fields, nil) {
			parts = append(parts, key+": "+valueText(fields[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return value.String()
}

// private is true of free text, which only those who may get the workload see.
func (d difference) private() bool {
	return d.under("command", "args", "annotations", "httpHeaders", "volumeAttributes", "flexVolume") || d.under("env") && !d.under("valueFrom")
}

// isMasked reports whether masking leaves nothing to tell the two values apart.
func (d difference) isMasked() bool { return d.masked(d.from) == d.masked(d.to) }

// show masks and bounds the values.
func (d difference) show(mayGet bool) client.FieldChange {
	if d.private() && !mayGet {
		return client.FieldChange{Path: clean(d.path), Hidden: true}
	}
	from, to := d.masked(d.from), d.masked(d.to)
	if max(len(from), len(to)) > maxValueBytes { // start near where they differ
		const lead = 40
		same := 0
		for same < min(len(from), len(to)) && from[same] == to[same] {
			same++
		}
		if same > maxValueBytes/2 {
			from, to = "…"+strings.ToValidUTF8(from[same-lead:], ""), "…"+strings.ToValidUTF8(to[same-lead:], "")
		}
	}
	return client.FieldChange{Path: clean(d.path), From: clean(text.Shorten(from, maxValueBytes)), To: clean(text.Shorten(to, maxValueBytes))}
}

func (d difference) masked(value gjson.Result) string {
	shown := valueText(value)
	switch name, _, _ := strings.Cut(d.name, "#"); {
	case shown == "":
		return ""
	case d.under("command", "args"):
		return maskedCommand(value)
	case d.private() && redact.IsCredentialName(name):
		return redact.Mask
	}
	return redact.String(shown)
}

// maskedCommand joins a command's words. The value of a flag such as --password is masked whole, though it has spaces.
func maskedCommand(command gjson.Result) string {
	var words []string
	previous := ""
	for _, item := range command.Array() {
		word := item.String()
		switch name, _, assigns := strings.Cut(word, "="); {
		case strings.HasPrefix(previous, "-") && !strings.HasPrefix(word, "--") && redact.IsCredentialName(previous):
			word = redact.Mask
		case assigns && !strings.Contains(name, " ") && redact.IsCredentialName(name):
			word = name + "=" + redact.Mask
		}
		words, previous = append(words, word), word
	}
	return redact.String(strings.Join(words, " "))
}
