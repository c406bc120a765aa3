// Package pause waits in a way that a context can cut short.
package pause

import (
	"context"
	"time"
)

// For waits for a duration, and reports whether ctx is still live.
func For(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
	return ctx.Err() == nil
}

// Then calls f in a new goroutine after a duration, or as soon as ctx ends. It holds no goroutine
// meanwhile, which matters where there are thousands of waits.
func Then(ctx context.Context, duration time.Duration, f func()) {
	waiting, cancel := context.WithTimeout(ctx, duration)
	context.AfterFunc(waiting, func() {
		cancel()
		f()
	})
}
