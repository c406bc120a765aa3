package api

import (
	"net/http"

	"github.com/gin-gonic/gin"
	authorizationv1 "k8s.io/api/authorization/v1"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/diagnosis"
	"github.com/vitals/vitals/server/store"
)

func (s *server) getDiagnosis(c *gin.Context) error {
	record, err := s.visibleRecord(c)
	if err == nil {
		c.JSON(http.StatusOK, s.diagnose(c, record.Key))
	}
	return err
}

func (s *server) diagnose(c *gin.Context, key store.Key) client.Diagnosis {
	ctx, access := c.Request.Context(), s.diagnosisAccess(c, key.Cluster)
	if c.Query("log") == "false" {
		access.MayReadLog = nil
	}
	return s.Diagnosed(key.Cluster).Diagnose(ctx, key.Ref(), access, s.Now())
}

// diagnosisAccess reviews each right as a diagnosis comes to need it. A review that fails allows nothing.
func (s *server) diagnosisAccess(c *gin.Context, cluster string) diagnosis.Access {
	ctx, caller, access := c.Request.Context(), callerOf(c), diagnosis.FullAccess()
	if s.OwnRights {
		return access
	}
	can := func(request authorizationv1.ResourceAttributes) bool {
		return cluster == s.own() && isTrue(caller.Can(ctx, request)) // a caller's rights in another cluster are not known here
	}
	if !caller.Anonymous() && cluster == s.own() { // any other caller sees the whole cluster
		access.Sees = func(namespace string) bool { return isTrue(caller.Sees(ctx, namespace)) }
		access.Nodes = can(authorizationv1.ResourceAttributes{Verb: "list", Resource: "nodes"})
	}
	access.MayGet = func(ref assess.Ref) bool {
		w, watched := s.Store.WatchOf(store.KeyOf(cluster, ref))
		return watched && can(authorizationv1.ResourceAttributes{Verb: "get", Group: w.Group, Resource: w.Resource, Namespace: ref.Namespace, Name: ref.Name})
	}
	switch {
	case !s.Logs:
		access.MayReadLog = nil
	case !s.FromFiles: // files have no rights to review, and whoever serves them has asked for their logs
		access.MayReadLog = func(pod assess.Ref) bool {
			return can(authorizationv1.ResourceAttributes{Verb: "get", Resource: "pods", Subresource: "log", Namespace: pod.Namespace, Name: pod.Name})
		}
	}
	return access
}

func isTrue(answer bool, err error) bool { return answer && err == nil }
