package api

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/store"
)

func (s *server) listIncidents(c *gin.Context) error {
	visible, err := s.visibleFilter(c)
	if err != nil {
		return err
	}
	filter := store.IncidentFilter{Filter: visible}
	if filter.EndedSince, err = parseSince(c.Query("since"), time.Now()); err != nil {
		return err
	}
	limit, err := parseLimit(c, maxLimit)
	if err != nil {
		return err
	}

	// The position is read first, so that a stream that starts there misses nothing.
	list := client.IncidentList{LastEventID: s.Store.Position().String(), Incomplete: !s.Store.IncidentsKnown() || s.Store.Incomplete(&visible) || s.namesUnwatched(c)}
	incidents := s.Store.Incidents(filter)
	if filter.EndedSince.IsZero() {
		incidents = slices.DeleteFunc(incidents, func(i client.Incident) bool { return !i.ClearedAt.IsZero() })
	}
	list.Items, list.Total = incidents[:min(len(incidents), limit)], len(incidents)
	c.JSON(http.StatusOK, list)
	return nil
}

// parseSince takes a duration as Go writes it, or whole days.
func parseSince(text string, now time.Time) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	span, err := time.ParseDuration(text)
	if number, inDays := strings.CutSuffix(text, "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(number, 10, 16)
		span = time.Duration(days) * 24 * time.Hour
	}
	if err != nil || span < 0 {
		return time.Time{}, refuse(http.StatusBadRequest, "since must be a length of time, such as 90m, 12h or 7d")
	}
	return now.Add(-span), nil
}
