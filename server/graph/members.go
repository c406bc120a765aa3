package graph

import "slices"

// members are the vertices that one vertex owns or selects. They are kept in state sets as they change, so
// that judging a DaemonSet costs the same with five pods as with 5,000.
type members struct{ stateSets []stateSet }

// A stateSet holds the members that are in one state, oldest first. It is never empty.
type stateSet struct{ vertices []*Vertex }

// These say what its members have in common. verdict is nil while they have yet to be assessed.
func (set stateSet) cache() *Cache           { return set.vertices[0].bucket.cache }
func (set stateSet) verdict() *SharedVerdict { return set.vertices[0].verdict }
func (set stateSet) assessed() bool          { return set.verdict() != nil }

func (set stateSet) isWorseThan(rank int) bool {
	return set.assessed() && set.verdict().Status.Rank() > rank
}

func (m *members) stateSetOf(v *Vertex) int {
	return slices.IndexFunc(m.stateSets, func(set stateSet) bool {
		a, b := set.verdict(), v.verdict
		return set.cache() == v.bucket.cache && set.vertices[0].podState == v.podState && (a == b || a != nil && b != nil && a.state() == b.state())
	})
}

// state keeps the fields that the members of a state set have in common.
func (o *SharedVerdict) state() SharedVerdict {
	return SharedVerdict{Status: o.Status, Reason: o.Reason, Traits: o.Traits, Depth: o.Depth, Severity: o.Severity, Ports: o.Ports, Inputs: o.Inputs, Traffic: o.Traffic}
}

func (m *members) add(v *Vertex) {
	i := m.stateSetOf(v)
	if i < 0 {
		i, m.stateSets = len(m.stateSets), append(m.stateSets, stateSet{})
	}
	set := &m.stateSets[i]
	at, _ := slices.BinarySearchFunc(set.vertices, v, byAge)
	set.vertices = slices.Insert(set.vertices, at, v)
}

// remove needs the vertex to have the verdict and the pod state with which it was added.
func (m *members) remove(v *Vertex) {
	i := m.stateSetOf(v)
	set := &m.stateSets[i]
	at, _ := slices.BinarySearchFunc(set.vertices, v, byAge)
	set.vertices = slices.Delete(set.vertices, at, at+1)
	if len(set.vertices) == 0 {
		m.stateSets = slices.Concat(m.stateSets[:i], m.stateSets[i+1:]) // a copy, to free the spare capacity
	}
}

func (m *members) all(yield func(*Vertex) bool) {
	for _, set := range m.stateSets {
		for _, v := range set.vertices {
			if !yield(v) {
				return
			}
		}
	}
}

// memberships calls visit with each set of members that a vertex is in.
func (v *Vertex) memberships(visit func(*members)) {
	for _, siblings := range v.owners.all() {
		visit(&siblings.members)
	}
	for _, s := range v.selectedBy.all() {
		visit(&s.members)
	}
}

// visibleStateSets appends the state sets that a check may go by.
func (m *members) visibleStateSets(stateSets []stateSet) []stateSet {
	for _, set := range m.stateSets {
		if !set.cache().isForbidden() {
			stateSets = append(stateSets, set)
		}
	}
	return stateSets
}

func hasUnassessed(stateSets []stateSet) bool {
	return slices.ContainsFunc(stateSets, func(set stateSet) bool { return !set.assessed() })
}
