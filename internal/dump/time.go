package dump

import (
	"io"
	"iter"
	"path"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
)

// CapturedAt is when the dumps were made: when must-gather says that it ended, or else the newest time that
// the objects record. It is zero if there is no dump.
func (s Set) CapturedAt(objects iter.Seq[*assess.Object]) (newest time.Time) {
	note := func(at time.Time) {
		if at.After(newest) {
			newest = at.UTC()
		}
	}
	for _, d := range s {
		for line := range strings.Lines(d.timestamps()) {
			if fields := strings.Fields(line); len(fields) >= 3 {
				at, _ := time.Parse(time.DateTime+" -0700", strings.Join(fields[:3], " "))
				note(at.Truncate(time.Second))
			}
		}
	}
	if len(s) == 0 || !newest.IsZero() {
		return newest
	}
	for obj := range objects {
		note(obj.LastWrite)
		for _, value := range gjson.GetMany(obj.JSON(), pastTimes...) {
			for _, one := range value.Array() {
				note(assess.ParseTime(one.Str))
			}
		}
	}
	return newest
}

// pastTimes are fields that say when something happened. Others may be in the future, as deletionTimestamp is.
var pastTimes = []string{
	"metadata.creationTimestamp", "lastTimestamp", "eventTime", "series.lastObservedTime", "spec.renewTime",
	"status.conditions.#.lastHeartbeatTime", "status.conditions.#.lastTransitionTime", "status.conditions.#.lastUpdateTime",
	"status.containerStatuses.#.state.running.startedAt", "status.containerStatuses.#.state.terminated.finishedAt", "status.containerStatuses.#.lastState.terminated.finishedAt",
	"status.initContainerStatuses.#.state.terminated.finishedAt", "status.initContainerStatuses.#.lastState.terminated.finishedAt",
}

// timestamps has a line for each start and end of a must-gather.
func (d dump) timestamps() string {
	file, err := openIn(d.root, path.Join(d.dir, "timestamp"))
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, 64<<10))
	return string(data)
}
