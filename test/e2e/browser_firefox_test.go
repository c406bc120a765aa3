package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/vitals/vitals/test/firefox"
	"github.com/vitals/vitals/test/harness"
)

// An inFirefox tries each step until it holds.
type inFirefox struct {
	*firefox.Window
	t *testing.T
}

func (f inFirefox) await(expression string, passes func(got string) bool) {
	f.t.Helper()
	harness.Eventually(f.t, func() error {
		got, err := f.Evaluate(expression)
		if err == nil && !passes(got) {
			err = fmt.Errorf("%s is %q", expression, got)
		}
		return err
	})
}

func (f inFirefox) is(expression, want string) {
	f.t.Helper()
	f.await(expression, func(got string) bool { return got == want })
}

func (f inFirefox) shows(selector, text string) {
	f.t.Helper()
	f.await(textsOf(selector), func(got string) bool { return strings.Contains(got, text) })
}

// click presses the mouse on the first element that a selector finds and that has a text.
func (f inFirefox) click(selector, text string) {
	f.t.Helper()
	harness.Eventually(f.t, func() error {
		return f.Click(withText(selector, text))
	})
}

func (f inFirefox) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func TestMainPathsInFirefox(t *testing.T) {
	t.Parallel()
	f := inFirefox{firefox.NewWindow(t), t}
	file := harness.WriteFile(t, "cluster.yaml", dashboardFiles("Degraded"))
	f.must(f.Navigate(harness.Serve(t, "--from", file).API))

	f.shows(".connection", "Live")
	f.click("#open a", "database")
	f.shows(".verdict", "the disk is full")
	f.is("location.hash.startsWith('#/incidents/')", "true")
	f.click("main a", "See the Gauge as it is now")
	f.shows("main", "Deciding rule")
	f.shows(".verdict", "Degraded")
	rewrite(t, file, dashboardFiles("Suspended"))
	f.shows(".verdict", "Suspended")

	names := textsOf(".verdicts a.name") + ".sort()"
	f.click("#masthead a", "Objects")
	f.shows(".verdicts", "forum")
	f.must(f.Type("/Gauge" + firefox.Enter))
	f.is(names, "cache,child,database,forum,gauges,parent")
	f.click("[name=namespace] option", "shop")
	f.is(names, "cache,database")
	f.must(f.Back())
	f.is(names, "cache,child,database,forum,gauges,parent")
	f.is("document.querySelector('[name=namespace]').value", "")
	f.must(f.Back())
	f.is("document.querySelector('[name=q]').value", "")

	f.click("#masthead a", "Rules")
	f.click("main a", "Open the playground")
	f.click("button", "Assess")
	f.shows(".result", "The disk is full")
	f.is("getComputedStyle("+inEditor("script", ".cm-scroller")+"[0]).display", "flex") // the policy lets its styles in
	f.must(f.Click(inEditor("script", ".cm-line") + "[0]"))
	f.must(f.Press(firefox.Control + "a"))
	f.must(f.Type(firefox.Enter + "return obj.kind"))
	f.must(f.Press(firefox.Control + firefox.Enter))
	f.shows(".result", "health.lua:2: the script returned a string")
	f.is(inEditor("script", ".cm-lineNumbers .mistake")+".map(number => number.textContent)", "2")
}
