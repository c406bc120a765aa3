package graph_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/graph"
	"github.com/vitals/vitals/test/scene"
	"github.com/vitals/vitals/test/synthetic"
)

func TestSkimmedNodesAgreeWithWholeOnes(t *testing.T) {
	at := time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)
	sized := func(name string) scene.Object {
		return scene.Node(name, "True").With(`spec: {unschedulable: true}, status: {allocatable: {cpu: "2"}}`)
	}
	nodes := scene.At(at, scene.Node("bare", "True"), sized("small"), sized("small-too"), sized("j-wordy").With(`metadata: {annotations: {note: %s}}`, strings.Repeat("x", 9000)))
	for i := range 50 {
		node, err := assess.Parse(synthetic.Cluster{Seed: 1, Now: at}.Node(i, []time.Time{{}, at}[i%2]))
		if err != nil {
			t.Fatal(err)
		}
		nodes = append(nodes, node)
	}
	g := graph.New(graph.Options{})
	loader := graph.NewLoader(g)
	for range 2 { // the second time, all but one are cached
		loader.Load(slices.Values(nodes), func(string, string) error { return nil })
		skims, complete := g.SkimNodes()
		for _, got := range skims {
			if want := graph.SkimOf(g.Object(assess.Ref{Kind: "Node", Name: got.Name})); *got != *want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}
		if len(skims) != len(nodes) || !complete {
			t.Errorf("got %d of %d Nodes, complete: %t", len(skims), len(nodes), complete)
		}
		nodes[0] = sized("bare").At(at)
	}
}
