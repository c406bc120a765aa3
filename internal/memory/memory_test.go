package memory

import (
	"slices"
	"testing"
)

func TestMemoryIsReturnedOnceAfterEachBurst(t *testing.T) {
	var s burstDetector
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

func TestALargerHeapNeverHasLessRoomForGarbage(t *testing.T) {
	var last uint64
	for live := uint64(mib); live < 4000*mib; live *= 2 {
		percent := gcPercent(live, calm)
		room := live * uint64(percent) / 100
		if room < last*9/10 || gcPercent(live, loading) > percent || percent > gcPercent(live, storm) || gcPercent(live, storm) > 50 {
			t.Errorf("%d MiB get GOGC=%d, %d while loading and %d in a storm", live/mib, percent, gcPercent(live, loading), gcPercent(live, storm))
		}
		last = room
	}
}

func TestAStormIsManyChangesOnceAllIsLoaded(t *testing.T) {
	var d phaseDetector
	var total uint64
	expect := func(want phase, loaded bool, changes uint64, ticks int) {
		t.Helper()
		for range ticks {
			total += changes
			if got := d.next(loaded, total); got != want {
				t.Fatalf("phase %d, want %d", got, want)
			}
		}
	}
	expect(loading, false, 5000, 3)
	expect(calm, true, 5000, 1) // the last of the loading
	expect(calm, true, stormChanges-1, 100)
	expect(storm, true, stormChanges, 1)
	expect(storm, true, 0, calmTicks-1)
	expect(calm, true, 0, 1)
}
