package engine

import (
	"slices"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/server/graph"
	"github.com/vitals/vitals/server/probe"
	"github.com/vitals/vitals/server/store"
)

// Snapshot is a set of objects at one moment, to be judged as a cluster's would be.
type Snapshot struct {
	Objects []*assess.Object
	// Complete says that they are every watched object of their namespaces, so that absence counts.
	Complete bool
	// Listed, if the objects are a dump's, gives the kinds that it holds whole. It says nothing of a kind that it lacks.
	Listed     func(group, kind, namespace string) bool
	Now        time.Time
	StuckAfter time.Duration
	Rule       func(group, kind, namespace string) *customizations.Rule
}

// Result is the verdict on one object of a snapshot.
type Result struct {
	store.Record
	// History says that the object condemns nobody, as an evicted pod does not.
	History bool
	// Err is set when the rule itself failed.
	Err error
}

// Evaluate gives a result for each object, in order. It runs no probes, but reads their annotation.
func (s Snapshot) Evaluate() []Result {
	results, _ := s.EvaluateGraph()
	return results
}

// EvaluateGraph also gives the graph of the objects, to ask how they relate.
func (s Snapshot) EvaluateGraph() ([]Result, *graph.Graph) {
	return s.evaluate(len(s.Objects),
		func(i int) assess.Ref { return s.Objects[i].Ref() },
		func(i int) *assess.Object { return s.Objects[i] })
}

// EvaluatePacked is Evaluate for these objects in place of the snapshot's own.
func (s Snapshot) EvaluatePacked(objects []manifest.Packed) []Result {
	var unpacker manifest.Unpacker
	results, _ := s.evaluate(len(objects),
		func(i int) assess.Ref { return objects[i].Ref },
		func(i int) *assess.Object { return unpacker.Unpack(objects[i]) })
	return results
}

func (s Snapshot) evaluate(count int, ref func(int) assess.Ref, object func(int) *assess.Object) ([]Result, *graph.Graph) {
	e := &evaluation{
		Snapshot: s, probes: probe.NewLinter(),
		results: make([]Result, count), last: make(map[assess.Ref]int, count),
	}
	options := graph.Options{Partial: !s.Complete, Listed: s.Listed}
	if s.Complete && s.Listed == nil {
		options.HasNone = graph.HasNoneInCompleteFiles
	}
	e.graph = graph.New(options)
	e.graph.Listen(e)

	// Of two objects with one name, the later is the one that the others relate to, as with kubectl apply.
	for i := range count {
		e.last[ref(i)] = i
	}
	loader := graph.NewLoader(e.graph)
	loader.Load(func(yield func(*assess.Object) bool) {
		for i := range count {
			if e.last[ref(i)] != i {
				continue
			}
			obj := object(i)
			e.probes.Add(obj)
			if !yield(obj) {
				return
			}
		}
	}, func(_, _ string) error { return nil })
	e.graph.Started()
	e.drain()
	if len(e.last) == count {
		return e.results, e.graph
	}

	results := slices.Clone(e.results)
	for i := range count {
		if winner := e.last[ref(i)]; winner != i {
			loader.Replace(object(i))
			e.drain()
			results[i] = e.results[winner]
			loader.Replace(object(winner))
		}
	}
	return results, e.graph
}

// An evaluation assesses vertices one at a time, as the graph asks, until it asks no more.
type evaluation struct {
	Snapshot
	graph   *graph.Graph
	probes  *probe.Linter
	queue   []*graph.Vertex
	results []Result
	// last is where each name's result goes.
	last map[assess.Ref]int
}

func (e *evaluation) drain() {
	for len(e.queue) > 0 {
		v := shift(&e.queue)
		v.QueueState = idle
		assessment, exists := e.graph.Begin(v)
		if !exists {
			continue
		}
		ref := v.Ref()
		rule := e.Rule(ref.Group, ref.Kind, ref.Namespace)
		result := assessor{rule: rule, check: rule.Check, stuckAfter: e.StuckAfter, probes: e.probes.Probing}.run(assessment, e.Now)
		result.Key = store.KeyOf("", ref)
		result.flagIfStuck(e.StuckAfter, e.Now)
		assessment.Commit(result.forGraph, func(rollup graph.Rollup) {
			e.results[e.last[ref]] = Result{Record: result.Record, Err: result.err}
			e.RollupChanged(v, rollup)
		})
	}
}

func (e *evaluation) Enqueue(v *graph.Vertex) {
	if v.QueueState == idle {
		v.QueueState, e.queue = due, append(e.queue, v)
	}
}

func (e *evaluation) RollupChanged(v *graph.Vertex, rollup graph.Rollup) {
	result := &e.results[e.last[v.Ref()]]
	setRollup(&result.Record, rollup)
	result.History = rollup.History()
}

func (*evaluation) Removed(*graph.Vertex) {}
func (*evaluation) WatchChanged()         {}
