package api

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/store"
)

// narrowToObjects applies the parameters that pick objects one by one: object and beneath.
func (s *server) narrowToObjects(c *gin.Context, filter *store.Filter) error {
	paths, above := c.QueryArray("object"), c.Query("beneath")
	switch {
	case len(paths) > 0 && above != "":
		return refuse(http.StatusBadRequest, "give either object or beneath")
	case len(paths) > 0:
		filter.Objects = sets.New[assess.Ref]()
		for _, path := range paths {
			ref, err := parsePath("object", path)
			if err != nil {
				return err
			}
			filter.Objects.Insert(ref)
		}
	case above != "":
		ref, err := parsePath("beneath", above)
		if err != nil {
			return err
		}
		cluster, err := s.oneCluster(c)
		if err != nil {
			return err
		}
		filter.Clusters, filter.Objects = []string{cluster}, s.beneath(cluster, ref)
		return requireNamespace(c, cluster, ref.Namespace)
	}
	return nil
}

func parsePath(parameter, path string) (assess.Ref, error) {
	var segments []string
	for escaped := range strings.SplitSeq(path, "/") {
		segment, _ := url.PathUnescape(escaped) // a bad escape gives ""
		segments = append(segments, segment)
	}
	if len(segments) != 4 || slices.Contains(segments, "") {
		return assess.Ref{}, refuse(http.StatusBadRequest, "%s must be group/kind/namespace/name, such as core/Pod/shop/web-1", parameter)
	}
	return client.RefInPath(segments[0], segments[1], segments[2], segments[3]), nil
}

// beneath gives all that a context would show as an object's children, if it had the room.
func (s *server) beneath(cluster string, ref assess.Ref) sets.Set[assess.Ref] {
	related := s.Graph(cluster)
	edges := related.Edges(ref)
	children := sets.New(slices.Concat(edges.Owned, edges.Selected, edges.References, namedInSpec(related, ref))...)
	for _, other := range edges.Affected {
		if record, _ := s.Store.Get(store.KeyOf(cluster, other)); record.TopLevel {
			children.Insert(other)
		}
	}
	// A top owner also has the Services and budgets that select anything below it.
	for below, seen := []assess.Ref{ref}, sets.New[assess.Ref](); len(below) > 0 && len(edges.Owners) == 0; below = below[1:] {
		if !seen.Has(below[0]) {
			seen.Insert(below[0])
			its := related.Edges(below[0])
			children.Insert(its.SelectedBy...)
			below = append(append(below, its.Owned...), its.Selected...)
		}
	}
	return children.Delete(edges.Owners...).Delete(ref)
}
