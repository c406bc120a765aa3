package incident

import (
	"time"

	"github.com/vitals/vitals/server/store"
)

// aftermathTime lets a kubelet report, or a controller try again, once the root of their trouble has recovered.
// Flux tries every 30 seconds.
const aftermathTime = 35 * time.Second

// mayBeAftermath reports whether a lifecycle's members have come from an incident whose subject has
// recovered, and so may only be slow to follow. Nodes that are down never are.
func (r *reconciler) mayBeAftermath(l *lifecycle) bool {
	previous := r.lifecycles[l.members.movedFrom]
	if previous == nil || previous.impact == nil || isNode(l.subject) || isNodeGroup(l.subject) {
		return false
	}
	_, isUnwell := r.impactOfObject(previous.subject)
	return !isUnwell
}

func (t *Tracker) impactOfObject(key store.Key) (impactKey, bool) {
	record, _ := t.store.Get(key)
	return t.index.impactOf(&record)
}
