package builtin

import (
	"cmp"
	"slices"

	"github.com/vitals/vitals/assess"
)

func service(o *object) assess.Health {
	own := serviceStatus(o)
	if selector := o.spec.get("selector").value; o.spec.get("type").text() == "ExternalName" || !selector.IsObject() || !selector.Get("*").Exists() {
		return own
	}
	switch backing := backends(o); {
	case backing.Status.Rank() >= assess.Progressing.Rank() && (backing.Severity != assess.Info || own.Status != assess.Degraded):
		return explained(own, backing)
	case own.Status == assess.Healthy:
		own.Message = assess.Sentences(own.Message, backing.Message)
	}
	return own
}

// serviceStatus goes by what load balancers' and meshes' controllers say of a Service.
func serviceStatus(o *object) assess.Health {
	conditions, kind := o.conditions(), cmp.Or(o.spec.get("type").text(), "ClusterIP")
	own := verdict(assess.Healthy, "%s Service", kind)
	if kind == "LoadBalancer" {
		own = loadBalancer(o)
	}
	i := slices.IndexFunc(conditions, isProblem)
	switch {
	case i < 0:
		return own
	case conditions[i].Type != "LoadBalancerPortsError":
		if problem := reported(conditions[i]).DegradedAfter(assess.LongGrace, o.env.Now); problem.Status.Rank() >= own.Status.Rank() {
			return problem.RecheckBy(own.RecheckAt)
		}
	case kind == "LoadBalancer":
		return conditions[i].As(assess.Degraded)
	}
	return own
}

// servingPods are those among what a Service selects that can take its traffic.
func servingPods(o *object, selected tallies) tallies {
	needsNoReadiness := o.spec.get("publishNotReadyAddresses").flag()
	return selected.where(func(pod assess.Relative) bool {
		if !isPod(pod) || pod.Traits.Has(assess.Finished|assess.Terminating) || pod.Reason == reasonNodeNotReady {
			return false
		}
		// Another Service's probe says nothing of this one, and its own are asked apart.
		probed := pod.Reason == assess.ReasonProbeFailed || pod.Reason == assess.ReasonInvalidProbes
		return pod.Traits.Has(assess.Serving) || (pod.Traits.Has(assess.Ready) || needsNoReadiness) && (!isDegraded(pod) || probed)
	})
}

// backends judges what is behind a Service. It gives no status where all is well, or nothing is known.
func backends(o *object) assess.Health {
	selected, complete := o.env.Selected()
	unfinished := tallies(selected).without(assess.Finished)
	pods := unfinished.where(isPod).without(assess.Terminating)
	switch {
	case len(pods) > 0:
	case !complete:
		return assess.Health{}
	case len(unfinished) > 0:
		return noPods(o, unfinished)
	default:
		return selectsNothing(o, selected)
	}
	serving := servingPods(o, pods)
	if len(serving) > 0 && !o.env.Probes().NonePass {
		return unresolvedPorts(o, pods, serving)
	}
	return noServingPod(o, pods, serving)
}

// noServingPod judges a Service whose live pods do not serve. ready are those that only fail Vitals' own probes.
func noServingPod(o *object, pods, ready tallies) assess.Health {
	const outage = "No pod can serve"
	health := since(failure(ReasonNoReadyPods, outage), pods.newest().Since)
	if cause, found := pods.trouble(pods.count()); found {
		health = withCause(health, cause)
		if cause.Status == assess.Degraded {
			return health
		}
	} else if waiting := pods.where(isProgressing).oldest(); waiting.Kind != "" {
		health.Message, health.Cause = assess.Sentences(outage, waiting.Message), waiting.Ref
	}
	// Pods that are coming up for the first time are a deploy, and no outage.
	if len(pods.without(assess.Starting|assess.Ready)) > 0 || len(ready) == 0 && len(pods.with(assess.Ready)) > 0 {
		return health
	}
	health.Waiting = len(pods.with(assess.Waiting)) > 0
	if health.Waiting || len(ready) > 0 {
		health.Status = assess.Progressing
		return health
	}
	return health.DegradedAfter(assess.LongGrace, o.env.Now)
}

// syncFailures are the reasons of the Events in which controllers say that they cannot set up a load balancer.
var syncFailures = []string{
	"SyncLoadBalancerFailed", "UpdateLoadBalancerFailed", "SyncExternalLoadBalancerFailed", "AllocationFailed",
	"FailedBuildModel", "FailedDeployModel", "Sync", "Translate",
}

// loadBalancer judges status.loadBalancer, which Services and Ingresses share. Some controllers
// signal success with an entry that has no address.
func loadBalancer(o *object) assess.Health {
	health := since(verdict(assess.Progressing, "Waiting for a load balancer address"), o.edited())
	for entry := range o.status.get("loadBalancer").get("ingress").items {
		for port := range entry.get("ports").items {
			if cause := port.get("error").text(); cause != "" {
				return failure("LoadBalancerPortError", "Load balancer port %d: %s", port.get("port").number(), cause)
			}
		}
		address := cmp.Or(entry.get("hostname").text(), entry.get("ip").text())
		if health.Status != assess.Healthy {
			health = verdict(assess.Healthy, "%s", assess.Join("Load balancer is ready", address))
		}
	}
	if health.Status == assess.Healthy {
		if failing, found := o.persistentFailure(o.edited(), syncFailures...); found {
			return failing
		}
	} else if event, failing := o.warning(o.Created(), hasReason(syncFailures...)); failing {
		return o.obstacle(event)
	}
	return health
}
