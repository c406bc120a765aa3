package customizations

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

var kubernetesGroups = []string{
	"admissionregistration.k8s.io", "apiextensions.k8s.io", "apiregistration.k8s.io", "apps", "autoscaling", "autoscaling.k8s.io", "batch",
	"certificates.k8s.io", "coordination.k8s.io", "discovery.k8s.io", "events.k8s.io", "flowcontrol.apiserver.k8s.io", "networking.k8s.io",
	"node.k8s.io", "policy", "rbac.authorization.k8s.io", "resource.k8s.io", "scheduling.k8s.io", "storage.k8s.io",
}

// Warning says which known group or kind the rule's key is a near miss of, or gives "". The key may
// be right all the same.
func (r Report) Warning() string {
	group, kind := splitKey(r.Key)
	if r.Err != nil || group == "" || len(builtinsFor(r.pattern)) > 0 {
		return ""
	}
	known := slices.Clone(kubernetesGroups)
	for _, builtin := range builtinRules() {
		for _, key := range expandBraces(builtin.pattern.text) {
			builtinGroup, builtinKind := splitKey(key)
			if builtinGroup == group && r.pattern.isExact() && near(kind, builtinKind, 1) {
				return fmt.Sprintf("the kind %s is not a known one; did you mean %s?", kind, builtinKind)
			}
			known = append(known, withFirstLabels(builtinGroup, group))
		}
	}
	if slices.Contains(known, group) {
		return ""
	}
	for _, other := range known {
		hasCheck := func() bool { return len(builtinsFor(pattern{text: other + "/" + kind})) > 0 }
		edits := levenshtein.ComputeDistance(group, other)
		if other != "" && (edits == 1 || edits == 2 && hasCheck() || slices.Equal(sortedParts(group), sortedParts(other))) {
			return fmt.Sprintf("the group %s is not a known one; did you mean %s?", group, other)
		}
	}
	return ""
}

// Meant gives the key that the rule's own seems to be a typo for, among some kinds and those with a
// built-in check. It gives "" if there is none.
func (r *Rule) Meant(kinds []Kind) (key string) {
	group, kind := splitKey(r.pattern.text)
	kinds = slices.Clone(kinds)
	for _, builtin := range builtinRules() {
		for _, key := range expandBraces(builtin.pattern.text) {
			if group, kind := splitKey(key); !strings.Contains(group, "*") {
				kinds = append(kinds, Kind{group, kind})
			}
		}
	}
	fewest := math.MaxInt
	for _, other := range kinds {
		if kind == "*" {
			other.Kind = kind
		} else if strings.Contains(other.Kind, "*") {
			continue
		}
		nearGroup := near(group, other.Group, 2) || slices.Equal(sortedParts(group), sortedParts(other.Group))
		nearKind := near(kind, other.Kind, min((len(other.Kind)-1)/2, 2)) || strings.EqualFold(kind, other.Kind+"s")
		isNear := group == other.Group && nearKind || nearGroup && strings.EqualFold(kind, other.Kind)
		if edits := levenshtein.ComputeDistance(r.pattern.text, other.String()); isNear && edits < fewest {
			key, fewest = other.String(), edits
		}
	}
	if fewest == 0 { // it is spelled right
		return ""
	}
	return key
}

// withFirstLabels fills the star of a family such as *.toolkit.fluxcd.io from the start of a group.
func withFirstLabels(family, group string) string {
	suffix, isFamily := strings.CutPrefix(family, "*.")
	if !isFamily {
		return family
	}
	parts := strings.Split(group, ".")
	return strings.Join(append(parts[:max(len(parts)-strings.Count(suffix, ".")-1, 0)], suffix), ".")
}

// sortedParts gives the parts of a group in sorted order, without the k8s.io that is often added or left out.
func sortedParts(group string) []string {
	parts := strings.Split(group, ".")
	if slices.Contains(parts, "k8s") {
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "k8s" || part == "io" })
	}
	return slices.Sorted(slices.Values(parts))
}

// Replaces gives the keys of the built-in checks that the rule takes over, wholly or in part.
func (r Report) Replaces() []string {
	if r.Source == SourceBuiltin || r.Err != nil || r.ShadowedBy != nil || r.pattern.text == "" {
		return nil
	}
	return builtinsFor(r.pattern)
}

func builtinsFor(p pattern) (keys []string) {
	for _, builtin := range builtinRules() {
		if p.covers(builtin.pattern) || builtin.pattern.covers(p) {
			keys = append(keys, builtin.Key)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(keys)))
}
