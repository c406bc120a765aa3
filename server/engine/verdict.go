package engine

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/memory"
	"github.com/vitals/vitals/server/graph"
	"github.com/vitals/vitals/server/kube/events"
	"github.com/vitals/vitals/server/store"
)

// exposeAnnotation opts an object in to a load balancer endpoint.
const exposeAnnotation = "vitals.dev/expose"

// An assessor runs one rule on one vertex. Every verdict comes from one, in a cluster or offline.
type assessor struct {
	rule       *customizations.Rule
	check      assess.Check
	quick      bool
	stuckAfter time.Duration
	probes     func(assess.Ref) assess.Probing
}

// verdict is a finished assessment. Its Since is what the objects' timestamps say, or zero. It holds
// no part of any object's JSON.
type verdict struct {
	store.Record
	forGraph  graph.Verdict
	recheckAt time.Time
	// advancedAt is when a Progressing object last made progress, or zero.
	advancedAt time.Time
	err        error
	// problem is a mistake in the annotations that mute the object or set its severity.
	problem *events.Problem
}

// related adds probes to what the graph can tell.
type related struct {
	*graph.Assessment
	probing assess.Probing
	// ofTeam says that the rule is a team's own.
	ofTeam bool
}

func (r related) Probes() assess.Probing { return r.probing }

// Dependency tells a team's rule of nothing outside its namespace.
func (r related) Dependency(ref assess.Ref) (assess.Relative, bool) {
	other, found := r.Assessment.Dependency(ref)
	return other, found && (!r.ofTeam || other.Namespace != "")
}

func (a assessor) run(assessment *graph.Assessment, now time.Time) verdict {
	obj, err := assessment.Target()
	if err != nil {
		obj, a.check = &assess.Object{}, assess.Always(assess.Failed(err))
	}
	probing := a.probes(assessment.Ref())
	env := assess.Env{Related: related{assessment, probing, a.rule.Scope != ""}, Now: now, StuckAfter: a.stuckAfter, Quick: a.quick}
	unprobed := env.Run(obj, a.check)
	health := probing.Over(unprobed)
	if health.Status == assess.Healthy {
		health.Reason = ""
	}

	mute, badMute := assess.ReadMute(obj, now)
	severity, badSeverity := assess.ReadSeverity(obj)

	result := verdict{err: health.Err, Record: store.Record{
		UID: assessment.UID(), ResourceVersion: strings.Clone(obj.ResourceVersion()), Generation: obj.Generation(),
		Status: health.Status, Reason: memory.Intern(health.Reason), Message: memory.Intern(health.Message), Rule: a.rule,
		Since: assess.Began(obj, health), Evidence: clock.Unix32(clock.Latest(assess.LastTransition(obj), health.Since, obj.LastWrite)),
		Labels: assessment.Labels(obj), Exposed: obj.Annotation(exposeAnnotation) == "true", PodsAffected: health.PodsAffected, Hosts: health.Hosts,
	}}
	health.Since = result.Since
	seen := assess.ForRelatives(obj, health, unprobed)
	facts := builtin.Describe(obj, health, env)
	result.recheckAt, result.advancedAt = clock.Earliest(health.RecheckAt, facts.RecheckAt, mute.MutedUntil), facts.AdvancedAt
	result.forGraph = graph.Verdict{Since: clock.Unix32(clock.Latest(seen.Since, facts.AdvancedAt)), SharedVerdict: graph.SharedVerdict{
		Status: seen.Status, Reason: memory.Intern(seen.Reason), Message: result.Message,
		Traits: facts.Traits, Severity: memory.Share(facts.Severity), Ports: memory.Intern(facts.Ports),
		PodsAffected: int32(seen.PodsAffected), InsertAt: int32(seen.InsertAt), Overrides: memory.Share(graph.Overrides{Mute: mute, Severity: severity}),
	}}
	extras := graph.Extras{Applies: unprobed.Applies, Makes: unprobed.Makes + facts.Makes, DependsOn: facts.DependsOn, Culprits: facts.Culprits}
	if a.rule.Scope != "" { // or a team's rule could raise another's incident, or find out that there is one
		extras.DependsOn = extras.DependsOn.In(obj.Namespace)
	}
	if unprobed.Failure != nil {
		extras.Failure = *unprobed.Failure
	}
	if result.forGraph.Depth = assessment.Depth(); result.forGraph.Depth == graph.MaxDepth {
		alone := assess.Env{Related: assess.Unrelated{}, Now: now, StuckAfter: a.stuckAfter, Quick: a.quick}.Run(obj, a.check)
		extras.Alone = graph.Alone{Status: alone.Status, Reason: alone.Reason, Message: alone.Message}
		result.recheckAt = clock.Earliest(result.recheckAt, alone.RecheckAt)
	}
	result.forGraph.Extras = memory.Share(extras)
	result.forGraph.Traffic = graph.Traffic{Workload: builtin.IsWorkload(obj), Task: facts.Task}
	if result.Exposed {
		result.forGraph.Traffic.SetBackends(builtin.Backends(obj, env))
	}
	result.Inputs = assessment.Inputs() // once all questions have been asked
	result.forGraph.Inputs = result.Inputs
	if health.Cause != (assess.Ref{}) && health.Cause != obj.Ref() {
		result.forGraph.Cause = memory.Share(health.Cause)
	}
	result.reportAnnotation(obj, "InvalidSeverity", badSeverity)
	result.reportAnnotation(obj, "InvalidMute", badMute)
	return result
}

// reportAnnotation puts a mistake, if there is one, only in the record, so that no owner repeats it.
func (result *verdict) reportAnnotation(obj *assess.Object, reason string, mistake error) {
	if mistake != nil {
		result.Message = assess.Clip(assess.Sentences(result.Message, mistake.Error()))
		result.problem = &events.Problem{APIVersion: strings.Clone(gjson.Get(obj.JSON(), "apiVersion").Str), UID: result.UID, Reason: reason, Message: mistake.Error()}
	}
}

// flagIfStuck gives the time at which a verdict that is not stuck yet will be, or zero.
func (result *verdict) flagIfStuck(after time.Duration, now time.Time) time.Time {
	if result.Status != assess.Progressing || after == 0 || result.Since.IsZero() || result.forGraph.Traits.Has(assess.Waiting) {
		return time.Time{}
	}
	stuckAt := clock.Latest(result.Since, result.advancedAt).Add(after)
	result.Stuck = !now.Before(stuckAt)
	if result.Stuck {
		return time.Time{}
	}
	return stuckAt
}

// publish stores a verdict, and gives the time at which it needs another look, or zero.
func (e *Engine) publish(v *graph.Vertex, result verdict, rollup graph.Rollup) time.Time {
	now := e.Now()
	result.Key = e.key(v)
	if !e.Once {
		previous, known := e.Store.Get(result.Key)
		result.Since = result.since(previous, known && previous.UID == result.UID, now)
		if previous.Status == assess.Progressing && result.Status == assess.Degraded {
			result.Entered = now // Since may go back to the start of a grace period
		}
	}
	stuckAt := result.flagIfStuck(e.StuckAfter, now)
	setRollup(&result.Record, rollup)
	e.Store.Put(result.Record)
	if result.problem != nil && e.Report != nil {
		result.problem.Kind, result.problem.Namespace, result.problem.Name = result.Kind, result.Namespace, result.Name
		e.Report(*result.problem)
	}
	return clock.Earliest(result.recheckAt, stuckAt)
}

// setRollup reports whether the record has changed. Its status and whether it is stuck must be set.
func setRollup(r *store.Record, rollup graph.Rollup) bool {
	var severity assess.Severity
	if r.Stuck || r.Status.Rank() >= assess.Missing.Rank() {
		severity = cmp.Or(rollup.Severity(), assess.Warning)
	}
	before := *r
	r.TopLevel, r.Subject, r.Root, r.Mute, r.Severity = rollup.TopLevel(), rollup.Subject(), rollup.Root(), rollup.Mute(), severity
	if cause := rollup.Cause(); cause == (assess.Ref{}) {
		r.Cause = nil
	} else if r.Cause == nil || *r.Cause != cause {
		r.Cause = &cause
	}
	return *r != before
}

// since dates a verdict by the objects' own timestamps, so that a restart does not reset it. If the status
// changed with no new timestamp, it is now. It is never before the previous status began.
func (result *verdict) since(previous store.Record, sameObject bool, now time.Time) time.Time {
	now = now.UTC().Truncate(time.Second)
	reported := result.Since.UTC()
	if reported.IsZero() || reported.After(now) {
		reported = now
	}
	switch {
	case !sameObject:
		return reported
	case previous.Status == result.Status && !previous.Transitioned && result.Evidence != previous.Evidence && reported.Before(previous.Since):
		return reported // its first status has turned out to be older than it seemed
	case previous.Status == result.Status:
		return previous.Since
	case previous.Status == assess.Progressing && result.Status == assess.Degraded && result.Reason != "" && result.Reason == previous.Reason:
		return clock.Latest(reported, previous.Since) // a grace period ran out, and the trouble began at its start
	case clock.Unix32(reported) > previous.Evidence && reported.After(previous.Since):
		return reported
	default:
		return clock.Latest(now, previous.Since)
	}
}
