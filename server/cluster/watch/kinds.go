package watch

import (
	"slices"
	"strings"
)

// Kinds is a set of kinds. It is a sorted list of "group/Kind " in a string, so that sets can be compared and shared.
type Kinds string

// Has reports whether a kind is in the set.
func (k Kinds) Has(group, kind string) bool {
	for g, name := range k.All {
		if g == group && name == kind {
			return true
		}
	}
	return false
}

// With gives the set with one more kind.
func (k Kinds) With(group, kind string) Kinds {
	if k.Has(group, kind) {
		return k
	}
	added, at := group+"/"+kind+" ", 0
	for one := range strings.SplitAfterSeq(string(k), " ") {
		if one < added {
			at += len(one)
		}
	}
	return k[:at] + Kinds(added) + k[at:]
}

// Union gives the kinds that are in either set.
func (k Kinds) Union(other Kinds) Kinds {
	if len(other) > len(k) {
		k, other = other, k // the larger often has them all, and then nothing is allocated
	}
	for group, kind := range other.All {
		k = k.With(group, kind)
	}
	return k
}

// All yields the group and name of each kind.
func (k Kinds) All(yield func(group, kind string) bool) {
	for one := range strings.FieldsSeq(string(k)) {
		if group, kind, _ := strings.Cut(one, "/"); !yield(group, kind) {
			return
		}
	}
}

// Failing reports whether a watch that gives checks a kind's objects, or Warning Events, is failing for a namespace.
func (b *Board) Failing(cluster, group, kind, namespace string) bool {
	b.mu.RLock()
	defer b.mu.RUnlock()
	c := b.findLocked(cluster)
	return slices.ContainsFunc([]Purpose{Verdicts, Warnings}, func(purpose Purpose) bool {
		return c.watches[key{group, kind, namespace, purpose}].State == Failing || c.watches[key{group, kind, "", purpose}].State == Failing
	})
}
