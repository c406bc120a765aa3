package incident

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/store"
)

// Joined is for an impact that is in its incident only because of what other namespaces hold. A team that
// does not see those gets it under the subject that it would have had alone, and so is not paged again
// for what another team does. Its JSON is a stored format.
type Joined struct {
	// OwnSubject is that of the member which has been unwell for longest, when the impact opened.
	OwnSubject assess.Ref `json:"ownSubject,omitzero"`
	// Sufficient says that the impact has since come to have its subject by itself.
	Sufficient bool `json:"sufficient,omitempty"`
	// ReplacedFor is set once an impact has cleared, if a team that does not see this subject sees it go on in another.
	ReplacedFor assess.Ref `json:"replacedFor,omitzero"`
}

// ownSubject is zero for an impact that any reader gets under its real subject.
func (j Joined) ownSubject() assess.Ref {
	if j.Sufficient {
		return assess.Ref{}
	}
	return j.OwnSubject
}

// joinedBy is for an impact that opens with some members.
func joinedBy(subject store.Key, current affected) Joined {
	if isSufficient(subject, current) {
		return Joined{}
	}
	oldest := slices.MinFunc(current.records, func(a, b store.Record) int { return a.Since.Compare(b.Since) })
	return Joined{OwnSubject: oldest.Subject}
}

// isSufficient reports whether one namespace's members would have a subject with no others. A NodeGroup
// is named after a Node's label, which a team may not see.
func isSufficient(subject store.Key, current affected) bool {
	roots := sets.New[assess.Ref]()
	for i := range current.records {
		r := &current.records[i]
		if root := r.Root.Get().Ref; r.Subject == subject.Ref() {
			return true
		} else if root == r.Subject {
			roots.Insert(root)
		}
	}
	return len(roots) >= minAlike && (subject.Group == assess.OwnGroup || isNode(subject)) && !isNodeGroup(subject)
}

// replacedFor gives an impact that has cleared its ReplacedFor.
func (r *reconciler) replacedFor(l *lifecycle) assess.Ref {
	isOpen := func(other *lifecycle) bool { return other != nil && other.impact != nil && other.members != nil }
	if own := l.impact.ownSubject(); own != (assess.Ref{}) && isOpen(r.lifecycles[impactKey{store.KeyOf(l.subject.Cluster, own), l.namespace}]) {
		return l.impact.Subject
	}
	if key, found := r.impactOfObject(l.impact.shown.primary().Key); found {
		if other := r.lifecycles[key]; isOpen(other) && other.impact.ownSubject() == l.impact.Subject {
			return other.impact.Subject
		}
	}
	return l.impact.ReplacedFor
}

// hides reports whether the reader is confined to namespaces other than a subject's.
func (f *Filter) hides(cluster string, subject assess.Ref) bool {
	return subject != assess.Ref{} && (f.confined || f.Restricted[cluster] != nil) && !f.Includes(cluster, subject.Namespace)
}

// subjectOf gives the subject under which the reader gets some impacts of one occurrence.
func (f *Filter) subjectOf(visible []*impact) store.Key {
	subject := visible[0].subjectKey()
	if !f.hides(subject.Cluster, subject.Ref()) || slices.ContainsFunc(visible, func(p *impact) bool { return p.ownSubject() == assess.Ref{} }) {
		return subject
	}
	first := slices.MinFunc(visible, func(a, b *impact) int { return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.Namespace, b.Namespace)) })
	return store.KeyOf(subject.Cluster, first.OwnSubject)
}
