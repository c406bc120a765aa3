package builtin

import (
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/text"
)

// severity says how much an object's trouble matters, annotations aside.
func severity(o *object, health assess.Health, traits assess.Traits) assess.Severity {
	switch {
	case traits.Has(assess.Terminating):
		return assess.Warning
	case health.Severity != "":
		return health.Severity
	case health.Err != nil && !IsWorkload(o.Object): // a broken rule says nothing of the object
		return assess.Warning
	case isLeftover(o, traits), o.is(kindPod) && endsByDesign(o, health):
		return assess.Info
	case isOutage(o, traits):
		return assess.Critical
	}
	return assess.Warning
}

// isLeftover is true of a failed Pod or Job that nothing owns or manages. So is it of a pod from kubectl run
// that no Service selects, which by default restarts for ever in place of failing.
func isLeftover(o *object, traits assess.Traits) bool {
	if !o.is(kindPod) && !o.is(kindJob) || o.isOwned() || isManaged(o) {
		return false
	}
	return traits.Has(assess.Finished) || o.is(kindPod) && o.Label("run") == o.Name && o.Name != "" && len(o.env.Frontends()) == 0
}

// managerMarks are in the keys of the labels and annotations by which deployment tools know their objects.
var managerMarks = []string{"managed-by", "app.kubernetes.io/instance", "helm.sh/", "argocd.argoproj.io/", "fluxcd.io/", "kapp.k14s.io/", "owning-inventory"}

func isManaged(o *object) bool {
	for _, field := range []string{"labels", "annotations"} {
		for key, value := range o.Metadata.Get(field).ForEach {
			byHand := strings.HasPrefix(value.Str, "kubectl")
			if !byHand && text.ContainsAny(key.Str, managerMarks...) {
				return true
			}
		}
	}
	return false
}

// endsByDesign recognises a worker that exits cleanly after its share of work, and that nothing sends traffic to.
func endsByDesign(o *object, health assess.Health) bool {
	if health.Reason != reasonCrashLoop && health.Reason != reasonRestarting {
		return false
	}
	exitedCleanly := func(c container) bool {
		last, _ := c.latestExit()
		return last.isClean()
	}
	fails := func(c container) bool {
		_, restarting := c.restarting(o.conditions().Get("Ready"))
		return restarting && !exitedCleanly(c) || c.waiting != "" && c.waiting != reasonCrashLoop
	}
	containers := readContainers(o)
	return slices.ContainsFunc(containers, exitedCleanly) && !slices.ContainsFunc(containers, fails) && len(o.env.Frontends()) == 0
}

// isOutage reports whether an object should serve, and does not.
func isOutage(o *object, traits assess.Traits) bool {
	switch kind := Lookup(o.Group, o.Kind); {
	case o.is(kindAPIService):
		return o.conditions().Get("Available").IsFalse()
	case o.is(kindService):
		selected, _ := o.env.Selected()
		return len(tallies(selected).without(assess.Finished|assess.Idle)) > 0 && (len(servingPods(o, selected)) == 0 || o.env.Probes().NonePass)
	case traits.Has(assess.Idle | assess.Finished | assess.History), o.is(kindReplicaSet) && o.isOwned():
		return false // a ReplicaSet is only one of its owner's revisions
	case kind.Is(Workload), o.is(kindRollout):
		return !traits.Has(assess.Serving)
	case kind.Kind != "", isNamedAsTask(o.Object):
		return false
	}
	// An operator's object is down with any of its workloads, or with all of its own pods.
	owned := tallies(o.env.Owned(podRunners...)).without(assess.Finished | assess.History | assess.Idle)
	direct := owned.where(func(r assess.Relative) bool { return isPod(r) || r.Kind == "ReplicaSet" })
	return slices.ContainsFunc(owned, func(t assess.Tally) bool { return t.Severity == assess.Critical && !t.Traits.Has(assess.Waiting) }) ||
		len(direct) > 0 && len(owned.with(assess.Serving|assess.Waiting)) == 0
}
