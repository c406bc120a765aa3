package inspect

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// firstReadPatience is how long a slow cluster or kind holds back what has been read of the others.
	firstReadPatience = 15 * time.Second
	// settlePatience is how long a question waits for the verdicts under way. In a busy cluster there are always some.
	settlePatience = 20 * time.Millisecond
	// rightsLifetime is how long the user's rights are taken to be as they were found.
	rightsLifetime = 30 * time.Second
)

// Resident is a [Local] that reads once and then follows its watches, for many questions. It reads all
// that the user may see. What its watches cannot answer, as for an object that the user may get but
// not list, is read for that question alone, as a command would read it.
type Resident struct {
	ctx     context.Context
	blank   *Local // which never starts
	current atomic.Pointer[reading]

	// turn is held while the user's rights are found out, and guards what follows. It is nil if they do not matter.
	turn       chan struct{}
	candidates []string
	foundAt    time.Time
}

// A reading is a Local that runs. Another replaces it when the user turns out to see other namespaces.
type reading struct {
	*Local
	stop    func()
	began   time.Time
	settled atomic.Bool // it has been, at some time
}

// Reside reads in the background until ctx ends: one namespace or, with "", all. A user who may not list
// all has those read that it may, of which hints are some guesses. l must not have started.
func (l *Local) Reside(ctx context.Context, namespace string, hints []string) (*Resident, error) {
	r := &Resident{ctx: ctx, blank: l, candidates: hints}
	for _, lookup := range l.lookups {
		go func() { _, _ = lookup.discover(ctx) }() // so that the first name of a kind does not wait for it
	}
	switch {
	case len(l.lookups) == 0:
		return r, r.read(nil)
	case namespace != "":
		focus := map[string][]string{}
		for _, config := range l.configs {
			focus[config.Name] = []string{namespace}
		}
		return r, r.read(focus)
	}
	r.turn = make(chan struct{}, 1)
	go func() { _ = r.refocus(ctx, nil) }() // only files can fail to start
	return r, nil
}

// read replaces the current reading, unless that has the same focus.
func (r *Resident) read(focus map[string][]string) error {
	old := r.current.Load()
	if old != nil && maps.EqualFunc(old.focus, focus, slices.Equal) {
		return nil
	}
	ctx, stop := context.WithCancel(r.ctx)
	next := &reading{Local: new(*r.blank), stop: stop, began: time.Now()}
	next.focus = focus
	if err := next.start(ctx, Scope{All: true}); err != nil {
		stop()
		return err
	}
	if r.current.Store(next); old != nil {
		old.stop()
	}
	return nil
}

// refocus finds out which namespaces the user may read in each cluster, with some that a question has named.
func (r *Resident) refocus(ctx context.Context, named []string) error {
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	named = slices.DeleteFunc(slices.Clone(named), func(name string) bool { return slices.Contains(r.candidates, name) })
	if len(named) == 0 && time.Since(r.foundAt) < rightsLifetime {
		return nil
	}
	r.candidates, r.foundAt = append(r.candidates, named...), time.Now()
	found := make([][]string, len(r.blank.lookups))
	var asking sync.WaitGroup
	for i, lookup := range r.blank.lookups {
		asking.Go(func() { found[i] = lookup.readableNamespaces(r.ctx, r.candidates) })
	}
	asking.Wait()
	focus := map[string][]string{}
	for i, config := range r.blank.configs {
		focus[config.Name] = found[i]
	}
	return r.read(focus)
}

// settled waits until the current reading can answer.
func (r *Resident) settled(ctx context.Context) (now *reading, err error) {
	asked := time.Now()
	err = await(ctx, func() bool {
		switch now = r.current.Load(); {
		case now == nil:
			return false
		case now.allSettled():
			now.settled.Store(true)
			return true
		}
		return now.incidents.Synced() && time.Since(asked) > settlePatience && (now.settled.Load() || time.Since(now.began) > firstReadPatience)
	})
	return now, err
}
