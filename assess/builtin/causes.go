package builtin

import (
	"cmp"
	"slices"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/order"
)

// tallies are the objects that one owns or selects. A list is never changed in place.
type tallies []assess.Tally

// where shares as much of the list as it can, since a tally is large and most are kept.
func (list tallies) where(keep func(assess.Relative) bool) (kept tallies) {
	for i := range list {
		switch {
		case !keep(list[i].Relative):
		case len(kept) == i:
			kept = list[: i+1 : i+1]
		default:
			kept = append(kept, list[i])
		}
	}
	return kept
}

func (list tallies) without(traits assess.Traits) tallies {
	return list.where(func(r assess.Relative) bool { return !r.Traits.Has(traits) })
}

func (list tallies) with(traits assess.Traits) tallies {
	return list.where(func(r assess.Relative) bool { return r.Traits.Has(traits) })
}

// allWait reports whether there are some objects, and all of them wait on purpose.
func (list tallies) allWait() bool { return len(list) > 0 && len(list.without(assess.Waiting)) == 0 }

func (list tallies) count() (total int) {
	for _, t := range list {
		total += t.Count
	}
	return total
}

// ignoringInvalidProbes counts a pod as Healthy if its only fault is its probes annotation.
func (list tallies) ignoringInvalidProbes() tallies {
	for i := range list {
		if list[i].Reason == assess.ReasonInvalidProbes {
			list = slices.Clone(list)
			list[i].Status, list[i].Reason = assess.Healthy, ""
		}
	}
	return list
}

// oldest is the one that has been in its state for longest.
func (list tallies) oldest() (first assess.Relative) {
	for _, t := range list {
		if first.Kind == "" || t.Since.Before(first.Since) {
			first = t.Relative
		}
	}
	return first
}

// newest is the one that came into its state last.
func (list tallies) newest() (last assess.Relative) {
	for _, t := range list {
		if last.Kind == "" || t.Newest.Since.After(last.Since) {
			last = t.Newest
		}
	}
	return last
}

func isPod(r assess.Relative) bool      { return r.Group == "" && r.Kind == kindPod }
func isDegraded(r assess.Relative) bool { return r.Status == assess.Degraded }

func isProgressing(r assess.Relative) bool { return r.Status == assess.Progressing }

// isTrouble is true of a failure, of an obstacle that has a name, and of a pod that is late to terminate.
func isTrouble(r assess.Relative) bool {
	leaving := r.Traits.Has(assess.Terminating) && (!isPod(r) || r.Traits.Has(assess.Waiting))
	return isDegraded(r) || r.Status == assess.Progressing && r.Reason != "" && !leaving
}

// trouble gives the worst and then the oldest trouble among the objects, as the health of their owner or
// Service. total is how many pods there are in all, for the message.
func (list tallies) trouble(total int) (assess.Health, bool) {
	troubled := list.where(isTrouble)
	if len(troubled) == 0 {
		return assess.Health{}, false
	}
	// A fault of its own comes before one from outside, in whose incident it would be lost. A pod with the
	// same reason as one that names a culprit has only not said why.
	isOwn := func(t assess.Tally) bool {
		return !slices.ContainsFunc(troubled, func(other assess.Tally) bool { return other.Reason == t.Reason && other.Traits.Has(assess.External) })
	}
	worst := slices.MinFunc(troubled, func(a, b assess.Tally) int {
		return cmp.Or(order.TrueFirst(needsAPerson(a.Relative), needsAPerson(b.Relative)), cmp.Compare(b.Status.Rank(), a.Status.Rank()),
			order.TrueFirst(isOwn(a), isOwn(b)), order.TrueFirst(a.Traits.Has(assess.External), b.Traits.Has(assess.External)),
			a.Since.Compare(b.Since), cmp.Compare(a.Name, b.Name))
	})
	health := causedBy(worst.Relative)
	if isPod(worst.Relative) {
		alike := troubled.where(func(r assess.Relative) bool { return isPod(r) && r.Reason == worst.Reason }).count()
		health = amongPods(health, alike, max(total, alike))
	}
	return health, true
}

func needsAPerson(r assess.Relative) bool {
	return r.Severity != assess.Info && !r.Traits.Has(assess.Waiting)
}

// causedBy is the health of an object that suffers from another's trouble. It needs no person if that does not.
func causedBy(r assess.Relative) assess.Health {
	health := assess.Health{
		Status: r.Status, Reason: r.Reason, Message: r.Message, Cause: cmp.Or(r.Cause, r.Ref), Since: r.Since,
		PodsAffected: r.PodsAffected, InsertAt: r.InsertAt, Waiting: r.Traits.Has(assess.Waiting), External: r.Traits.Has(assess.External),
	}
	if r.Severity == assess.Info {
		health.Severity = assess.Info
	}
	return health
}

// withCause puts a cause's reason and message first in an object's own health. Its status and times stay.
func withCause(own, cause assess.Health) assess.Health {
	own.Reason, own.Cause, own.Message = cause.Reason, cause.Cause, assess.Sentences(cause.Message, own.Message)
	own.External = cause.External
	own.PodsAffected, own.InsertAt, own.Severity = cause.PodsAffected, cause.InsertAt, cmp.Or(own.Severity, cause.Severity)
	return own
}

// explained replaces an object's own health with a cause. If its own is Degraded or worse, that status stays.
func explained(own, cause assess.Health) assess.Health {
	if own.Status.Rank() >= assess.Degraded.Rank() {
		cause.Message = assess.Sentences(cause.Message, own.Message)
		cause.Status, cause.Since, cause.Err = own.Status, clock.Earliest(cause.Since, own.Since), own.Err
		if cause.Severity != assess.Critical {
			cause.Severity = own.Severity
		}
	}
	return cause.RecheckBy(own.RecheckAt)
}

// missing is the health of an object that refers to one that does not exist. That is routine while
// manifests are applied, so it gets a short grace period.
func (o *object) missing(reason, format string, args ...any) assess.Health {
	return since(failure(reason, format, args...), o.edited()).DegradedAfter(assess.ShortGrace, o.env.Now)
}

// sibling names an object in the same namespace.
func (o *object) sibling(group, kind, name string) assess.Ref {
	return assess.Ref{Group: group, Kind: kind, Namespace: o.Namespace, Name: name}
}
