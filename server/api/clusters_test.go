package api

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/store"
)

func putIn(st *store.Store, cluster, message string) {
	st.Watches.SetKindsKnown(cluster, true)
	st.Put(store.Record{Key: store.KeyOf(cluster, keyOf("/Pod/shop/web-1").Ref()), Status: assess.Degraded, Message: message, TopLevel: true})
}

func TestManyClustersCostACallerFewReviews(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const clusters, seconds = 100, 300
		st, cluster := sampleStore(), newFakeCluster()
		for i := range clusters {
			putIn(st, fmt.Sprint("c", i), "")
		}
		cluster.grants["admin"] = append(cluster.grants["admin"], "get vitals.dev/clusters//c7")
		c := serve(t, Options{Store: st, Reviewer: cluster}).as("admin")
		for range seconds {
			c.get("clusters").is(http.StatusOK, "items.#.name", `["","c7"]`)
			time.Sleep(time.Second)
		}
		if cluster.reviews > 2*seconds {
			t.Errorf("%d reviews in %d seconds", cluster.reviews, seconds)
		}

		cluster.change(func() { cluster.grants["admin"] = []string{"", "get vitals.dev/clusters//c8"} })
		time.Sleep(reviewLifetime + time.Second)
		c.get("resources?cluster=c8").is(http.StatusOK, "total", "1")
		c.get("clusters").is(http.StatusOK, "items.#.name", `["","c8"]`)
	})
}

func TestAStreamFollowsClustersAndTheRightsToThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const east, west = "get vitals.dev/clusters//east", "get vitals.dev/clusters//west"
		st, cluster := sampleStore(), newFakeCluster()
		cluster.grants["shopper"] = []string{"shop", east}
		stream := serve(t, Options{Store: st, Reviewer: cluster}).as("shopper").listen("events?namespace=shop")
		hears := func(want ...string) {
			t.Helper()
			if got := stream.heard(); !slices.Equal(got, want) {
				t.Errorf("heard %q, want %q", got, want)
			}
		}
		putIn(st, "east", "it came after the stream began")
		putIn(st, "west", "its namespace has the name of one that the caller sees")
		hears("web-1 Degraded")

		cluster.change(func() { cluster.grants["shopper"] = []string{"shop", east, west} })
		time.Sleep(10 * time.Second)
		hears("reset")
		cluster.change(func() { cluster.grants["shopper"] = []string{"shop", west} })
		time.Sleep(10 * time.Second)
		hears(ended)
	})
}
