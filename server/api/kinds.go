package api

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/store"
)

func (s *server) listKinds(c *gin.Context) error {
	visible, err := s.visibleClusters(c)
	if err != nil {
		return err
	}
	list := client.KindList{Items: []client.Kind{}}
	for _, cluster := range s.Store.Watches.Clusters() {
		if !includes(visible.Clusters, cluster.Name) {
			continue
		}
		if err := s.addKinds(c, &list, cluster.Name, visible); err != nil {
			return err
		}
	}
	c.JSON(http.StatusOK, list)
	return nil
}

func (s *server) addKinds(c *gin.Context, list *client.KindList, cluster string, visible store.Filter) error {
	watches, watchedApart := s.Store.Watches.In(cluster), sets.New[string]()
	for _, w := range watches {
		watchedApart.Insert(w.Namespace)
	}
	counts := map[store.Key]store.Counts{} // by kind and namespace, and by kind alone
	for _, tally := range s.Store.Tallies(cluster) {
		if !visible.Includes(cluster, tally.Namespace) {
			continue
		}
		whole := store.Key{Group: tally.Group, Kind: tally.Kind}
		counts[whole] = counts[whole].Plus(tally.Counts)
		if tally.Namespace != "" && watchedApart.Has(tally.Namespace) {
			counts[store.Key{Group: tally.Group, Kind: tally.Kind, Namespace: tally.Namespace}] = tally.Counts
		}
	}

	var forbidden []watch.Watch
	for _, w := range watches {
		if !visible.Covers(w) {
			continue
		}
		cause, err := s.visibleCause(c, w)
		if err != nil {
			return err
		}
		if w.State == watch.Forbidden && cause == w.Cause {
			forbidden = append(forbidden, w)
		}
		var count store.Counts
		if w.Purpose == watch.Verdicts {
			count = counts[store.Key{Group: w.Group, Kind: w.Kind, Namespace: w.Namespace}]
		}
		list.Items = append(list.Items, client.Kind{
			Cluster: cluster, Group: w.Group, Kind: w.Kind, Version: w.Version, Resource: w.Resource,
			Namespace: w.Namespace, Namespaced: w.Namespaced, State: string(w.State), Cause: cause,
			Rules: w.Purpose == watch.Rules, Warnings: w.Purpose == watch.Warnings,
			Total: count.Total(), Counts: countsOf(count),
		})
	}
	remedies, err := s.remedies(cluster, forbidden)
	list.Remedies = append(list.Remedies, remedies...)
	return err
}

// visibleCause hides the API server's error from a caller who sees only a part of the watch, since
// it can name any object there. An omitted kind's cause is Vitals' own text, so anyone may read it.
func (s *server) visibleCause(c *gin.Context, w watch.Watch) (string, error) {
	if w.Cluster != s.own() { // it is seen whole or not at all
		return w.Cause, nil
	}
	sees, err := callerOf(c).Sees(c.Request.Context(), w.Namespace)
	if sees || w.Cause == "" || w.State == watch.Omitted {
		return w.Cause, err
	}
	return hiddenCause, err
}
