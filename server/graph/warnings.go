package graph

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/intern"
	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/watch"
)

// Bounds on the Warning Events that are kept, whatever storm of them a cluster has.
const (
	maxWarningsPerObject = 8
	maxWarnings          = 10_000
	maxWarningBytes      = 1 << 10
)

// A warning is one Event.
type warning struct {
	assess.Event
	id      eventID
	about   assess.Ref
	uid     string
	feed    *WarningFeed
	listing uint32
}

type eventID struct{ namespace, name string }

// warnings are kept for healthy objects too, while there is room: an Event often comes just before
// the change that it explains.
type warnings struct {
	byID     map[eventID]*warning
	byObject map[assess.Ref][]*warning // newest first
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
	keep := func(field string) string { return intern.String(text.Cut(field, maxWarningBytes)) }
	series := fields["series"]
	w := &warning{
		id:    eventID{keep(event.Namespace), strings.Clone(event.Name)},
		about: assess.Ref{Group: keep(assess.GroupOf(about.Get("apiVersion").Str)), Kind: keep(about.Get("kind").Str), Namespace: keep(namespace), Name: keep(about.Get("name").Str)},
		uid:   keep(about.Get("uid").Str),
		Event: assess.Event{
			Reason: keep(fields["reason"].Str), Message: keep(cmp.Or(fields["message"].Str, fields["note"].Str)), FieldPath: keep(about.Get("fieldPath").Str),
			First: timeIn(fields["firstTimestamp"], fields["deprecatedFirstTimestamp"], fields["eventTime"], fields["lastTimestamp"], event.Metadata.Get("creationTimestamp")),
			Count: int(cmp.Or(series.Get("count").Int(), fields["count"].Int(), fields["deprecatedCount"].Int())),
		},
	}
	w.Last = cmp.Or(timeIn(series.Get("lastObservedTime"), fields["lastTimestamp"], fields["deprecatedLastTimestamp"]), w.First)
	return w
}

func newestFirst(a, b *warning) int {
	return cmp.Or(b.Last.Compare(a.Last), cmp.Compare(b.id.name, a.id.name))
}

// repeats reports whether two warnings tell of the same thing. A probe's role shows only in the message.
func (w *warning) repeats(other *warning) bool {
	firstWord := func(message string) string {
		word, _, _ := strings.Cut(message, " ")
		return word
	}
	return w.Reason == other.Reason && w.FieldPath == other.FieldPath && firstWord(w.Message) == firstWord(other.Message)
}

// about leaves out the Events of an earlier object of the same name. The kubelet gives its Node's name as the UID.
func (ws warnings) about(n *Node) (events []assess.Event) {
	for _, w := range ws.byObject[n.Ref()] {
		if w.uid == "" || n.uid == "" || w.uid == n.uid || w.uid == n.name {
			events = append(events, w.Event)
		}
	}
	return events
}

func (g *Graph) addWarning(w *warning) {
	list := g.warnings.byObject[w.about]
	at, _ := slices.BinarySearchFunc(list, w, newestFirst)
	list = slices.Insert(list, at, w)
	g.warnings.byID[w.id], g.warnings.byObject[w.about] = w, list
	g.tellWarned(w.about)

	if len(list) > maxWarningsPerObject {
		// The oldest goes, unless there is one that a newer one repeats.
		dropped := list[len(list)-1]
		for i, old := range slices.Backward(list) {
			if slices.ContainsFunc(list[:i], old.repeats) {
				dropped = old
				break
			}
		}
		g.dropWarning(dropped)
	}
	if len(g.warnings.byID) > maxWarnings {
		g.thinWarnings()
	}
}

func (g *Graph) dropWarning(w *warning) {
	if w == nil {
		return
	}
	ws := g.warnings
	delete(ws.byID, w.id)
	if ws.byObject[w.about] = slices.DeleteFunc(ws.byObject[w.about], func(other *warning) bool { return other == w }); len(ws.byObject[w.about]) == 0 {
		delete(ws.byObject, w.about)
	}
	g.tellWarned(w.about)
}

// thinWarnings drops a quarter of them: first those that no verdict rests on, then each object's older ones.
func (g *Graph) thinWarnings() {
	type ranked struct {
		*warning
		rank int
	}
	all := make([]ranked, 0, len(g.warnings.byID))
	for ref, list := range g.warnings.byObject {
		unused := maxWarningsPerObject
		if n := g.find(ref); n != nil && n.asked.has(askedWarnings) {
			unused = 0
		}
		for i, w := range list {
			all = append(all, ranked{w, unused + i})
		}
	}
	slices.SortFunc(all, func(a, b ranked) int { return cmp.Or(cmp.Compare(a.rank, b.rank), newestFirst(a.warning, b.warning)) })
	for _, w := range all[maxWarnings*3/4:] {
		g.dropWarning(w.warning)
	}
}

func (g *Graph) tellWarned(ref assess.Ref) {
	if n := g.find(ref); n != nil && n.asked.has(askedWarnings) {
		g.outdate(n)
	}
}

// WarningFeed takes in the Events of one watch, with the methods of a [Feed]. They get no verdicts.
type WarningFeed struct {
	graph   *Graph
	watch   watch.Watch
	listing uint32
}

// OpenWarnings starts a feed of Events, in the state Syncing.
func (g *Graph) OpenWarnings(w watch.Watch) *WarningFeed {
	g.mu.Lock()
	defer g.mu.Unlock()
	f := &WarningFeed{graph: g, watch: w}
	f.watch.Purpose, g.eventFeeds[f] = watch.Warnings, struct{}{}
	g.setState(&f.watch, watch.Syncing, "")
	return f
}

// BeginList says that every Event is about to be Put.
func (f *WarningFeed) BeginList() { f.listing++ }

// Put adds or updates an Event.
func (f *WarningFeed) Put(event *assess.Object) {
	g, w := f.graph, readWarning(event)
	g.mu.Lock()
	defer g.mu.Unlock()
	g.dropWarning(g.warnings.byID[eventID{event.Namespace, event.Name}])
	if w != nil {
		w.feed, w.listing = f, f.listing
		g.addWarning(w)
	}
}

// Delete removes an Event.
func (f *WarningFeed) Delete(namespace, name string) {
	f.graph.mu.Lock()
	defer f.graph.mu.Unlock()
	f.graph.dropWarning(f.graph.warnings.byID[eventID{namespace, name}])
}

// EndList removes the Events that were not Put since BeginList.
func (f *WarningFeed) EndList() {
	f.graph.mu.Lock()
	defer f.graph.mu.Unlock()
	for _, w := range f.graph.warnings.byID {
		if w.feed == f && w.listing != f.listing {
			f.graph.dropWarning(w)
		}
	}
}

// Live says that the feed is up to date.
func (f *WarningFeed) Live() {
	f.graph.mu.Lock()
	defer f.graph.mu.Unlock()
	f.graph.setState(&f.watch, watch.OK, "")
}

// Fail says that the feed is broken. Its Events stay, and cease to count as they grow old.
func (f *WarningFeed) Fail(state watch.State, cause string) {
	f.graph.mu.Lock()
	defer f.graph.mu.Unlock()
	f.graph.fail(&f.watch, state, cause)
}
