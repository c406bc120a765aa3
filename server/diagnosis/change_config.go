package diagnosis

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/manifest"
)

// maxConfigsRead bounds the requests for one diagnosis.
const maxConfigsRead = 10

// configChange gives the ConfigMap or Secret of the workload that was written last before its pod began to fail, if that was shortly before.
func (q *inquiry) configChange(ctx context.Context) (change *client.Change) {
	if q.pod == nil || !slices.Contains(q.stageOf(q.pod).fields, "volumes") { // it has not got as far as reading any
		return nil
	}
	refs := configsOf(q.pod)
	writers := make([][]manifest.Writer, min(len(refs), maxConfigsRead))
	var reading sync.WaitGroup
	for i := range writers {
		reading.Go(func() { writers[i] = q.Reader.Writers(ctx, refs[i]) })
	}
	reading.Wait()

	began := troubleBegan(q.pod)
	earliest, latest := began.Add(-provenAfter), began
	if began.After(q.pod.Created()) && began.Before(readyChanged(q.pod)) { // it is an estimate, which errs early
		latest = began.Add(30*time.Second + readyChanged(q.pod).Sub(began)/10)
	}
	installed := q.workload.Created().Add(30 * time.Second) // what came with the workload is no change
	for i, all := range writers {
		for _, w := range all {
			if w.Time.After(earliest) && w.Time.After(installed) && !w.Time.After(latest) {
				earliest, change = w.Time, &client.Change{Object: cloneRef(refs[i]), At: w.Time, By: clean(w.Manager), Fields: []client.FieldChange{}}
			}
		}
	}
	return change
}

// configsOf names the ConfigMaps and Secrets that a pod's containers read.
func configsOf(pod *assess.Object) (refs []assess.Ref) {
	add := func(kind string, from gjson.Result, paths ...string) {
		for _, path := range paths {
			for _, name := range from.Get(path + "|@flatten").Array() {
				ref := assess.Ref{Kind: kind, Namespace: pod.Namespace, Name: name.Str}
				if name.Str != "" && name.Str != "kube-root-ca.crt" && !slices.Contains(refs, ref) {
					refs = append(refs, ref)
				}
			}
		}
	}
	for _, c := range containersOf(pod) {
		add("ConfigMap", c.spec, "envFrom.#.configMapRef.name", "env.#.valueFrom.configMapKeyRef.name")
		add("Secret", c.spec, "envFrom.#.secretRef.name", "env.#.valueFrom.secretKeyRef.name")
	}
	add("ConfigMap", pod.Spec, "volumes.#.configMap.name", "volumes.#.projected.sources.#.configMap.name")
	add("Secret", pod.Spec, "volumes.#.secret.secretName", "volumes.#.projected.sources.#.secret.name")
	return refs
}
