package api

import (
	"cmp"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/incident"
)

// maxLanes bounds a page, since each lane may have a hundred bars.
const maxLanes = 200

func (s *server) getTimeline(c *gin.Context) error {
	visible, unknownCluster, err := s.visibleFilter(c)
	if err != nil {
		return err
	}
	now := time.Now()
	from, err := parseSince(cmp.Or(c.Query("since"), "24h"), now)
	if err != nil {
		return err
	}
	offset, limit, err := parseRange(c, maxLanes)
	if err != nil {
		return err
	}
	incomplete := s.incidentsIncomplete(&visible) || unknownCluster
	timeline := s.Incidents.Timeline(incident.Filter{Filter: visible, EndedSince: from}, now)
	timeline.Items, timeline.IDs = byID(c, timeline.Items, func(lane client.Lane) string { return lane.Latest.ID })
	timeline.Total = len(timeline.Items)
	timeline.Items, timeline.Incomplete = pageOf(timeline.Items, offset, min(limit, maxLanes)), incomplete
	c.JSON(http.StatusOK, timeline)
	return nil
}
