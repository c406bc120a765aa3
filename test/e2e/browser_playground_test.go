package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/vitals/vitals/test/harness"
)

func inEditor(name, selector string) string {
	return fmt.Sprintf("[...document.querySelector('.editor[data-name=%s]')?.shadowRoot.querySelectorAll(%q) ?? []]", name, selector)
}

// holds waits until an editor has just this text, which must be short enough to be drawn whole.
func (b browser) holds(name, text string) {
	b.t.Helper()
	lines := inEditor(name, ".cm-line:not(:has(.cm-placeholder))")
	b.is(inEditor(name, ".cm-content")+".length", "1")
	b.is(lines+".map(line => line.textContent).join('\\n')", text)
}

// paste replaces what an editor holds.
func (b browser) paste(name, text string) {
	b.t.Helper()
	content := inEditor(name, ".cm-content")
	b.is(content+".map(content => (content.focus(), content.matches(':focus')))", "true")
	b.do(chromedp.KeyEvent("a", chromedp.KeyModifiers(chromedp.ModifierCtrl)), chromedp.KeyEvent(kb.Backspace))
	b.holds(name, "")
	b.is(fmt.Sprintf(`(data => (data.setData('text/plain', %q), %s[0].dispatchEvent(new ClipboardEvent('paste', {clipboardData: data})), 'pasted'))(new DataTransfer())`,
		text, content), "pasted")
}

func (b browser) assess(object, script string) {
	b.t.Helper()
	b.paste("object", object)
	b.paste("script", script)
	b.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

// marks waits until an editor marks just this line, or none for "".
func (b browser) marks(name, line string) {
	b.t.Helper()
	b.is(inEditor(name, ".cm-lineNumbers .mistake")+".map(number => number.textContent)", line)
}

// tryRule clicks "Try it" in the row of the rules page that has a text.
func (b browser) tryRule(text string) {
	b.t.Helper()
	b.clickElement(withText(".rules tr", text) + `?.querySelector('a[aria-label^="Try it"]')`)
}

func (b browser) back() {
	b.t.Helper()
	b.is("(history.back(), 'gone')", "gone")
}

const (
	thing      = "apiVersion: a/v1\nkind: B\nsize: 7"
	sizeScript = `return {status = "Suspended", message = "<b>" .. obj.size}`
)

func playgroundFiles(dialScript string) string {
	return ruleMap("vitals", "dials", "example.com/Dial", dialScript) + gaugeRule("example.com", "vitals") +
		gauge("example.com", "shop", "'it''s'", "Degraded", "full") + `
---
apiVersion: v1
kind: ConfigMap
metadata: {name: twice, namespace: vitals, labels: {vitals.dev/rules: "true"}}
data:
  resource.customizations.health.example.com_Knob: return "the winner"
  resource.customizations: "example.com/Knob: {health.lua: return 'the loser'}"
`
}

func TestPlayground(t *testing.T) {
	t.Parallel()
	file := harness.WriteFile(t, "cluster.yaml", playgroundFiles(returns("Healthy")))
	vitals := harness.Serve(t, "--from", file)
	tab := openBrowser(t, vitals.API+"/#/rules")
	step := func(name string, run func(b browser)) {
		t.Run(name, func(t *testing.T) {
			b := tab
			b.t = t
			b.is("(sessionStorage.clear(), location.hash = '#/rules', 'reset')", "reset")
			b.click("Open the playground")
			run(b)
		})
	}

	const editorLoads = "performance.getEntriesByType('resource').filter(({name}) => name.includes('playground')).length"
	tab.shows(".rules", "example.com/Dial")
	tab.is(editorLoads, "0")

	step("says when its result is out of date", func(b browser) {
		b.click("Assess")
		b.shows(".result", "Degraded", "The disk is full")
		b.is(editorLoads, "1")
		b.is("getComputedStyle("+inEditor("script", ".cm-scroller")+"[0]).display", "flex") // the policy lets its styles in
		b.assess(thing, sizeScript)
		b.shows(".result", "Suspended", "From your script", "<b>7")
		b.do(chromedp.KeyEvent(" "))
		b.shows(".result", "out of date")
	})

	step("keeps what was typed", func(b browser) {
		b.assess(thing, sizeScript)
		b.shows(".result", "<b>7")
		b.back()
		b.click("Open the playground")
		b.holds("script", sizeScript)
		b.do(chromedp.Reload())
		b.holds("object", thing)

		for _, typed := range []string{"-- first", "-- second"} {
			b.back()
			b.tryRule("Shadowed")
			b.holds("script", "return 'the loser'")
			b.paste("script", typed)
			b.holds("script", typed)
		}
		b.do(chromedp.Reload())
		for _, earlier := range []string{"-- second", "-- first", sizeScript, "-- second"} {
			b.holds("script", earlier)
			b.clickFirst("[data-pane=script] header button")
		}
		b.holds("script", "-- first")
		b.is(inEditor("script", ".cm-content")+".map(content => (content.focus(), content.matches(':focus')))", "true")
		b.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(chromedp.ModifierCtrl)), chromedp.KeyEvent("-"))
		b.holds("script", "--- first") // Undo took nothing away
	})

	step("tries a rule only on a kind that its key fits", func(b browser) {
		b.paste("object", thing)
		b.back()
		b.tryRule("vitals/gauges")
		b.shows(".lacking", "Paste Gauge shop/it's below", "kubectl get")
		b.click("Bring back what you typed")
		b.click("Assess")
		b.shows(".result", "Another kind", "This rule is for example.com/Gauge")
		b.marks("script", "")

		b.paste("object", "{apiVersion: example.com/v1, kind: Gauge, spec: {status: Suspended}}")
		b.back()
		b.tryRule("vitals/gauges")
		b.shows(".result", "Suspended", "From your script")
		b.back()
		b.tryRule("example.com/Dial")
		b.shows(".lacking", "There is no sample of example.com/Dial")
		b.shows(".result", "There is no object yet")
	})

	step("loads a broken rule as it was written", func(b browser) {
		const broken = "local a = 1\nlocal = 2\nreturn {}"
		if err := os.WriteFile(file, []byte(playgroundFiles(broken)), 0o600); err != nil {
			b.t.Fatal(err)
		}
		b.back()
		b.tryRule("Broken")
		b.holds("script", broken)
		b.marks("script", "2")
		b.shows(".result", "Broken rule", "health.lua:2")
		b.paste("object", "{apiVersion: example.com/v1, kind: Dial}")
		b.click("Assess")
		b.shows(".result", "did not run")
		b.assess("{apiVersion: example.com/v1, kind: Dial}", "")
		b.shows(".result", "Healthy", "last good version")
	})

	step("gives the line that prints an object which it may not load", func(b browser) {
		b.paste("object", thing)
		b.holds("object", thing)
		b.is(`(location.hash = "#/resources/example.com/Gauge/shop/it's", 'gone')`, "gone")
		b.click("Try in the playground")
		b.shows(".lacking", "no login", `kubectl get 'gauge.example.com/it'\''s' -n shop -o yaml`)
		b.holds("object", "")
		b.holds("script", "return {status = obj.spec.status, message = obj.spec.message}")
		b.click("Bring back what you typed")
		b.holds("object", thing)
	})

	step("marks the line of a mistake", func(b browser) {
		for _, c := range []struct{ object, script, inObject, inScript, says string }{
			{"\n" + thing + "\nspec:\n    a: 1\n    b: 2\n  c: 3", "", "8", "", "YAML at line 8"},
			{"{\n\"kind\": \"B\",\n\"size\" 7\n}", "", "3", "", "JSON at line 3"},
			{thing, "\n\nreturn obj.no.such", "", "3", "Your script failed"},
			{thing, "if obj.size then\n  return 'Healthy'\nend\nreturn {}", "", "2", "returned a string"},
			{thing, strings.Repeat("\n", 300) + "return {,}\n\n", "", "301", "line 301 of the script"},
		} {
			b.assess(c.object, c.script)
			b.shows(".result", c.says)
			b.marks("object", c.inObject)
			b.marks("script", c.inScript)
		}
		b.click("Go to line")
		b.do(chromedp.KeyEvent("-"))
		b.await(inEditor("script", ".cm-line")+".map(line => line.textContent)", "-return {,}", strings.Contains)
		b.marks("script", "")
	})

	step("credits no script that did not run", func(b browser) {
		b.assess(thing+"\nmetadata: {deletionTimestamp: '2026-03-02T10:00:00Z'}", sizeScript)
		b.shows(".result", "Progressing", "No script ran")
		b.assess(thing, "")
		b.shows(".result", "From the rule in force: Conventions")
	})

	step("keeps the result in sight on a phone", func(b browser) {
		b.do(chromedp.EmulateViewport(320, 568))
		b.assess(thing, `return {status = "Healthy", message = string.rep("long ", 999)}`)
		b.shows(".result", "Healthy")
		b.is("(scrollTo(0, 0), document.querySelector('.result').getBoundingClientRect().bottom <= innerHeight)", "true")
		b.is("document.documentElement.scrollWidth <= innerWidth", "true")
		b.do(chromedp.EmulateReset())
	})

	step("ends a run that hangs", func(b browser) {
		// A dry run gets no answer, and its time is up when the test says so.
		b.is(`((fetch, timeout) => {
			window.fetch = (url, init) => init.method === 'POST' ? new Promise((_, fail) => init.signal.onabort = () => fail(init.signal.reason)) : fetch(url, init);
			window.timeUp = new AbortController();
			AbortSignal.timeout = (ms) => ms < 15000 ? timeUp.signal : timeout(ms);
			return 'hung';
		})(fetch, AbortSignal.timeout)`, "hung")
		b.click("Assess")
		b.click("Cancel")
		b.shows(".result", "will show here")
		b.click("Assess")
		b.shows(".result", "Running")
		b.is("(timeUp.abort(new DOMException('', 'TimeoutError')), 'up')", "up")
		b.shows(".result", "did not answer in time")
	})
}

func TestPlaygroundLoadsAnObjectOnlyForThoseWhoMayGetIt(t *testing.T) {
	t.Parallel()
	const group = "playground.example.com"
	teams := serveTwoTeams(t, group)
	teams.cluster.Apply(t, gauge(group, teams.ours, "private", "Healthy", ""))
	teams.cluster.Kubectl(t, "-n", teams.ours, "create", "role", "one", "--verb=get", "--resource=gauges."+group, "--resource-name=ours")
	teams.cluster.Kubectl(t, "-n", teams.ours, "create", "rolebinding", "one", "--role=one", "--serviceaccount="+teams.ours+":viewer")
	gauges := "#/resources/" + group + "/Gauge/" + teams.ours

	b := openBrowser(t, teams.url+"/"+gauges+"/private")
	b.fill("token", teams.token+kb.Enter)
	b.click("Try in the playground")
	b.shows(".lacking", "may not get", "kubectl get gauge."+group+"/private -n "+teams.ours+" -o yaml")
	b.holds("object", "")

	b.is(fmt.Sprintf("(location.hash = %q, 'gone')", gauges+"/ours"), "gone")
	b.click("Try in the playground")
	b.shows(".result", "Degraded", "From your script", "our trouble")
	b.paste("object", thing)
	b.click("Rules")
	b.tryRule(teams.ours + "/gauges")
	b.shows(".pane header", "Gauge "+teams.ours+"/ours")
	b.shows(".result", "Degraded", "our trouble")
	const stored = "JSON.stringify(sessionStorage).includes('our trouble')"
	b.is(stored, "true")
	b.click("Sign out")
	b.is(stored, "false")
}
