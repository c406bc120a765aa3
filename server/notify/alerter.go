package notify

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
)

const (
	renewPeriod = time.Minute
	// alertLifetime is how long an alert outlives the last replica that sends it. It rides out a restart.
	alertLifetime = 15 * time.Minute
	// lastRenewal is how long before it expires an alert is renewed by a replica that cannot confirm it.
	lastRenewal = 5 * time.Minute
	// listPeriod is the least time between two readings of Alertmanager's alerts.
	listPeriod = 3 * time.Second
	// clockSkew is how far the replicas' clocks may differ.
	clockSkew     = 5 * time.Second
	alertsPerPost = 100
)

// alertSeverities are those that Alertmanager gets, the highest first.
var alertSeverities = []assess.Severity{assess.Critical, assess.Warning}

// An alerter keeps one Alertmanager up to date. Every replica has its own, and they agree through what
// Alertmanager holds: none fires again what another has resolved, or resolves what another still fires.
type alerter struct {
	*Notifier
	to    endpoint
	retry backOff

	incidents        map[store.Key]*incident.Timed // those that are not over, as of incidentRevision
	incidentRevision uint64
	alerts           map[alertKey]*trackedAlert

	renewedAt, listedAt time.Time
}

type alertState int

const (
	firing alertState = iota
	// held is an alert that stays if Alertmanager has it, but is not to be fired: its incident has another
	// severity now, or is between two occurrences.
	held
	// unconfirmed is an incident that has cleared and may return, or that this replica is behind on.
	unconfirmed
	resolved
)

type trackedAlert struct {
	alert
	key     alertKey
	subject store.Key
	state   alertState
	// diagnosis is the one that its annotations are from.
	diagnosis *client.Diagnosis
	// quietSince is since when this replica has seen no reason for it to fire.
	quietSince time.Time
	// fired says that it has been firing here, and unsent that Alertmanager has yet to hear of a change.
	fired, unsent bool
	sentAt        time.Time
	// Each of these says that Alertmanager lacked it at the last renewal: missing while it was firing here, and
	// absent while it was not.
	missing, absent bool
}

func (a *alerter) run(ctx context.Context) {
	for now := range a.polls(ctx) {
		if a.options.Stalls.isCatchingUp() {
			continue
		}
		a.update(now)
		if len(a.alerts) == 0 {
			a.options.Metrics.ReceiverIdle(a.to.name)
		} else if !now.Before(a.retry.notBefore) {
			a.send(ctx, now)
		}
	}
}

// update gives each alert the state of its incident.
func (a *alerter) update(now time.Time) {
	changed := a.readIncidents(now)
	open := make(map[alertKey]bool, len(a.alerts))
	for subject, i := range a.incidents {
		due, _ := i.Due(a.config.After, now)
		for _, severity := range alertSeverities {
			key := alertKey{i.ID, severity}
			t := a.alerts[key]
			isNew := t == nil || t.state == resolved
			if a.isOver(i, severity, now) || isNew && (!i.HasReached(severity, a.config.After, now) || a.isOwnOutage(&i.Incident)) {
				continue
			}
			if isNew {
				t = &trackedAlert{key: key, subject: subject, state: unconfirmed}
				a.alerts[key] = t
			}
			if kept := i.Kept(); isNew || changed || kept != t.diagnosis {
				ongoing := i.Incident
				ongoing.EndedAt, ongoing.Diagnosis, t.diagnosis = time.Time{}, brief(kept), kept
				next := newAlert(&ongoing, severity, a.dashboard)
				t.alert, t.unsent = next, t.unsent || !maps.Equal(next.Annotations, t.Annotations)
			}
			open[key] = a.follow(t, i, severity == due, now)
			if open[key] && !t.absent {
				due = "" // a fall is no news while the higher alert stands
			}
		}
	}
	for key, t := range a.alerts {
		switch {
		case open[key]:
		case t.state != resolved:
			a.resolve(t, now)
		case now.Sub(t.quietSince) > alertLifetime+incident.FlapWindow:
			delete(a.alerts, key)
		}
	}
}

// readIncidents brings a.incidents up to date, and reports whether any may have changed.
func (a *alerter) readIncidents(now time.Time) (changed bool) {
	subjects, revision := a.options.Incidents.ChangedSince(a.incidentRevision)
	for subject, i := range a.incidents {
		if revision != a.incidentRevision && isEnding(i) {
			subjects = append(subjects, subject)
		}
	}
	a.incidentRevision = revision
	for _, subject := range subjects {
		if latest, found := a.options.Incidents.Latest(subject, store.Filter{}); found {
			a.incidents[subject] = &latest
		} else {
			delete(a.incidents, subject)
		}
	}
	maps.DeleteFunc(a.incidents, func(_ store.Key, i *incident.Timed) bool { return a.isOver(i, assess.Warning, now) })
	return len(subjects) > 0
}

// isOver reports whether an incident is to have no alert of a severity. One that has cleared must end first.
func (a *alerter) isOver(i *incident.Timed, severity assess.Severity, now time.Time) bool {
	overAt := i.OverAt(severity)
	return i.Muted || !isEnding(i) && !overAt.IsZero() && !now.Before(overAt) && !a.goesOnElsewhere(i)
}

// goesOnElsewhere is true of an incident that has joined another, while its objects are broken. Its alert
// stays until they are not, since Alertmanager calls every end "resolved".
func (a *alerter) goesOnElsewhere(i *incident.Timed) bool {
	return i.EndReason == client.EndMerged && a.options.Incidents.Remains(&i.Incident)
}

// follow moves an alert between firing, held and unconfirmed. It reports false for an outage that has
// turned out to be this replica's alone.
func (a *alerter) follow(t *trackedAlert, i *incident.Timed, isDue bool, now time.Time) (open bool) {
	t.state = unconfirmed
	confirmed := a.isConfirmed(&i.Incident, now)
	switch {
	case confirmed && isDue:
		// It is sent at once, also so that no other replica resolves trouble that has returned.
		t.unsent = t.unsent || t.absent || !t.quietSince.IsZero()
		t.state, t.fired, t.absent, t.quietSince = firing, true, false, time.Time{}
		return true
	case a.isOwnOutage(&i.Incident):
		t.quietSince = clock.Earliest(t.quietSince, now)
		return now.Sub(t.quietSince) < incident.FlapWindow
	case confirmed || i.Flapping && !i.Stale:
		t.state = held
	}
	t.quietSince = time.Time{}
	if overAt := i.OverAt(t.key.Severity); !overAt.IsZero() && !a.goesOnElsewhere(i) {
		t.quietSince = overAt.Add(-incident.FlapWindow)
	}
	return true
}

// resolve has the alert say why it ends, since Alertmanager's own word for every end is "resolved".
func (a *alerter) resolve(t *trackedAlert, now time.Time) {
	t.state, t.quietSince = resolved, clock.Earliest(t.quietSince, now)
	latest, found := a.options.Incidents.Latest(t.subject, store.Filter{})
	if !found {
		return
	}
	switch isOpen := latest.ClearedAt.IsZero(); {
	case isOpen && latest.Muted:
		latest.EndReason = client.EndMuted
	case (isOpen || !a.isOver(&latest, assess.Warning, now)) && !a.isOwnOutage(&latest.Incident):
		latest.EndReason = client.EndLowered
	case latest.EndReason == client.EndMerged:
		latest.EndReason = a.options.Incidents.EndReason(store.KeyOf(latest.Cluster, latest.Affected[0].Ref))
	}
	latest.EndedAt = cmp.Or(latest.EndedAt, clock.Latest(t.quietSince, latest.Since))
	t.Annotations["summary"] = title(&latest.Incident)
	t.Annotations["end_reason"] = string(cmp.Or(latest.EndReason, client.EndRecovered))
}

func (a *alerter) send(ctx context.Context, now time.Time) {
	renewing := now.Sub(a.renewedAt) >= renewPeriod
	alerts := slices.Collect(maps.Values(a.alerts))
	resolving := now.Sub(a.listedAt) >= listPeriod && slices.ContainsFunc(alerts, func(t *trackedAlert) bool { return t.state == resolved })
	var active activeAlerts
	if resolving || renewing && slices.ContainsFunc(alerts, func(t *trackedAlert) bool { return !t.unsent || t.state != firing }) {
		active, a.listedAt = a.listAlerts(ctx, a.to), now
	}

	alerts = slices.DeleteFunc(alerts, func(t *trackedAlert) bool {
		switch {
		case t.state == resolved:
			return !resolving || !a.shouldResolve(t, active, now)
		case t.state == firing && t.unsent && !t.missing:
			return false
		default:
			return !renewing || !t.shouldRenew(active, now)
		}
	})
	for batch := range slices.Chunk(alerts, alertsPerPost) {
		if a.options.Stalls.isCatchingUp() || !a.postAlerts(ctx, batch, now) {
			return
		}
	}
	if renewing {
		a.renewedAt = now
	}
}

// shouldRenew is asked once in each renewPeriod. With no list from Alertmanager, it errs towards firing.
func (t *trackedAlert) shouldRenew(active activeAlerts, now time.Time) bool {
	expiresAt, isActive := active[t.key]
	if active == nil {
		expiresAt, isActive = t.sentAt.Add(alertLifetime), !t.sentAt.IsZero()
	}
	if t.state != firing {
		t.absent = !isActive
		return isActive && (t.state == held || expiresAt.Sub(now) <= lastRenewal)
	}
	// Either Alertmanager has lost it or another replica has resolved it. If that one is right, this one
	// will know by the next renewal.
	wasMissing := t.missing
	t.missing = active != nil && !isActive
	return !t.missing || wasMissing
}

// shouldResolve forgets an alert that needs no resolving.
func (a *alerter) shouldResolve(t *trackedAlert, active activeAlerts, now time.Time) bool {
	expiresAt, isActive := active[t.key]
	if !isActive && (active != nil || !t.fired) {
		delete(a.alerts, t.key)
		return false
	}
	renewedAt := expiresAt.Add(-alertLifetime)
	firedByAnother := renewedAt.Sub(clock.Latest(t.quietSince, t.sentAt)) > clockSkew
	return !firedByAnother || now.Sub(renewedAt) > renewPeriod+catchUpTime
}

func (a *alerter) postAlerts(ctx context.Context, batch []*trackedAlert, now time.Time) (ok bool) {
	payload := make([]alert, len(batch))
	for i, t := range batch {
		payload[i] = t.alert
		payload[i].EndsAt = now.Add(alertLifetime)
		if t.state == resolved {
			payload[i].EndsAt = clock.Latest(t.quietSince, t.StartsAt)
		}
	}
	if !a.deliver(ctx, a.to, &a.retry, payload) {
		return false
	}
	for _, t := range batch {
		t.sentAt, t.unsent, t.missing = now, false, false
		if t.state == resolved {
			delete(a.alerts, t.key)
		}
	}
	return true
}
