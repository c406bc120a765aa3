package e2e

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/vitals/vitals/test/chromium"
	"github.com/vitals/vitals/test/harness"
)

// A browser is one tab of headless Chromium.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func openBrowser(t *testing.T, address string) browser {
	b := browser{t, chromium.NewTab(t)}
	b.do(chromedp.Navigate(address))
	return b
}

// step runs a subtest on a page that is loaded afresh.
func (b browser) step(name, address string, run func(b browser)) {
	b.t.Run(name, func(t *testing.T) {
		b.t = t
		b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
		run(b)
	})
}

// run evaluates JavaScript statements, once.
func (b browser) run(statements string) {
	b.t.Helper()
	if _, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("{"+statements+"}; true")); err != nil {
		b.t.Fatal(err)
	}
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, harness.Patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// await waits until the value of a JavaScript expression, as a string, passes a check.
func (b browser) await(expression, want string, passes func(got, want string) bool) {
	b.t.Helper()
	harness.Eventually(b.t, func() error {
		got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
		if err == nil && !passes(got, want) {
			err = fmt.Errorf("%s is %q, want %q", expression, got, want)
		}
		return err
	})
}

func (b browser) is(expression, want string) {
	b.t.Helper()
	b.await(expression, want, func(got, want string) bool { return got == want })
}

// shows waits until the elements that a selector finds show each of some texts.
func (b browser) shows(selector string, texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		b.await(textsOf(selector), text, strings.Contains)
	}
}

// lists waits until the tables have just these objects, in this order.
func (b browser) lists(names ...string) {
	b.t.Helper()
	b.is(textsOf(".verdicts a.name"), strings.Join(names, ","))
}

func textsOf(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map(element => element.innerText)", selector)
}

// click presses the mouse on the first link, button or summary with a text.
func (b browser) click(text string) {
	b.t.Helper()
	b.clickElement(withText("a, button, summary", text))
}

// clickFirst presses the mouse on the first element that a selector finds.
func (b browser) clickFirst(selector string) {
	b.t.Helper()
	b.clickElement(fmt.Sprintf("document.querySelector(%q)", selector))
}

// clickElement presses the mouse on the element that a JavaScript expression gives. A page that is still
// loading may move it between the aim and the press, so a click that misses is cancelled and tried again.
func (b browser) clickElement(element string) {
	b.t.Helper()
	b.is(element+"?.checkVisibility()", "true")
	b.run(`window.hit = false;
		addEventListener("click", function guard(event) {
			hit = !!` + element + `?.contains(event.target);
			if (hit) return removeEventListener("click", guard, true);
			event.preventDefault();
			event.stopPropagation();
		}, true)`)
	ctx, cancel := context.WithTimeout(b.ctx, harness.Patience)
	defer cancel()
	harness.Eventually(b.t, func() error {
		if err := chromedp.Do(ctx, chromedp.Click(chromedp.JSPath(element))); err != nil {
			return err
		}
		hit, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("hit"))
		if err == nil && !hit {
			err = fmt.Errorf("the click missed %s", element)
		}
		return err
	})
}

func withText(selector, text string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].find(element => element.textContent.includes(%q))", selector, text)
}

// fill types over what a field holds.
func (b browser) fill(name, text string) {
	b.t.Helper()
	b.is(fmt.Sprintf("(field => (field.focus(), field.select(), field.name))(document.querySelector('[name=%s]'))", name), name)
	b.do(chromedp.KeyEvent("\b" + text))
}

// choose picks from a menu by the first letters of a choice.
func (b browser) choose(name, choice string) {
	b.t.Helper()
	b.shows("[name="+name+"] option", choice)
	b.do(chromedp.SendKeys("[name="+name+"]", choice))
}

// A slowLink stands between the browser and a server, under a path prefix as a user's proxy may.
type slowLink struct {
	url     string
	blocked atomic.Pointer[blockage]
	// standIn, while it is set, answers in the server's place.
	standIn atomic.Pointer[http.HandlerFunc]
}

type blockage struct {
	path   string
	lifted chan struct{}
}

func newSlowLink(t *testing.T, server string) *slowLink {
	target, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	link, proxy := &slowLink{}, httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	front := httptest.NewServer(http.StripPrefix("/vitals", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if held := link.blocked.Load(); held != nil && strings.HasPrefix(r.URL.Path, held.path) {
			select {
			case <-held.lifted:
			case <-r.Context().Done():
			}
		}
		if answer := link.standIn.Load(); answer != nil {
			(*answer)(w, r)
			return
		}
		proxy.ServeHTTP(w, r)
	})))
	t.Cleanup(front.Close)
	link.url = front.URL + "/vitals/"
	return link
}

// block holds up the requests whose path starts in some way, until they are released or the test ends.
func (l *slowLink) block(t *testing.T, path string) (release func()) {
	held := &blockage{path, make(chan struct{})}
	l.blocked.Store(held)
	release = sync.OnceFunc(func() { close(held.lifted) })
	t.Cleanup(release)
	return release
}
