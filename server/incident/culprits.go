package incident

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/store"
)

const (
	// minAlike is how many roots must fail alike, for their culprit to be the subject.
	minAlike = 3
	// lingerTime is how long a culprit keeps the last of them, which recover a little after the rest.
	lingerTime = time.Minute
	// maxNodeGap is how far apart Nodes may go down, and have gone down together.
	maxNodeGap = 10 * time.Minute
)

// A suspect is a culprit, with the groups that name it.
type suspect struct {
	store.Key
	groups []rootKey
	// place is the earliest in their lists of culprits that any has it.
	place int
}

func (s suspect) roots() int {
	roots := make(sets.Set[assess.Ref], len(s.groups))
	for _, key := range s.groups {
		roots.Insert(key.root.Get().Ref)
	}
	return len(roots)
}

// blame gives culprits their groups. The culprit with most goes first, so a dead zone is not told as
// several pools, nor a dead pool as several zones.
func (x *rootIndex) blame(now time.Time) map[rootKey]assess.Ref {
	suspects, roots := x.suspects(), map[store.Key]int{}
	for _, s := range suspects {
		roots[s.Key] = s.roots()
	}
	slices.SortFunc(suspects, func(a, b suspect) int {
		return cmp.Or(cmp.Compare(roots[b.Key], roots[a.Key]), cmp.Compare(a.place, b.place), a.Compare(b.Key))
	})
	blamed, previous := map[rootKey]assess.Ref{}, x.culprits
	x.culprits = map[store.Key]time.Time{}
	for _, s := range suspects {
		s.groups = slices.DeleteFunc(s.groups, func(key rootKey) bool { return blamed[key] != assess.Ref{} })
		var end time.Time
		if s.roots() < minAlike {
			s.groups = slices.DeleteFunc(s.groups, func(key rootKey) bool { return x.groups[key].subject != s.Ref() })
			if end = cmp.Or(previous[s.Key], now.Add(lingerTime)); len(s.groups) == 0 || !now.Before(end) {
				continue
			}
		}
		x.culprits[s.Key] = end
		for _, key := range s.groups {
			blamed[key] = s.Ref()
		}
	}
	return blamed
}

func (x *rootIndex) suspects() (all []suspect) {
	byKey := map[store.Key]suspect{}
	for key := range x.groups {
		if x.anchors[key.key()] == 0 {
			continue
		}
		for place, ref := range slices.Collect(key.root.Get().Culprits.All) {
			culprit := store.KeyOf(key.cluster, ref)
			s, known := byKey[culprit]
			if !known || place < s.place {
				s.place = place
			}
			byKey[culprit] = suspect{culprit, append(s.groups, key), s.place}
		}
	}
	for _, s := range byKey {
		if isNodeGroup(s.Key) {
			all = append(all, x.outagesOf(s)...)
		} else {
			all = append(all, s)
		}
	}
	return all
}

// outagesOf splits a NodeGroup into the Nodes that went down together. While one outage lasts, the
// next has its time in its name, and so is a new incident.
func (x *rootIndex) outagesOf(all suspect) (outages []suspect) {
	downAt := func(key rootKey) time.Time { return x.groups[key].downAt }
	slices.SortFunc(all.groups, func(a, b rootKey) int { return downAt(a).Compare(downAt(b)) })
	for rest := all.groups; len(rest) > 0; {
		n := 1
		for n < len(rest) && (downAt(rest[n-1]).IsZero() || downAt(rest[n]).Sub(downAt(rest[n-1])) <= maxNodeGap) {
			n++
		}
		outage := suspect{all.Key, rest[:n:n], all.place}
		if len(outages) > 0 {
			outage.Name += downAt(rest[0]).UTC().Format("@2006-01-02T15:04Z")
		}
		if outage.roots() >= minAlike || slices.ContainsFunc(outage.groups, func(key rootKey) bool { return x.groups[key].subject == outage.Ref() }) {
			outages = append(outages, outage)
		}
		rest = rest[n:]
	}
	return outages
}
