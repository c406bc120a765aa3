package store

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/cluster/watch"
)

// Filter selects objects. A nil list allows any value, and an empty one none.
type Filter struct {
	Clusters []string
	// Groups and Kinds match in any letter case.
	Groups, Kinds []string
	// Namespaces holds "" for cluster-scoped objects.
	Namespaces []string
	// Restricted takes the place of Namespaces for each cluster of which a caller sees only some.
	Restricted map[string][]string
	Statuses   []assess.Status
	// TopLevel keeps only the objects that summaries count.
	TopLevel bool

	// Selector, unless nil, is matched against labels. It costs a scan.
	Selector labels.Selector
	// Severities leave out every object that has none. They cost a scan of the unwell ones.
	Severities []assess.Severity
	// Words, in lower case, must each occur in the message, or in "group/kind/namespace/name" or "kind/name" of the
	// object or its cause. They cost a scan.
	Words []string
	// Synonyms has, for some of the Words, others that will do in its place.
	Synonyms map[string][]string
	// Objects, unless nil, are the only ones to select. They cost a scan of their kinds in their namespaces.
	Objects sets.Set[assess.Ref]
}

// Covers reports whether a watch could feed objects that the filter selects.
func (f *Filter) Covers(w watch.Watch) bool {
	switch namespaces := f.NamespacesIn(w.Cluster); {
	case !f.matchesKind(kindKey{w.Cluster, w.Group, w.Kind}):
		return false
	case w.Namespaced && w.Namespace == "":
		return namespaces == nil || slices.ContainsFunc(namespaces, func(namespace string) bool { return namespace != "" })
	}
	return f.Includes(w.Cluster, w.Namespace)
}

// NamespacesIn gives those that the filter selects in a cluster; nil means all.
func (f *Filter) NamespacesIn(cluster string) []string {
	if namespaces, restricted := f.Restricted[cluster]; restricted {
		return namespaces
	}
	return f.Namespaces
}

// Includes reports whether the filter selects a namespace of a cluster.
func (f *Filter) Includes(cluster, namespace string) bool {
	return allows(f.Clusters, cluster) && allows(f.NamespacesIn(cluster), namespace)
}

// IncludesKind reports whether the filter selects a kind.
func (f *Filter) IncludesKind(group, kind string) bool {
	return allowsFold(f.Groups, group) && allowsFold(f.Kinds, kind)
}

// IncludesStatus reports whether the filter selects a status.
func (f *Filter) IncludesStatus(status assess.Status) bool { return allows(f.Statuses, status) }

// IncludesSeverity reports whether the filter selects a severity.
func (f *Filter) IncludesSeverity(severity assess.Severity) bool {
	return allows(f.Severities, severity)
}

func allows[T comparable](list []T, value T) bool {
	return list == nil || slices.Contains(list, value)
}

func allowsFold(list []string, value string) bool {
	return list == nil || slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, value) })
}

func (f *Filter) view() view {
	if f.TopLevel {
		return topLevel
	}
	return everything
}

func (f *Filter) needsScan() bool {
	return f.Selector != nil || len(f.Words) > 0 || f.Severities != nil || f.Objects != nil
}

func (f *Filter) matchesKind(k kindKey) bool {
	return allows(f.Clusters, k.cluster) && allowsFold(f.Groups, k.group) && allowsFold(f.Kinds, k.name)
}

func (f *Filter) matchesBucket(b *bucket) bool {
	return f.matchesKind(b.kind.kindKey) && allows(f.NamespacesIn(b.kind.cluster), b.namespace)
}

func (f *Filter) matchesRank(s rank) bool {
	return f.IncludesStatus(s.status()) && (f.Severities == nil || s > suspended)
}

// only zeroes the counts of the statuses that the filter leaves out.
func (f *Filter) only(counts Counts) Counts {
	for s := range rank(ranks) {
		if !f.matchesRank(s) {
			counts[s] = 0
		}
	}
	return counts
}

func (f *Filter) matches(e *Entry) bool {
	return e.in(f.view()) && f.matchesBucket(e.bucket) && f.matchesRank(e.rank) && f.matchesContent(e)
}

// MatchesObject checks a record's cluster, group, kind, labels and words. It leaves out the namespace,
// the status, the severity and TopLevel.
func (f *Filter) MatchesObject(r *Record) bool {
	return f.matchesKind(r.kind()) && (f.Selector == nil || f.Selector.Matches(new(r.Labels))) && f.matchesWords(r.Key, r.Cause, r.Message)
}

// matchesContent checks the part of the filter that no index answers.
func (f *Filter) matchesContent(e *Entry) bool {
	return (f.Selector == nil || f.Selector.Matches(&e.labels)) && (len(f.Words) == 0 || f.matchesWords(e.key(), e.cause, e.message)) &&
		(f.Severities == nil || f.IncludesSeverity(e.impact.Get().severity)) && (f.Objects == nil || f.Objects.Has(e.key().Ref()))
}
