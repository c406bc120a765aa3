package graph

import (
	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
)

// MaxDepth is how many scripts in a row may each read the next one's verdict. Scripts that read each
// other's in a ring count up to it. They are then told only what each says alone, so the ring settles.
const MaxDepth = 16

// Depth is the longest row of scripts that the verdict rests on.
func (a *Assessment) Depth() uint8 { return a.depth }

// Dependency implements [assess.Related].
func (a *Assessment) Dependency(ref assess.Ref) (assess.Relative, bool) {
	defer a.ask(0)()
	v := a.vertex
	found, _ := a.lookUp(ref, readsVerdict)
	if found == nil && ref.Namespace == v.bucket.namespace { // it may be cluster-scoped
		found, _ = a.lookUp(withoutNamespace(ref), readsVerdict)
	}
	switch {
	case found == nil || found == v:
		return assess.Relative{}, false
	case found.verdict == nil:
		if !v.bucket.cache.roles.Has(builtin.Selectable | builtin.CauseOrigin) { // for which others wait
			a.await(found)
		}
		return assess.Relative{}, false
	}
	a.addInputsOf(found)
	a.depth = max(a.depth, min(found.verdict.Depth+1, MaxDepth))
	other := found.relative()
	if found.verdict.Depth == MaxDepth {
		alone := found.verdict.Extras.Get().Alone
		other = assess.Relative{Ref: other.Ref, Status: alone.Status, Reason: alone.Reason, Message: alone.Message}
	}
	if other.Namespace != v.bucket.namespace {
		other.Message = ""
	}
	return other, other.Status != assess.None
}
