package diagnosis

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
)

const (
	revisionHashLabel = "controller-revision-hash"
	// A revision that nobody replaced for servedFor is taken to have worked, unless something says otherwise.
	servedFor = 5 * time.Minute
	// handover is how far apart an edit, its revision and the end of the old pods may be.
	handover = 2 * time.Minute
	// maxPodsRead bounds the pods that are unpacked, of those that are ready and of those that are not.
	maxPodsRead = 40
)

// A revision is one of the templates that a workload has had.
type revision struct {
	// object is its ReplicaSet or ControllerRevision. It is nil, and number is 0, if only its pods tell of it.
	object   *assess.Object
	number   int64
	hash     string
	template gjson.Result
	created  time.Time
	// ready and failing are some of its pods, with those that have been so for longest first.
	ready, failing podList
}

func (r *revision) String() string {
	if r.number == 0 {
		return r.hash
	}
	return strconv.FormatInt(r.number, 10)
}

// A history is a workload's revisions. The last is the present one.
type history []*revision

// historyOf is empty for a kind that has no revisions.
func (q *inquiry) historyOf(ctx context.Context, workload *assess.Object) (h history) {
	switch assess.GroupKind(workload.Group, workload.Kind) {
	case "apps/Deployment":
		h = q.replicaSetsOf(workload, "deployment.kubernetes.io/revision", "pod-template-hash")
	case "argoproj.io/Rollout":
		h = q.replicaSetsOf(workload, "rollout.argoproj.io/revision", "rollouts-pod-template-hash")
	case "apps/StatefulSet", "apps/DaemonSet":
		if h = q.controllerRevisionsOf(ctx, workload); h == nil {
			return q.revisionsInPods(workload)
		}
	}
	slices.SortFunc(h, func(a, b *revision) int { return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.hash, b.hash)) })
	return h
}

func (q *inquiry) replicaSetsOf(workload *assess.Object, numberAnnotation, hashLabel string) (h history) {
	for _, ref := range q.Graph.Edges(workload.Ref()).Owned {
		set := q.object(ref)
		if set == nil || set.Kind != "ReplicaSet" {
			continue
		}
		if number, _ := strconv.ParseInt(set.Annotation(numberAnnotation), 10, 64); number > 0 {
			r := &revision{object: set, number: number, hash: set.Label(hashLabel), template: set.Spec.Get("template"), created: set.Created()}
			r.ready, r.failing = q.somePodsOf(ref)
			h = append(h, r)
		}
	}
	return h
}

func (q *inquiry) controllerRevisionsOf(ctx context.Context, workload *assess.Object) (h history) {
	objects, _ := q.Reader.List(ctx, "apps", "ControllerRevision", workload.Namespace)
	ready, failing := q.somePodsOf(workload.Ref())
	for obj := range objects {
		if !slices.Contains(obj.Owners(), assess.Owner{Ref: workload.Ref(), UID: workload.UID()}) {
			continue
		}
		// A StatefulSet's pods are labelled with the revision's name, and a DaemonSet's with its label.
		hash := cmp.Or(obj.Label(revisionHashLabel), obj.Name)
		h = append(h, &revision{
			object: obj, number: gjson.Get(obj.JSON(), "revision").Int(), hash: hash, template: gjson.Get(obj.JSON(), "data.spec.template"),
			created: obj.Created(), ready: ready.withHash(hash), failing: failing.withHash(hash),
		})
	}
	return h
}

// revisionsInPods does without ControllerRevisions. A pod's spec stands for its template.
func (q *inquiry) revisionsInPods(workload *assess.Object) (h history) {
	ready, failing := q.somePodsOf(workload.Ref())
	pods := slices.Concat(ready, failing).read()
	slices.SortStableFunc(pods, byCreation)
	present := &revision{hash: workload.Status.Get("updateRevision").Str, template: specAlone(workload.Spec.Get("template.spec"))}
	generation := workload.Annotation("deprecated.daemonset.template.generation")
	for _, pod := range pods {
		hash := pod.Label(revisionHashLabel)
		if hash == "" || slices.ContainsFunc(h, func(r *revision) bool { return r.hash == hash }) {
			continue
		}
		r := &revision{hash: hash, template: specAlone(pod.Spec), created: pod.Created(), ready: ready.withHash(hash), failing: failing.withHash(hash)}
		if h = append(h, r); hash == present.hash || generation != "" && pod.Label("pod-template-generation") == generation {
			present = r
		}
	}
	return append(slices.DeleteFunc(h, func(r *revision) bool { return r == present }), present)
}

// specAlone is a template with no metadata, since controllers and network plugins write much into a pod's.
func specAlone(spec gjson.Result) gjson.Result {
	return gjson.Parse(`{"spec":` + cmp.Or(spec.Raw, "{}") + `}`)
}

// A podList unpacks each pod when it is first needed, since their number is often enough. One that has gone by then is nil.
type podList []func() *assess.Object

// read leaves out those that have gone.
func (l podList) read() (pods []*assess.Object) {
	for _, unpack := range l {
		if pod := unpack(); pod != nil {
			pods = append(pods, pod)
		}
	}
	return pods
}

func (l podList) withHash(hash string) podList {
	return slices.DeleteFunc(slices.Clone(l), func(pod func() *assess.Object) bool { return pod() == nil || pod().Label(revisionHashLabel) != hash })
}

// somePodsOf leaves out those that are on their way out, and those whose Node is at fault.
func (q *inquiry) somePodsOf(owner assess.Ref) (ready, failing podList) {
	var pods []assess.Relative
	for _, ref := range q.Graph.Edges(owner).Owned {
		if pod := q.Graph.Relative(ref); isPod(ref) && !pod.Traits.Has(assess.Terminating) && pod.Cause.Kind != "Node" {
			pods = append(pods, pod)
		}
	}
	slices.SortFunc(pods, func(a, b assess.Relative) int { return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.Name, b.Name)) })
	for _, pod := range pods {
		list := &failing
		if !isUnwell(pod) {
			list = &ready
		}
		if len(*list) < maxPodsRead && (isUnwell(pod) || pod.Traits.Has(assess.Ready)) {
			*list = append(*list, sync.OnceValue(func() *assess.Object { return q.object(pod.Ref) }))
		}
	}
	return ready, failing
}

func (h history) present() *revision { return h[len(h)-1] }

// restored reports whether a rollback gave a revision its number.
func (h history) restored(i int) bool {
	return slices.ContainsFunc(h[:i], func(earlier *revision) bool { return earlier.created.After(h[i].created) })
}

// began is when a revision took over, or zero. Nothing records when a rollback was, but its pods were made then.
func (h history) began(i int) time.Time {
	if !h.restored(i) {
		return h[i].created
	}
	if pods := slices.Concat(h[i].ready, h[i].failing).read(); len(pods) > 0 {
		return slices.MinFunc(pods, byCreation).Created()
	}
	if i == len(h)-1 && h[i].object != nil {
		return h[i].object.LastEdit
	}
	return time.Time{}
}

// lastGood is the latest earlier revision that there is evidence for, or nil. The strongest evidence is asked first.
func (h history) lastGood(workload *assess.Object) *revision {
	earlier := h[:len(h)-1]
	for _, r := range slices.Backward(earlier) {
		if len(r.ready) > len(r.failing) {
			return r
		}
	}
	completed := cmp.Or(workload.Status.Get("currentRevision").Str, workload.Status.Get("stableRS").Str)
	for _, r := range earlier {
		if completed != "" && r.hash == completed && len(r.failing) == 0 {
			return r
		}
	}
	if available := conditionOf(workload, "Available"); available.IsFalse() {
		down := available.Changed()
		switch i := h.beganNearest(down); {
		case i > 0 && h[i-1].number == h[i].number-1 && len(h[i-1].failing) == 0:
			return h[i-1] // it was available until it was replaced
		case down.Before(h.began(len(h) - 1)):
			return nil // the trouble is older than the change
		}
	}
	for i, r := range slices.Backward(earlier) {
		if h.restored(len(h)-1) && r.created.Before(h.present().created) {
			break // the present one has worked since
		}
		if h.stood(i) {
			if len(r.failing) > 0 {
				break
			}
			return r
		}
	}
	return nil
}

// beganNearest gives the index of the revision that took over at about a time, or -1.
func (h history) beganNearest(at time.Time) int {
	nearest, distance := -1, handover
	for i := range h {
		if d := h.began(i).Sub(at).Abs(); d < distance && !at.IsZero() {
			nearest, distance = i, d
		}
	}
	return nearest
}

// stood reports whether a revision is known to have been left in place for a while.
func (h history) stood(i int) bool {
	if h.restored(i) { // somebody chose to go back to it
		return true
	}
	return h[i].number+1 == h[i+1].number && h.began(i+1).Sub(h[i].created) >= servedFor
}
