// Package scene writes Kubernetes objects as their controllers and the kubelet leave them, with
// their owners and timestamps, for tests and the demo.
package scene

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/vitals/vitals/assess"
)

// Namespace is where the namespaced objects are.
const Namespace = "shop"

// Object is YAML in layers, each merged over the last as a JSON merge patch is. In it, a time is
// written as its age, such as "5m ago".
type Object []string

// New is an object that was made a day ago. Its UID is its kind and name.
func New(apiVersion, kind, name string) Object {
	return Object{fmt.Sprintf(`{apiVersion: %s, kind: %s, metadata: {namespace: %s, name: %s, uid: %[2]s-%[4]s, creationTimestamp: 24h ago}}`,
		apiVersion, kind, Namespace, name)}
}

// With adds a layer: the inside of a map in YAML's flow style.
func (o Object) With(format string, args ...any) Object {
	return append(slices.Clip(o), "{"+fmt.Sprintf(format, args...)+"}")
}

// OwnedBy gives the object a controller.
func (o Object) OwnedBy(owner Object) Object {
	return o.With(`metadata: {ownerReferences: [{%s, controller: true}]}`, owner.reference())
}

func (o Object) reference() string {
	fields := o.fields(time.Time{})
	metadata := fields["metadata"].(map[string]any)
	return fmt.Sprintf("apiVersion: %s, kind: %s, name: %s, uid: %s", fields["apiVersion"], fields["kind"], metadata["name"], metadata["uid"])
}

var age = regexp.MustCompile(`\b([\d.hms]+) ago\b`)

func (o Object) fields(now time.Time) map[string]any {
	all := map[string]any{}
	for _, layer := range o {
		layer = age.ReplaceAllStringFunc(layer, func(text string) string {
			ago, err := time.ParseDuration(strings.TrimSuffix(text, " ago"))
			must(err, layer)
			return `"` + now.Add(-ago).UTC().Format(time.RFC3339) + `"`
		})
		var patch map[string]any
		must(yaml.Unmarshal([]byte(strings.ReplaceAll(layer, "\t", " ")), &patch), layer)
		merge(all, patch)
	}
	return all
}

func merge(into, patch map[string]any) {
	for key, value := range patch {
		inner, isMap := value.(map[string]any)
		if old, wasMap := into[key].(map[string]any); isMap && wasMap {
			merge(old, inner)
		} else if into[key] = value; value == nil {
			delete(into, key)
		}
	}
}

// At is the object as of a time.
func (o Object) At(now time.Time) *assess.Object {
	data, err := json.Marshal(o.fields(now))
	must(err, o)
	obj, err := assess.Parse(string(data))
	must(err, o)
	return obj
}

// YAML is the object as kubectl saves it at a time. Unlike [Object.At], it keeps managedFields.
func (o Object) YAML(now time.Time) string {
	data, err := yaml.Marshal(o.fields(now))
	must(err, o)
	return string(data)
}

// Manifest is the object as of now, without the fields that an API server sets.
func (o Object) Manifest() string {
	return o.With(`metadata: {uid: null, creationTimestamp: null, generation: null}`).At(time.Now()).JSON()
}

// At gives several objects as of a time.
func At(now time.Time, objects ...Object) (all []*assess.Object) {
	for _, o := range objects {
		all = append(all, o.At(now))
	}
	return all
}

func must(err error, fixture any) {
	if err != nil {
		panic(fmt.Sprintf("%v, in %v", err, fixture))
	}
}
