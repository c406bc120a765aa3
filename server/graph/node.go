package graph

import (
	"cmp"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/intern"
	"github.com/vitals/vitals/internal/labelset"
)

// Node is one object, for as long as its name is in use. There can be hundreds of thousands, so
// what few of them need is kept apart.
type Node struct {
	bucket    *bucket
	name, uid string
	content   content
	digest    uint64 // of its JSON, to pass over a relist that changed nothing
	// labels are those that selectors are matched against: a Pod's own, or a workload's pod template's.
	labels   labelset.Set
	standing *Standing // nil until it is first assessed

	owners     []*family
	selectedBy []*selector
	extra      *extra

	listing                              uint32
	asked                                questions
	place                                Place
	selectable, hasStatus, awaited, gone bool
}

type extra struct {
	selector   *selector          // of a Service or a disruption budget
	definition *assess.Definition // of a CRD
	// references are the objects that its verdict rests on, each with whether it was proven absent.
	references map[assess.Ref]bool
}

// A bucket holds the nodes of one kind in one namespace.
type bucket struct {
	feed      *Feed
	namespace string
	nodes     map[string]*Node
}

// content is one version of an object. It is immutable.
type content struct {
	packed    packed
	lastWrite int64 // in Unix time, or 0
}

// object unpacks a version of the node's content, and needs no lock. An object from a file may have no name of its own.
func (n *Node) object(c content) (*assess.Object, error) {
	obj, err := assess.Parse(c.packed.unpack(n.name, n.uid))
	if err != nil {
		return nil, err
	}
	if obj.Name = n.name; c.lastWrite > 0 {
		obj.LastWrite = time.Unix(c.lastWrite, 0)
	}
	return obj, nil
}

// Standing is what the graph keeps of a node's verdict, for the objects around it. It follows from
// the objects and the time alone, and is immutable.
type Standing struct {
	Status          assess.Status
	Reason, Message string
	Cause           *assess.Ref
	// Since is in Unix time, and 0 where the object does not tell.
	Since  int64
	Traits assess.Traits
	// Mute is what the object's own annotations ask for.
	Mute intern.Value[assess.Mute]
}

func (s *Standing) equal(other *Standing) bool {
	if s == nil || other == nil {
		return s == other
	}
	a, b := *s, *other
	a.Cause, b.Cause = nil, nil
	return a == b && (s.Cause == other.Cause || s.Cause != nil && other.Cause != nil && *s.Cause == *other.Cause)
}

// Ref names the node. It needs no lock.
func (n *Node) Ref() assess.Ref {
	k := n.kind()
	return assess.Ref{Group: k.group, Kind: k.name, Namespace: n.bucket.namespace, Name: n.name}
}

func (n *Node) kind() kind { return n.bucket.feed.kind }

func (n *Node) more() *extra {
	if n.extra == nil {
		n.extra = &extra{}
	}
	return n.extra
}

func (n *Node) selector() *selector {
	if n.extra == nil {
		return nil
	}
	return n.extra.selector
}

func (n *Node) relative() assess.Relative {
	s := n.standing
	r := assess.Relative{Ref: n.Ref(), Status: s.Status, Reason: s.Reason, Message: s.Message, Traits: s.Traits}
	if s.Cause != nil {
		r.Cause = *s.Cause
	}
	if s.Since != 0 {
		r.Since = time.Unix(s.Since, 0).UTC()
	}
	return r
}

// byAge orders the nodes of one class by how long they have been in it.
func byAge(a, b *Node) int {
	if a.standing != nil && a.standing.Since != b.standing.Since {
		return cmp.Compare(a.standing.Since, b.standing.Since)
	}
	return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.bucket.namespace, b.bucket.namespace))
}
