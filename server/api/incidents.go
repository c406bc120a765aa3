package api

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
)

func (s *server) listIncidents(c *gin.Context) error {
	visible, unknownCluster, err := s.visibleFilter(c)
	if err != nil {
		return err
	}
	filter := incident.Filter{Filter: visible}
	filter.Severities = nil // the counts are of every severity
	filter.EndedSince, err = parseSince(c.Query("since"), time.Now())
	if err != nil {
		return err
	}
	offset, limit, err := parseRange(c, maxLimit)
	if err != nil {
		return err
	}
	muted, order := c.Query("muted"), c.Query("order")
	if !slices.Contains([]string{"", "true", "false"}, muted) {
		return refuse(http.StatusBadRequest, "muted must be true or false")
	}
	if !slices.Contains([]string{"", "worst", "latest"}, order) {
		return refuse(http.StatusBadRequest, "order must be worst or latest")
	}

	// The position is read first, so that a stream that starts there misses nothing.
	list := client.IncidentList{LastEventID: s.Store.Position().String(), Incomplete: s.incidentsIncomplete(&visible) || unknownCluster}
	incidents := slices.DeleteFunc(s.Incidents.Outlines(filter), func(i *incident.Outline) bool {
		return filter.EndedSince.IsZero() && !i.ClearedAt.IsZero()
	})
	isAskedFor := func(i *incident.Outline) bool { return muted == "" || muted == strconv.FormatBool(i.Muted) }
	list.Counts, list.MutedCounts = client.NewSeverityCounts(), client.NewSeverityCounts()
	for _, i := range incidents {
		if isAskedFor(i) {
			list.Counts[i.Severity]++
		}
		if i.Muted {
			list.MutedCounts[i.Severity]++
		}
	}
	incidents = slices.DeleteFunc(incidents, func(i *incident.Outline) bool { return !isAskedFor(i) || !visible.IncludesSeverity(i.Severity) })
	if order == "latest" {
		slices.SortStableFunc(incidents, incident.CompareLatest)
	}
	incidents, list.IDs = byID(c, incidents, func(i *incident.Outline) string { return i.ID })
	list.Items, list.Total = incident.Whole(pageOf(incidents, offset, limit)), len(incidents)
	c.JSON(http.StatusOK, list)
	return nil
}

// byID keeps the items that the parameter id names, if it is given, and gives their ids if withIds asks for them.
func byID[T any](c *gin.Context, items []T, idOf func(T) string) (kept []T, ids []string) {
	if asked := sets.New(values(c.QueryArray("id"), "")...); len(asked) > 0 {
		items = slices.DeleteFunc(items, func(item T) bool { return !asked.Has(idOf(item)) })
	}
	if c.Query("withIds") == "true" {
		for _, item := range items {
			ids = append(ids, idOf(item))
		}
	}
	return items, ids
}

func (s *server) incidentsIncomplete(visible *store.Filter) bool {
	return !s.Incidents.Synced() || s.Store.Incomplete(visible)
}

// maxMembers is how many objects an open incident names when it is asked for by itself.
const maxMembers = 500

// getIncident gives the latest occurrence, or the one that began at a time. Its objects may have gone, so
// only an open one is diagnosed afresh.
func (s *server) getIncident(c *gin.Context) error {
	visible, _, err := s.visibleFilter(c)
	if err != nil {
		return err
	}
	var at time.Time
	if err := at.UnmarshalText([]byte(c.Query("at"))); err != nil && c.Query("at") != "" {
		return refuse(http.StatusBadRequest, "at must be an RFC 3339 time, such as 2030-01-02T18:00:00Z")
	}
	occurrences := s.Incidents.Find(c.Param("id"), visible)
	chosen := slices.IndexFunc(occurrences, func(o incident.Timed) bool { return at.IsZero() || !o.Since.After(at) })
	switch {
	case len(occurrences) == 0 && !s.Incidents.Synced():
		return refuse(http.StatusServiceUnavailable, "the incidents are not known yet")
	case len(occurrences) == 0:
		return refuse(http.StatusNotFound, "there is no such incident, or it ended more than 7 days ago")
	case chosen < 0:
		chosen = len(occurrences) - 1
	}
	shown := &occurrences[chosen]
	detail := client.IncidentDetail{Incident: shown.Incident, PartOf: s.Incidents.PartOf(&shown.Incident, visible)}
	detail.Affected = shown.Members(maxMembers)
	for _, o := range occurrences {
		detail.History = append(detail.History, client.Occurrence{
			Status: o.Status, Severity: o.Severity, Reason: o.Reason, Message: o.Message, Since: o.Since, ClearedAt: o.ClearedAt, EndReason: o.EndReason,
		})
	}
	switch {
	case c.Query("diagnosis") == "false":
	case detail.ClearedAt.IsZero():
		detail.Diagnosis = new(s.diagnose(c, store.KeyOf(detail.Cluster, detail.Affected[0].Ref)))
	default:
		detail.Diagnosis = cmp.Or(shown.Kept(), client.EmptyDiagnosis())
	}
	c.JSON(http.StatusOK, detail)
	return nil
}

func parseSince(text string, now time.Time) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	span, err := clock.ParseDuration(text)
	if err != nil || span < 0 {
		return time.Time{}, refuse(http.StatusBadRequest, "since must be a length of time, such as 90m, 12h or 7d")
	}
	return now.Add(-span), nil
}
