package api

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/store"
)

const (
	defaultLimit = 500
	maxLimit     = 5000
)

func (s *server) listResources(c *gin.Context) error {
	filter, unknownCluster, err := s.visibleFilter(c)
	if err != nil {
		return err
	}
	if err := s.narrowToObjects(c, &filter); err != nil {
		return err
	}
	offset, limit, err := parseRange(c, defaultLimit)
	if err != nil {
		return err
	}
	var page store.Page
	switch after := c.Query("continue"); {
	case after == "":
		page = s.Store.ListFrom(filter, offset, limit)
	case offset > 0:
		return refuse(http.StatusBadRequest, "give either continue or offset")
	default:
		page, err = s.Store.List(filter, after, limit)
		if err != nil {
			return refuse(http.StatusBadRequest, "continue: %v", err)
		}
	}
	list := client.ResourceList{
		Items: verdictsOf(page.Records), Total: page.Total, Counts: countsOf(page.Counts),
		Continue: page.Next, LastEventID: page.Position.String(), Incomplete: page.Incomplete || unknownCluster,
	}
	if moves, known := s.Store.MovesSince(filter, store.ParsePosition(c.Query("movesSince"))); known {
		list.Moves = (*client.Moves)(&moves)
	}
	c.JSON(http.StatusOK, list)
	return nil
}
