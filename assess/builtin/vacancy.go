package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/labelset"
)

// ReasonNoPodsSelected is that of a Service whose selector matches nothing.
const ReasonNoPodsSelected = "NoPodsSelected"

// noPods judges a Service with no live pod, first by the workloads that would make one.
func noPods(o *object, selected tallies) assess.Health {
	workloads := selected.where(func(r assess.Relative) bool { return !isPod(r) })
	wanting := workloads.without(assess.Idle | assess.Terminating)
	switch {
	case len(wanting) == 0 && len(workloads) > 0:
		return assess.Health{Message: title(workloads[0].Ref) + " is scaled to zero"}
	case isHeadless(o) || o.isOwned(): // its workload or its operator speaks for it
		return assess.Health{}
	case len(wanting) == 0:
		health := since(verdict(assess.Progressing, "Its last pods are terminating"), selected.newest().Since)
		health.Cause, health.Waiting = selected.oldest().Ref, selected.allWait()
		return health
	}
	health, found := wanting.trouble(0)
	if found {
		health.Message = assess.Sentences(health.Message, "Service "+o.Name+" has no pod")
	} else {
		health = since(verdict(assess.Progressing, "Waiting for a pod of %s", title(wanting[0].Ref)), selected.newest().Since)
		health.Cause, health.Waiting = wanting[0].Ref, wanting.allWait()
	}
	if found && health.Status == assess.Progressing && !health.Waiting {
		return health.DegradedAfter(assess.LongGrace, o.env.Now)
	}
	return health
}

func title(ref assess.Ref) string { return ref.Kind + "/" + ref.Name }

func isHeadless(o *object) bool { return o.spec.get("clusterIP").text() == "None" }

// hasHadPods is true once a Service has had a serving pod that is no task.
func hasHadPods(o *object) bool {
	if o.env.Previous().Traits.Has(assess.HadPods) {
		return true
	}
	selected, _ := o.env.Selected()
	return len(tallies(selected).where(isPod).with(assess.Serving).without(assess.Waiting|assess.Terminating)) > 0
}

// selectsNothing judges a Service that matches no template, and no pod but some that have ended. Many do
// so for a good reason, so it needs a person only if there is a sign that it should have pods.
func selectsNothing(o *object, ended tallies) assess.Health {
	if o.Annotation("service.cilium.io/global") == "true" || o.Annotation("io.cilium/global-service") == "true" {
		return assess.Health{Message: "It has no pod here, and may have some in other clusters"}
	}
	selector := labels.Set(labelset.FromJSON(o.Spec.Get("selector")).Map())
	misses := slices.DeleteFunc(o.env.NearMisses(), func(miss assess.NearMiss) bool { return miss.Traits.Has(assess.Finished | assess.Terminating) })
	if slices.ContainsFunc(misses, func(miss assess.NearMiss) bool { return miss.Key == "" }) {
		return assess.Health{} // its workload speaks for it
	}
	if health, found := vacantRole(o, selector, misses); found {
		return health
	}

	health := o.missing(ReasonNoPodsSelected, "No pod matches the selector %s", selector)
	health.Severity = assess.Critical
	switch miss, found := NarrowMiss(o.Name, selector, misses); {
	case found && !isHeadless(o):
		health.Message = assess.Sentences(health.Message, describeMiss(miss))
	case len(o.env.Frontends()) > 0:
	case o.isOwned(): // an operator keeps its Services while it has put their pods to sleep
		return assess.Health{}
	case isExposed(o), o.env.Previous().Traits.Has(assess.HadPods):
	case isHeadless(o): // charts make these to find metrics, for parts that a cluster may not have
		return assess.Health{}
	default:
		health.Severity = assess.Info
		return health
	}
	if cause, found := ended.where(isPod).without(assess.History).where(isDegraded).trouble(0); found {
		return withCause(health, cause)
	}
	return health
}

func isExposed(o *object) bool {
	kind := o.spec.get("type").text()
	return kind == "LoadBalancer" || kind == "NodePort"
}

// identityKeys end the keys of labels that say which program a pod runs, so that another value means another program.
var identityKeys = []string{"app", "name", "component", "instance", "release", "tier", "role", "service"}

// NarrowMiss finds a workload that no Service selects, and that one with a name and a selector was probably meant to.
func NarrowMiss(service string, selector labels.Set, misses []assess.NearMiss) (assess.NearMiss, bool) {
	for _, miss := range misses {
		namesAnother := miss.HasKey && slices.ContainsFunc(identityKeys, func(key string) bool { return strings.HasSuffix(miss.Key, key) })
		switch {
		case miss.Kind == kindPod || miss.Kind == "Job" || miss.HasService || miss.Traits.Has(assess.Idle):
		case namesAnother && !IsLikelyMeant(service, selector[miss.Key], miss.Name, miss.Value):
		default:
			return miss, true
		}
	}
	return assess.NearMiss{}, false
}

func describeMiss(miss assess.NearMiss) string {
	if miss.HasKey {
		return fmt.Sprintf("The pods of %s have %s=%s", title(miss.Ref), miss.Key, miss.Value)
	}
	return fmt.Sprintf("The pods of %s lack the label %s", title(miss.Ref), miss.Key)
}

// IsLikelyMeant reports whether a Service that wants one value of a label was probably meant for a
// workload that has another: the names say so, or the two values differ by a typo.
func IsLikelyMeant(service, wanted, workload, has string) bool {
	return workload == service || workload == wanted || IsTypo(wanted, has)
}

// IsTypo reports whether two names differ by no more than a slip of the hand.
func IsTypo(wanted, has string) bool {
	const lettersPerEdit, maxEdits = 3, 2
	edits := min(min(len(wanted), len(has))/lettersPerEdit, maxEdits)
	return has != "" && max(len(wanted)-len(has), len(has)-len(wanted)) <= edits && levenshtein.ComputeDistance(strings.ToLower(wanted), strings.ToLower(has)) <= edits
}
