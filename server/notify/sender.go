package notify

import (
	"context"
	"log/slog"
	"maps"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
)

const (
	// News is sent once none has been added for quietTime, or it has been gathered for maxGatherTime.
	quietTime     = 2 * time.Second
	maxGatherTime = 10 * time.Second
	// A webhook gets batchBurst batches of news in a row, and then one each batchPeriod.
	batchBurst  = 5
	batchPeriod = 30 * time.Second
	// recheckPeriod is how often an incident is looked at while it waits for something other than its own change.
	recheckPeriod = 5 * time.Second
)

// A sender serves one webhook for one term. It looks at an incident only when that changes or a
// time that it waits for has come, so open incidents cost nothing while they stay as they are.
type sender struct {
	*Notifier
	busy    atomic.Bool // set by the one goroutine that may use all below
	webhook *webhook

	// incidentRevision and ledgerMerged say which changes it has seen.
	incidentRevision, ledgerMerged uint64
	recheckAt                      map[store.Key]time.Time
	// pending are the subjects of the next message, each with the severity that has come due, or "" for
	// an end. An incident stays here even if it ends meanwhile.
	pending map[store.Key]assess.Severity
	// unseenSince has the subjects that the webhook was told of but that have no incident here, and since when.
	unseenSince map[store.Key]time.Time

	gathered              int
	firstAdded, lastAdded time.Time
	batches               *rate.Limiter
	retry                 backOff
}

func (n *Notifier) newSender() *sender {
	return &sender{
		Notifier: n, webhook: &webhook{}, batches: rate.NewLimiter(rate.Every(batchPeriod), batchBurst),
		recheckAt: map[store.Key]time.Time{}, pending: map[store.Key]assess.Severity{}, unseenSince: map[store.Key]time.Time{},
	}
}

// send delivers the webhook's news, if it has any and the time has come. It gives the subjects for the
// ledger to record, each with what was told.
func (s *sender) send(ctx context.Context, w *webhook, now time.Time) (settled map[store.Key]delivery) {
	if s.options.Stalls.isCatchingUp() {
		return nil
	}
	s.follow(w, now)
	if len(s.pending) == 0 {
		s.options.Metrics.ReceiverIdle(w.name)
	}
	if now.Before(s.retry.notBefore) || !s.isGathered(len(s.pending), now) || s.batches.TokensAt(now) < 1 {
		return nil
	}

	next, settled := s.news(now)
	if w.format == formatJSON {
		next = next.first(maxJSONIncidents)
	}
	if w.logs && s.options.Log != nil && (w.format == formatJSON || next.size() <= maxInFull) {
		s.addLogLines(ctx, next.opened)
	}
	if next.size() > 0 {
		if !s.deliver(ctx, w.endpoint, &s.retry, formats[w.format](next, s.dashboard)) {
			return nil
		}
		slog.Info("notified a webhook", "receiver", w.name, "opened", len(next.opened), "ended", len(next.ended))
	}
	for _, incident := range slices.Concat(next.opened, next.ended) {
		settled[keyOf(&incident)] = delivery{severity: incident.Severity, ended: !incident.EndedAt.IsZero()}
	}
	for key := range settled {
		delete(s.pending, key)
		delete(s.unseenSince, key)
		s.recheckAt[key] = now
	}
	// What did not fit belongs to the same batch, and follows at the next poll.
	if s.gathered = len(s.pending); s.gathered == 0 && next.size() > 0 {
		s.batches.AllowN(now, 1)
	}
	return settled
}

// follow brings pending up to date with the webhook's settings, the ledger, the incidents and the time.
func (s *sender) follow(w *webhook, now time.Time) {
	if w.endpoint != s.webhook.endpoint || w.format != s.webhook.format {
		s.retry = backOff{}
	}
	merged := s.options.Ledger.lastMerge()
	if merged != s.ledgerMerged || w != s.webhook && (w.minSeverity != s.webhook.minSeverity || !reflect.DeepEqual(w.filter, s.webhook.filter)) {
		clear(s.pending)
		s.incidentRevision, s.ledgerMerged = 0, merged
		for _, key := range s.options.Ledger.subjects(w.name) {
			s.recheckAt[key] = now
		}
	}
	s.webhook = w

	var changed []store.Key
	changed, s.incidentRevision = s.options.Incidents.ChangedSince(s.incidentRevision)
	for key, at := range s.recheckAt {
		if !now.Before(at) {
			changed = append(changed, key)
		}
	}
	for _, key := range changed {
		s.check(key, now)
	}
}

// isGathered reports whether news of the given size has stopped growing, or has waited long enough.
func (s *sender) isGathered(size int, now time.Time) bool {
	if s.gathered == 0 {
		s.firstAdded = now
	}
	if size > s.gathered {
		s.lastAdded = now
	}
	s.gathered = size
	return size > 0 && (now.Sub(s.lastAdded) >= quietTime || now.Sub(s.firstAdded) >= maxGatherTime)
}

// news gives the next message, and apart from it the ends that are not this receiver's to hear.
func (s *sender) news(now time.Time) (next news, withheld map[store.Key]delivery) {
	next.rose, withheld = map[string]assess.Severity{}, map[store.Key]delivery{}
	for _, key := range slices.Collect(maps.Keys(s.pending)) { // check changes the map
		incident, isNews := s.check(key, now)
		switch {
		case !isNews:
		case s.wasToldToAnother(key):
			withheld[key] = delivery{ended: true}
		case incident.EndedAt.IsZero():
			next.opened = append(next.opened, incident)
			if opening, told := s.options.Ledger.opening(s.webhook.name, key); told && opening.severity.Rank() < incident.Severity.Rank() {
				next.rose[incident.ID] = opening.severity
			}
		default:
			next.ended = append(next.ended, incident)
		}
	}
	slices.SortFunc(next.opened, incident.Compare)
	slices.SortFunc(next.ended, incident.Compare)
	return next, withheld
}

// wasToldToAnother reports whether a subject is outside the webhook's scope, and was told to another URL.
// Then the name has passed to another team, as a default name does when webhooks are reordered.
func (s *sender) wasToldToAnother(key store.Key) bool {
	opening, told := s.options.Ledger.opening(s.webhook.name, key)
	if !told || opening.urlHash == "" || opening.urlHash == s.webhook.urlHash() {
		return false
	}
	_, inScope := s.latest(key)
	return !inScope && !s.webhook.filter.Includes(key.Cluster, key.Namespace)
}

// check gives what the webhook is to hear of a subject now, if anything, and updates pending to match.
// The incident has the severity that came due, even if it has another at this moment.
func (s *sender) check(key store.Key, now time.Time) (client.Incident, bool) {
	delete(s.recheckAt, key)
	opening, told := s.options.Ledger.opening(s.webhook.name, key)
	severity := s.pending[key]
	delete(s.pending, key)
	if due := s.comesDue(key, opening, told, now); due.Rank() > severity.Rank() {
		severity = due
	}
	if severity != "" {
		if latest, found := s.latest(key); found && !latest.Muted && (!told || latest.EndedAt.IsZero()) {
			s.pending[key], latest.Severity, latest.Diagnosis = severity, severity, brief(latest.Kept())
			return latest.Incident, true
		}
	}
	if told {
		if end, ended := s.endOf(key, opening, now); ended {
			s.pending[key], end.Severity = "", opening.severity
			return end, true
		}
	}
	return client.Incident{}, false
}

// latest gives the part of a subject's incident that the webhook may see. Its other filters choose what
// opens, but an incident that stops matching them has not ended.
func (s *sender) latest(key store.Key) (incident.Timed, bool) {
	scope := store.Filter{Clusters: s.webhook.filter.Clusters, Namespaces: s.webhook.filter.Namespaces}
	return s.options.Incidents.Latest(key, scope)
}

// comesDue gives the severity at which an incident is news, or "". An incident that has been told is
// news again at a higher severity, or at one that it had left for so long that this is new trouble.
func (s *sender) comesDue(key store.Key, opening delivery, told bool, now time.Time) assess.Severity {
	latest, matches := s.options.Incidents.Latest(key, s.webhook.filter)
	if !matches {
		return ""
	}
	due, next := latest.Due(s.config.After, now)
	if !next.IsZero() {
		s.recheckAt[key] = next
	}
	switch {
	case due.Rank() < s.webhook.minSeverity.Rank():
	case told && due.Rank() <= opening.severity.Rank() && !latest.RestartedAt(due).After(time.UnixMilli(opening.at)):
	case !s.isConfirmed(&latest.Incident, now):
		s.recheckAt[key] = now.Add(recheckPeriod)
	default:
		return due
	}
	return ""
}

// endOf gives the end of an incident that the webhook was told of, once it is over. The end names only the
// subject if the incident is now outside the webhook's scope, or if this replica never saw it.
func (s *sender) endOf(key store.Key, opening delivery, now time.Time) (end client.Incident, ended bool) {
	wasTold := func(i *incident.Timed) bool { // and is not an earlier occurrence
		return i.EndedAt.IsZero() || time.UnixMilli(opening.at).Sub(i.EndedAt) <= incident.FlapWindow+postTimeout
	}
	latest, found := s.latest(key)
	inScope := found && wasTold(&latest)
	if !inScope {
		latest, found = s.options.Incidents.Latest(key, store.Filter{})
	}
	if !found || !wasTold(&latest) {
		return s.endOfUnseen(key, now)
	}
	delete(s.unseenSince, key)
	overAt := latest.OverAt(assess.Warning)
	if opening.severity == assess.Info {
		overAt = latest.OverAt(assess.Info)
	}
	switch {
	case isEnding(&latest):
		s.recheckAt[key] = now.Add(recheckPeriod)
		return end, false
	case latest.EndedAt.IsZero():
		return end, false
	case now.Before(overAt):
		s.recheckAt[key] = overAt
		return end, false
	case !inScope:
		return bareEnd(key, latest.EndedAt, latest.EndReason), true
	default:
		return latest.Incident, true
	}
}

// endOfUnseen waits until a synced watch has shown no incident of a subject for the whole flap window.
func (s *sender) endOfUnseen(key store.Key, now time.Time) (end client.Incident, ended bool) {
	itsKind := store.Filter{Clusters: []string{key.Cluster}, Groups: []string{key.Group}, Kinds: []string{key.Kind}, Namespaces: []string{key.Namespace}}
	if s.unseenSince[key].IsZero() || s.options.Store.Incomplete(&itsKind) || s.isDown(key.Cluster) {
		s.unseenSince[key] = now
	}
	if now.Sub(s.unseenSince[key]) < incident.FlapWindow {
		s.recheckAt[key] = now.Add(recheckPeriod)
		return end, false
	}
	return bareEnd(key, store.WireTime(s.unseenSince[key]), s.options.Incidents.EndReason(key)), true
}

func bareEnd(key store.Key, at time.Time, reason client.EndReason) client.Incident {
	return client.Incident{ID: incident.ID(key), Cluster: key.Cluster, Subject: key.Ref(), Cause: key.Ref(), Occurrences: 1, EndedAt: at, EndReason: reason}
}
