package graph

import (
	"cmp"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/labelset"
	"github.com/vitals/vitals/internal/memory"
	"github.com/vitals/vitals/server/cluster/watch"
)

// A Vertex is one object in the graph. There can be hundreds of thousands, so rarely used fields are in
// extra, and the rest just fit the allocator's size class of 160 bytes.
type Vertex struct {
	bucket *bucket
	// nameAndUID is both in one string, split at nameLength. That keeps a Vertex in a smaller size class.
	nameAndUID string
	content    content
	digest     uint64 // of its JSON, to pass over a relist that changed nothing
	// labels are those that selectors are matched against: a Pod's own, or a workload's pod template's.
	labels labelset.Set
	// verdict is nil until the first assessment.
	verdict *SharedVerdict

	owners     smallList[siblingSet]
	selectedBy smallList[selector]
	extra      *extra

	rollup     Rollup
	since      uint32 // the verdict's Since
	nameLength uint32
	listID     uint16
	node       nodeHash // of a Pod that has a Node
	asked      questions
	podState   PodState
	marks      marks

	// QueueState belongs to the listener, whose own lock guards it.
	QueueState uint8
}

// marks are a vertex's flags.
type marks uint8

const (
	// selectable says that selectors are matched against its labels.
	selectable marks = 1 << iota
	withStatus
	// awaited says that its cache is not synced until it has a verdict.
	awaited
	// postponed says that its first verdict waits for that of an object which it asked about.
	postponed
	gone
)

func (v *Vertex) is(mark marks) bool { return v.marks&mark != 0 }

func (v *Vertex) mark(mark marks, on bool) {
	v.marks &^= mark
	if on {
		v.marks |= mark
	}
}

type extra struct {
	selector   *selector          // of a Service or a disruption budget
	definition *assess.Definition // of a CRD
	// backends are the Services that it sends traffic to.
	backends []assess.Ref
	// references are the objects that its verdict rests on, each with whether it was proven absent.
	references map[assess.Ref]bool
}

// A bucket holds the vertices of one kind in one namespace.
type bucket struct {
	cache     *Cache
	namespace string
	vertices  map[string]*Vertex
}

// content is one version of an object. It is immutable.
type content struct {
	packed              packed
	lastWrite, lastEdit uint32 // in Unix time
}

// object unpacks a version of the vertex's content, and needs no lock.
func (v *Vertex) object(stored content) (*assess.Object, error) {
	json := stored.packed.unpack(v.name(), v.uid())
	obj, err := assess.Parse(json)
	if err != nil {
		return nil, err
	}
	obj.Name = v.name() // one from a file may have none
	obj.LastWrite, obj.LastEdit = clock.FromUnix32(stored.lastWrite), clock.FromUnix32(stored.lastEdit)
	return obj, nil
}

// Verdict is the part of an object's verdict that related objects need. But for what
// [assess.Previous] carries on, it depends only on the objects and the time.
type Verdict struct {
	SharedVerdict
	// Since is in Unix time, and 0 where the object does not tell. Progress moves it on.
	Since uint32
}

// SharedVerdict is the part of a Verdict that is often equal between vertices, which then share one copy.
type SharedVerdict struct {
	Status          assess.Status
	Reason, Message string
	Cause           memory.Shared[assess.Ref]
	Traits          assess.Traits
	// Depth is as [Assessment.Depth] gave it.
	Depth uint8
	// Severity and Ports are as in [assess.Relative].
	Severity memory.Shared[assess.Severity]
	Ports    string
	// PodsAffected and InsertAt are as in [assess.Health].
	PodsAffected, InsertAt int32
	// Overrides are what the object's own annotations ask for.
	Overrides memory.Shared[Overrides]
	// Inputs are the kinds that the verdict rests on, as [Assessment.Inputs] gave them.
	Inputs  watch.Kinds
	Traffic Traffic
	Extras  memory.Shared[Extras]
}

// Extras is the part of a verdict that few objects have, as in [assess.Health].
type Extras struct {
	Failure                             assess.Failure
	Applies, Makes, DependsOn, Culprits assess.Refs
	// Alone is what scripts are told of a verdict at [MaxDepth].
	Alone Alone
}

// Alone is what a check says of an object with nothing around it.
type Alone struct {
	Status          assess.Status
	Reason, Message string
}

func (v *Vertex) name() string { return v.nameAndUID[:v.nameLength] }
func (v *Vertex) uid() string  { return v.nameAndUID[v.nameLength:] }

// Ref names the vertex. It needs no lock.
func (v *Vertex) Ref() assess.Ref {
	k := v.kind()
	return assess.Ref{Group: k.group, Kind: k.name, Namespace: v.bucket.namespace, Name: v.name()}
}

// internRef copies a ref's strings out of the JSON that holds them.
func internRef(ref assess.Ref) assess.Ref {
	return assess.Ref{Group: memory.Intern(ref.Group), Kind: memory.Intern(ref.Kind), Namespace: memory.Intern(ref.Namespace), Name: memory.Intern(ref.Name)}
}

func (v *Vertex) kind() kind { return v.bucket.cache.kind }

func (v *Vertex) ensureExtra() *extra {
	if v.extra == nil {
		v.extra = &extra{}
	}
	return v.extra
}

func (v *Vertex) selector() *selector {
	if v.extra == nil {
		return nil
	}
	return v.extra.selector
}

func (v *Vertex) relative() assess.Relative {
	s := v.verdict
	return assess.Relative{
		Ref: v.Ref(), Status: s.Status, Reason: s.Reason, Message: s.Message, Cause: s.Cause.Get(), Traits: s.Traits,
		Severity: s.Severity.Get(), Ports: s.Ports, PodsAffected: int(s.PodsAffected), InsertAt: int(s.InsertAt), Since: clock.FromUnix32(v.since),
	}
}

// byAge orders the vertices of one state set by how long they have been in it.
func byAge(a, b *Vertex) int {
	if a.since != b.since {
		return cmp.Compare(a.since, b.since)
	}
	return cmp.Or(cmp.Compare(a.name(), b.name()), cmp.Compare(a.bucket.namespace, b.bucket.namespace))
}
