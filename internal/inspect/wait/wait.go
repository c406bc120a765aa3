// Package wait follows objects after a change, until all are Healthy for their present spec or one has failed.
package wait

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/inspect/status"
	"github.com/vitals/vitals/internal/redact"
	"github.com/vitals/vitals/server/kube"
)

// DefaultSettle outlasts the time that most controllers take to react to a change.
const DefaultSettle = 10 * time.Second

// Waiter says what to wait for, and whom to tell of it.
type Waiter struct {
	Source inspect.Source
	// Names are the objects or, with a Selector, the kinds that it is for.
	Names    []inspect.Name
	Selector labels.Selector
	// Namespace is where the Selector looks; "" is everywhere.
	Namespace string
	// KindsMayCome has an unknown kind awaited, as when its CRD is part of the deploy.
	KindsMayCome bool

	Timeout time.Duration
	// Settle is how long a pass or a failure must hold.
	Settle time.Duration
	// Brief has only the first few failures diagnosed. Otherwise all are, but for those of applied objects.
	Brief bool

	Listener Listener
}

// A Listener hears of each change.
type Listener interface {
	// Began is called once, when the first verdicts are in.
	Began(inspect.Coverage)
	// Changed gives the objects that have changed, maybe none, and all that are waited for.
	Changed(changed, all []Item)
	// Hindered tells of something that holds up the whole wait, such as an outage.
	Hindered(why string)
}

// Result is how a wait ended.
type Result struct {
	State State `json:"result"`
	// Hindrance is what held up the whole wait when it timed out.
	Hindrance string `json:"hindrance,omitempty"`
	Items     []Item `json:"items"`
}

// A run is one wait.
type run struct {
	Waiter
	scope inspect.Scope
	kinds []inspect.Kind // that the selector is for; none means all
	ledger
	hindrance string
	began     bool
	// refusedAt is when the source first refused, if it has never done anything else.
	refusedAt time.Time
}

// Run gives an error only for what waiting cannot mend, such as an unknown kind or a lack of rights.
func (w Waiter) Run(parent context.Context) (Result, error) {
	ctx, cancel := context.WithTimeout(parent, w.Timeout)
	defer cancel()
	r := &run{Waiter: w, ledger: ledger{settle: w.Settle}}
	if err := r.resolve(ctx); err != nil {
		return Result{}, err
	}
	for ctx.Err() == nil {
		switch state, err := r.follow(ctx); {
		case err != nil:
			return Result{}, err
		case state != Waiting:
			return Result{State: state, Items: r.items()}, nil
		}
	}
	if !r.began {
		r.hindrance = cmp.Or(r.hindrance, "the first verdicts have yet to come")
	}
	return Result{State: TimedOut, Hindrance: r.hindrance, Items: r.items()}, parent.Err()
}

// errScopeGrew says that a view leaves out some of what is waited for.
var errScopeGrew = errors.New("the scope has grown")

// follow gives Waiting if ctx ends, or if the scope has grown and must be read anew.
func (r *run) follow(ctx context.Context) (State, error) {
	for view, err := range r.Source.Follow(ctx, r.scope) {
		var state State
		if err == nil {
			state, err = r.look(ctx, view)
		}
		switch {
		case state == Passed || state == Failed:
			return state, nil
		case ctx.Err() != nil:
		case errors.Is(err, errScopeGrew):
			r.interrupt()
			return Waiting, nil
		case r.isRefusedForGood(err):
			return Waiting, err
		case err != nil:
			r.interrupt()
			r.hinder(err.Error())
		}
	}
	return Waiting, nil
}

// refusalPatience outlasts the refusals of an API server that has yet to load its roles.
const refusalPatience = 3 * time.Second

func (r *run) isRefusedForGood(err error) bool {
	if r.began || !inspect.IsRefusal(err) {
		r.refusedAt = time.Time{}
		return false
	}
	r.refusedAt = cmp.Or(r.refusedAt, time.Now())
	return time.Since(r.refusedAt) >= min(refusalPatience, r.Timeout/4)
}

func (r *run) hinder(why string) {
	why = redact.String(why)
	if why != "" && why != r.hindrance {
		r.Listener.Hindered(why)
	}
	r.hindrance = why
}

// resolve works out the scope. It gives up with no error when ctx ends.
func (r *run) resolve(ctx context.Context) error {
	if r.Selector != nil {
		r.scope.All = r.Namespace == ""
		if !r.scope.All {
			r.scope.Namespaces = []string{r.Namespace}
		}
	}
	resolved := map[string][]inspect.Kind{} // asking the source may cost a request
	for _, name := range r.Names {
		var err error
		if resolved[name.Kind] == nil {
			resolved[name.Kind], err = r.kindsOf(ctx, name.Kind)
		}
		if ctx.Err() != nil {
			return nil
		}
		if err == nil {
			err = r.addToScope(resolved[name.Kind], name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) addToScope(kinds []inspect.Kind, name inspect.Name) error {
	if name.Name == "" {
		r.kinds = append(r.kinds, kinds...)
		r.scope.All = r.scope.All || !slices.ContainsFunc(kinds, func(k inspect.Kind) bool { return k.Namespaced })
		return nil
	}
	ref, err := inspect.RefOf(kinds, name)
	if !slices.Contains(r.scope.Named, ref) {
		r.scope.Named = append(r.scope.Named, ref)
	}
	if ref.Namespace != "" && !slices.Contains(r.scope.Namespaces, ref.Namespace) {
		r.scope.Namespaces = append(r.scope.Namespaces, ref.Namespace)
	}
	return err
}

func (r *run) kindsOf(ctx context.Context, name string) ([]inspect.Kind, error) {
	for hindered := false; ; hindered = true {
		kinds, err := r.Source.Resolve(ctx, name)
		// An API server that is just back may leave kinds out.
		isUnknown := errors.Is(err, kube.ErrUnknownKind) && !r.KindsMayCome && (!hindered || r.hindrance == redact.String(err.Error()))
		if err == nil || ctx.Err() != nil || isUnknown || r.isRefusedForGood(err) {
			return kinds, err
		}
		r.hinder(err.Error())
		clock.Sleep(ctx, time.Second)
	}
}

// look takes in one view.
func (r *run) look(ctx context.Context, view inspect.View) (State, error) {
	resources, err := r.targets(ctx, view)
	if err != nil {
		return Waiting, err
	}
	items, err := withApplied(ctx, view, resources)
	if err != nil {
		return Waiting, err
	}
	if r.widen(items) {
		return Waiting, errScopeGrew
	}
	if !r.began {
		coverage, err := view.Coverage(ctx)
		if err != nil {
			return Waiting, err
		}
		r.began = true
		r.Listener.Began(coverage)
	}
	if len(resources) == 0 {
		r.hinder("no object matches the selector " + r.Selector.String())
	} else {
		r.hinder("")
	}

	state, changed := r.record(items, time.Now())
	r.Listener.Changed(changed, r.items())
	deadline, _ := ctx.Deadline()
	switch {
	case state == Failed:
		r.diagnose(ctx, view, Failed)
	case state == Waiting && time.Until(deadline) < lastLooks:
		r.diagnose(ctx, view, Failed, Waiting)
	}
	return state, nil
}

// lastLooks is how long before the timeout the diagnoses are made, since no view outlasts it.
const lastLooks = 2 * time.Second

// diagnose adds the tree and the diagnosis to the entries that are in some states.
func (r *run) diagnose(ctx context.Context, view inspect.View, states ...State) {
	trees := 0
	for _, e := range r.entries {
		isNamedFailure := e.State == Failed && e.AppliedBy == nil && !r.Brief
		if slices.Contains(states, e.State) && (isNamedFailure || trees < mostShown) {
			trees++
			if tree, err := status.TreeOf(ctx, view, e.Ref); err == nil { // the verdict is enough without it
				e.Children, e.More, e.Diagnosis = tree.Children, tree.More, tree.Diagnosis
			}
		}
	}
}
