package notify

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/store"
)

const (
	// endRetention is how long the delivery of an end is remembered, to outweigh an older record of the opening.
	endRetention = time.Hour
	prunePeriod  = 10 * time.Minute
)

// Told names the webhooks that have heard of an incident. Its JSON is a stored format.
type Told struct {
	Cluster  string     `json:"cluster,omitempty"`
	Subject  assess.Ref `json:"subject"`
	Webhooks []string   `json:"to"`
	// URLHashes has, for each webhook, a short hash of the URL that was told.
	URLHashes []string `json:"via,omitempty"`
	// Severities has, for each webhook, the one that it was told. 0.2.0 stores none, which reads as warning.
	Severities []assess.Severity `json:"as,omitempty"`
	// At is the last of these deliveries, in Unix milliseconds.
	At int64 `json:"at,omitempty"`
	// Ended says that they have heard of the end. Replicas tell each other of those, and do not store them.
	Ended bool `json:"ended,omitempty"`
}

// A Keeper stores the ledger.
type Keeper interface {
	// SaveLedger stores what is unsaved, now if it can and otherwise later.
	SaveLedger(ctx context.Context)
}

// A Ledger records what each webhook has been told. Two replicas' ledgers merge: of two deliveries about
// one incident to one webhook, the later counts. The zero value is an empty one that lives in memory.
type Ledger struct {
	// Keeper, if any, is set before the first term.
	Keeper Keeper

	mu         sync.Mutex                        // guards all below
	deliveries map[string]map[store.Key]delivery // by webhook
	// version counts the changes. The others are its value at this replica's last delivery, at the last
	// change that came from another replica, and at the last save.
	version, recorded, merged, saved uint64
	// storedRevision is that of the stored ledger, as it was last read or written.
	storedRevision int64
}

// A delivery is the last that a webhook heard of a subject.
type delivery struct {
	at      int64 // in Unix milliseconds
	urlHash string
	// severity is that of an opening or a rise.
	severity assess.Severity
	ended    bool
	// version is the ledger's when this was added.
	version uint64
	stored  bool
}

func (l *Ledger) setLocked(webhook string, key store.Key, d delivery) {
	if l.deliveries == nil {
		l.deliveries = map[string]map[store.Key]delivery{}
	}
	if l.deliveries[webhook] == nil {
		l.deliveries[webhook] = map[store.Key]delivery{}
	}
	l.deliveries[webhook][key] = d
}

// opening gives the delivery that told a webhook of an incident, unless it has heard of the end too.
func (l *Ledger) opening(webhook string, key store.Key) (delivery, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	d, found := l.deliveries[webhook][key]
	return d, found && !d.ended
}

// subjects gives all that a webhook has heard of.
func (l *Ledger) subjects(webhook string) []store.Key {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Collect(maps.Keys(l.deliveries[webhook]))
}

func (l *Ledger) lastMerge() uint64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.merged
}

// record notes a delivery for each subject, and saves them at once.
func (l *Ledger) record(ctx context.Context, to endpoint, subjects map[store.Key]delivery) {
	l.mu.Lock()
	l.version++
	l.recorded = l.version
	now, urlHash := time.Now().UnixMilli(), to.urlHash()
	for key, d := range subjects {
		at := max(now, l.deliveries[to.name][key].at+1) // another replica's clock may be ahead
		l.setLocked(to.name, key, delivery{at: at, urlHash: urlHash, severity: d.severity, ended: d.ended, version: l.version})
	}
	l.mu.Unlock()
	if l.Keeper != nil {
		l.Keeper.SaveLedger(ctx)
	}
}

// forgetOldEnds is for every replica, since one that never leads still copies the leader's.
func (l *Ledger) forgetOldEnds() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, deliveries := range l.deliveries {
		maps.DeleteFunc(deliveries, func(_ store.Key, d delivery) bool {
			return d.ended && time.Since(time.UnixMilli(d.at)) > endRetention
		})
	}
}

// closeUnlisted ends the records of webhooks that have left the file.
func (l *Ledger) closeUnlisted(listed func(webhook string) bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for webhook, deliveries := range l.deliveries {
		if listed(webhook) {
			continue
		}
		for key, d := range deliveries {
			if !d.ended {
				l.version++
				deliveries[key] = delivery{at: max(time.Now().UnixMilli(), d.at+1), ended: true, version: l.version}
			}
		}
	}
}

// entriesLocked groups the deliveries that match by their subject.
func (l *Ledger) entriesLocked(matches func(delivery) bool) []Told {
	type group struct {
		subject store.Key
		ended   bool
	}
	var entries []Told
	index := map[group]int{}
	for _, webhook := range slices.Sorted(maps.Keys(l.deliveries)) {
		for key, d := range l.deliveries[webhook] {
			if !matches(d) {
				continue
			}
			i, found := index[group{key, d.ended}]
			if !found {
				i = len(entries)
				index[group{key, d.ended}] = i
				entries = append(entries, Told{Cluster: key.Cluster, Subject: key.Ref(), Ended: d.ended})
			}
			e := &entries[i]
			e.Webhooks, e.URLHashes, e.At = append(e.Webhooks, webhook), append(e.URLHashes, d.urlHash), max(e.At, d.at)
			if !d.ended {
				e.Severities = append(e.Severities, d.severity)
			}
		}
	}
	return entries
}

// mergeLocked takes in the deliveries that are later than its own.
func (l *Ledger) mergeLocked(entries []Told, stored bool) {
	for _, entry := range entries {
		key := store.KeyOf(entry.Cluster, entry.Subject)
		for i, webhook := range entry.Webhooks {
			d, found := l.deliveries[webhook][key]
			if found && (d.at > entry.At || d.at == entry.At && d.ended) {
				continue
			}
			severity := assess.Warning
			if i < len(entry.Severities) {
				severity = entry.Severities[i]
			}
			// An entry has only the time of its last delivery, so a lower severity in it may be the older one. It is ignored.
			if !found || d.ended != entry.Ended || !d.ended && severity.Rank() > d.severity.Rank() {
				l.version++
				l.merged, d = l.version, delivery{severity: severity, ended: entry.Ended, version: l.version}
			}
			if i < len(entry.URLHashes) {
				d.urlHash = entry.URLHashes[i]
			}
			d.at, d.stored = entry.At, d.stored || stored
			l.setLocked(webhook, key, d)
		}
	}
}

// Restore merges in the stored ledger. An opening that was stored and no longer is has had its end delivered.
func (l *Ledger) Restore(revision int64, entries []Told) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if revision <= l.storedRevision {
		return
	}
	l.storedRevision = revision
	stored := map[store.Key][]string{}
	entries = slices.Clone(entries)
	for i, entry := range entries {
		stored[store.KeyOf(entry.Cluster, entry.Subject)] = entry.Webhooks
		entries[i].At = cmp.Or(entry.At, revision) // 0.2.0 stores no times, but its revision is that of its last delivery
	}
	for webhook, deliveries := range l.deliveries {
		for key, d := range deliveries {
			if d.stored && !d.ended && !slices.Contains(stored[key], webhook) {
				l.version++
				l.merged, deliveries[key] = l.version, delivery{at: d.at, ended: true}
			}
		}
	}
	l.mergeLocked(entries, true)
}

// HasUnsaved reports whether this replica has delivered something since it last saved.
func (l *Ledger) HasUnsaved() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.recorded > l.saved
}

// Snapshot gives the ledger to store, and a function to call once it is stored.
func (l *Ledger) Snapshot() (revision int64, entries []Told, saved func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	revision, version := l.storedRevision, l.version
	if version > l.saved {
		revision = max(revision+1, time.Now().UnixMilli())
	}
	return revision, l.entriesLocked(func(d delivery) bool { return !d.ended }), func() { l.markSaved(revision, version) }
}

func (l *Ledger) markSaved(revision int64, version uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if version == l.saved {
		return
	}
	l.storedRevision, l.saved = revision, version
	for _, deliveries := range l.deliveries {
		for key, d := range deliveries {
			d.stored = d.stored || d.version <= version
			deliveries[key] = d
		}
	}
}

// Export gives another replica what has changed since a version and is not in the stored ledger, and the present version.
func (l *Ledger) Export(since uint64) (json.RawMessage, uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if since == l.version {
		return nil, since
	}
	entries := l.entriesLocked(func(d delivery) bool { return d.version > since && (d.ended || !d.stored) })
	data, _ := json.Marshal(entries) // it holds only plain fields
	return data, l.version
}

// Import merges in what another replica has exported.
func (l *Ledger) Import(data json.RawMessage) error {
	var entries []Told
	err := json.Unmarshal(data, &entries)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.mergeLocked(entries, false)
	return err
}
