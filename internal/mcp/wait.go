package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/inspect/wait"
	"github.com/vitals/vitals/internal/order"
	"github.com/vitals/vitals/internal/text"
)

const (
	longestWait = 10 * time.Minute
	mostAwaited = 20
)

var waitTool = tool{
	name: "wait", title: "Wait until a deploy is healthy or has failed", timeout: longestWait + callTimeout,
	description: `Waits until Kubernetes objects are Healthy for their present spec, and returns early once one has failed. ` +
		`Call it after a deploy or a fix, in place of polling or kubectl rollout status. Give name or labelSelector. ` +
		`It also waits for what an object applies, as a Flux Kustomization or an Argo CD Application does. ` +
		`The result is passed, failed (with the diagnosis) or timedOut. Only passed means that it worked; after timedOut, call again to wait longer.`,
	parameters: []parameter{
		{"name", "An object's name: web, or with its kind, Deployment/web. Separate several with commas."},
		kindParameter, groupParameter, namespaceParameter,
		{"labelSelector", "Wait for the objects with these labels, as in kubectl -l: app=web. A pod's labels select its workload."},
		{"timeout", fmt.Sprintf("How long to wait, such as 30s or 2m: %s by default, and up to 10m. Many clients give up after a minute.", callTimeout)},
		{"settle", fmt.Sprintf("How long a pass or a failure must hold: %s by default, or half of a shorter timeout.", wait.DefaultSettle)},
		clusterParameter,
	},
}

type waited struct {
	heading
	State     wait.State         `json:"result" jsonschema:"passed, failed or timedOut."`
	Hindrance string             `json:"hindrance,omitempty"`
	Items     []wait.Item        `json:"items" jsonschema:"The objects that were waited for: those that failed first, with their diagnoses, then those still awaited."`
	Counts    map[wait.State]int `json:"counts" jsonschema:"All the objects, by state."`
	coverage
}

func (s *server) wait(ctx context.Context, c call) (*waited, error) {
	began, listener := time.Now(), &waitListener{report: c.report}
	w, err := s.timedWaiter(c.arguments)
	if err != nil {
		return nil, err
	}
	timeout := w.Timeout
	choosing, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if err := s.choose(choosing, c.arguments, &w); choosing.Err() != nil && err != nil {
		return nil, notRead(timeout)
	} else if err != nil {
		return nil, err
	}
	w.Listener, w.Timeout, w.Brief = listener, timeout-time.Since(began), true
	result, err := w.Run(ctx)
	if err != nil {
		return nil, err
	}

	a := &waited{State: result.State, Hindrance: result.Hindrance, Counts: countStates(result.Items)}
	switch elapsed := time.Since(began).Round(time.Second); {
	case a.State == wait.Passed:
		a.say("Passed after %s, with a settle of %s.", elapsed, w.Settle)
	case a.State == wait.Failed:
		a.say("Failed after %s, with %s Degraded. Any commands in a diagnosis are suggestions to show to the user.", elapsed, text.Plural(a.Counts[wait.Failed], "object"))
	case a.Hindrance != "":
		a.say("Timed out after %s, which is no pass; see hindrance.", elapsed)
	case a.Counts[wait.Passed] == len(result.Items):
		a.say("Timed out after %s: all is well, but has not been for %s yet. Call again with a longer timeout.", elapsed, w.Settle)
	default:
		a.say("Timed out after %s, which is no pass: not everything is Healthy. Call again to wait longer, or call diagnose.", elapsed)
	}
	if slices.ContainsFunc(result.Items, func(i wait.Item) bool { return i.Exempt != "" || i.AppliesHidden || i.Status == assess.Suspended }) {
		a.say("Some objects were not waited for: those that are Suspended, exempt or hidden from the user.")
	}
	slices.SortStableFunc(result.Items, func(x, y wait.Item) int {
		return cmp.Or(order.TrueFirst(x.State == wait.Failed, y.State == wait.Failed), order.TrueFirst(x.State == wait.Waiting, y.State == wait.Waiting))
	})
	a.Items = append([]wait.Item{}, firstOf(result.Items, mostAwaited, "items", &a.cuts)...)
	a.coverage = coverageOf(listener.coverage, &a.heading)
	a.Incomplete = a.Incomplete || a.Hindrance != ""
	return a, nil
}

// timedWaiter reads how long to wait. Files settle at once, since no controller is about to answer in them.
func (s *server) timedWaiter(a arguments) (w wait.Waiter, err error) {
	if w.Timeout, err = a.duration("timeout", callTimeout, longestWait); err != nil {
		return w, err
	}
	if !s.FromFiles {
		w.Settle = min(wait.DefaultSettle, w.Timeout/2)
	}
	if w.Settle, err = a.duration("settle", w.Settle, longestWait); err == nil && w.Settle >= w.Timeout {
		err = errors.New("timeout must be above zero, and longer than settle")
	}
	return w, err
}

// choose tells the waiter which objects to wait for, and where.
func (s *server) choose(ctx context.Context, a arguments, w *wait.Waiter) (err error) {
	if w.Selector, err = a.selector(nil); err != nil {
		return err
	}
	if (a["name"] == "") == (w.Selector == nil) {
		return errors.New("say what to wait for with either name, such as Deployment/web, or labelSelector, such as app=web")
	}
	cluster := a["cluster"]
	for typed := range strings.SplitSeq(a["name"], ",") {
		name, err := s.nameOf(a, strings.TrimSpace(typed))
		if err != nil {
			return err
		}
		switch {
		case w.Selector != nil:
			w.Namespace = name.Namespace
		case name.Name == "":
			return errors.New("name has an empty item; write deploy/web,sts/db")
		default:
			at, err := s.locate(ctx, cluster, name)
			if err != nil {
				return err
			}
			name, cluster, w.Names = at.Name, at.cluster, append(w.Names, at.namesakes...)
		}
		if name.Kind != "" {
			w.Names = append(w.Names, name)
		}
	}
	w.Source, err = s.source(ownCluster(cluster), true)
	return err
}

func countStates(items []wait.Item) map[wait.State]int {
	counts := map[wait.State]int{}
	for _, item := range items {
		counts[item.State]++
	}
	return counts
}

// A waitListener reports a wait's progress.
type waitListener struct {
	report   func(string)
	coverage inspect.Coverage
}

func (l *waitListener) Began(coverage inspect.Coverage) { l.coverage = coverage }

func (l *waitListener) Hindered(string) { l.report("The wait is held up") }

func (l *waitListener) Changed(_, all []wait.Item) {
	counts := countStates(all)
	l.report(fmt.Sprintf("%d passing, %d failing, %d awaited", counts[wait.Passed], counts[wait.Failed], counts[wait.Waiting]))
}
