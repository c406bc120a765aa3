package mcp

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"sigs.k8s.io/randfill"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/inspect/status"
	"github.com/vitals/vitals/internal/inspect/wait"
)

// swollen fills every field with long lists, and with text that JSON makes up to six times as long.
func swollen(seed uint64) *randfill.Filler {
	random := rand.New(rand.NewPCG(seed, 0))
	pieces := []string{"a", "<", `"`, "\x1b", "\n", "é", "\xff", "\u202e", "\U000E0041"}
	return randfill.NewWithSeed(int64(seed)).NilChance(0).NumElements(1, 1+random.IntN(4)).Funcs(
		func(s *string, _ randfill.Continue) {
			*s = strings.Repeat(pieces[random.IntN(len(pieces))], 1<<random.IntN(12))
		},
		func(children *[]*status.Tree, c randfill.Continue) {
			*children = []*status.Tree{{}}
			c.Fill(&(*children)[0].Verdict)
		},
		func(*heading, randfill.Continue) {}, func(*paging, randfill.Continue) {},
		func(*client.Counts, randfill.Continue) {}, func(*client.SeverityCounts, randfill.Continue) {}, func(*map[wait.State]int, randfill.Continue) {},
	)
}

func TestAnswersAreBoundedAndPrintable(t *testing.T) {
	for seed := range uint64(10) {
		incidents, objects := &incidentList{}, &objectList{}
		answers := []answer{incidents, objects, &diagnosed{}, &waited{}}
		for _, a := range answers {
			swollen(seed).Fill(a)
		}
		incidents.Items, objects.Items = fill(incidents.Items, &incidents.cuts), fill(objects.Items, &objects.cuts)
		for _, a := range answers {
			result, err := success(a)
			if err != nil {
				t.Fatal(err)
			}
			data := string(result.StructuredContent.(json.RawMessage))
			if len(data) > answerBytes || !gjson.Get(data, "omitted.0").Exists() {
				t.Errorf("seed %d: a %T has %d bytes, and omits %s", seed, a, len(data), gjson.Get(data, "omitted"))
			}
			for _, hidden := range []string{"<", `\u001b`, "\u202e", "\U000E0041"} {
				if strings.Contains(strings.ReplaceAll(data, `\\`, ""), hidden) {
					t.Errorf("seed %d: a %T has %q", seed, a, hidden)
				}
			}
		}
	}
}

func TestFitLeavesOutACommandRatherThanCutIt(t *testing.T) {
	short := client.Step{Why: "Undo", Command: "kubectl rollout undo deployment/web -n shop"}
	d := client.Diagnosis{Next: []client.Step{{Command: "kubectl delete pods -l " + strings.Repeat("a", 3000)}, short}}
	var c cuts
	c.fit(&d, "", answerBytes)
	if notes := c.notes(); len(d.Next) != 1 || d.Next[0] != short || len(notes) != 1 || notes[0] != "1 more in next" {
		t.Errorf("got %v, with the notes %q", d.Next, notes)
	}
}

func TestFitKeepsTheLongestNameWhole(t *testing.T) {
	name := strings.Repeat("n", 253)
	item := incidentItem{Incident: client.Incident{Subject: assess.Ref{Name: name}, Message: strings.Repeat("m", 1<<20), Hosts: make([]string, 5000)}}
	if got := fill([]incidentItem{item}, &cuts{}); got[0].Subject.Name != name || !strings.HasSuffix(got[0].Message, "m…") {
		t.Errorf("got %+v", got[0])
	}
}
