package status

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/terminal"
	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/kube"
)

// HidesFaults is false for the gaps that a healthy cluster and an ordinary user have every day.
func HidesFaults(g inspect.Gap) bool {
	return g.Whole || isInput(g) || g.Kind != "" && g.State != watch.Forbidden || g.Group == "" && g.Kind == "Pod"
}

// isInput is true of a gap that only its cause describes, such as a file with bad syntax.
func isInput(g inspect.Gap) bool { return !g.Whole && g.Group == "" && g.Kind == "" }

// PrintCoverage says what verdicts do not rest on, in a line for each sort of gap.
func PrintCoverage(screen terminal.Screen, c inspect.Coverage) {
	note := func(style terminal.Style, text string) { screen.Line("", "  ", style.Of(text)) }
	for _, g := range c.Unread {
		if isInput(g) {
			note(terminal.Yellow, "Could not read: "+clip(g.Cause))
		}
	}
	gaps := slices.DeleteFunc(slices.Clone(c.Unread), isInput)
	slices.SortFunc(gaps, CompareGaps)
	for _, sort := range []struct {
		rules bool
		state watch.State
		says  string
	}{
		{false, watch.Forbidden, "Could not read (forbidden): "},
		{false, watch.Failing, "Could not read (failing): "},
		{false, watch.Syncing, "Still reading: "},
		{true, watch.Forbidden, "Could not read rule ConfigMaps (forbidden), so verdicts may differ, in: "},
		{true, watch.Failing, "Could not read rule ConfigMaps (failing), so verdicts may differ, in: "},
	} {
		var names []string
		var cause string
		for _, g := range gaps {
			if g.Rules == sort.rules && g.State == sort.state {
				names, cause = append(names, nameOfGap(g)), cmp.Or(cause, g.Cause)
			}
		}
		if sort.state == watch.Forbidden {
			cause = ""
		}
		names = slices.Compact(names)
		if len(names) > 0 {
			note(terminal.Yellow, assess.Sentences(sort.says+some(names, len(names)), clip(cause)))
		}
	}
	if broken := c.BrokenRules; len(broken) > 0 {
		note(terminal.Yellow, text.Plural(len(broken), "broken rule")+", as vitals rules lint shows: "+some([]string{clip(broken[0])}, len(broken)))
	}
	if c.ProbesNotRun {
		note(terminal.Yellow, "The probes of vitals.dev/probes are not run without --server.")
	}
}

// CompareGaps puts first the kinds that most verdicts rest on.
func CompareGaps(a, b inspect.Gap) int {
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Cluster, b.Cluster), cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace))
}

func rank(g inspect.Gap) int {
	switch {
	case g.Whole:
		return -1
	case g.Kind == "Pod":
		return 0
	case g.Group == "apps":
		return 1
	case kube.IsStandardGroup(g.Group):
		return 2
	}
	return 3
}

func nameOfGap(g inspect.Gap) string {
	switch cluster := g.Cluster; {
	case g.Whole:
		return strings.TrimSpace("the cluster " + cluster)
	case cluster != "":
		g.Cluster = ""
		return nameOfGap(g) + " of " + cluster
	case g.Rules:
		return cmp.Or(g.Namespace, "all namespaces")
	case g.Kind == "":
		return g.Group
	case kube.IsStandardGroup(g.Group):
		return g.Kind
	}
	return assess.GroupKind(g.Group, g.Kind)
}
