// Package memory keeps a long-running process close to the size of what it holds.
package memory

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/vitals/vitals/internal/clock"
)

const mib = 1 << 20

const (
	period = time.Second
	// The process is idle once it has allocated less than idleBytes in each of idlePeriods.
	idleBytes   = mib
	idlePeriods = 3
	// burstBytes is the least allocation that counts as a burst.
	burstBytes = 4 * mib
)

// Tune sets the garbage collector for a program that has just started.
func Tune() { setGCPercent(gcPercent(0, true)) }

func setGCPercent(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

// Tend keeps the garbage collector in step with the heap until ctx ends. After a burst of work, it hands
// the garbage back to the system, which Go would take minutes to do.
func Tend(ctx context.Context, loaded func() bool) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	percent, detector := gcPercent(0, true), burstDetector{}
	for clock.Sleep(ctx, period) {
		metrics.Read(samples)
		live, allocated := samples[0].Value.Uint64(), samples[1].Value.Uint64()
		if next := gcPercent(live+samples[2].Value.Uint64(), loaded()); next != percent {
			percent = next
			setGCPercent(percent)
		}
		if detector.ended(live, allocated) {
			debug.FreeOSMemory()
		}
	}
}

// gcPercent is below Go's default of 100, since the heap is mostly long-lived. It is a share of
// live, which is the heap and the stacks. Frequent collections delay answers, so a process that has
// loaded all is held tight only once it is large.
func gcPercent(live uint64, loaded bool) int {
	const loosest, tightest, mostGarbage = 50, 13, 32 * mib
	percent := min(max(100*mostGarbage/max(live, 1), tightest), loosest)
	if !loaded && live > 16*mib {
		percent = min(percent-2, 20)
	}
	return int(percent)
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
