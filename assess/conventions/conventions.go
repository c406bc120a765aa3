// Package conventions judges the kinds that have no rule, by the habits that most controllers share.
//
// Each condition, phase, flag and count in a status gives a signal, and the signal of the highest
// rank decides. Every bad sign ranks above every good one.
package conventions

import (
	"fmt"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
)

// Check judges an object of any kind by its status, and by its CRD where that is at hand. It says
// Healthy only on a good sign, and gives no health to an object whose status holds no sign at all.
var Check assess.Check = assess.CheckFunc(func(obj *assess.Object, env assess.Env) assess.Health {
	return withReferences(obj, check(obj, env))
})

// reader reads one object.
type reader struct {
	obj        *assess.Object
	crd        assess.Version
	now        time.Time
	generation int64
	kind       words
	// task is set for a kind that runs to completion, for which Running is not the goal.
	task bool
	// lastTransition is the newest time on any condition read so far.
	lastTransition time.Time
	// readySince is when a condition last came to call the whole object ready, or zero.
	readySince time.Time
}

func check(obj *assess.Object, env assess.Env) assess.Health {
	r := &reader{obj: obj, crd: env.Definition().VersionOf(obj), now: env.Now, generation: obj.Generation(), kind: split(obj.Kind)}
	if !obj.HasStatus() {
		return r.withoutStatus(env)
	}
	// A paused controller observes no generation, so a pause comes before everything else.
	if health, found := r.requestedPause(); found {
		return health
	}
	r.task = r.isTask()
	found := r.status()
	if path, observed, known := observedGeneration(obj); known && observed < r.generation && r.generation > 0 && !found.current {
		return r.outdated(fmt.Sprintf("%s is %d", path, observed), found, r.lastTransition).Health
	}
	if replicas := obj.Spec.Get("replicas"); replicas.Raw == "0" && (found.rank == rankPartNotReady || found.rank == rankNotReady) {
		return assess.Health{Status: assess.Suspended, Reason: "ScaledToZero", Message: "spec.replicas is 0", RecheckAt: found.RecheckAt}
	}
	return found.Health
}

// withoutStatus judges an object that no controller has written to.
func (r *reader) withoutStatus(env assess.Env) assess.Health {
	if r.crd.NoStatus {
		return assess.Health{}
	}
	created := r.obj.Created()
	deadline := created.Add(assess.ShortGrace)
	isNew := !created.IsZero() && r.now.Before(deadline)
	// The first object of a kind has no others to go by, so it gets a while if its CRD promises a status.
	if expected := env.KindHasStatus() || isNew && r.printsHealth(); !expected {
		return assess.Health{}
	}
	if health, found := r.requestedPause(); found {
		return health
	}
	health := assess.Health{Status: assess.Progressing, Reason: "NoStatus", Message: "Waiting for a controller to report a status", Since: created, Unanswered: true}
	if isNew {
		return health.RecheckBy(deadline)
	}
	if !created.IsZero() {
		health.Reason, health.Message = "NoController", "No controller has answered: it has no status, though others of its kind have one"
	}
	return health
}

// edited is when the object got its present spec, or zero.
func (r *reader) edited() time.Time {
	if r.generation > 1 {
		return r.obj.LastEdit
	}
	return r.obj.Created()
}

// afterEdit gives a bad sign that has no time of its own a grace period, if the object is new or just edited.
func (r *reader) afterEdit(found signal, grace time.Duration) signal {
	if edited := r.edited(); !edited.IsZero() && r.now.Before(edited.Add(grace)) {
		found.Since = edited
		found.Health = found.DegradedAfter(grace, r.now)
	}
	return found
}

// outdated is the signal of a status written for an older spec. Many controllers record a generation
// only when they succeed, so a failure that outlasts the edit is taken to be the new spec's.
// changed is when the status last changed, which dates the edit where managedFields do not.
func (r *reader) outdated(fact string, found signal, changed time.Time) signal {
	fact = fmt.Sprintf("%s, behind generation %d", fact, r.generation)
	if found.rank < rankFailed {
		s := newSignal(rankInProgress, assess.Progressing, "GenerationNotObserved", fact)
		s.Since, s.RecheckAt, s.Unanswered = r.obj.LastWrite, found.RecheckAt, true
		return s
	}
	found.Message += "; " + fact
	found.Since = clock.Latest(r.obj.LastWrite, changed)
	found.Health = found.DegradedAfter(assess.ShortGrace, r.now)
	return found
}

// observedGeneration also knows other names for the field, such as lastAppliedGeneration, and takes the newest of those.
func observedGeneration(obj *assess.Object) (path string, generation int64, known bool) {
	if obj.Status.Get("observedGeneration").Exists() {
		generation, known = obj.ObservedGeneration()
		return "status.observedGeneration", generation, known
	}
	for key, value := range obj.Status.ForEach {
		if !isGenerationField(key.Str) {
			continue
		}
		n, ok := assess.ParseGeneration(value.String())
		if ok && (!known || n > generation || n == generation && "status."+key.Str < path) {
			path, generation, known = "status."+key.Str, n, true
		}
	}
	return path, generation, known
}

func isGenerationField(key string) bool {
	if !strings.HasSuffix(key, "Generation") {
		return false
	}
	name := split(key)
	if name.startsWith("last") {
		name = name[1:]
	}
	return len(name) == 2 && name.startsWith("observed", "reconciled", "applied", "processed", "synced", "evaluated")
}

// isTask goes by whether the CRD's phases include an end, and without those by the kind's name.
func (r *reader) isTask() bool {
	for _, path := range []string{"status.phase", "status.state"} {
		if phases := r.crd.Enums[path]; phases != nil {
			return anyValue(phases, words.isFinished) && !anyValue(phases, words.isReady)
		}
	}
	noun, _ := r.kind.without("action") // A BackupAction is a backup.
	return !r.kind.has("cron", "scheduled", "schedule", "periodic", "recurring") && isTaskNoun(noun.at(len(noun)-1))
}

func isTaskNoun(word string) bool {
	return words{word}.has("job", "run", "task", "workflow", "build", "backup", "restore", "snapshot", "migration",
		"experiment", "test", "scan", "import", "export", "operation", "request", "upgrade", "execution")
}

// isEmpty reports whether a value is absent, null, or a map or list with nothing in it.
func isEmpty(value gjson.Result) bool {
	for _, member := range value.ForEach {
		if member.Type != gjson.Null {
			return false
		}
	}
	return true
}
