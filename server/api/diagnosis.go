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

// maxFindings is how many a list of findings has.
const maxFindings = 500

// maxReviewLogs is how many logs are read for one.
const maxReviewLogs = 5

func (s *server) getDiagnosis(c *gin.Context) error {
	record, err := s.visibleRecord(c)
	if err == nil {
		c.JSON(http.StatusOK, s.diagnose(c, record.Key))
	}
	return err
}

func (s *server) diagnose(c *gin.Context, key store.Key) client.Diagnosis {
	ctx, access := c.Request.Context(), s.accessOf(c, key.Cluster)
	if c.Query("log") == "false" {
		access.MayReadLog = nil
	}
	return s.Diagnosed(key.Cluster).Diagnose(ctx, key.Ref(), access, s.Now())
}

// accessOf reviews each right as a diagnosis comes to need it. A review that fails allows nothing.
func (s *server) accessOf(c *gin.Context, cluster string) diagnosis.Access {
	ctx, caller, access := c.Request.Context(), callerOf(c), diagnosis.FullAccess()
	if s.OwnRights {
		return access
	}
	can := func(request authorizationv1.ResourceAttributes) bool {
		allowed, _ := caller.Can(ctx, request)
		return allowed && cluster == s.own() // a caller's rights in another cluster are not known here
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

func (s *server) listFindings(c *gin.Context) error {
	filter, _, err := s.visibleFilter(c)
	if err != nil {
		return err
	}
	filter.Statuses = []assess.Status{assess.Healthy}
	c.JSON(http.StatusOK, s.review(c, filter))
	return nil
}

// review goes through the Healthy Services that match a filter, and are not muted.
func (s *server) review(c *gin.Context, filter store.Filter) client.FindingList {
	ctx, list := c.Request.Context(), client.FindingList{Items: []client.ClusterFinding{}}
	if !filter.IncludesKind("", "Service") {
		return list
	}
	filter.Groups, filter.Kinds = []string{""}, []string{"Service"}
	accessTo, listed := s.reviewAccess(c), map[client.ClusterFinding]bool{} // two Services may select one workload
	for service := range s.Store.Each(filter) {
		if ctx.Err() != nil {
			break
		}
		if service.Muted {
			continue
		}
		for _, finding := range s.Diagnosed(service.Cluster).Review(ctx, service.Ref(), accessTo(service.Cluster), s.Now()) {
			item := client.ClusterFinding{Finding: finding, Cluster: service.Cluster}
			if !listed[item] && len(listed) < maxFindings {
				list.Items = append(list.Items, item)
			}
			listed[item] = true
		}
	}
	list.Total = len(listed)
	return list
}

// reviewAccess gives the caller's access to each cluster, with few enough logs that dead kubelets cannot stall a review.
func (s *server) reviewAccess(c *gin.Context) func(cluster string) diagnosis.Access {
	byCluster, logs := map[string]diagnosis.Access{}, 0
	return func(cluster string) diagnosis.Access {
		access, known := byCluster[cluster]
		if !known {
			access = s.accessOf(c, cluster)
			byCluster[cluster] = access
		}
		mayRead := access.MayReadLog
		access.MayReadLog = nil
		if mayRead != nil && logs < maxReviewLogs {
			access.MayReadLog = func(pod assess.Ref) bool {
				logs++
				return mayRead(pod)
			}
		}
		return access
	}
}
