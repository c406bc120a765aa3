package notify

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/vitals/vitals/internal/clock"
)

const (
	// minStall is the shortest stop of the process in which another replica may have taken the Lease.
	minStall = 10 * time.Second
	// catchUpTime is enough for each watch to resume, or else to be marked as failing.
	catchUpTime = 45 * time.Second
)

// A StallDetector notices that the process did not run for a while, as under SIGSTOP or on a frozen
// machine. Its watches look synced at that moment, though they have missed all that happened.
type StallDetector struct {
	mu                sync.Mutex // guards all below
	tickedAt, resumed time.Time
}

// Run watches the clock until ctx ends.
func (d *StallDetector) Run(ctx context.Context) {
	for ok := true; ok; ok = clock.Sleep(ctx, pollPeriod) {
		now := wallClock()
		d.mu.Lock()
		gap := d.gapLocked(now)
		if gap >= minStall {
			d.resumed = now
		}
		d.tickedAt = now
		d.mu.Unlock()
		if gap >= minStall {
			slog.Warn("the process did not run for a while, so notifications wait until it has caught up", "duration", gap.Round(time.Second).String())
		}
	}
}

// isCatchingUp checks the gap itself, since its caller may wake before Run does.
func (d *StallDetector) isCatchingUp() bool {
	now := wallClock()
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.gapLocked(now) >= minStall || now.Sub(d.resumed).Abs() < catchUpTime
}

func (d *StallDetector) gapLocked(now time.Time) time.Duration {
	if d.tickedAt.IsZero() {
		return 0
	}
	return now.Sub(d.tickedAt)
}

// wallClock goes on while a machine is suspended, which the monotonic clock does not.
func wallClock() time.Time { return time.Now().Round(0) }
