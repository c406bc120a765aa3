package engine

import (
	"errors"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/server/graph"
	"github.com/vitals/vitals/server/store"
)

const (
	// retryOverBudget is when an object that was over its budget is tried again, since time depends on load.
	retryOverBudget = time.Minute
	// slowQueueTimeout is how long an object may wait for the slow worker before the rest go on without it.
	slowQueueTimeout = 15 * time.Second
)

// enqueue asks for a vertex's verdict. Changes that come before a worker takes it share one assessment.
func (e *Engine) enqueue(v *graph.Vertex) {
	queued := v.QueueState != idle
	v.QueueState = due
	if !queued {
		e.tasks++
		ref := v.Ref()
		e.quick.push(laneKey{group: ref.Group, kind: ref.Kind, rule: e.ruleOf(v)}, v)
	}
}

func (e *Engine) ruleOf(v *graph.Vertex) *customizations.Rule {
	ref := v.Ref()
	return e.rules.Resolve(ref.Group, ref.Kind, ref.Namespace)
}

// setTimer replaces a vertex's one timer; the zero time is never. fire is called with no lock held.
func (e *Engine) setTimer(v *graph.Vertex, at time.Time, fire func(*graph.Vertex)) {
	if timer := e.timers[v]; timer != nil {
		timer.Stop()
		delete(e.timers, v)
	}
	if !at.IsZero() && !e.quick.closed && !e.Once {
		e.timers[v] = time.AfterFunc(time.Until(at), func() { fire(v) })
	}
}

func (e *Engine) work(q *queue) {
	for {
		v, a, ok := e.take(q)
		if !ok {
			return
		}
		assessment, exists := e.Graph.Begin(v)
		if !exists {
			e.finish(v, time.Time{}, true)
			continue
		}
		q.running <- struct{}{}
		started := time.Now()
		result := a.run(assessment, e.Now())
		<-q.running
		overBudget := errors.Is(result.err, assess.ErrOverBudget)
		if overBudget && a.quick {
			e.postpone(v, a.rule)
			continue
		}
		if e.Metrics != nil {
			e.Metrics.Assessed(a.rule, time.Since(started), result.err)
		}
		if overBudget {
			result.recheckAt = e.Now().Add(retryOverBudget)
		}
		if !a.quick {
			e.noteSlowRun(v, a.rule, result.err)
		}
		assessment.Commit(result.forGraph, func(rollup graph.Rollup) { result.recheckAt = e.publish(v, result, rollup) })
		e.finish(v, result.recheckAt, false)
	}
}

// take waits for a vertex, and reports false once the queue is closed.
func (e *Engine) take(q *queue) (*graph.Vertex, assessor, bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	v := q.pop()
	if v == nil {
		return nil, assessor{}, false
	}
	v.QueueState = taken
	rule := e.ruleOf(v)
	a := assessor{rule: rule, check: rule.Check, quick: q == e.quick, stuckAfter: e.StuckAfter, probes: e.Probes.Probing}
	if b := e.breakers[rule]; !a.quick && b != nil && b.holds(time.Now()) && e.needsFullBudget[v] != rule {
		a.check = b.heldBack()
	}
	return v, a, true
}

// finish ends a vertex's task, and asks for its next verdict if it has changed or will with time.
func (e *Engine) finish(v *graph.Vertex, recheckAt time.Time, gone bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	dirty := v.QueueState == due
	v.QueueState = idle
	e.tasks--
	e.finished++
	if !recheckAt.IsZero() { // it is by the engine's clock, which stands still for a dump
		wait := recheckAt.Sub(e.Now())
		recheckAt = time.Now().Add(wait)
	}
	e.setTimer(v, recheckAt, e.recheck)
	if gone {
		delete(e.needsFullBudget, v)
	} else if dirty {
		e.enqueue(v)
	}
}

// recheck requeues a vertex whose timer has fired. While its watch is broken the recheck is deferred,
// because the object may have recovered unseen.
func (e *Engine) recheck(v *graph.Vertex) {
	e.mu.Lock()
	defer e.mu.Unlock()
	w, _ := e.Store.WatchOf(e.key(v))
	if !w.Stale() {
		e.enqueue(v)
		return
	}
	key := store.Key{Cluster: w.Cluster, Group: w.Group, Kind: w.Kind, Namespace: w.Namespace}
	if e.deferred[key] == nil {
		e.deferred[key] = map[*graph.Vertex]struct{}{}
	}
	e.deferred[key][v] = struct{}{}
}

// resumeRechecks requeues the deferred vertices whose watch has recovered.
func (e *Engine) resumeRechecks() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for key, vertices := range e.deferred {
		if w, _ := e.Store.WatchOf(key); !w.Stale() {
			for v := range vertices {
				e.enqueue(v)
			}
			delete(e.deferred, key)
		}
	}
}

// postpone hands a vertex to the slow worker. There, each cluster-wide rule has a lane, and all of
// one team's rules share one.
func (e *Engine) postpone(v *graph.Vertex, rule *customizations.Rule) {
	e.mu.Lock()
	defer e.mu.Unlock()
	lane := laneKey{team: rule.Scope}
	if lane.team == "" {
		lane.rule = rule
	}
	e.slow.push(lane, v)
	e.setTimer(v, time.Now().Add(slowQueueTimeout), func(v *graph.Vertex) { e.overdue(v, rule) })
}

var stillWaiting = assess.Always(assess.Health{
	Status: assess.Unknown, Reason: "NotAssessed", Message: "Not assessed yet: its rule is slow, and has many objects to judge",
})

// overdue keeps a slow rule from holding up readiness, or a kind's recovery, for everyone. An object
// with no verdict for its present version is Unknown meanwhile, rather than Missing or out of date.
func (e *Engine) overdue(v *graph.Vertex, rule *customizations.Rule) {
	assessment, exists := e.Graph.Begin(v)
	if !exists {
		return
	}
	now := time.Now()
	result := assessor{rule: rule, check: stillWaiting, probes: e.Probes.Probing}.run(assessment, now)
	result.Since = now
	outOfDate := func() bool {
		previous, _ := e.Store.Get(e.key(v))
		e.mu.Lock()
		defer e.mu.Unlock()
		return v.QueueState != idle && !e.quick.closed && previous.ResourceVersion != result.ResourceVersion
	}
	assessment.CommitInterim(result.forGraph, outOfDate, func(rollup graph.Rollup) { e.publish(v, result, rollup) })
}
