package builtin

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/assess"
)

var (
	leaderWords   = []string{"master", "primary", "leader", "active", "writer", "rw"}
	followerWords = []string{"replica", "standby", "slave", "secondary", "follower", "passive", "reader", "readonly", "read-only", "ro", "backup"}
)

// readRole knows a role by its value, as in role=primary, or by its key, as in vault-active=true.
func readRole(key, value string) (leader, follower bool) {
	key, value = strings.ToLower(key), strings.ToLower(value)
	if value != "true" && value != "false" {
		return slices.Contains(leaderWords, value), slices.Contains(followerWords, value)
	}
	endsKey := func(word string) bool { return len(word) > 2 && strings.HasSuffix(key, word) }
	leader, follower = slices.ContainsFunc(leaderWords, endsKey), slices.ContainsFunc(followerWords, endsKey)
	if value == "false" {
		return false, leader
	}
	return leader, follower
}

// IsNamedAsFollower is true of a name such as redis-replicas. It is no fault for such a workload to have no pod.
func IsNamedAsFollower(name string) bool {
	last := strings.TrimSuffix(name[strings.LastIndex(name, "-")+1:], "s")
	return last == "read" || slices.Contains(followerWords, last)
}

// vacantRole judges a Service that lacks only a role: a label that live pods get and their template
// lacks. A follower's role may be vacant, and a leader's may not.
func vacantRole(o *object, selector labels.Set, misses []assess.NearMiss) (assess.Health, bool) {
	first := slices.IndexFunc(misses, func(miss assess.NearMiss) bool {
		leader, follower := readRole(miss.Key, selector[miss.Key])
		return leader || follower
	})
	if first < 0 || len(selector) < 2 {
		return assess.Health{}, false
	}
	key := misses[first].Key
	var candidates []assess.NearMiss
	var labelled, serving bool
	for _, miss := range misses {
		switch {
		case miss.Key != key:
		case miss.Kind != kindPod && miss.HasKey:
			return assess.Health{}, false // a template gives the label, so each value is another workload's
		case !miss.Traits.Has(assess.Idle):
			candidates = append(candidates, miss)
			labelled, serving = labelled || miss.HasKey, serving || miss.Kind == kindPod && miss.Traits.Has(assess.Serving)
		}
	}
	vacancy := "No pod has the role " + key + "=" + selector[key]
	switch leader, _ := readRole(key, selector[key]); {
	case len(candidates) == 0:
		return assess.Health{Message: title(misses[first].Ref) + " is scaled to zero"}, true
	case leader:
		return noLeader(o, vacancy, candidates), true
	}
	return assess.Health{Message: vacancy}, labelled || !serving // a pod gets its role only once it is up
}

// noLeader goes by the pods that could lead, so that their trouble is one incident and their start is none.
func noLeader(o *object, vacancy string, candidates []assess.NearMiss) (health assess.Health) {
	const enough = 16
	var all tallies
	for _, candidate := range candidates[:min(len(candidates), enough)] {
		if candidate.Kind != kindPod && o.isOwned() { // which may be its owner
			continue
		}
		if r, presence := o.env.Verdict(candidate.Ref); presence == assess.Present {
			all = append(all, assess.Tally{Relative: r, Newest: r, Count: 1})
		}
	}
	switch pods := all.where(isPod); {
	case len(pods) == 0:
		health = noPods(o, all)
	case len(pods.with(assess.Serving)) == 0:
		health = noServingPod(o, pods, nil)
	default:
		health = o.missing("NoLeader", "%s", vacancy)
		if cause, found := pods.where(isDegraded).trouble(pods.count()); found {
			health = withCause(health, cause)
		}
	}
	health.Severity = assess.Critical
	return health
}
