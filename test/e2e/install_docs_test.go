package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/vitals/vitals/test/harness"
)

func TestOperatingPageListsEveryFlagOfServe(t *testing.T) {
	flags := func(pattern, text string) []string {
		var names []string
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			names = append(names, match[1])
		}
		slices.Sort(names)
		return slices.Compact(names)
	}
	listenersAndFlags, _, _ := strings.Cut(harness.ReadFile(t, "docs/reference/operating.md"), "## Readiness")
	help := harness.Command{Args: []string{"serve", "--help"}}.Output(t)
	if diff := cmp.Diff(flags(`(?m)^ {6}(--[a-z-]+)`, help), flags("`(--[a-z-]+)`", listenersAndFlags)); diff != "" {
		t.Errorf("flags (-help +docs/reference/operating.md):\n%s", diff)
	}
}

func TestShellCompletionOffersCommandsAndFlags(t *testing.T) {
	bash := harness.Need(t, "bash")
	harness.Command{Program: bash, Args: []string{"-n"}, Stdin: harness.Command{Args: []string{"completion", "bash"}}.Output(t)}.Output(t)
	for typed, want := range map[string]string{"rb": "rbac", "serve --stuck": "--stuck-after"} {
		// This hidden command is what the completion scripts call.
		if got := (harness.Command{Args: append([]string{"__complete"}, strings.Fields(typed)...)}).Output(t); !strings.HasPrefix(got, want+"\t") {
			t.Errorf("completing %q offers %q, want %s", typed, got, want)
		}
	}
}
