package state

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/fair"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/notify"
	"github.com/vitals/vitals/server/probe"
)

// Each part of the state has a key of its own, so that damage to one loses no other. A key that is
// not known here is kept as it is, so a new part needs no new version.
const (
	versionKey      = "version"
	rulesKey        = "rules.json"
	annotationsKey  = "annotations.json"
	incidentsKey    = "incidents.json"
	diagnosesKey    = "diagnoses.json"
	toldKey         = "told.json"
	toldRevisionKey = "told.revision"
)

const (
	// version changes only when a part can no longer be read as it was.
	version = 1
	// maxLastGoodBytes leaves a quarter of a ConfigMap for other parts.
	maxLastGoodBytes  = 768 << 10
	maxToldBytes      = 200 << 10
	maxIncidentBytes  = 512 << 10
	maxDiagnosisBytes = 256 << 10
	// maxBytes is less than the sum of those, so the parts share it too.
	maxBytes = 1000 << 10
)

var errNewer = errors.New("a newer Vitals wrote it; delete it to start afresh")

type contents struct {
	rules        []customizations.LastGood
	annotations  []probe.LastGood
	incidents    []incident.Saved
	told         []notify.Told
	toldRevision int64
}

// decode gives whatever can be read, even with an error.
func decode(data map[string]string) (contents, error) {
	if written, _ := strconv.Atoi(data[versionKey]); written > version {
		return contents{}, errNewer
	}
	rules, rulesErr := decodePart[customizations.LastGood](data, rulesKey)
	annotations, annotationsErr := decodePart[probe.LastGood](data, annotationsKey)
	incidents, incidentsErr := decodePart[incident.Saved](data, incidentsKey)
	diagnoses, diagnosesErr := decodePart[savedDiagnosis](data, diagnosesKey)
	attach(diagnoses, incidents)
	told, toldErr := decodePart[notify.Told](data, toldKey)
	var toldRevision int64
	if toldErr == nil { // with no revision, a damaged ledger cannot replace the one in memory
		toldRevision, _ = strconv.ParseInt(data[toldRevisionKey], 10, 64)
	}
	return contents{rules, annotations, incidents, told, toldRevision}, errors.Join(rulesErr, annotationsErr, incidentsErr, diagnosesErr, toldErr)
}

// nameOwnCluster fills in the name on what was saved before the own cluster had one.
func (c contents) nameOwnCluster(own string) {
	for i := range c.incidents {
		c.incidents[i].Cluster = cmp.Or(c.incidents[i].Cluster, own)
	}
	for i := range c.told {
		c.told[i].Cluster = cmp.Or(c.told[i].Cluster, own)
	}
}

func decodePart[T any](data map[string]string, key string) (entries []T, err error) {
	if err := json.Unmarshal([]byte(cmp.Or(data[key], "[]")), &entries); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", key, err)
	}
	return entries, nil
}

// An entry is one last good version, incident or line of the ledger, encoded.
type entry struct {
	key, json string
	claim     fair.Claim
}

func newEntry(key, cluster, namespace string, value any) entry {
	encoded, _ := json.Marshal(value) // it holds only plain fields
	return entry{key, string(encoded), fair.Claim{Cluster: cluster, Namespace: namespace, Size: len(encoded) + len(separator)}}
}

// When room is short, these entries get only what all the others leave, in this order.
const (
	mutedTier = iota + 1
	endedTier
	diagnosisTier
)

// lastGoodEntries has the smallest first, so that a namespace that has too many loses its largest.
func (c contents) lastGoodEntries() (entries []entry) {
	for _, rule := range c.rules {
		entries = append(entries, newEntry(rulesKey, rule.Cluster, rule.Scope, rule))
	}
	for _, annotation := range c.annotations {
		entries = append(entries, newEntry(annotationsKey, "", annotation.Namespace, annotation))
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(len(a.json), len(b.json)), cmp.Compare(a.json, b.json))
	})
	return entries
}

func (c contents) toldEntries() (entries []entry) {
	for _, told := range c.told {
		entries = append(entries, newEntry(toldKey, told.Cluster, told.Subject.Namespace, told))
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.json, b.json) })
	return entries
}

// incidentEntries keeps the order of [incident.Tracker.Save].
func (c contents) incidentEntries() (entries []entry) {
	for _, saved := range c.incidents {
		e := newEntry(incidentsKey, saved.Cluster, saved.Namespace, saved)
		if saved.Ended {
			e.claim.Tier = endedTier
		} else if saved.Muted {
			e.claim.Tier = mutedTier
		}
		entries = append(entries, e)
	}
	return entries
}

// encode gives a ConfigMap's next data, which depends on no order, and how many last good versions and
// entries of the ledger did not fit.
func (c contents) encode(old map[string]string) (data map[string]string, leftOut int) {
	entries := slices.Concat(fit(c.toldEntries(), maxToldBytes), fit(c.incidentEntries(), maxIncidentBytes), fit(c.lastGoodEntries(), maxLastGoodBytes),
		fit(c.diagnosisEntries(), maxDiagnosisBytes))
	lines := map[string][]string{}
	for _, e := range fit(entries, maxBytes) {
		lines[e.key] = append(lines[e.key], e.json)
	}

	data = map[string]string{}
	maps.Copy(data, old)
	data[versionKey] = strconv.Itoa(version)
	data[toldRevisionKey] = strconv.FormatInt(c.toldRevision, 10)
	for _, key := range []string{rulesKey, annotationsKey, incidentsKey, diagnosesKey, toldKey} {
		slices.Sort(lines[key])
		data[key] = "[" + strings.Join(lines[key], separator) + "]"
	}
	if len(lines[diagnosesKey]) == 0 {
		delete(data, diagnosesKey)
	}
	return data, len(c.rules) + len(c.annotations) + len(c.told) - len(lines[rulesKey]) - len(lines[annotationsKey]) - len(lines[toldKey])
}

const separator = ",\n"

func fit(entries []entry, room int) []entry {
	kept, _ := fair.Share(entries, room, func(e entry) fair.Claim { return e.claim })
	return kept
}
