package byname

import (
	"maps"
	"math/rand/v2"
	"strconv"
	"testing"
)

type item struct{ name string }

func (i *item) Name() string { return i.name }

func TestATableAgreesWithAMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, names := range []int{1, 5, 40, 1000} {
		table, plain := Table[*item]{}, map[string]*item{}
		for step := range 40 * names {
			// It fills and drains in turn.
			name, filling := strconv.Itoa(r.IntN(names)), step/(10*names)%2 == 0
			if filling && r.IntN(5) > 0 {
				plain[name] = &item{name}
				table.Set(plain[name])
			} else {
				delete(plain, name)
				table.Delete(name)
			}
			if other := strconv.Itoa(r.IntN(names)); table.Get(name) != plain[name] || table.Get(other) != plain[other] || table.Len() != len(plain) {
				t.Fatalf("with %d names, they differ at step %d", names, step)
			}
			if step%names == 0 {
				all := map[string]*item{}
				for found := range table.All {
					all[found.name] = found
				}
				if !maps.Equal(all, plain) {
					t.Fatalf("with %d names, All gives %d of %d", names, len(all), len(plain))
				}
			}
		}
		if len(table.slots) > max(fewestSlots, 8*table.Len()) {
			t.Errorf("%d items keep %d slots", table.Len(), len(table.slots))
		}
	}
}
