package customizations

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/lua"
)

// Limits on the rules of one namespace, and on the cluster-wide ones. Rules are counted in order of
// ConfigMap name and key, and those past a limit are refused.
const (
	MaxNamespaceRules       = 500
	MaxNamespaceScriptBytes = 512 << 10 // which bounds the time that one team can spend in the compiler
	MaxClusterRules         = 10_000
)

// compiler readies rules for a set, given the rules of the set before.
type compiler struct {
	previous map[ruleID]*Rule
	// working has, by correctedID, the best previous rule that had a script to run.
	working map[ruleID]*Rule
	// failed has the error of each script that is known not to compile, so that none is tried twice.
	failed  map[string]error
	inScope map[string]*usage
}

type usage struct {
	rules, bytes int
	scripts      map[string]bool
}

// compile returns new rules, or the previous ones where nothing changed. So an object needs
// reassessing only if its rule is a different pointer.
func compile(given, previous []*Rule) []*Rule {
	c := compiler{previous: map[ruleID]*Rule{}, working: map[ruleID]*Rule{}, failed: map[string]error{}, inScope: map[string]*usage{}}
	for _, rule := range previous {
		c.previous[rule.id()] = rule
		if rule.works() && c.working[rule.correctedID()] == nil {
			c.working[rule.correctedID()] = rule
		}
		if rule.compileFailed {
			c.failed[rule.written] = rule.Err
		}
	}
	given = withUnreadable(given, previous)
	slices.SortStableFunc(given, compareNames)
	var rules []*Rule
	refused := map[string]bool{}
	for _, rule := range given {
		// Past a limit, a ConfigMap gets one error and costs nothing more.
		err := c.count(rule.Scope, rule.Script)
		if err == nil {
			rules = append(rules, c.rule(*rule))
		} else if !refused[rule.Ref] {
			refused[rule.Ref] = true
			err = fmt.Errorf("%w, so the rules from %.80q on are refused", err, rule.Key)
			rules = append(rules, c.rule(Rule{Origin: Origin{Source: rule.Source, Ref: rule.Ref, Cluster: rule.Cluster}, Scope: rule.Scope, Err: err}))
		}
	}
	return rules
}

func compareNames(a, b *Rule) int {
	return cmp.Or(cmp.Compare(a.Ref, b.Ref), cmp.Compare(a.Key, b.Key), cmp.Compare(a.DataKey, b.DataKey))
}

func maxRules(scope string) int {
	if scope == "" {
		return MaxClusterRules
	}
	return MaxNamespaceRules
}

// withUnreadable adds, as broken rules, all that a blob held before it became unreadable.
func withUnreadable(given, previous []*Rule) []*Rule {
	all, byID := slices.Clone(given), map[ruleID]*Rule{}
	for _, rule := range given {
		byID[rule.id()] = rule
	}
	for _, old := range previous {
		wholeBlob := old.id()
		wholeBlob.Key = ""
		if blob := byID[wholeBlob]; blob != nil && blob.Err != nil && byID[old.id()] == nil {
			all = append(all, &Rule{Origin: old.Origin, DataKey: old.DataKey, Scope: old.Scope, Err: blob.Err, inBlob: blob.inBlob})
		}
	}
	return all
}

// rule compiles one rule. If it is broken, it takes over the last good script.
func (c *compiler) rule(rule Rule) *Rule {
	rule.written = rule.Written()
	rule.compileKey()
	if rule.Err == nil && rule.Check == nil {
		rule.Check, rule.Err = c.script(rule.Script)
		rule.compileFailed = rule.Err != nil
	}

	old := c.previous[rule.id()]
	if old != nil && old.written == rule.written && fmt.Sprint(old.Err) == fmt.Sprint(rule.Err) {
		return old
	}
	if old == nil {
		old = c.working[rule.correctedID()]
	}
	switch {
	case rule.Err == nil:
	case old != nil && old.works():
		rule.Script, rule.Check, rule.lastGood = old.Script, old.Check, true
	default:
		rule.Check = assess.Always(assess.Health{Status: assess.Unknown, Reason: assess.ReasonCheckFailed, Message: "The rule is broken: " + rule.Err.Error()})
	}
	return &rule
}

func (r *Rule) works() bool { return r.Err == nil || r.lastGood }

// compileKey makes the rule's pattern. A key that can never match breaks the rule. If the typo is
// obvious, the broken rule applies to the kinds that were meant.
func (r *Rule) compileKey() {
	why := NeverMatches(r.Key)
	r.correctedKey = r.Key
	if why != nil {
		r.correctedKey = cmp.Or(correctKey(r.Key), r.Key)
	}
	var err error
	r.pattern, err = parsePattern(r.correctedKey)
	switch {
	case err != nil || why == nil:
	case r.correctedKey != r.Key:
		err = fmt.Errorf("%w: %w; it is taken for a slip for %s", errNeverMatches, why, r.correctedKey)
	case !r.inBlob || !anchorHolder.MatchString(r.Key):
		err = fmt.Errorf("%w: %w", errNeverMatches, why)
	}
	r.Err = cmp.Or(r.Err, err)
}

var (
	errNeverMatches = errors.New("can never match")
	// anchorHolder is the key of an entry that may be there only to share its script.
	anchorHolder = regexp.MustCompile(`^[^A-Z/][^/]*$`)
)

// count adds a rule to the usage of its scope, and fails past a limit.
func (c *compiler) count(scope, script string) error {
	used := c.inScope[scope]
	if used == nil {
		used = &usage{scripts: map[string]bool{}}
		c.inScope[scope] = used
	}
	used.rules++
	if !used.scripts[script] && len(script) <= lua.MaxSourceBytes { // a longer one is refused unread
		used.scripts[script] = true
		used.bytes += len(script)
	}
	switch {
	case scope == "" && used.rules > MaxClusterRules:
		return fmt.Errorf("the cluster has more than the limit of %d rules", MaxClusterRules)
	case scope != "" && used.rules > MaxNamespaceRules:
		return fmt.Errorf("the namespace has more than the limit of %d rules", MaxNamespaceRules)
	case scope != "" && used.bytes > MaxNamespaceScriptBytes:
		return fmt.Errorf("the namespace has more than the limit of %d KiB of scripts", MaxNamespaceScriptBytes>>10)
	default:
		return nil
	}
}

func (c *compiler) script(source string) (assess.Check, error) {
	if err := c.failed[source]; err != nil {
		return nil, err
	}
	script, err := compileShared(source)
	if err != nil {
		c.failed[source] = err
		return nil, err
	}
	return script, nil
}
