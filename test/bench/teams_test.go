//go:build bench

package bench

import (
	"fmt"
	"iter"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/synthetic"
)

// teamRules gives a team three scripts of its own. The one for Services says its edition.
func teamRules(namespace string, edition, touched int) string {
	script := func(says any) string {
		return fmt.Sprintf("local hs = {status = 'Healthy', message = '%s %v'}\nif obj.metadata.deletionTimestamp then hs.status = 'Progressing' end\nreturn hs", namespace, says)
	}
	return fmt.Sprintf(`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"namespace": %q, "name": "rules", "labels": {"vitals.dev/rules": "true"},
	"annotations": {"touched": "%d"}}, "data": {"resource.customizations.health.Service": %q,
	"resource.customizations.health.a.example.com_A": %q, "resource.customizations.health.b.example.com_B": %q}}`,
		namespace, touched, script(edition), script("a"), script("b"))
}

type editCost struct {
	edit, idleWrite, othersWait time.Duration
	idleAssessments, memoryMB   float64
}

func TestOneTeamsRuleEdit(t *testing.T) {
	few, many := measureEdits(t, 200), measureEdits(t, 2000)
	row(t, many.edit <= 2*few.edit, "a rule edit among 2,000 teams: %v of CPU; among 200: %v; ratio %.2f", many.edit, few.edit, float64(many.edit)/float64(few.edit))
	t.Logf("another team's update, sent with an edit, p99: %v; among 200: %v. Memory: %.0f MB and %.0f MB", many.othersWait, few.othersWait, many.memoryMB, few.memoryMB)
	row(t, many.idleAssessments == 0, "a write that changes no rule: %v of CPU to read it, and %.0f assessments", many.idleWrite, many.idleAssessments)
}

func measureEdits(t *testing.T, teams int) (used editCost) {
	const edits = 1000
	cluster := synthetic.Cluster{Pods: 2 * teams, Replicas: 2, Namespaces: teams}
	server := standIn(t, cluster)
	for i := range teams {
		server.Put(teamRules(synthetic.NamespaceName(i), 0, 0))
	}
	vitals := harness.Serve(t, "--kubeconfig", server.Kubeconfig)
	defer vitals.Kill()
	used.memoryMB = costOf(t, vitals.Process).peakMB

	team, other := cluster.Workload(0).Namespace, cluster.Workload(teams-1)
	from, err := (&client.Client{URL: vitals.API}).Incidents(t.Context(), nil)
	check(t, err)
	next, stop := iter.Pull2((&client.Client{URL: vitals.API}).Events(t.Context(), map[string][]string{"lastEventId": {from.LastEventID}}))
	defer stop()
	await := func(matches func(client.Verdict) bool) {
		for {
			event, err, _ := next()
			if check(t, err); event.Verdict != nil && matches(*event.Verdict) {
				return
			}
		}
	}
	edition := 0
	edit := func() { edition++; server.Put(teamRules(team, edition, 0)) }
	edited := func(v client.Verdict) bool { return strings.HasSuffix(v.Message, fmt.Sprint(" ", edition)) }
	cpuOfEach := func(work func()) time.Duration {
		before := costOf(t, vitals.Process).cpuSeconds
		work()
		return time.Duration((costOf(t, vitals.Process).cpuSeconds - before) * float64(time.Second) / edits).Round(time.Microsecond)
	}

	used.edit = cpuOfEach(func() {
		for range edits {
			edit()
			await(edited)
		}
	})
	const assessments = "vitals_assessment_duration_seconds_count"
	before := vitals.Metric(t, assessments)
	edit()
	await(edited)
	time.Sleep(time.Second)
	ofOneEdit := vitals.Metric(t, assessments) - before
	used.idleWrite = cpuOfEach(func() {
		for i := range edits {
			server.Put(teamRules(team, edition, i+1))
		}
		edit() // it shows that the writes before it have been read
		await(edited)
	})
	time.Sleep(time.Second)
	used.idleAssessments = vitals.Metric(t, assessments) - before - 2*ofOneEdit

	var waits []time.Duration
	for i := range edits {
		edit()
		sent := time.Now()
		server.Put(other.Pod(0, synthetic.PodState{Unready: i%2 == 0, Since: sent}))
		await(func(v client.Verdict) bool { return v.Kind == "Pod" })
		waits = append(waits, time.Since(sent))
	}
	used.othersWait = percentile(waits, 99).Round(10 * time.Microsecond)
	return used
}
