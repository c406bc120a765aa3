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
	"github.com/vitals/vitals/server/notify"
	"github.com/vitals/vitals/server/probe"
	"github.com/vitals/vitals/server/store"
)

// Each part of the state has a key of its own, so that damage to one loses no other. A key that is
// not known here is kept as it is, so a new part needs no new version.
const (
	versionKey      = "version"
	rulesKey        = "rules.json"
	annotationsKey  = "annotations.json"
	incidentsKey    = "incidents.json"
	toldKey         = "told.json"
	toldRevisionKey = "told.revision"
)

const (
	// version changes only when a part can no longer be read as it was.
	version = 1
	// maxLastGoodBytes leaves a quarter of a ConfigMap for other parts.
	maxLastGoodBytes = 768 << 10
	maxToldBytes     = 200 << 10
	// maxIncidentBytes is what incidents may take of the room that is left within maxBytes.
	maxIncidentBytes = 512 << 10
	maxBytes         = 1000 << 10
)

var errNewer = errors.New("a newer Vitals wrote it; delete it to start afresh")

type contents struct {
	rules        []customizations.LastGood
	annotations  []probe.LastGood
	incidents    []store.SavedIncident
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
	incidents, incidentsErr := decodePart[store.SavedIncident](data, incidentsKey)
	told, toldErr := decodePart[notify.Told](data, toldKey)
	var toldRevision int64
	if toldErr == nil { // or the damaged part could replace a sound one
		toldRevision, _ = strconv.ParseInt(data[toldRevisionKey], 10, 64)
	}
	return contents{rules, annotations, incidents, told, toldRevision}, errors.Join(rulesErr, annotationsErr, incidentsErr, toldErr)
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

// An entry is one last good version or incident, encoded.
type entry struct {
	key, namespace, json string
	// load is the size of its namespace's entries, up to and with this one.
	load int
}

func newEntry(key, cluster, namespace string, value any) entry {
	encoded, _ := json.Marshal(value) // it holds only plain fields
	return entry{key: key, namespace: cluster + "/" + namespace, json: string(encoded)}
}

// encode gives a ConfigMap's next data, which depends on no order, and how many last good versions and
// entries of the ledger did not fit.
func (c contents) encode(old map[string]string) (data map[string]string, leftOut int) {
	var entries []entry
	for _, rule := range c.rules {
		entries = append(entries, newEntry(rulesKey, rule.Cluster, rule.Scope, rule))
	}
	for _, annotation := range c.annotations {
		entries = append(entries, newEntry(annotationsKey, "", annotation.Namespace, annotation))
	}
	// A namespace that has too many loses its largest versions, and its oldest incidents.
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(len(a.json), len(b.json)), cmp.Compare(a.json, b.json))
	})
	versions, used := fit(entries, maxLastGoodBytes)
	told := make([]entry, len(c.told))
	for i, t := range c.told {
		told[i] = newEntry(toldKey, t.Cluster, t.Subject.Namespace, t)
	}
	slices.SortFunc(told, func(a, b entry) int { return cmp.Compare(a.json, b.json) })
	told, usedByTold := fit(told, maxToldBytes)
	incidents := make([]entry, len(c.incidents))
	for i, incident := range c.incidents {
		incidents[i] = newEntry(incidentsKey, incident.Cluster, incident.Namespace, incident)
	}
	incidents, _ = fit(incidents, min(maxIncidentBytes, maxBytes-used-usedByTold))
	lines := map[string][]string{}
	for _, e := range slices.Concat(versions, told, incidents) {
		lines[e.key] = append(lines[e.key], e.json)
	}

	data = map[string]string{}
	maps.Copy(data, old)
	data[versionKey] = strconv.Itoa(version)
	data[toldRevisionKey] = strconv.FormatInt(c.toldRevision, 10)
	for _, key := range []string{rulesKey, annotationsKey, incidentsKey, toldKey} {
		slices.Sort(lines[key])
		data[key] = "[" + strings.Join(lines[key], separator) + "]"
	}
	return data, len(entries) - len(versions) + len(c.told) - len(told)
}

const separator = ",\n"

// fit shares the room out fairly. What does not fit is the last entries of the namespaces that
// ask for most, so a namespace that needs no more than an equal share loses nothing.
func fit(entries []entry, room int) (kept []entry, used int) {
	loads := map[string]int{}
	for i, e := range entries {
		loads[e.namespace] += len(e.json) + len(separator)
		entries[i].load = loads[e.namespace]
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.load, b.load) })
	for i, e := range entries {
		if used+len(e.json)+len(separator) > room {
			return entries[:i], used
		}
		used += len(e.json) + len(separator)
	}
	return entries, used
}
