// Package memory keeps a long-running process close to the size of what it holds.
package memory

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/vitals/vitals/internal/clock"
)

const mib = 1 << 20

const (
	// tick is how often the heap is measured. A busy process makes a few megabytes of garbage in that time.
	tick = 100 * time.Millisecond
	// A storm begins with stormChanges in one tick, and ends after calmTicks with fewer.
	stormChanges = 30
	calmTicks    = 30

	// The process is idle once it has allocated less than idleBytes in each of idlePeriods.
	idleBytes      = mib
	idlePeriods    = 3
	ticksPerPeriod = 10
	// burstBytes is the least allocation that counts as a burst.
	burstBytes = 4 * mib
)

// A phase is what the process is doing, which decides how much garbage it may hold.
type phase int

const (
	loading phase = iota
	calm
	// In a storm, verdicts change fast, and people need them at once.
	storm
)

// Tune sets the garbage collector for a program that has just started.
func Tune() { setGCPercent(gcPercent(0, calm)) }

func isTunedByUser() bool { return os.Getenv("GOGC") != "" }

func setGCPercent(percent int) {
	if !isTunedByUser() {
		debug.SetGCPercent(percent)
	}
}

// Tend keeps the garbage collector in step with the heap until ctx ends. After a burst of work, it hands
// the garbage back to the system, which Go would take minutes to do. changes counts those of all verdicts so far.
func Tend(ctx context.Context, loaded func() bool, changes func() uint64) {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/allocs:bytes"},
	}
	percent, phases, bursts := gcPercent(0, calm), phaseDetector{}, burstDetector{}
	for ticks := 1; clock.Sleep(ctx, tick); ticks++ {
		metrics.Read(samples)
		live, stacks, heap, allocated := samples[0].Value.Uint64(), samples[1].Value.Uint64(), samples[2].Value.Uint64(), samples[3].Value.Uint64()
		now := phases.next(loaded(), changes())
		if next := gcPercent(live+stacks, now); next != percent {
			percent = next
			setGCPercent(percent)
		}
		switch {
		case ticks%ticksPerPeriod == 0 && bursts.ended(live, allocated):
			debug.FreeOSMemory()
		case now == storm && heap > live+stormGarbage(live) && !isTunedByUser():
			runtime.GC()
		}
	}
}

// gcPercent is below Go's default of 100, since the heap is mostly long-lived. It is a share of
// live, which is the heap and the stacks. Frequent collections delay answers, so a process that has
// loaded all is held tight only once it is large.
func gcPercent(live uint64, now phase) int {
	roomFor := func(garbage, least, most uint64) int { return int(min(max(100*garbage/max(live, 1), least), most)) }
	switch {
	case now == loading && live > 16*mib:
		return roomFor(28*mib, 11, 20)
	case now == storm:
		return roomFor(80*mib, 30, 50)
	}
	return roomFor(32*mib, 13, 50)
}

// stormGarbage is how much of it starts a collection in a storm. Go would wait until 70% of the room is
// used. If the rest then fills before the collection ends, as it does when the cores are busy, every
// goroutine that allocates must stop and help, and verdicts wait for hundreds of milliseconds.
func stormGarbage(live uint64) uint64 { return max(24*mib, live/10) }

// phaseDetector follows the total of changes, from one tick to the next.
type phaseDetector struct {
	changes    uint64
	wasLoaded  bool
	stormTicks int // how many are left
}

func (d *phaseDetector) next(loaded bool, changes uint64) phase {
	d.stormTicks = max(d.stormTicks-1, 0)
	if d.wasLoaded && changes-d.changes >= stormChanges {
		d.stormTicks = calmTicks
	}
	d.changes, d.wasLoaded = changes, loaded
	switch {
	case !loaded:
		return loading
	case d.stormTicks > 0:
		return storm
	}
	return calm
}

// burstDetector follows the total that has been allocated, from one period to the next.
type burstDetector struct {
	last, atLastEnd uint64
	idle            int
}

// ended reports whether the process is idle again after allocating more than it holds. That bounds
// the collections that are added to a fraction of those that ran meanwhile.
func (d *burstDetector) ended(live, allocated uint64) bool {
	d.idle++
	if allocated-d.last >= idleBytes {
		d.idle = 0
	}
	d.last = allocated
	if d.idle < idlePeriods || allocated-d.atLastEnd < max(live, burstBytes) {
		return false
	}
	d.atLastEnd = allocated
	return true
}
