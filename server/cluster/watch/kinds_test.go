package watch

import (
	"math/rand/v2"
	"testing"
)

func TestEqualSetsOfKindsAreEqualHoweverTheyWereMade(t *testing.T) {
	all := [][2]string{{"", "Pod"}, {"", "PodTemplate"}, {"apps", "Deployment"}, {"apps.kruise.io", "Pod"}, {"batch", "Job"}}
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var halves [2]Kinds
		var inOrder Kinds
		has := map[[2]string]bool{}
		for range r.IntN(8) {
			kind, half := all[r.IntN(len(all))], r.IntN(2)
			halves[half], has[kind] = halves[half].With(kind[0], kind[1]), true
		}
		union := halves[0].Union(halves[1])
		for _, kind := range all {
			if union.Has(kind[0], kind[1]) != has[kind] {
				t.Fatalf("%q and %q give %q", halves[0], halves[1], union)
			}
			if has[kind] {
				inOrder = inOrder.With(kind[0], kind[1])
			}
		}
		if union != inOrder {
			t.Fatalf("got %q, want %q", union, inOrder)
		}
	}
}
