package store

import (
	"cmp"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/labelset"
	"github.com/vitals/vitals/internal/memory"
	"github.com/vitals/vitals/server/cluster/watch"
)

// Key names an object. Cluster is "" for one that has no name, Group for the core group, and
// Namespace for a cluster-scoped object.
type Key struct {
	Cluster, Group, Kind, Namespace, Name string
}

// KeyOf names an object of a cluster.
func KeyOf(cluster string, ref assess.Ref) Key {
	return Key{cluster, ref.Group, ref.Kind, ref.Namespace, ref.Name}
}

// Ref names the object within its cluster.
func (k Key) Ref() assess.Ref {
	return assess.Ref{Group: k.Group, Kind: k.Kind, Namespace: k.Namespace, Name: k.Name}
}

// Compare orders keys field by field.
func (k Key) Compare(other Key) int {
	return cmp.Or(strings.Compare(k.Cluster, other.Cluster),
		strings.Compare(k.Group, other.Group), strings.Compare(k.Kind, other.Kind),
		strings.Compare(k.Namespace, other.Namespace), strings.Compare(k.Name, other.Name))
}

// Record is an object's verdict, with what queries need to know of the object.
type Record struct {
	Key
	UID, ResourceVersion string
	Generation           int64

	Status          assess.Status
	Reason, Message string
	// Severity is set if, and only if, the object is Degraded, Missing, Unknown or stuck.
	Severity assess.Severity
	// Hosts are as in [assess.Health].
	Hosts string
	// Cause is the object at the root of the trouble, or nil if that is this one.
	Cause *assess.Ref
	// PodsAffected is how many pods have the trouble, or 0 if the check does not count them.
	PodsAffected int
	Rule         *customizations.Rule
	// Since is kept to the second.
	Since time.Time
	// Entered is when the status changed, if Since may be earlier than that. It dates the transition, and is not kept.
	Entered time.Time
	// Evidence is the newest timestamp that the object had at this verdict, in Unix time.
	Evidence uint32
	Stuck    bool
	// Inputs are the kinds of related objects that the check read.
	Inputs watch.Kinds

	Labels labelset.Set
	// Exposed says that the object has opted in to a load balancer endpoint.
	Exposed bool
	// TopLevel says that summaries count the object.
	TopLevel bool
	// Subject names the incident that it joins when its status is bad enough. It is zero if its owner joins in its place.
	Subject assess.Ref
	// Root, unless zero, may take it to another incident: that of an object in another namespace, or of a culprit.
	Root memory.Shared[assess.Root]
	assess.Mute

	// The store sets these, and Put ignores them. Stale says that the record's watch is broken or that of an
	// input is failing, and Transitioned that the object has had another status before.
	Stale, Transitioned bool
}

// A rank is the place of an [assess.Status] in the order from best to worst.
type rank uint8

const (
	none rank = iota
	healthy
	suspended
	ranks = 7
)

func rankOf(status assess.Status) rank { return rank(status.Rank()) }

func (s rank) status() assess.Status {
	if s == none {
		return assess.None
	}
	return assess.Statuses[s-1]
}

// Counts holds a number of objects for each status, indexed by [assess.Status.Rank].
type Counts [ranks]int

// Of is the number of objects with a status.
func (c Counts) Of(status assess.Status) int { return c[status.Rank()] }

// Total is the number of objects.
func (c Counts) Total() int {
	total := 0
	for _, count := range c {
		total += count
	}
	return total
}

// Plus adds two sets of counts.
func (c Counts) Plus(other Counts) Counts {
	for i, count := range other {
		c[i] += count
	}
	return c
}

// An Entry is a packed Record. It is immutable once indexed, so snapshots, observers and the log share it.
// It just fits the allocator's size class of 112 bytes.
type Entry struct {
	*outcome
	bucket                     *bucket
	name, uid, resourceVersion string
	labels                     labelset.Set
	generation                 int64
	past                       *past  // nil until a verdict has changed
	changed                    uint64 // the log's sequence number at the last change of the verdict
	since, evidence            uint32 // in Unix time
}

// An outcome is the part of an entry that many have in common, and share.
type outcome struct {
	explanation
	rank                     rank
	stuck, exposed, topLevel bool

	rule    *customizations.Rule
	impact  memory.Shared[impact]
	subject memory.Shared[assess.Ref]
	root    memory.Shared[assess.Root]
	mute    memory.Shared[assess.Mute]
	// withInputs is nil for an entry with no inputs, so that pods of all namespaces can share an outcome.
	withInputs *inputGroup
}

// An impact says how much an object's trouble matters. It is zero for an object that is well.
type impact struct {
	severity assess.Severity
	hosts    string
}

// Name is the object's.
func (e *Entry) Name() string { return e.name }

func (e *Entry) key() Key { return e.bucket.key(e.name) }

// pack and [Entry.Record] are the only places that copy between a Record and an Entry.
func (s *Store) pack(record *Record) *Entry {
	b := s.bucketFor(record.Key)
	return &Entry{
		bucket: b, name: record.Name, uid: record.UID, resourceVersion: record.ResourceVersion, generation: record.Generation,
		since: clock.Unix32(record.Since), evidence: record.Evidence, labels: record.Labels,
		outcome: b.kind.outcomes.Share(outcome{
			rank: rankOf(record.Status), stuck: record.Stuck, exposed: record.Exposed, topLevel: record.TopLevel,
			explanation: explanation{record.Reason, record.Message, record.Cause, record.PodsAffected}, rule: record.Rule,
			impact:  memory.Share(impact{record.Severity, record.Hosts}),
			subject: memory.Share(record.Subject), root: record.Root, mute: memory.Share(record.Mute), withInputs: s.inputGroupFor(b, record.Inputs),
		}),
	}
}

// Record unpacks the entry. A nil entry gives the zero Record.
func (e *Entry) Record() Record {
	if e == nil {
		return Record{}
	}
	impact := e.impact.Get()
	return Record{
		Severity: impact.severity, Hosts: impact.hosts,
		Key: e.key(), UID: e.uid, ResourceVersion: e.resourceVersion, Generation: e.generation,
		Status: e.rank.status(), Reason: e.reason, Message: e.message, Cause: e.cause, PodsAffected: e.podsAffected, Rule: e.rule,
		Since: clock.FromUnix32(e.since), Evidence: e.evidence, Stuck: e.stuck, Labels: e.labels, Exposed: e.exposed, TopLevel: e.topLevel,
		Subject: e.subject.Get(), Root: e.root, Mute: e.mute.Get(), Inputs: e.inputGroup().inputs, Stale: e.isStale(), Transitioned: e.earlier() != nil,
	}
}

// sameVerdict reports whether a client would see no difference but for the resourceVersion.
func (e *Entry) sameVerdict(other *Entry) bool {
	sameRule := e.rule == other.rule || e.rule != nil && other.rule != nil && e.rule.Origin == other.rule.Origin
	sameCause := e.cause == other.cause || e.cause != nil && other.cause != nil && *e.cause == *other.cause
	return sameRule && sameCause && e.uid == other.uid && e.generation == other.generation && e.rank == other.rank &&
		e.reason == other.reason && e.message == other.message && e.since == other.since && e.stuck == other.stuck && e.mute == other.mute && e.impact == other.impact
}
