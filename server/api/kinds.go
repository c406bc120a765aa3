package api

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/store"
	"github.com/vitals/vitals/server/watch"
)

func (s *server) listKinds(c *gin.Context) error {
	namespaces, err := s.scope(c, nil)
	if err != nil {
		return err
	}
	visible := store.Filter{Namespaces: namespaces}
	counts := map[store.Key]store.Counts{} // by kind and namespace, and by kind alone
	for _, tally := range s.Store.Tallies() {
		if !includes(namespaces, tally.Namespace) {
			continue
		}
		whole := store.Key{Group: tally.Group, Kind: tally.Kind}
		counts[whole] = counts[whole].Plus(tally.Counts)
		if tally.Namespace != "" {
			counts[store.Key{Group: tally.Group, Kind: tally.Kind, Namespace: tally.Namespace}] = tally.Counts
		}
	}

	kinds := []client.Kind{}
	var forbidden []watch.Watch
	for _, w := range s.Store.Watches.All() {
		if !visible.Covers(w) {
			continue
		}
		cause, err := visibleCause(c, w)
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
		kinds = append(kinds, client.Kind{
			Group: w.Group, Kind: w.Kind, Version: w.Version, Resource: w.Resource,
			Namespace: w.Namespace, Namespaced: w.Namespaced, State: string(w.State), Cause: cause,
			Rules: w.Purpose == watch.Rules, Warnings: w.Purpose == watch.Warnings,
			Total: count.Total(), Counts: countsOf(count),
		})
	}
	remedies, err := s.remedies(forbidden)
	if err == nil {
		c.JSON(http.StatusOK, client.KindList{Items: kinds, Remedies: remedies})
	}
	return err
}

// visibleCause keeps the API server's words from a caller who sees only a part of the watch, since
// they can name any object that it covers. Why a kind is left out is in Vitals' own words.
func visibleCause(c *gin.Context, w watch.Watch) (string, error) {
	sees, err := callerOf(c).sees(c.Request.Context(), w.Namespace)
	if sees || w.Cause == "" || w.State == watch.Omitted {
		return w.Cause, err
	}
	return "The cause is shown to callers with cluster-wide access.", err
}
