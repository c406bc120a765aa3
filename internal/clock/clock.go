// Package clock compares times, and waits in ways that a context can cut short.
package clock

import (
	"math"
	"time"
)

// Latest gives the last of some times.
func Latest(times ...time.Time) (last time.Time) {
	for _, t := range times {
		if t.After(last) {
			last = t
		}
	}
	return last
}

// Unix32 is a Unix time in half the usual room, for the years 1970 to 2106. Only the zero time gives 0.
func Unix32(t time.Time) uint32 {
	if t.IsZero() {
		return 0
	}
	return uint32(min(max(t.Unix(), 1), math.MaxUint32))
}

// FromUnix32 undoes [Unix32], and gives UTC. A time that was too late to hold is unknown, and so zero.
func FromUnix32(seconds uint32) time.Time {
	if seconds == 0 || seconds == math.MaxUint32 {
		return time.Time{}
	}
	return time.Unix(int64(seconds), 0).UTC()
}

// Earliest gives the first of those that are known.
func Earliest(times ...time.Time) (first time.Time) {
	for _, t := range times {
		if !t.IsZero() && (first.IsZero() || t.Before(first)) {
			first = t
		}
	}
	return first
}
