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
	timeline := client.Timeline{Items: []client.Lane{}, Incomplete: s.incidentsIncomplete(&visible) || unknownCluster}
	lanes, counts := s.Incidents.Timeline(incident.Filter{Filter: visible, EndedSince: from})
	lanes, timeline.IDs = byID(c, lanes, incident.Lane.ID)
	timeline.Total, timeline.Counts = len(lanes), counts
	for _, lane := range pageOf(lanes, offset, min(limit, maxLanes)) {
		timeline.Items = append(timeline.Items, lane.Draw(from, now))
	}
	c.JSON(http.StatusOK, timeline)
	return nil
}
