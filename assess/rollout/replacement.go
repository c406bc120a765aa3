package rollout

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
)

// awaitingReplacement explains a Degraded verdict that comes from what a rollout is replacing. It gives "" once
// something of the new revision is Degraded too.
func (o Objects) awaitingReplacement(v Verdict) string {
	suspects := append(o.Descendants(v.Ref), o.UnwellSelected(v.Ref)...)
	if v.Cause != nil {
		suspects = append(suspects, *v.Cause)
	}
	slices.SortFunc(suspects, func(a, b assess.Ref) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })

	var why string
	replacing := map[assess.Ref]bool{}
	for _, ref := range suspects {
		if !explains(o.Verdict(ref), v) {
			continue
		}
		workload := o.replacedBy(ref)
		if workload == nil || replacing[workload.Ref()] {
			continue
		}
		replacing[workload.Ref()] = true
		if o.hasNewFailure(workload.Ref()) {
			return ""
		}
		why = cmp.Or(why, replacement(ref, workload))
	}
	return why
}

// explains reports whether an unwell object is one that a verdict comes from.
func explains(suspect, v Verdict) bool {
	if v.Cause != nil {
		return *v.Cause == suspect.Ref || suspect.Cause != nil && *v.Cause == *suspect.Cause
	}
	return v.Reason == builtin.ReasonNoReadyPods || v.Reason == builtin.ReasonInsufficientPods || v.Reason != "" && v.Reason == suspect.Reason
}

func replacement(old assess.Ref, workload *assess.Object) string {
	why := fmt.Sprintf("The fault is in %s/%s, from before the last change to %s/%s", old.Kind, old.Name, workload.Kind, workload.Name)
	if workload.Kind == "StatefulSet" && workload.Spec.Get("podManagementPolicy").Str != "Parallel" {
		why += ", which may not replace an unready pod until you delete it"
	}
	return why
}

// hasNewFailure reports whether something of a workload's current revision is Degraded by a fault of its own.
func (o Objects) hasNewFailure(workload assess.Ref) bool {
	return slices.ContainsFunc(o.Descendants(workload), func(ref assess.Ref) bool {
		return o.Verdict(ref).Status == assess.Degraded && !isLeaving(o.Object(ref)) && o.replacedBy(ref) == nil
	})
}

// isLeaving is true of an object that is being deleted, and of a pod that has ended, as by eviction.
func isLeaving(obj *assess.Object) bool {
	return obj == nil || obj.IsDeleting() || obj.Kind == "Pod" && obj.Status.Get("phase").Str == "Failed"
}

// replacedBy gives the workload that is replacing an object, or is about to, or nil.
func (o Objects) replacedBy(ref assess.Ref) *assess.Object {
	const maxOwners = 4 // which also ends a cycle
	obj := o.Object(ref)
	if obj != nil && obj.Group == "apps" && !builtin.Lookup(obj.Group, obj.Kind).Is(builtin.Transient) && obj.IsUnobserved() {
		return obj
	}
	for range maxOwners {
		owner := o.owner(obj)
		if owner == nil || builtin.IsSuperseded(obj, owner) || builtin.RollsOut(owner) && owner.IsUnobserved() {
			return owner
		}
		obj = owner
	}
	return nil
}
