package api

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/diagnosis"
	"github.com/vitals/vitals/server/store"
)

// One list of findings has at most maxFindings. It reads at most maxFindingsLogs logs, so that dead kubelets cannot stall it.
const (
	maxFindings     = 500
	maxFindingsLogs = 5
)

func (s *server) listFindings(c *gin.Context) error {
	filter, _, err := s.visibleFilter(c)
	if err != nil {
		return err
	}
	c.JSON(http.StatusOK, s.findings(c, filter))
	return nil
}

// findings goes through the Services that match a filter, are Healthy and are not muted.
func (s *server) findings(c *gin.Context, filter store.Filter) client.FindingList {
	ctx, list := c.Request.Context(), client.FindingList{Items: []client.ClusterFinding{}}
	if !filter.IncludesKind("", "Service") {
		return list
	}
	filter.Groups, filter.Kinds, filter.Statuses = []string{""}, []string{"Service"}, []assess.Status{assess.Healthy}
	accessTo, listed := s.findingsAccess(c), map[client.ClusterFinding]bool{} // two Services may select one workload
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

// findingsAccess gives the caller's access to each cluster, which allows no more logs after maxFindingsLogs.
func (s *server) findingsAccess(c *gin.Context) func(cluster string) diagnosis.Access {
	byCluster, logs := map[string]diagnosis.Access{}, 0
	return func(cluster string) diagnosis.Access {
		access, known := byCluster[cluster]
		if !known {
			access = s.diagnosisAccess(c, cluster)
			byCluster[cluster] = access
		}
		mayRead := access.MayReadLog
		access.MayReadLog = nil
		if mayRead != nil && logs < maxFindingsLogs {
			access.MayReadLog = func(pod assess.Ref) bool {
				logs++
				return mayRead(pod)
			}
		}
		return access
	}
}
