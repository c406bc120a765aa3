package status

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/terminal"
)

func TestAnIncidentShowsItsOccurrencesAndHosts(t *testing.T) {
	flapping := client.Incident{Severity: assess.Critical, Message: "No pod can serve", Occurrences: 3, Hosts: []string{"shop.example"}}
	for count, want := range map[int]string{1: "Hosts: shop.example\n  Occurrences: 3", mostDetailed + 1: "(3 times) No pod can serve"} {
		var out strings.Builder
		incidents := slices.Repeat([]client.Incident{flapping}, count)
		report := Report{Overview: &Overview{Incidents: incidents, unfiltered: incidents}}
		if report.Print(terminal.Screen{Out: &out}, time.Now()); !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
}

// diagnosingView gives each incident a finding that names it.
type diagnosingView struct{ inspect.View }

func (diagnosingView) Diagnose(_ context.Context, incidents []client.Incident) {
	for n, i := range incidents {
		incidents[n].Diagnosis = &client.Diagnosis{Findings: []client.Finding{{Text: "about " + i.ID}}}
	}
}

func TestEachIncidentThatIsShownInFullHasItsDiagnosis(t *testing.T) {
	incidents := []client.Incident{{ID: "paging", Severity: assess.Critical}, {ID: "muted", Severity: assess.Warning, Muted: true}, {ID: "info", Severity: assess.Info}}
	diagnoseDetailed(t.Context(), diagnosingView{}, incidents)
	var out strings.Builder
	report := Report{Overview: &Overview{Incidents: incidents, unfiltered: incidents}}
	report.Print(terminal.Screen{Out: &out}, time.Now())
	for _, i := range incidents {
		if !strings.Contains(out.String(), "Finding: about "+i.ID) {
			t.Errorf("%s has no diagnosis in:\n%s", i.ID, &out)
		}
	}
}

func TestTwentyFiveIncidentsFitAScreenWithTheirCauses(t *testing.T) {
	const reason, paging = "CreateContainerConfigError", 25
	random, now := rand.New(rand.NewPCG(1, 2)), time.Now()
	for range 50 {
		var incidents []client.Incident
		for n := range 3 * paging {
			subject := assess.Ref{Kind: "Deployment", Namespace: "shop", Name: fmt.Sprint(strings.Repeat("a", random.IntN(80)), n)}
			incidents = append(incidents, client.Incident{
				Subject: subject, Cause: subject, Status: assess.Degraded, Since: now.Add(-time.Duration(random.Int64N(int64(9000 * time.Hour)))),
				Severity: []assess.Severity{assess.Critical, assess.Info, assess.Warning}[n/paging], Muted: n >= 2*paging,
				Reason: reason, Stale: n%5 == 0, Message: strings.Repeat("First. ", random.IntN(9)) + reason + ": " + strings.Repeat("界\x1b[2J\n", random.IntN(40)),
			})
		}
		report := Report{Overview: &Overview{Incidents: incidents, unfiltered: incidents, Total: len(incidents)}}
		var short, wide strings.Builder
		width := 80 + random.IntN(41)
		report.Print(terminal.Screen{Out: &short, Width: width}, now)
		lines := strings.Split(short.String(), "\n")
		for _, line := range lines[:paging] {
			if terminal.Cells(line) > width || !strings.HasPrefix(line, "critical") || !strings.Contains(line, reason) || strings.Contains(line, "\x1b") {
				t.Fatalf("at %d columns, a row is %q", width, line)
			}
		}
		rest := strings.Join(lines[paging:], " ")
		if len(lines) > paging+10 || !strings.Contains(rest, "25 incidents in all namespaces, and 25 info, and 25 muted") || !strings.Contains(rest, "-o wide") {
			t.Fatalf("at %d columns:\n%s", width, &short)
		}

		report.query.Wide = true
		report.Print(terminal.Screen{Out: &wide}, now)
		for _, i := range incidents {
			if !strings.Contains(wide.String(), NameIn("", i.Subject)) {
				t.Fatalf("-o wide lacks %s", i.Subject.Name)
			}
		}
	}
}
