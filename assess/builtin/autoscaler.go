package builtin

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
)

// autoscaling/v1 has no field for conditions, so the API server keeps them in this annotation.
const autoscalerConditions = "autoscaling.alpha.kubernetes.io/conditions"

// scalingDisabled says that the target was scaled to zero by hand, which is no fault.
const scalingDisabled = "ScalingDisabled"

func autoscaler(o *object) assess.Health {
	conditions := o.conditions()
	if len(conditions) == 0 {
		conditions = annotatedConditions(o)
	}
	able, active := conditions.Get("AbleToScale"), conditions.Get("ScalingActive")

	if health, found := scalingFailure(o, able, active); found {
		return health
	}
	// Most versions of the controller never write observedGeneration.
	_, recorded := o.ObservedGeneration()
	if waiting, unobserved := o.unobserved(); unobserved && recorded {
		return waiting
	}
	switch limited := conditions.Get("ScalingLimited"); {
	case able.IsFalse():
		return able.As(assess.Progressing)
	case active.Reason == scalingDisabled:
		return active.As(assess.Healthy)
	case limited.IsTrue():
		return limited.As(assess.Healthy)
	case able.IsTrue():
		return since(verdict(assess.Healthy, "Able to scale"), able.Changed(), active.Changed())
	}
	return verdict(assess.Progressing, "Waiting for the autoscaler to reach its target")
}

// scalingFailure finds what stops an autoscaler. Metrics are missing for a while in every rollout.
func scalingFailure(o *object, able, active assess.Condition) (assess.Health, bool) {
	ref := o.spec.get("scaleTargetRef")
	targetRef := o.sibling(assess.GroupOf(ref.get("apiVersion").text()), ref.get("kind").text(), ref.get("name").text())
	var target assess.Relative
	// An operator's object may own its autoscaler, and then has the last word.
	if (!o.isOwned() || targetRef.Group == "apps") && targetRef.Kind != o.Kind {
		var presence assess.Presence
		target, presence = o.env.Verdict(targetRef)
		if presence == assess.Absent && !o.isOwned() {
			health := since(failure("TargetNotFound", "%s %s does not exist", targetRef.Kind, targetRef.Name), cmp.Or(able.Changed(), o.Created()))
			return health.DegradedAfter(assess.ShortGrace, o.env.Now), true
		}
	}
	var health assess.Health
	switch {
	case strings.HasPrefix(able.Reason, "Failed"):
		health = reported(able)
	case strings.HasPrefix(active.Reason, "Failed"), active.IsFalse() && active.Reason != scalingDisabled:
		health = reported(active)
		// Pods that do not run have no metrics.
		down := isProgressing(target) && !target.Traits.Has(assess.Serving)
		if isDegraded(target) || down {
			health = withCause(health, causedBy(target))
			health.Reason = cmp.Or(health.Reason, active.Reason)
		} else {
			health = blamingMetricsAPI(health)
		}
		if down { // its target has the time limits
			health.Status, health.Waiting = assess.Progressing, true
			return health, true
		}
		if target.Traits.Has(assess.Serving) && !isDegraded(target) { // the first metrics come some time after the pods
			health = since(health, target.Since)
		}
	default:
		return assess.Health{}, false
	}
	return health.DegradedAfter(assess.ShortGrace, o.env.Now), true
}

func annotatedConditions(o *object) assess.Conditions {
	text := o.metadata.get("annotations").get(gjson.Escape(autoscalerConditions)).text()
	if text == "" {
		return nil
	}
	annotation := &object{Object: o.Object}
	list := field{gjson.Parse(text), annotation}.conditions()
	if annotation.err != nil || !gjson.Valid(text) {
		o.err = fmt.Errorf("the annotation %s must be a JSON list of conditions", autoscalerConditions)
	}
	return list
}
