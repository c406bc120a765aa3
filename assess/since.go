package assess

import (
	"cmp"
	"strings"
	"time"

	"github.com/vitals/vitals/internal/clock"
)

// Began is when an object came into the given health, by its own timestamps, or zero if they do not
// tell. Where they are not exact it errs late, so that nothing seems stuck for longer than it is.
func Began(obj *Object, health Health) time.Time {
	if !health.Since.IsZero() {
		return health.Since
	}
	var quoted, newest time.Time
	for _, item := range obj.Status.Get("conditions").ForEach {
		c := readCondition("", item)
		at, words := c.Changed(), cmp.Or(c.Message, c.Reason)
		if at.After(quoted) && words != "" && strings.Contains(health.Message, words) {
			quoted = at
		}
		newest = clock.Latest(newest, at)
	}
	if !quoted.IsZero() {
		return quoted
	}
	if !newest.IsZero() {
		if health.Status == Suspended { // which an edit asks for, and no condition need show
			return clock.Latest(newest, obj.LastEdit)
		}
		return newest
	}
	if health.Status == Suspended && !obj.LastEdit.IsZero() {
		return obj.LastEdit
	}
	untouched := (!obj.Status.IsObject() || !obj.Status.Get("*").Exists()) && obj.Generation() <= 1
	if created := obj.Metadata.Get("creationTimestamp").Time(); untouched && !created.IsZero() {
		return created
	}
	return obj.LastWrite
}

// LastTransition is the newest lastTransitionTime of an object's conditions, or zero.
func LastTransition(obj *Object) (newest time.Time) {
	for _, condition := range obj.Status.Get("conditions").ForEach {
		newest = clock.Latest(newest, ParseTime(condition.Get("lastTransitionTime").Str))
	}
	return newest
}
