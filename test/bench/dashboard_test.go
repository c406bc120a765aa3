//go:build bench

package bench

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/test/chromium"
	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/synthetic"
)

// timeTo runs some JavaScript, and gives the milliseconds until a frame has a text, and nothing out of date.
const timeTo = `new Promise((resolve) => {
	const began = performance.now();
	%s;
	const look = () => document.querySelector("main")?.textContent.includes(%q) && !document.querySelector("[aria-busy=true], .loading")
		? resolve(performance.now() - began) : requestAnimationFrame(look);
	requestAnimationFrame(look);
})`

// pageCPU gives the seconds that a tab's main thread has worked.
func pageCPU(tab context.Context, t *testing.T) float64 {
	got, err := chromedp.Call(tab, performance.GetMetrics, struct{}{})
	check(t, err)
	return got.Metrics[slices.IndexFunc(got.Metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })].Value
}

// TestDashboard uses the page on 150,000 objects with 1,000 incidents, while 100 pods change each second.
func TestDashboard(t *testing.T) {
	cluster := synthetic.Cluster{Pods: 100_000, BrokenEvery: 10}
	server := standIn(t, cluster)
	vitals := harness.Serve(t, "--kubeconfig", server.Kubeconfig)
	churn, stop := context.WithCancel(t.Context())
	defer stop()
	go func() {
		var broken []*synthetic.Workload
		for i := range cluster.Workloads() {
			if w := cluster.Workload(i); w.Broken() {
				broken = append(broken, w)
			}
		}
		for i := 0; clock.Sleep(churn, 10*time.Millisecond); i++ {
			server.Put(broken[i%len(broken)].Pod(0, synthetic.PodState{Crashing: true, Restarts: 20 + i/len(broken), Since: time.Now()}))
		}
	}()

	tab := chromium.NewTab(t)
	value := func(expression string) float64 {
		ctx, cancel := context.WithTimeout(tab, harness.Patience)
		defer cancel()
		got, err := chromedp.Run(ctx, chromedp.Evaluate[float64](expression, chromedp.EvalAwaitPromise))
		check(t, err)
		return got
	}
	check(t, chromedp.Do(tab, chromedp.Navigate(vitals.API)))
	_, err := chromedp.Call(tab, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks})
	check(t, err)
	first := value(fmt.Sprintf(timeTo, "", "1,000 open incidents") + ".then(() => performance.now())")
	row(t, first <= 2000, "from the address to 1,000 incidents: %.0f ms", first)

	workload := cluster.Workload(cluster.Workloads() / 2)
	for _, view := range []struct{ name, address, text string }{
		{"the next page of incidents", "?page=2", "51–100 of 1,000"},
		{"all objects", "resources", "1–100 of 15"},
		{"their 1,400th page", "resources?page=1400", "139,901–140,000"},
		{"a search of them", "resources?q=" + workload.Name, workload.Name},
		{"an object in its context", "resources/apps/Deployment/" + workload.Namespace + "/" + workload.Name, "In its context"},
		{"incidents again", "", "1–50 of 1,000"},
	} {
		page, service := pageCPU(tab, t), costOf(t, vitals.Process).cpuSeconds
		took := value(fmt.Sprintf(timeTo, fmt.Sprintf("location.hash = %q", "#/"+view.address), view.text))
		row(t, took <= 1000, "%s: %.0f ms; CPU of the page %.2f s, of Vitals %.2f s", view.name, took,
			pageCPU(tab, t)-page, costOf(t, vitals.Process).cpuSeconds-service)
	}

	const idle = 10 * time.Second
	page, before := pageCPU(tab, t), costOf(t, vitals.Process)
	longest := value(fmt.Sprintf(`new Promise((resolve) => {
		let longest = 0;
		new PerformanceObserver((tasks) => tasks.getEntries().forEach(({duration}) => (longest = Math.max(longest, duration)))).observe({type: "longtask"});
		setTimeout(() => resolve(longest), %d);
	})`, idle.Milliseconds()))
	row(t, longest <= 200, "left open: longest task past 50 ms, %.0f ms; %.0f elements; %.0f MB of heap; the page uses %.2f cores, Vitals %.2f",
		longest, value("document.querySelectorAll('*').length"), value("performance.memory.usedJSHeapSize")/1e6,
		(pageCPU(tab, t)-page)/idle.Seconds(), (costOf(t, vitals.Process).cpuSeconds-before.cpuSeconds)/idle.Seconds())
	check(t, chromedp.Do(tab, chromedp.Navigate("about:blank")))
	before = costOf(t, vitals.Process)
	time.Sleep(idle)
	t.Logf("with the page closed, Vitals uses %.2f cores", (costOf(t, vitals.Process).cpuSeconds-before.cpuSeconds)/idle.Seconds())
}
