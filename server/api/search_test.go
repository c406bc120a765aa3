package api

import (
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/store"
)

// bindings gives users' namespaces as RoleBindings would, but for those that another authorizer grants.
type bindings struct {
	cluster   *fakeCluster
	elsewhere []string
}

func (b bindings) Namespaces(user authenticationv1.UserInfo) (namespaces []string, known bool) {
	b.cluster.change(func() { namespaces = slices.Clone(b.cluster.grants[user.Username]) })
	return slices.DeleteFunc(namespaces, func(namespace string) bool { return slices.Contains(b.elsewhere, namespace) }), true
}

func team(i int) string { return fmt.Sprintf("team-%04d", i) }

// manyTeams has a namespace with one pod for each team, and a user of the same name who sees it.
type manyTeams struct {
	tester
	*fakeCluster
	store *store.Store
}

func serveTeams(t *testing.T, teams int, readsRBAC bool, elsewhere ...string) manyTeams {
	m := manyTeams{fakeCluster: newFakeCluster(), store: store.New("")}
	m.store.Watches.Set(watch.Watch{Kind: "Pod", Resource: "pods", Namespaced: true, State: watch.OK})
	for i := range teams {
		put(m.store, "/Pod/"+team(i)+"/"+team(i), assess.Healthy, "")
		m.grants[team(i)] = []string{team(i)}
	}
	options := Options{Store: m.store, Reviewer: m.fakeCluster}
	if readsRBAC {
		options.Grants = bindings{m.fakeCluster, elsewhere}
	}
	m.tester = serve(t, options)
	return m
}

func (m manyTeams) grant(user string, namespaces ...string) {
	m.change(func() { m.grants[user] = append([]string{}, namespaces...) })
}

// takeReviews gives the number of reviews since it was last called.
func (m manyTeams) takeReviews() (reviews int) {
	synctest.Wait()
	m.change(func() { reviews, m.reviews = m.reviews, 0 })
	return reviews
}

func withAndWithoutRBAC(t *testing.T, test func(t *testing.T, readsRBAC bool)) {
	for name, readsRBAC := range map[string]bool{"RBAC is read": true, "RBAC is not read": false} {
		t.Run(name, func(t *testing.T) { synctest.Test(t, func(t *testing.T) { test(t, readsRBAC) }) })
	}
}

func TestCostFollowsWhatACallerSees(t *testing.T) {
	withAndWithoutRBAC(t, func(t *testing.T, readsRBAC bool) {
		m := serveTeams(t, 2000, readsRBAC)
		user := m.as(team(1500))
		user.get("resources").is(http.StatusOK, "items.#.name", `["team-1500"]`)
		m.takeReviews()

		const seconds = 30
		user.listen("events")
		for second := range seconds {
			for i := range 100 {
				put(m.store, "/Pod/"+team((100*second+i)%2000)+"/busy", assess.Healthy, fmt.Sprint(second))
			}
			put(m.store, fmt.Sprintf("/Pod/preview-%d/a", second), assess.Healthy, "")
			user.get("session").is(http.StatusOK, "namespaces", `["team-1500"]`)
			time.Sleep(time.Second)
		}
		if reviews := m.takeReviews(); reviews > 2*seconds {
			t.Errorf("%d reviews in %d seconds", reviews, seconds)
		}

		m.grant(team(1500))
		time.Sleep(10 * time.Second)
		user.get("resources").is(http.StatusOK, "total", "0")
		if reviews := m.takeReviews(); reviews > 2*10 {
			t.Errorf("%d reviews in the ten seconds after a grant was revoked", reviews)
		}
	})
}

func TestCallersWhoArriveAtOnceAreAllAnswered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const callers = 100
		m := serveTeams(t, 2000, true)
		m.latency = 50 * time.Millisecond
		var requests sync.WaitGroup
		for i := range callers {
			requests.Go(func() { m.as(team(i)).get("summary").is(http.StatusOK, "total", "1") })
		}
		requests.Wait()
		if reviews := m.takeReviews(); reviews != 3*callers { // the token, the cluster and one namespace
			t.Errorf("%d reviews", reviews)
		}
	})
}

func TestALongSearchIsNotLostAndHoldsUpNobodyElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := serveTeams(t, 500, false)
		m.latency = time.Second
		m.as(team(499)).get("summary").is(http.StatusServiceUnavailable).says("namespace=")
		m.as(team(7)).get("summary?namespace=team-0007").is(http.StatusOK, "total", "1")
		time.Sleep(time.Minute)
		m.as(team(499)).get("summary").is(http.StatusOK, "total", "1")
		if reviews := m.takeReviews(); reviews > 550 {
			t.Errorf("%d reviews for 500 namespaces", reviews)
		}
	})
}

func TestANewGrantWorksAtOnceWhenItIsNamed(t *testing.T) {
	withAndWithoutRBAC(t, func(t *testing.T, readsRBAC bool) {
		m := serveTeams(t, 50, readsRBAC)
		user := m.as(team(1))
		user.get("resources").is(http.StatusOK, "total", "1")
		user.get("resources?namespace=team-0040").is(http.StatusForbidden)
		m.grant(team(1), team(1), team(40))
		user.get("resources?namespace=team-0040").is(http.StatusOK, "total", "1")
		user.get("resources").is(http.StatusOK, "total", "2")

		m.takeReviews()
		for range 50 {
			user.get("resources?namespace=team-0041").is(http.StatusForbidden)
		}
		if reviews := m.takeReviews(); reviews > 1+recheckBurst {
			t.Errorf("a refused caller that insists cost %d reviews", reviews)
		}
	})
}

func TestANewGrantIsFoundInBoundedTime(t *testing.T) {
	const teams = 50
	for name, test := range map[string]struct {
		readsRBAC bool
		elsewhere []string
		within    time.Duration
	}{
		"by a RoleBinding":      {true, nil, 10 * time.Second},
		"RBAC is not read":      {false, nil, (teams + 20) * time.Second},
		"by another authorizer": {true, []string{team(49)}, 5 * (teams + 20) * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				m := serveTeams(t, teams, test.readsRBAC, test.elsewhere...)
				stream := m.as(team(1)).listen("events")
				put(m.store, "/Pod/team-0049/missed", assess.Degraded, "")
				stream.hears()

				m.grant(team(1), team(1), team(49))
				time.Sleep(test.within)
				stream.hears("reset")
				put(m.store, "/Pod/team-0049/heard", assess.Degraded, "")
				stream.hears("heard Degraded")
				m.as(team(1)).get("session").is(http.StatusOK, "namespaces", `["team-0001","team-0049"]`)
			})
		})
	}
	t.Run("for a rare caller", func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			m := serveTeams(t, teams, false)
			m.as(team(1)).get("resources").is(http.StatusOK, "total", "1")
			m.grant(team(1), team(1), team(49))
			time.Sleep(time.Hour + (2*teams+1)*time.Second)
			m.as(team(1)).get("resources").is(http.StatusOK, "total", "2")
		})
	})
}

func TestACallerWithNoRoleBindingIsSearchedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		serveTeams(t, 200, true, team(150)).as(team(150)).get("resources").is(http.StatusOK, "total", "1")
	})
}

func TestARevokedGrantEndsWithinTenSeconds(t *testing.T) {
	withAndWithoutRBAC(t, func(t *testing.T, readsRBAC bool) {
		m := serveTeams(t, 3, readsRBAC)
		m.latency = 300 * time.Millisecond
		user := m.as(team(1))
		for offset := range 10 { // whichever moment of the cache's life it comes in
			m.grant(team(1), team(1))
			named, unnamed := user.listen("events?namespace=team-0001"), user.listen("events")
			time.Sleep(time.Duration(offset) * 900 * time.Millisecond)
			m.grant(team(1))
			time.Sleep(10 * time.Second)
			named.hears(ended)
			unnamed.hears(ended)
			user.get("resources?namespace=team-0001").is(http.StatusForbidden)
			time.Sleep(time.Minute)
		}
	})
}

func TestANamespaceThatHoldsOnlyAForbiddenKindGivesAccess(t *testing.T) {
	withAndWithoutRBAC(t, func(t *testing.T, readsRBAC bool) {
		m := serveTeams(t, 3, readsRBAC)
		m.store.Watches.Set(watch.Watch{Group: "a.io", Kind: "Locked", Namespaced: true, State: watch.Forbidden})
		if !readsRBAC {
			put(m.store, "/Namespace//quiet", assess.Healthy, "")
		}
		m.grant("ann", "quiet")
		m.as("ann").get("clusters").is(http.StatusOK, "items.0.access", `"some"`, "items.0.incomplete", "true")
		m.as("ann").get("kinds").is(http.StatusOK, `items.#(kind=="Locked").state`, `"forbidden"`)
	})
}
