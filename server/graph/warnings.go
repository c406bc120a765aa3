package graph

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/memory"
	"github.com/vitals/vitals/internal/redact"
	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/cluster/watch"
)

const maxWarningBytes = 1 << 10

// A warning is one Event.
type warning struct {
	assess.Event
	id     eventID
	about  assess.Ref
	uid    string
	cache  *WarningCache
	listID uint32
	// inherits is set if its First is that of an older Event, which was dropped for room.
	inherits bool
}

type eventID struct{ namespace, name string }

// warnings are kept for healthy objects too, while there is room: an Event often comes just before
// the change that it explains.
type warnings struct {
	byID     map[eventID]*warning
	byObject map[assess.Ref][]*warning // newest first
	// changes counts, since they were last pruned, the changes that may have made one unneeded.
	changes int
}

func newWarnings() warnings {
	return warnings{byID: map[eventID]*warning{}, byObject: map[assess.Ref][]*warning{}}
}

// IsEvent reports whether an object is an Event, of either API.
func IsEvent(obj *assess.Object) bool {
	return obj.Kind == "Event" && (obj.Group == "" || obj.Group == "events.k8s.io")
}

// readWarning gives nil for an Event that is no warning, or that is about another namespace than its own.
func readWarning(event *assess.Object) *warning {
	fields := gjson.Parse(event.JSON()).Map()
	about := fields["involvedObject"]
	if !about.Exists() {
		about = fields["regarding"]
	}
	namespace := about.Get("namespace").Str
	// Events about cluster-scoped objects are filed in these.
	inPlace := namespace == event.Namespace || namespace == "" && (event.Namespace == "default" || event.Namespace == "kube-system")
	if fields["type"].Str != "Warning" || !inPlace {
		return nil
	}
	timeIn := func(values ...gjson.Result) (t time.Time) {
		for _, value := range values {
			t = cmp.Or(t, assess.ParseTime(value.Str))
		}
		return t
	}
	keep := func(field string) string { return memory.Intern(text.Cut(field, maxWarningBytes)) }
	series := fields["series"]
	w := &warning{
		id:    eventID{keep(event.Namespace), strings.Clone(event.Name)},
		about: assess.Ref{Group: keep(assess.GroupOf(about.Get("apiVersion").Str)), Kind: keep(about.Get("kind").Str), Namespace: keep(namespace), Name: keep(about.Get("name").Str)},
		uid:   keep(about.Get("uid").Str),
		Event: assess.Event{
			Reason: keep(fields["reason"].Str), Message: keep(redact.String(cmp.Or(fields["message"].Str, fields["note"].Str))), FieldPath: keep(about.Get("fieldPath").Str),
			ResourceVersion: keep(about.Get("resourceVersion").Str),
			First:           timeIn(fields["firstTimestamp"], fields["deprecatedFirstTimestamp"], fields["eventTime"], fields["lastTimestamp"], event.Metadata.Get("creationTimestamp")),
			Count:           int(cmp.Or(series.Get("count").Int(), fields["count"].Int(), fields["deprecatedCount"].Int())),
		},
	}
	w.Last = cmp.Or(timeIn(series.Get("lastObservedTime"), fields["lastTimestamp"], fields["deprecatedLastTimestamp"]), w.First)
	return w
}

func newestFirst(a, b *warning) int {
	return cmp.Or(b.Last.Compare(a.Last), cmp.Compare(b.id.name, a.id.name))
}

// isAbout is false for an earlier object of the same name. The kubelet gives its Node's name as the UID.
func (w *warning) isAbout(v *Vertex) bool {
	return w.uid == "" || v.uid() == "" || w.uid == v.uid() || w.uid == v.name()
}

func (ws warnings) about(v *Vertex) (events []assess.Event) {
	for _, w := range ws.byObject[v.Ref()] {
		if w.isAbout(v) {
			events = append(events, w.Event)
		}
	}
	return events
}

// WarningsOf gives an object's Warning Events, also if the object itself was not read.
func (g *Graph) WarningsOf(ref assess.Ref) (events []assess.Event) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if v := g.find(ref); v != nil {
		return g.warnings.about(v)
	}
	for _, w := range g.warnings.byObject[ref] {
		events = append(events, w.Event)
	}
	return events
}

func (g *Graph) addWarning(w *warning) {
	list := g.warnings.byObject[w.about]
	at, _ := slices.BinarySearchFunc(list, w, newestFirst)
	list = slices.Insert(list, at, w)
	g.warnings.byID[w.id], g.warnings.byObject[w.about] = w, list
	g.requeueInvolved(w.about)

	if len(list) > maxWarningsPerObject {
		g.dropLeastUseful(list)
	}
	g.warningsChanged()
}

func (g *Graph) dropWarning(w *warning) {
	if w == nil {
		return
	}
	ws := g.warnings
	delete(ws.byID, w.id)
	ws.byObject[w.about] = slices.DeleteFunc(ws.byObject[w.about], func(other *warning) bool { return other == w })
	if len(ws.byObject[w.about]) == 0 {
		delete(ws.byObject, w.about)
	}
	g.requeueInvolved(w.about)
}

func (g *Graph) requeueInvolved(ref assess.Ref) {
	if v := g.find(ref); v != nil && v.asked.has(askedWarnings) {
		g.requeue(v)
	}
}

// WarningCache takes in the Events of one watch, with the methods of a [Cache]. They get no verdicts.
type WarningCache struct {
	graph  *Graph
	watch  watch.Watch
	listID uint32
}

// OpenWarnings starts a cache of Events, in the state Syncing.
func (g *Graph) OpenWarnings(w watch.Watch) *WarningCache {
	g.mu.Lock()
	defer g.mu.Unlock()
	c := &WarningCache{graph: g, watch: w}
	c.watch.Purpose, g.warningCaches[c] = watch.Warnings, struct{}{}
	g.setState(&c.watch, watch.Syncing, "")
	return c
}

// BeginList says that every Event is about to be Put.
func (c *WarningCache) BeginList() { c.listID++ }

// Put adds or updates an Event.
func (c *WarningCache) Put(event *assess.Object) {
	g, w := c.graph, readWarning(event)
	g.mu.Lock()
	defer g.mu.Unlock()
	previous := g.warnings.byID[eventID{event.Namespace, event.Name}]
	g.dropWarning(previous)
	if w == nil {
		return
	}
	if previous != nil && previous.inherits && w.repeats(previous) {
		w.inherit(previous)
	}
	w.cache, w.listID = c, c.listID
	g.addWarning(w)
}

// Delete removes an Event.
func (c *WarningCache) Delete(namespace, name string) {
	c.graph.mu.Lock()
	defer c.graph.mu.Unlock()
	c.graph.dropWarning(c.graph.warnings.byID[eventID{namespace, name}])
}

// EndList removes the Events that were not Put since BeginList.
func (c *WarningCache) EndList() {
	c.graph.mu.Lock()
	defer c.graph.mu.Unlock()
	for _, w := range c.graph.warnings.byID {
		if w.cache == c && w.listID != c.listID {
			c.graph.dropWarning(w)
		}
	}
}

// Live says that the cache is up to date.
func (c *WarningCache) Live() {
	c.graph.mu.Lock()
	defer c.graph.mu.Unlock()
	c.graph.setState(&c.watch, watch.OK, "")
}

// Fail says that the cache is broken. Its Events stay, and cease to count as they grow old.
func (c *WarningCache) Fail(state watch.State, cause string) {
	c.graph.mu.Lock()
	defer c.graph.mu.Unlock()
	c.graph.fail(&c.watch, state, cause)
}
