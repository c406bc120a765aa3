package incident

import (
	"cmp"
	"slices"
	"sync/atomic"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/server/store"
)

const (
	// FlapWindow is how long an incident must stay clear in order to end.
	FlapWindow = time.Minute
	// settleTime lets the verdicts that follow from one change come in, before an incident opens or clears.
	settleTime = time.Second
	// recoveryTime is how long a watch that has recovered from an outage waits for the cluster's others.
	recoveryTime = time.Minute
)

// A lifecycle takes one impact from its first member through opening and clearing to its end.
type lifecycle struct {
	impactKey
	members *members // nil while it has none
	// current are the first of the members.
	current affected
	impact  *impact // nil until it has opened
	// transitionAt is when it last got its first member or lost its last.
	transitionAt time.Time
	// watches are those of all the members that it has shown. While one is unsynced, it neither clears nor ends.
	watches        watchSet
	unsynced       bool
	lastUnsyncedAt time.Time
	// dueAt, if set, is the earliest that it needs another look unless something changes.
	dueAt time.Time
}

// reconcile takes a lifecycle one step on. It asks for a requeue if time alone may take it further.
func (r *reconciler) reconcile(l *lifecycle, membersChanged bool) (requeue bool) {
	if l.returnedTooLate() {
		r.end(l)
	}
	switch {
	case l.impact != nil:
		return r.update(l, membersChanged)
	case l.members == nil:
		return false
	case !r.mayOpen(l):
		return true
	}
	r.open(l)
	return false
}

// returnedTooLate reports whether a cleared impact has members again, but only since after the
// FlapWindow. It can still be open then because of an outage, or a time with no replica.
func (l *lifecycle) returnedTooLate() bool {
	return l.impact != nil && l.members != nil && !l.impact.ClearedAt.IsZero() && l.current.since().Sub(l.impact.ClearedAt) > FlapWindow
}

// mayOpen reports whether some member's verdict is up to date, and has had time to settle.
func (r *reconciler) mayOpen(l *lifecycle) bool {
	// A failing input, such as Events, keeps an incident from ending. It must not also hide one that begins.
	upToDate := slices.ContainsFunc(l.current.records, func(member store.Record) bool { return areWatchesSynced(&member, r.store.Watches) })
	wait := settleTime
	if previous := r.lifecycles[l.members.movedFrom]; previous != nil && !isNode(l.subject) {
		// If the previous subject's watch is unsynced, that subject may still be the cause.
		upToDate = upToDate && !r.isUnsynced(previous)
	}
	if r.mayBeAftermath(l) {
		wait = aftermathTime
	}
	if !upToDate {
		l.lastUnsyncedAt = r.now
	}
	return upToDate && r.hasSettled(l, wait)
}

// open adds an impact to the subject's open occurrence, or else begins a new occurrence.
func (r *reconciler) open(l *lifecycle) {
	current := l.current
	next := &impact{Meta: Meta{
		Cluster: l.subject.Cluster, Subject: l.subject.Ref(), Namespace: l.namespace,
		Since: cmp.Or(store.WireTime(current.since()), store.WireTime(r.now)), Joined: joinedBy(l.subject, current),
	}, diagnosis: &atomic.Pointer[keptDiagnosis]{}}
	if last := r.impacts.latest(l.subject); last.isOpen() {
		next.Began, next.FirstReason = last[0].Began, last[0].FirstReason
		if next.Joined == (Joined{}) { // or the time would come from another team's part
			next.Since = clock.Latest(next.Since, next.Began)
		}
		if earlier, found := r.impacts.Get(next); found { // it had ended in this namespace alone
			next.Since, next.worst = earlier.Since, earlier.worst
			r.history.remove(earlier)
		}
	} else {
		for _, p := range last {
			next.Since = clock.Latest(next.Since, p.ClearedAt.Add(FlapWindow))
		}
		next.Began, next.FirstReason = next.Since, current.primary().Reason
	}
	r.addUp(l, next, r.impacts.last(l.subject, func(p *impact) bool { return p.Namespace == l.namespace }))
	l.show(next)
	l.unsynced = r.isUnsynced(l)
	next.stale = l.unsynced
	r.put(l, next)
}

// update follows an impact that has opened. While it is unsynced, it keeps the members that it last had.
func (r *reconciler) update(l *lifecycle, membersChanged bool) (requeue bool) {
	next, unsynced := *l.impact, r.isUnsynced(l)
	if unsynced || l.unsynced {
		l.lastUnsyncedAt = r.now
	}
	l.unsynced = unsynced
	isClear := l.members == nil && !unsynced && r.hasSettled(l, settleTime)
	// After an outage it stays stale until the verdicts that it missed are in.
	caughtUp := isClear || l.members != nil && r.now.Sub(l.lastUnsyncedAt) >= settleTime
	next.stale = unsynced || l.impact.stale && !caughtUp

	changed := next.stale != l.impact.stale
	switch {
	case l.members != nil && (membersChanged || changed):
		r.addUp(l, &next, l.impact)
		l.show(&next)
		changed = true
	case isClear && next.ClearedAt.IsZero():
		l.transitionAt = cmp.Or(l.transitionAt, r.now) // a restored one cleared while no replica ran
		next.ClearedAt, next.EndReason = clock.Latest(store.WireTime(l.transitionAt), next.Since), r.endReasonOf(&next)
		next.ReplacedFor = r.replacedFor(l)
		next.Tallies = next.Tallies.at("", allAt(next.ClearedAt))
		next.members, changed = nil, true
	case isClear && r.now.Sub(l.stableSince()) >= FlapWindow:
		r.end(l)
		return false
	case isClear:
		l.dueAt = l.stableSince().Add(FlapWindow)
	}
	if changed {
		r.put(l, &next)
	}
	return !unsynced && (l.members == nil || next.stale) // an unsynced one is requeued when a watch changes
}

func (r *reconciler) end(l *lifecycle) {
	last := *l.impact
	if last.EndReason == client.EndMerged || last.EndReason == client.EndSplit { // they may have recovered since
		last.EndReason, last.ReplacedFor = r.endReasonOf(&last), r.replacedFor(l)
	}
	last.worst = last.worst.withMute(last.shown.primary().Mute)
	last.Ended, last.shown, last.stale = true, last.worst, false
	r.put(l, &last)
	r.history = append(r.history, &last)
	l.impact, l.watches = nil, nil
}

// addUp carries the time broken on from the previous impact in the namespace, if there is one.
func (r *reconciler) addUp(l *lifecycle, next, previous *impact) {
	now, current := store.WireTime(r.now), l.current
	if previous != nil && previous.ClearedAt.IsZero() {
		// A member's own time is that of its status, and does not say when its severity changed.
		next.Tallies = previous.Tallies.at(current.severity(), allAt(now))
		return
	}
	wasMerged := previous != nil && previous.EndReason == client.EndMerged // its trouble never left, but went on elsewhere
	if wasMerged && previous.Ended {
		previous = nil
	}
	from, isAftermath := r.lifecycles[l.members.movedFrom], l.impact == nil && r.mayBeAftermath(l)
	began := func(severity assess.Severity) time.Time {
		since := store.WireTime(current.sinceAtLeast(severity))
		roseOnMoving := from != nil && from.impact != nil && from.impact.shown.severity().Rank() < severity.Rank()
		if since.IsZero() || roseOnMoving || isAftermath || previous != nil && !since.After(previous.ClearedAt) {
			return store.WireTime(l.transitionAt)
		}
		return since
	}
	if previous != nil && began(assess.Info).Sub(previous.ClearedAt) <= returnWindow {
		if next.Returns = previous.Returns; !wasMerged {
			next.Returns++
		}
		// A cluster's earlier outage may have been this replica's alone, and must not hasten a page.
		if !previous.Ended || l.subject != store.ClusterKey(l.subject.Cluster) {
			next.Tallies = previous.Tallies
		}
	}
	next.Tallies = next.Tallies.at(current.severity(), began)
}

// show gives an impact the present members.
func (l *lifecycle) show(p *impact) {
	current := l.current
	p.shown, p.members, p.ClearedAt, p.EndReason = current, l.members, time.Time{}, ""
	p.Sufficient, p.ReplacedFor = p.Sufficient || p.OwnSubject != assess.Ref{} && isSufficient(l.subject, current), assess.Ref{}
	if current.worseThan(p.worst) {
		p.worst = current.forHistory()
	}
	l.addWatches(current)
}

func (l *lifecycle) addWatches(a affected) {
	for i := range a.records {
		l.watches.addThoseOf(&a.records[i])
	}
}

func (r *reconciler) isUnsynced(l *lifecycle) bool {
	return slices.ContainsFunc(l.watches, func(ref watchRef) bool { return ref.unsynced(r.store.Watches) })
}

// stableSince is since when it has been either with or without members, and with its watches synced.
func (l *lifecycle) stableSince() time.Time { return clock.Latest(l.transitionAt, l.lastUnsyncedAt) }

func (r *reconciler) hasSettled(l *lifecycle, wait time.Duration) bool {
	if r.first {
		return true
	}
	return r.now.Sub(l.stableSince()) >= wait && (r.now.Sub(l.lastUnsyncedAt) >= recoveryTime || !r.isFailing(l.subject.Cluster))
}
