package incident

import (
	"slices"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/store"
)

// EndReason says why an object is no longer in the incident that it was in.
func (t *Tracker) EndReason(key store.Key) client.EndReason {
	if _, found := t.store.Watches.Cluster(key.Cluster); !found {
		return client.EndClusterRemoved
	}
	w, watched := t.store.WatchOf(key)
	record, exists := t.store.Get(key)
	switch {
	case isMember(&record):
		return client.EndMerged
	case exists || key.Group == assess.OwnGroup || builtin.Lookup(key.Group, key.Kind).Is(builtin.Limit):
		return client.EndRecovered
	case !watched || w.State == watch.Omitted:
		return client.EndNotWatched
	default:
		return client.EndDeleted
	}
}

// endReasonOf goes by the subject if that was the primary member, last or at the worst moment, since the others only
// followed it and may lag it. Otherwise it goes by the primary member, unless some member is now in another incident.
func (t *Tracker) endReasonOf(p *impact) client.EndReason {
	last, subject := p.shown, p.subjectKey()
	if led := last.primary().Key == subject || p.worst.primary().Key == subject; led && t.EndReason(subject) == client.EndRecovered {
		return client.EndRecovered
	}
	wasBeyond := !slices.ContainsFunc(last.records, func(r store.Record) bool { return r.Ref() == p.Subject })
	for i := range last.records {
		if next, found := t.impactOfObject(last.records[i].Key); found && wasBeyond && next.subject.Namespace == p.Namespace {
			return client.EndSplit
		} else if found {
			return client.EndMerged
		}
	}
	return t.EndReason(last.primary().Key)
}

// Remains reports whether any of an incident's objects is in some incident now, and not muted.
func (t *Tracker) Remains(i *client.Incident) bool {
	return slices.ContainsFunc(i.Affected, func(v client.Verdict) bool {
		record, _ := t.store.Get(store.KeyOf(i.Cluster, v.Ref))
		return isMember(&record) && !record.Muted
	})
}
