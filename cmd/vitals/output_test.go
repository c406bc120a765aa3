package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/vitals/vitals/client"
)

func TestAListPrintsAsItWouldWhole(t *testing.T) {
	all := []client.Verdict{{Message: "one\ntwo \x1b <é>"}, {Status: "Healthy", Rule: &client.Origin{Source: "yes"}}, {Message: strings.Repeat("word ", 40)}}
	for _, as := range []format{"json", "yaml"} {
		for count := range len(all) + 1 {
			var got, want strings.Builder
			if err := printList(&got, as, slices.Values(all[:count]), nil, nil); err != nil {
				t.Fatal(err)
			}
			if err := printValue(&want, as, map[string]any{"items": all[:count]}); err != nil || got.String() != want.String() {
				t.Errorf("got\n%s\nwant\n%s%v", &got, &want, err)
			}
		}
	}
}
