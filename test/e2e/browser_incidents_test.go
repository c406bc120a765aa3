package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/standin"
)

// brokenPod is an incident of its own, in the namespace shop.
func brokenPod(name, severity string, muted bool) string {
	mute := ""
	if muted {
		mute = `, "vitals.dev/mute-until": "2999-01-01T00:00:00Z"`
	}
	return fmt.Sprintf(`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": %[1]q, "namespace": "shop", "uid": %[1]q, "creationTimestamp": %[4]q,
		"annotations": {"vitals.dev/severity": %[2]q%[3]s}}, "spec": {"restartPolicy": "Never", "containers": [{"name": "app", "image": "app:1"}]},
		"status": {"phase": "Failed", "reason": "DeadlineExceeded", "message": "Pod was active on the node longer than the specified deadline"}}`,
		name, severity, mute, time.Now().Add(-3*time.Hour).UTC().Format(time.RFC3339))
}

// endedJob is one occurrence as the state keeps it. It lasted two minutes.
func endedJob(name, severity, endReason string, ago time.Duration) string {
	since := time.Now().Add(-ago).UTC()
	ref := fmt.Sprintf(`"group": "batch", "kind": "CronJob", "namespace": "shop", "name": %q`, name)
	return fmt.Sprintf(`{"subject": {%[1]s}, "namespace": "shop", "began": %[2]q, "since": %[2]q, "clearedAt": %[3]q, "ended": true, "endReason": %[4]q, "total": 1,
		"affected": [{%[1]s, "status": "Degraded", "severity": %[5]q, "reason": "BackoffLimitExceeded", "message": "Its last Job failed"}]}`,
		ref, since.Format(time.RFC3339), since.Add(2*time.Minute).Format(time.RFC3339), endReason, severity)
}

// stateWithHistory has one CronJob that failed 280 times in the last day, and more than a page of others.
// The pod slow has cleared and returned.
func stateWithHistory() string {
	var ended []string
	for i := range 280 {
		ended = append(ended, endedJob("flapping", "warning", "Recovered", time.Duration(i+1)*5*time.Minute))
	}
	for i := range 31 {
		ended = append(ended, endedJob(fmt.Sprint("once-", i), "warning", "Recovered", 20*time.Hour))
	}
	ended = append(ended, endedJob("twice", "warning", "Recovered", time.Hour), endedJob("twice", "critical", "Recovered", 9*time.Hour),
		endedJob("absorbed", "critical", "Merged", time.Hour), endedJob("dropped", "warning", "NotWatched", time.Hour), endedJob("scratch", "info", "Deleted", time.Hour))
	returned := fmt.Sprintf(`{"subject": {%[1]s}, "namespace": "shop", "began": %[2]q, "since": %[2]q, "returns": 1, "tallies": {"warning": {"since": %[2]q, "earlier": %[3]d}},
		"total": 1, "affected": [{%[1]s, "status": "Degraded", "severity": "warning"}]}`,
		`"group": "", "kind": "Pod", "namespace": "shop", "name": "slow"`, time.Now().Add(-3*time.Hour).UTC().Format(time.RFC3339), time.Minute)
	incidents, _ := json.Marshal("[" + strings.Join(append(ended, returned), ",") + "]")
	return fmt.Sprintf(`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "vitals-state", "namespace": "vitals"}, "data": {"version": "1", "incidents.json": %s}}`, incidents)
}

// laneOf is an expression for a subject's lane of the timeline.
func laneOf(name string) string {
	return fmt.Sprintf(`[...document.querySelectorAll('.lanes > li')].find(lane => lane.querySelector('.name').innerText === %q)`, name)
}

// watchFor has the page note whether it ever holds a text, however briefly. The expression `flashed` then says so.
func (b browser) watchFor(text string) {
	b.t.Helper()
	b.run(fmt.Sprintf(`window.flashed = false;
		new MutationObserver(() => flashed ||= document.body.textContent.includes(%q)).observe(document.body, {subtree: true, childList: true, characterData: true})`, text))
}

func TestDashboardGoesBySeverityAndSubject(t *testing.T) {
	t.Parallel()
	hub, folder := standin.New(t), t.TempDir()
	hub.Put(stateWithHistory(), brokenPod("slow", "warning", false), brokenPod("down", "critical", false), brokenPod("debug", "info", false))
	members := map[string]*standin.Server{}
	for name, pod := range map[string]string{
		"east": brokenPod("restoring", "critical", true), "north": brokenPod("leftover", "info", false), "west": brokenPod("lonely", "warning", false),
	} {
		members[name] = standin.New(t)
		members[name].Put(pod)
		rewrite(t, filepath.Join(folder, name), harness.ReadFile(t, members[name].Kubeconfig))
	}
	link := newSlowLink(t, harness.Serve(t, "--kubeconfig", hub.Kubeconfig, "--state", "--cluster-name", "hub", "--clusters", folder).API)
	home, tab := link.url+"#/", openBrowser(t, "about:blank")
	const tiles, open = ".tiles.clusters a", "#open a.name"

	tab.step("severity orders and filters the list and the tiles", home, func(b browser) {
		b.is(textsOf(tiles), "hub\n1 critical\n1 warning\n1 info,west\n1 warning,east\n1 muted,north\n1 info")
		b.is(textsOf("#open .badge"), "Critical,Warning,Warning")
		b.is(`new Set([...document.querySelectorAll('#open .badge')].map(badge => getComputedStyle(badge).color)).size`, "2")
		b.is(textsOf(".severities strong"), "3,1,2,2")
		b.is(textsOf("#open tr:has(.flag) :is(.flag, .name)"), "flapping,slow")
		b.shows("#muted", "restoring")
		b.is("document.querySelector('main').innerText.includes('debug')", "false")
		b.click("Info")
		b.is(textsOf(open)+".sort()", "debug,leftover")
		b.is(textsOf(tiles+" strong"), "hub,north")
		b.shows("#timeline", "scratch")
		b.shows("h1", "3 open incidents")
		b.click("Critical")
		b.is("location.hash", "#/?severity=critical")
		b.is(textsOf(open), "down")
		b.clickFirst(open)
		b.await("location.hash", "#/incidents/", strings.HasPrefix)
		b.shows("h1", "down")
	})

	tab.step("a subject is one lane, on one page", home+"?cluster=hub", func(b browser) {
		b.shows("#timeline .pager", "of 37")
		b.await(laneOf("flapping")+".innerText", "280 occurrences", strings.Contains)
		b.is(fmt.Sprintf(`(bars => [bars.length < 100, bars.at(-1).offsetLeft < bars[0].offsetLeft / 10])([...%s.querySelectorAll('.bar')])`, laneOf("flapping")), "true,true")
		b.is(fmt.Sprintf(`(([warning, critical]) => warning.offsetHeight < critical.offsetHeight)(%s.querySelectorAll('.bar'))`, laneOf("twice")), "true")
		b.await(laneOf("absorbed")+".innerText", "Merged", strings.Contains)
		b.await(laneOf("dropped")+".innerText", "not resolved", strings.Contains)
		b.click("Next")
		b.is(textsOf(".lanes .name")+".map(name => name.split('-')[0])", "once,once,once,once,once,once,once")
	})

	tab.step("the keyboard reaches an earlier occurrence", home+"?q=twice", func(b browser) {
		b.is(textsOf(".lanes .name"), "twice")
		b.do(chromedp.Focus(".lanes .name"), chromedp.KeyEvent(kb.Tab+kb.Enter))
		b.is(textsOf(".earlier .badge"), "Warning,Critical")
		b.do(chromedp.KeyEvent(kb.Tab + kb.Tab + kb.Enter))
		b.await("location.hash", "at=", strings.Contains)
		b.shows("h1", "twice")
		b.shows("tr[aria-current]", "critical")
	})

	tab.step("the picker and the tabs agree after Back", home+"?cluster=west", func(b browser) {
		const pickerAndTab = "[document.querySelector('[name=cluster]').value, document.querySelector('nav[aria-label=Pages] a').hash]"
		b.is(textsOf(open), "lonely")
		b.clickFirst(open)
		b.shows("h1", "lonely")
		b.choose("cluster", "north")
		b.is(pickerAndTab, "north,#/?cluster=north")
		b.back()
		b.shows("h1", "lonely")
		b.is(pickerAndTab, "west,#/?cluster=west")
	})

	tab.step("no mix of answers passes for good news", home+"?cluster=west&q=nothing", func(b browser) {
		b.shows("#open", "No open incident matches")
		b.watchFor("All is well")
		b.click("clear the filters")
		b.is(textsOf(open), "lonely")
		members["west"].Put(brokenPod("lonely", "warning", true))
		b.shows("#open", "Only muted incidents are open")
		b.shows("#muted", "lonely")
		b.shows(tiles+"[aria-current]", "1 muted")
		b.fill("q", "nothing")
		b.shows("#open", "No open incident matches")
		// The empty answer to the search is still at hand, and the counts of east leave out what is muted.
		release := link.block(b.t, "/api/v1/incidents")
		b.run("location.hash = '#/?cluster=east'")
		b.is(textsOf(tiles+"[aria-current] strong"), "east")
		release()
		b.shows("#muted", "restoring")
		b.is("flashed", "false")
	})

	tab.step("a stale incident does not look current", home+"?cluster=hub&q=down", func(b browser) {
		b.shows(".lanes", "Open")
		hub.Down()
		b.await(laneOf("down")+".innerText", "open when last seen", strings.Contains)
		b.is(laneOf("down")+".querySelector('.bar').dataset.tone", "None")
		b.row("down", "stale")
	})
}
