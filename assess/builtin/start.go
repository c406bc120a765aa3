package builtin

import (
	"math"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
)

// slowStep is how long after a pod's start a step must come in order to earn it more time.
const slowStep = time.Minute

// podWaitsUntil is until when a pod that is not ready waits on purpose. It reports forever for a wait that has no end.
func podWaitsUntil(o *object) (until time.Time, forever bool) {
	conditions := o.conditions()
	scheduled := conditions.Get("PodScheduled")
	if _, gated := schedulingGates(o); gated {
		return until, true
	}
	if scheduled.IsTrue() && !o.Created().IsZero() && scheduled.Changed().Sub(o.Created()) > assess.LongGrace {
		until = scheduled.Changed().Add(max(o.env.StuckAfter, assess.LongGrace)) // it was held back, and has only now begun
	}
	unreadySince := conditions.Get("Ready").Changed()
	for _, c := range readContainers(o) {
		switch {
		case c.runsOnce() && c.running.present() && c.restarts == 0:
			allowed := initAllowance(o, c)
			forever = forever || allowed == 0
			until = clock.Latest(until, c.started().Add(allowed))
		case c.runsOnce() && c.exit.present():
			last, _ := c.latestExit()
			until = clock.Latest(until, c.afterSlowStep(last.finished))
		case c.running.present() && !c.ready:
			until = clock.Latest(until, c.startAllowedUntil(unreadySince))
		}
	}
	return until, forever
}

// initAllowance is how long an init container may run: its Deployment's progress deadline, or else
// StuckAfter. Zero is for ever.
func initAllowance(o *object, c container) time.Duration {
	if o.env.Now.Before(c.started().Add(assess.LongGrace)) { // most end long before, and need not read their owners
		return assess.LongGrace
	}
	if replicaSet, found := o.owner("ReplicaSet"); found {
		if deployment, found := newObject(replicaSet, o.env).owner("Deployment"); found {
			const kubernetesDefault = 600
			if deadline := newObject(deployment, o.env).spec.get("progressDeadlineSeconds"); deadline.count(0) != math.MaxInt32 { // which means none
				return deadline.seconds(kubernetesDefault)
			}
		}
	}
	return o.env.StuckAfter
}

// startAllowedUntil is until when a running container's spec allows it not to be ready, or zero.
func (c container) startAllowedUntil(podUnreadySince time.Time) time.Time {
	if c.awaitsStartup() {
		return c.afterSlowStep(c.startupDeadline())
	}
	return c.afterSlowStep(c.readinessDue(podUnreadySince))
}

// afterSlowStep gives a pod the usual grace again after a step that comes late. It is zero for an early one.
func (c container) afterSlowStep(step time.Time) time.Time {
	if began := clock.Latest(c.pod.status.get("startTime").time(), c.pod.Created()); step.Sub(began) <= slowStep || step.IsZero() {
		return time.Time{}
	}
	return step.Add(assess.LongGrace)
}

func (c container) awaitsStartup() bool {
	return c.spec().get("startupProbe").present() && !c.status.get("started").flag()
}

// startupDeadline is when the kubelet gives up on a running container's startup probe.
func (c container) startupDeadline() time.Time {
	probe := c.spec().get("startupProbe")
	if c.started().IsZero() {
		return time.Time{}
	}
	attempt := max(probe.get("periodSeconds").count(10), probe.get("timeoutSeconds").count(1))
	budget := probe.get("initialDelaySeconds").count(0) + probe.get("failureThreshold").count(3)*attempt
	return c.started().Add(time.Duration(min(budget, math.MaxInt32)) * time.Second)
}

// readinessDue is when the readiness probe of a running container first had its say, or zero.
func (c container) readinessDue(podUnreadySince time.Time) time.Time {
	if c.started().IsZero() {
		return time.Time{}
	}
	due := c.started().Add(c.spec().get("readinessProbe").get("initialDelaySeconds").seconds(0))
	if c.wasReady(podUnreadySince) || !c.spec().get("startupProbe").present() {
		return due
	}
	// Nothing records when the startup probe passed. Each of these came no sooner.
	failure, _ := c.failingProbe("Readiness", c.started())
	return clock.Latest(due, clock.Earliest(c.startupDeadline(), c.pod.LastWrite, failure.First))
}
