package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/vitals/vitals/test/harness"
)

// manyGauges has g000 to g249, in three namespaces. The first 80 are Degraded, but for those that are given another
// status. The status "" deletes one.
func manyGauges(changed map[int]string, message string) string {
	var objects strings.Builder
	for i := range 250 {
		status, namespace := "Healthy", "shop"
		if i < 80 {
			status = "Degraded"
		} else if i >= 248 {
			namespace = []string{"wiki", "zoo"}[i-248]
		}
		if other, found := changed[i]; found {
			status = other
		}
		if status != "" {
			objects.WriteString(gauge("example.com", namespace, fmt.Sprintf("g%03d", i), status, message))
		}
	}
	return objects.String() + gaugeRule("example.com", "vitals")
}

func rowOf(name string) string {
	return fmt.Sprintf(`document.querySelector('.verdicts tr:has(a.name[href$="/%s"])')`, name)
}

const (
	firstRow = "tbody tr:first-child"
	names    = "[...document.querySelectorAll('[data-list=page] a.name')].map(name => name.innerText)"
	// focus gives the text of what has the focus, if nothing covers it and it is on screen.
	focus  = "(({x, y}) => document.elementFromPoint(x + 5, y + 5) === document.activeElement && document.activeElement.innerText)(document.activeElement.getBoundingClientRect())"
	isGrey = "[...document.querySelectorAll('main, main [aria-busy]')].some(part => getComputedStyle(part).filter === 'grayscale(1)')"
)

// refetchAll is what the page hears when its tab comes to the front. It then asks for everything again.
const refetchAll = "document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))"

func TestDashboardKeepsThePlaceAndTellsTheTruth(t *testing.T) {
	t.Parallel()
	changed := map[int]string{}
	file := harness.WriteFile(t, "many.yaml", manyGauges(changed, "first words"))
	api := harness.Serve(t, "--from", file, "--include", "example.com/*").API
	link := newSlowLink(t, api)
	change := func(b browser, statuses map[int]string, message string) {
		maps.Copy(changed, statuses)
		rewrite(b.t, file, manyGauges(changed, message))
	}
	home, objects, tab := link.url+"#/", link.url+"#/resources", openBrowser(t, "about:blank")

	tab.step("Back undoes one filter at a time", objects, func(b browser) {
		b.click("Healthy")
		b.choose("namespace", "wiki")
		b.lists("g248")
		b.fill("q", "g2")
		b.is("location.hash", "#/resources?status=Healthy&namespace=wiki&q=g2")
		b.do(chromedp.KeyEvent("x"))
		b.shows(".empty", "No object matches")
		for _, query := range []string{"?status=Healthy&namespace=wiki", "?status=Healthy", ""} {
			b.back()
			b.is("location.hash", "#/resources"+query)
			b.is("document.querySelector('[name=q]').value", "")
		}
		b.shows(firstRow, "g000")
	})

	tab.step("a second filter keeps the first on a slow link", objects, func(b browser) {
		b.shows(firstRow, "g000")
		b.shows("[name=namespace] option", "zoo")
		release := link.block(b.t, "/api/v1/resources")
		b.choose("namespace", "zoo")
		b.click("Healthy")
		b.fill("q", "g")
		b.is("location.hash", "#/resources?namespace=zoo&status=Healthy&q=g")
		b.is(isGrey, "true")
		release()
		b.lists("g249")
		b.is(isGrey, "false")
	})

	tab.step("repeated parameters all count, and stay", objects+"?namespace=wiki&namespace=zoo&status=Healthy&status=Degraded", func(b browser) {
		b.lists("g248", "g249")
		b.fill("q", "words")
		b.is("location.hash", "#/resources?namespace=wiki&namespace=zoo&status=Healthy&status=Degraded&q=words")
	})

	tab.step("no search passes for good news", home+"?q=g200", func(b browser) {
		b.shows(".heading", "80 open incidents", "0 match")
		b.click("Look among all objects")
		b.lists("g200")
		b.shows(".heading", "80 need attention")
		b.click("Need attention")
		b.shows(".empty", "No matching object has this status")
	})

	tab.step("Back and a reload return to the scroll position", objects, func(b browser) {
		b.shows(firstRow, "g000")
		b.run("scrollTo(0, 2000);" + rowOf("g040") + ".querySelector('a').click()")
		b.shows("h1", "g040")
		b.is("scrollY", "0")
		b.back()
		b.is("scrollY", "2000")
		b.do(chromedp.Reload())
		b.is("scrollY", "2000")
	})

	tab.step("the view stays when its top row recovers", objects, func(b browser) {
		b.shows(firstRow, "g000")
		b.run(rowOf("g020") + ".scrollIntoView(); window.before = scrollY")
		change(b, map[int]string{18: "Healthy", 19: "Healthy", 20: "Healthy"}, "first words")
		b.row("g020", "Healthy")
		b.is("Math.abs(scrollY - before) < 200", "true")
	})

	tab.step("updates keep the focus and selected text", objects+"?status=Degraded", func(b browser) {
		b.shows(firstRow, "g000")
		b.run(rowOf("g003") + ".querySelector('a').focus(); getSelection().selectAllChildren(" + rowOf("g005") + ".querySelector('.reason span'))")
		change(b, map[int]string{1: "Healthy", 3: "Healthy", 5: "Healthy"}, "second words")
		b.row("g004", "second words")
		b.row("g003", "Healthy") // though the list is of Degraded ones
		b.is("[document.activeElement.innerText, getSelection()]", "g003,first words")
		b.run("document.activeElement.blur(); getSelection().empty()")
		b.is(textsOf("tbody a.name")+".slice(0, 4)", "g000,g002,g004,g006")
	})

	tab.step("selected text outlasts a new message", objects, func(b browser) {
		b.shows(firstRow, "g000")
		b.run("const text = " + rowOf("g000") + ".querySelector('.reason span').firstChild; getSelection().setBaseAndExtent(text, 0, text, 6)")
		change(b, map[int]string{0: "Healthy"}, "third words")
		b.shows(firstRow, "g000", "Healthy")
		b.is("getSelection()", "second")
	})

	tab.step("a walk by keyboard has each object once, whatever moves", objects, func(b browser) {
		b.shows(".pager", "1–100 of 250")
		b.run("window.seen = " + names)
		change(b, map[int]string{7: "Healthy", 150: "Degraded", 240: "Unknown"}, "third words")
		b.shows(".news", "2 newly broken")
		b.is(names+" == String(seen)", "true")
		b.row("g007", "Healthy")
		b.do(chromedp.Focus(".turns a:last-child"))
		for _, last := range []string{"g199", "g249"} {
			b.do(chromedp.KeyEvent(kb.Enter))
			b.shows("tbody tr:last-child", last)
			b.is(focus, "Next")
			b.run("seen.push(..." + names + ")")
		}
		b.is("[location.hash, seen.length, new Set(seen).size]", "#/resources?page=3,250,250")
		b.row("g240", "Unknown")
		b.click("Show the new order")
		b.shows(firstRow, "g240")
		b.is("[location.hash, document.querySelector('.news')]", "#/resources,")
	})

	tab.step("Back lands on the same rows, and a reload on the same row", objects+"?page=2", func(b browser) {
		b.shows(".pager", "101–200")
		b.run("window.before = String(" + names + ");" + rowOf("g140") + ".scrollIntoView(); sessionStorage.top = " + rowOf("g140") + ".getBoundingClientRect().top")
		b.run(rowOf("g141") + ".querySelector('a').click()")
		change(b, map[int]string{110: "", 111: "Degraded", 141: "Suspended", 241: "Degraded", 242: "Degraded", 243: "Degraded"}, "third words")
		b.shows(".verdict", "Suspended")
		b.back()
		b.row("g110", "Left this list")
		b.row("g111", "Degraded")
		b.is(names+" == before", "true")
		inPlace := "Math.abs(" + rowOf("g140") + "?.getBoundingClientRect().top - sessionStorage.top) < 2"
		b.is(inPlace, "true")
		b.do(chromedp.Reload())
		b.is(inPlace, "true")
		b.run("location.hash = '#/resources?page=9'")
		b.shows(".pager", "now ends at 249")
		b.click("Previous")
		b.shows(".pager", "201–249 of 249")
		awaitJSON(b.t, api+"/api/v1/incidents?q=g24", "total", "4") // or they would be news to the next step
	})

	tab.step("incidents hold still for a reader, who hears of a new one", home, func(b browser) {
		b.shows("#open .pager", "1–50 of")
		b.run("window.before = String(" + names + ")")
		b.do(chromedp.Focus("#open tbody tr:nth-child(2) a.name"), chromedp.KeyEvent(kb.Tab))
		change(b, map[int]string{111: "Healthy", 200: "Degraded"}, "third words")
		b.shows("#open .news", "1 new incident")
		b.row("g111", "Left this list")
		b.is(names+" == before", "true")
		b.click("Show the new order")
		b.shows("#open tbody", "g200")
	})

	tab.step("durations go by the server's clock", home, func(b browser) {
		b.shows("#open tbody", "Gauge in shop")
		b.run("const right = Date.now; Date.now = () => right() - 3 * 3600e3; location.hash = '#/resources/example.com/Gauge/shop/g230'")
		change(b, map[int]string{230: "Suspended"}, "third words")
		b.shows(".verdict", "Suspended")
		b.is(`/^([1-9]\d*s|\d+m)$/.test(document.querySelector('.verdict time').innerText)`, "true")
	})

	tab.step("old verdicts turn grey while the server hangs, whatever is clicked", objects, func(b browser) {
		b.click("Incidents")
		b.shows("#open tbody", "Gauge in shop")
		release := link.block(b.t, "/api/")
		b.run("let turn = 0; window.clicking = setInterval(() => document.querySelectorAll('#masthead nav a')[turn++ % 2].click(), 500)")
		b.shows("#outage", "Vitals is not answering")
		b.is(isGrey, "true")
		b.run("clearInterval(clicking)")
		release()
		b.shows(".connection", "Live")
		b.is(isGrey, "false")
	})

	tab.step("a proxy's own answers are not data, and the notice ends with them", objects, func(b browser) {
		b.shows(firstRow, "g")
		b.run("window.before = String(" + names + ")")
		b.run("const every = setInterval; window.setInterval = (call, ms) => ms < 10e3 && every(call, ms)") // no slow poll may be what ends it
		defer link.standIn.Store(nil)
		for code, answer := range map[int][2]string{404: {"application/json", `{"message":"no route"}`}, 200: {"text/html", "<h1>Log in</h1>"}} {
			link.standIn.Store(new(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", answer[0])
				w.WriteHeader(code)
				_, _ = w.Write([]byte(answer[1]))
			})))
			b.run(refetchAll)
			b.shows("#outage", fmt.Sprintf("Something else answered in Vitals' place (HTTP %d)", code))
		}
		b.is(isGrey, "true")
		b.is(names+" == before", "true")
		link.standIn.Store(nil)
		b.is(textsOf("#outage"), "")
		b.is(isGrey, "false")
	})
}
