package manifest

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
)

// A Writer is a field manager that has set a part of a workload's pod template, or of a ConfigMap's or a Secret's data.
type Writer struct {
	Manager string
	// Time is that of its last write.
	Time time.Time
}

// WritersOf reads an object's managedFields and nothing else of it. The latest writer comes first.
func WritersOf(json string) (writers []Writer) {
	for _, entry := range gjson.Get(json, "metadata.managedFields").Array() {
		fields := entry.Get("fieldsV1")
		if slices.ContainsFunc([]string{"f:spec.f:template", "f:data", "f:binaryData", "f:stringData"}, func(path string) bool { return fields.Get(path).Exists() }) {
			writers = append(writers, Writer{strings.Clone(entry.Get("manager").Str), assess.ParseTime(entry.Get("time").Str)})
		}
	}
	slices.SortFunc(writers, func(a, b Writer) int { return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(a.Manager, b.Manager)) })
	return writers
}

// keepWriters notes those of the few kinds whose changes a diagnosis tells of.
func (u *unroller) keepWriters(packed Packed, json string) {
	if !slices.Contains([]string{"Deployment", "StatefulSet", "DaemonSet", "Rollout", "ConfigMap", "Secret"}, packed.Kind) {
		return
	}
	if writers := WritersOf(json); writers != nil {
		if u.writers == nil {
			u.writers = map[assess.Ref][]Writer{}
		}
		u.writers[packed.Ref] = writers
	}
}
