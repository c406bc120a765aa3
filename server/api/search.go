package api

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/client-go/util/flowcontrol"
)

const (
	// A search earns one review for each step of time. Where RoleBindings tell of a user's grants, only
	// another authorizer's are left to find, so the step is longer.
	searchStep      = time.Second
	boundSearchStep = 5 * time.Second
	// savedSteps is how many reviews a search can save up, and advanceSteps how many it can borrow.
	savedSteps   = 10
	advanceSteps = 4
	// searchLifetime is how far a search may fall behind its pace before it is made again in full.
	searchLifetime = time.Hour
	searchBatch    = 4 * parallelReviews

	// A user may have this many denials reviewed again before they expire.
	rechecksPerSecond = 0.5
	recheckBurst      = 5

	rememberedUsers = 4096
	userLifetime    = 24 * time.Hour
)

var errSearching = errors.New("the search is not finished")

// searches holds each recent user's search.
type searches struct {
	// known lists, in order, the namespaces to search, and ready reports whether those are all.
	known func() []string
	ready func() bool
	// turn lets one full search run at a time, so that the others and all other reviews are not starved.
	turn *semaphore.Weighted

	mu     sync.Mutex // makes finding or adding a search one step
	byUser *cache.LRUExpireCache
}

func newSearches(known func() []string, ready func() bool) *searches {
	return &searches{known: known, ready: ready, turn: semaphore.NewWeighted(1), byUser: cache.NewLRUExpireCache(rememberedUsers)}
}

// of gives the same search for each of a user's tokens.
func (all *searches) of(user authenticationv1.UserInfo) *search {
	user.Extra = maps.Clone(user.Extra)
	maps.DeleteFunc(user.Extra, func(key string, _ authenticationv1.ExtraValue) bool {
		return strings.HasPrefix(key, "authentication.kubernetes.io/") // the token's ID, pod and node
	})
	key, _ := json.Marshal(user)

	all.mu.Lock()
	defer all.mu.Unlock()
	s, found := all.byUser.Get(string(key))
	if !found {
		s = &search{
			all: all, rechecks: flowcontrol.NewTokenBucketRateLimiter(rechecksPerSecond, recheckBurst),
			found: map[string]bool{}, newcomers: map[string]bool{}, paidUntil: time.Now(),
		}
	}
	all.byUser.Add(string(key), s, userLifetime)
	return s.(*search)
}

// A search finds the namespaces that one user sees, by asking about each in turn, round after round.
// It moves only as the user makes requests. What it finds is reviewed again before anything is shown.
type search struct {
	all      *searches
	rechecks flowcontrol.RateLimiter

	mu    sync.Mutex // guards all below
	found map[string]bool
	// round is the namespaces that were known when it began. left are those of them yet to be asked about.
	round, left []string
	roundBegan  time.Time
	// newcomers are not in the round, and have been asked about ahead of the next.
	newcomers map[string]bool
	// covered is a time since which every namespace has been asked about.
	covered time.Time
	// paidUntil is the time whose steps have been spent.
	paidUntil time.Time
	// owed is how many of left to ask about now, and full says that this is all of them, at full speed.
	owed    int
	full    bool
	running *run
}

// A run asks about the namespaces that are owed. It outlives the requests that wait for it.
type run struct {
	began time.Time
	done  chan struct{}
	err   error
}

// advance starts the reviews that are due, and gives the run that makes them, if any. A bound user
// has grants that RoleBindings tell of, and needs no full search.
func (s *search) advance(bound bool, review func(context.Context, []string) ([]string, error)) *run {
	s.mu.Lock()
	defer s.mu.Unlock()
	now, step := time.Now(), searchStep
	if bound {
		step, s.covered, s.full, s.owed = boundSearchStep, now, false, min(s.owed, savedSteps)
	}
	if s.running != nil {
		return s.running
	}
	earned := min(int(now.Sub(s.paidUntil)/step), savedSteps)
	switch {
	case s.owed > 0: // left by a run that failed
	case now.Sub(s.covered) > searchLifetime+2*step*time.Duration(len(s.round)):
		s.beginRound()
		s.owed, s.full = len(s.left), true
	case earned > 0:
		if len(s.left) == 0 {
			s.beginRound()
		}
		s.owed, s.paidUntil = min(earned, len(s.left)), now.Add(-now.Sub(s.paidUntil)%step)
	default:
		return nil
	}
	r, full := &run{began: now, done: make(chan struct{})}, s.full
	s.running = r
	go func() {
		defer close(r.done)
		ctx := context.Background()
		if full && s.all.turn.Acquire(ctx, 1) == nil {
			defer s.all.turn.Release(1)
		}
		for batch := s.next(0, nil); len(batch) > 0; batch = s.next(len(batch), r.err) {
			_, r.err = review(ctx, batch)
		}
	}()
	return r
}

func (s *search) beginRound() {
	s.roundBegan = time.Time{} // a round over only some of the namespaces covers nothing
	if s.all.ready() {
		s.roundBegan = time.Now()
	}
	s.round = s.all.known()
	s.left = s.round
	clear(s.newcomers)
}

// next takes the outcome of one batch and gives the one after it. With none, the run has ended.
func (s *search) next(asked int, err error) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil {
		s.left, s.owed = s.left[asked:], max(0, s.owed-asked)
		if s.owed > 0 {
			return s.left[:min(s.owed, searchBatch)]
		}
		if len(s.left) == 0 && s.roundBegan.After(s.covered) {
			s.covered = s.roundBegan
		}
		if s.full {
			s.full, s.paidUntil = false, time.Now()
		}
	}
	s.running = nil
	return nil
}

// wait gives errSearching if the run has not ended by the deadline.
func (r *run) wait(ctx context.Context, deadline time.Time) error {
	select {
	case <-r.done:
		return r.err
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(time.Until(deadline)):
		return errSearching
	}
}

// admit reports whether a namespace is new since the round began, and may be asked about out of turn.
func (s *search) admit(namespace string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, inRound := slices.BinarySearch(s.round, namespace)
	if inRound || s.newcomers[namespace] || time.Until(s.paidUntil) >= advanceSteps*searchStep {
		return false
	}
	s.newcomers[namespace], s.paidUntil = true, s.paidUntil.Add(searchStep)
	return true
}

// note records a review's answer, whoever asked for it.
func (s *search) note(namespace string, allowed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if allowed {
		s.found[namespace] = true
	} else {
		delete(s.found, namespace)
	}
}

func (s *search) namespaces() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.found))
}
