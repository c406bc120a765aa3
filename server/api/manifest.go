package api

import (
	"net/http"

	"github.com/gin-gonic/gin"
	authorizationv1 "k8s.io/api/authorization/v1"
	"sigs.k8s.io/yaml"

	"github.com/vitals/vitals/assess"
)

// getManifest gives an object's contents, to try a script on. The right to see its verdict is not
// enough: the caller must also be allowed to get the object from the API server.
func (s *server) getManifest(c *gin.Context) error {
	key, err := s.visibleKey(c)
	switch {
	case err != nil:
		return err
	case callerOf(c).Anonymous():
		return refuse(http.StatusForbidden, "this listener has no login, so it gives verdicts and no object's contents")
	case key.Cluster != s.own():
		return refuse(http.StatusForbidden, "your rights in another cluster are not known here, so Vitals gives none of its objects' contents")
	}
	w, watched := s.Store.WatchOf(key)
	if !watched {
		return refuse(http.StatusNotFound, "%s is not watched there", assess.GroupKind(key.Group, key.Kind))
	}
	allowed, err := callerOf(c).Can(c.Request.Context(), authorizationv1.ResourceAttributes{
		Verb: "get", Group: w.Group, Version: w.Version, Resource: w.Resource, Namespace: key.Namespace, Name: key.Name,
	})
	if err != nil {
		return err
	}
	if !allowed {
		return refuse(http.StatusForbidden, "%s may not get this %s", callerOf(c).Username(), key.Kind)
	}

	obj := s.Graph(key.Cluster).Object(key.Ref())
	if obj == nil {
		return refuse(http.StatusNotFound, "Vitals has no such %s", key.Kind)
	}
	text, err := yaml.JSONToYAML([]byte(obj.JSON()))
	if err == nil {
		c.Data(http.StatusOK, "application/yaml", text)
	}
	return err
}
