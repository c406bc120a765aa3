// Package customizations gathers health rules from ConfigMaps, script trees and the built-in
// checks, and decides which one judges an object.
//
// In this package, a blob is the value of the ConfigMap key resource.customizations: a YAML map of
// many rules. A split key is resource.customizations.health.<group>_<Kind>, and holds one.
package customizations

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/order"
)

// The sources of rules, in order of precedence.
const (
	SourceConfigMap   = "configmap"
	SourceDirectory   = "directory"
	SourceBuiltin     = "builtin"
	SourceConventions = "conventions"
)

var sources = []string{SourceConfigMap, SourceDirectory, SourceBuiltin, SourceConventions}

// Origin says where a rule comes from.
type Origin struct {
	Source string `json:"source"`
	// Ref is a ConfigMap's namespace/name, a tree's path, or a part of the built-in checks.
	Ref string `json:"ref"`
	// Key is the group/Kind pattern.
	Key string `json:"key"`
	// Cluster is set for a ConfigMap of another cluster than Vitals' own.
	Cluster string `json:"cluster,omitempty"`
}

// String names the rule for a person.
func (o Origin) String() string {
	return strings.Join(strings.Fields(o.Cluster+" "+o.Source+" "+o.Ref+" "+o.Key), " ")
}

// Rule is a check and the objects that it is for. A rule in a [Set] is immutable.
type Rule struct {
	Origin
	// DataKey is the ConfigMap key that holds the rule.
	DataKey string
	// Scope is the one namespace that the rule applies to, or "" for the whole cluster.
	Scope string
	// Script is the Lua source that Check runs, if it runs any.
	Script string
	// Check is set by the Set that takes the rule in, unless it is set already. For a broken rule
	// it runs the last good script or, with none, says Unknown.
	Check assess.Check
	// Err is why the rule is broken.
	Err error

	// correctedKey is Key with any obvious typo corrected. The pattern is made from it.
	correctedKey string
	pattern      pattern
	lastGood     bool
	// inBlob is set for a rule from resource.customizations, or from a misspelling of that key.
	inBlob bool
	// written is the script that the rule was made from, which a broken rule does not run.
	written       string
	compileFailed bool
}

// Written is the script as its author gave it, which a broken rule does not run.
func (r *Rule) Written() string {
	if r.lastGood {
		return r.written
	}
	return cmp.Or(r.written, r.Script) // the former is not always set until a Set takes the rule in
}

// RunsLastGood reports whether the rule is broken, and Script is its last good version.
func (r *Rule) RunsLastGood() bool { return r.lastGood }

// Fits reports whether the rule's key matches a kind, whether or not the rule wins it.
func (r *Rule) Fits(kind Kind) bool { return r.pattern.matches(kind) }

// KeyFits is [Rule.Fits] for any rule with that key.
func KeyFits(key string, kind Kind) bool {
	rule := Rule{Origin: Origin{Key: key}}
	rule.compileKey()
	return rule.Fits(kind)
}

// ruleID is what stays the same when a rule is edited.
type ruleID struct {
	Origin
	dataKey, scope string
}

// correctedID is like id, but also stays the same when the rule's key or data key is mistyped.
func (r *Rule) correctedID() ruleID {
	return ruleID{Origin: Origin{r.Source, r.Ref, cmp.Or(r.correctedKey, r.Key), r.Cluster}, scope: r.Scope}
}

func (r *Rule) id() ruleID { return ruleID{r.Origin, r.DataKey, r.Scope} }

// comparePrecedence puts the rule that wins first. It is a total order, so that the winner never
// depends on the order in which rules arrived.
func comparePrecedence(a, b *Rule) int {
	aNamespace, aName, _ := strings.Cut(a.Ref, "/")
	bNamespace, bName, _ := strings.Cut(b.Ref, "/")
	return cmp.Or(
		cmp.Compare(slices.Index(sources, a.Source), slices.Index(sources, b.Source)),
		order.TrueFirst(a.pattern.isExact(), b.pattern.isExact()),
		cmp.Compare(b.pattern.groupLiterals, a.pattern.groupLiterals),
		cmp.Compare(b.pattern.kindLiterals, a.pattern.kindLiterals),
		order.TrueFirst(a.Scope != "", b.Scope != ""),
		order.TrueFirst(a.Cluster != "", b.Cluster != ""),
		order.TrueFirst(!a.inBlob, !b.inBlob),
		cmp.Compare(aNamespace, bNamespace),
		cmp.Compare(aName, bName),
		cmp.Compare(a.correctedKey, b.correctedKey),
		// A misspelt key loses to its correction.
		order.TrueFirst(a.Err == nil, b.Err == nil),
		cmp.Compare(a.Key, b.Key),
		cmp.Compare(a.DataKey, b.DataKey),
		cmp.Compare(a.Scope, b.Scope),
		cmp.Compare(a.written, b.written), // two files may hold ConfigMaps of one name
	)
}
