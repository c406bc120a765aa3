package mcp

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"k8s.io/utils/lru"
)

func TestPagesLoseAndRepeatNothingWhileTheOrderChanges(t *testing.T) {
	s, random, itself := &server{cursors: lru.New(mostCursors)}, rand.New(rand.NewPCG(1, 2)), func(key string) string { return key }
	var all, got []string
	for i := range 500 {
		all = append(all, strconv.Itoa(i))
	}
	for c := (call{tool: "list", arguments: arguments{"namespace": "shop"}}); ; {
		at, err := s.resume(c)
		if err != nil || at.arguments["namespace"] != "shop" {
			t.Fatalf("got %+v, %v", at, err)
		}
		random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		rest := notYetGiven(at, slices.Clone(all), itself)
		page := rest[:min(len(rest), 1+random.IntN(40))]
		if got = append(got, page...); len(page) == len(rest) {
			break
		}
		c.arguments = arguments{"cursor": s.cursorAfter(at, page, "")}
	}
	slices.Sort(all)
	if slices.Sort(got); !slices.Equal(got, all) {
		t.Errorf("got %d items of %d: %v", len(got), len(all), got)
	}
}
