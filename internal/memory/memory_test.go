package memory

import (
	"slices"
	"testing"
)

const mib = 1 << 20

func TestALargerHeapGetsASmallerShareOfRoom(t *testing.T) {
	for live, want := range map[uint64]int{0: 50, 8 * mib: 50, 16 * mib: 25, 20 * mib: 20, 4000 * mib: 20} {
		if got := gcPercent(live); got != want {
			t.Errorf("%d bytes get GOGC=%d, want %d", live, got, want)
		}
	}
}

func TestMemoryIsReturnedOnceAfterEachBusySpell(t *testing.T) {
	var s spells
	var total uint64
	var returned []int
	for i, allocated := range []uint64{90, 90, 0, 0, 0, 0, 0, 5, 0, 0, 0, 0, 200, 0, 0, 3, 0, 0, 0, 0} {
		if total += allocated * mib; s.ended(100*mib, total) {
			returned = append(returned, i)
		}
	}
	if !slices.Equal(returned, []int{4, 18}) {
		t.Errorf("returned in periods %v", returned)
	}
}
