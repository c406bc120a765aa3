package mcp

import (
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
)

const mostCursors = 1000

// paging is the end of a page.
type paging struct {
	Total      int    `json:"total" jsonschema:"How many items match, on all pages."`
	NextCursor string `json:"nextCursor,omitempty" fit:"-" jsonschema:"Pass it as cursor for the next page. The last page has none."`
}

// A position is how far a list has been given. It is immutable, so a page can be asked for again.
type position struct {
	tool string
	arguments
	// after is the API's token, for a list that the API pages.
	after string
	// For any other list, given are the keys of the last page, and previous leads to those of the earlier
	// ones. An offset would lose or repeat an item when the order changes.
	given    []string
	previous *position
}

// resume gives where a call starts. With a cursor, its filters are those of the first page.
func (s *server) resume(c call) (*position, error) {
	if c.arguments["cursor"] == "" {
		return &position{tool: c.tool, arguments: c.arguments}, nil
	}
	stored, _ := s.cursors.Get(c.arguments["cursor"])
	from, known := stored.(*position)
	if !known || from.tool != c.tool {
		return nil, errors.New("the cursor is not one that this tool gave, or is too old; leave it out to start at the first page")
	}
	at := *from
	at.arguments = maps.Clone(from.arguments)
	for name, value := range c.arguments {
		if name != "cursor" && name != "limit" && value != from.arguments[name] {
			return nil, fmt.Errorf("the cursor is of a list with another %s; give the cursor alone, or leave it out to start anew", name)
		}
		at.arguments[name] = value
	}
	return &at, nil
}

func (p *position) isFirst() bool { return p.previous == nil }

// cursorAfter remembers that a page has been given, by its keys or by the API's token.
func (s *server) cursorAfter(at *position, given []string, after string) string {
	cursor := rand.Text()
	s.cursors.Add(cursor, &position{tool: at.tool, arguments: at.arguments, after: after, given: given, previous: at})
	return cursor
}

// notYetGiven takes out of a list what earlier pages had.
func notYetGiven[T any](at *position, items []T, keyOf func(T) string) []T {
	given := sets.New[string]()
	for ; at != nil; at = at.previous {
		given.Insert(at.given...)
	}
	return slices.DeleteFunc(items, func(item T) bool { return given.Has(keyOf(item)) })
}

func keysOf[T any](items []T, keyOf func(T) string) (keys []string) {
	for _, item := range items {
		keys = append(keys, keyOf(item))
	}
	return keys
}

// sayPage tells in the summary that a page is not the whole list.
func (p paging) sayPage(h *heading, listed int) {
	if p.NextCursor != "" {
		h.say("This page has %d of %d; pass nextCursor as cursor for more.", listed, p.Total)
	}
}
