// Package synthetic makes up the objects of a large cluster, as an API server would send them. They
// vary as real ones do, so that they compress no better, and the same settings give the same objects.
package synthetic

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"

	"sigs.k8s.io/yaml"
)

// Cluster describes what to make. Only Pods is required.
type Cluster struct {
	Seed uint64
	Pods int
	// Replicas is the number of pods in each workload; 10 by default.
	Replicas int
	// By default, there is a Namespace for every 75 pods and a Node for every 30.
	Namespaces, Nodes int
	// BrokenEvery gives one workload in so many a pod in a crash loop. With 0, all is healthy.
	BrokenEvery int
	// Now is later than every timestamp by an hour or more. By default, it is when the process started.
	Now time.Time
}

var started = time.Now()

func (c Cluster) withDefaults() Cluster {
	c.Replicas = cmp.Or(c.Replicas, 10)
	c.Namespaces = cmp.Or(c.Namespaces, max(1, c.Pods/75))
	c.Nodes = cmp.Or(c.Nodes, max(1, c.Pods/30))
	c.Now = cmp.Or(c.Now, started)
	return c
}

// Workloads is the number of Deployments, and so of Services.
func (c Cluster) Workloads() int { return c.Pods / c.withDefaults().Replicas }

// Objects gives the JSON of every Node and Namespace, and then of each workload's objects. That is
// about 1.55 objects for each pod.
func (c Cluster) Objects() iter.Seq[string] {
	c = c.withDefaults()
	return func(yield func(string) bool) {
		for i := range c.Nodes {
			if !yield(c.Node(i, time.Time{})) {
				return
			}
		}
		for i := range c.Namespaces {
			if !yield(c.Namespace(i)) {
				return
			}
		}
		for i := range c.Workloads() {
			for _, obj := range c.Workload(i).Objects() {
				if !yield(obj) {
					return
				}
			}
		}
	}
}

// NamespaceName names the i-th Namespace.
func NamespaceName(i int) string { return fmt.Sprintf("%s-%d", words[i%len(words)], i) }

// Namespace gives the i-th Namespace.
func (c Cluster) Namespace(i int) string {
	c = c.withDefaults()
	r := c.random("Namespace", i)
	created := stamp(c.Now.Add(-r.age(400*day, 500*day)))
	return fmt.Sprintf(`{"kind":"Namespace","apiVersion":"v1","metadata":{"name":%q,"uid":%q,"resourceVersion":"%d","creationTimestamp":%q,`+
		`"labels":{"kubernetes.io/metadata.name":%[1]q,"team":%[5]q},"managedFields":[%s]},"spec":{"finalizers":["kubernetes"]},"status":{"phase":"Active"}}`,
		NamespaceName(i), r.uid(), r.version(), created, r.word(),
		managed("kubectl-create", "v1", created, "", `{"f:metadata":{"f:labels":{".":{},"f:kubernetes.io/metadata.name":{},"f:team":{}}}}`))
}

// WriteJSON writes objects as "kubectl get -o json --show-managed-fields" does, but for the order of their keys.
func WriteJSON(w io.Writer, objects iter.Seq[string]) error {
	const margin = "        "
	out, separator := bufio.NewWriter(w), "\n"
	fmt.Fprint(out, "{\n    \"apiVersion\": \"v1\",\n    \"items\": [")
	var item bytes.Buffer
	for obj := range objects {
		item.Reset()
		if err := json.Indent(&item, []byte(obj), margin, "    "); err != nil {
			return err
		}
		fmt.Fprintf(out, "%s%s%s", separator, margin, item.Bytes())
		separator = ",\n"
	}
	fmt.Fprint(out, "\n    ],\n    \"kind\": \"List\",\n    \"metadata\": {\n        \"resourceVersion\": \"\"\n    }\n}\n")
	return out.Flush()
}

// WriteYAML writes objects as "kubectl get -o yaml --show-managed-fields" does. It is as slow, too.
func WriteYAML(w io.Writer, objects iter.Seq[string]) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "apiVersion: v1\nitems:\n")
	for obj := range objects {
		item, err := yaml.JSONToYAML([]byte("[" + obj + "]"))
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s", item)
	}
	fmt.Fprint(out, "kind: List\nmetadata:\n  resourceVersion: \"\"\n")
	return out.Flush()
}

const day = 24 * time.Hour

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// managed gives one entry of managedFields.
func managed(manager, apiVersion, at, subresource, fields string) string {
	if subresource != "" {
		subresource = `,"subresource":"` + subresource + `"`
	}
	return `{"manager":"` + manager + `","operation":"Update","apiVersion":"` + apiVersion + `","time":"` + at +
		`","fieldsType":"FieldsV1","fieldsV1":` + fields + subresource + `}`
}

// fields lists plain fields as managedFields does.
func fields(names ...string) string { return `"f:` + strings.Join(names, `":{},"f:`) + `":{}` }

// conditionFields lists conditions as managedFields does.
func conditionFields(each string, types ...string) string {
	return `"f:conditions":{` + join(len(types), func(i int) string {
		return `"k:{\"type\":\"` + types[i] + `\"}":{".":{},` + each + `}`
	}) + `}`
}

// join puts commas between count items.
func join(count int, item func(i int) string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ",")
}
