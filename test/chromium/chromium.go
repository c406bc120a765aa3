// Package chromium gives a package's tests tabs of one headless Chromium, which can reach only loopback.
package chromium

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/vitals/vitals/test/harness"
)

var shared struct {
	once sync.Once
	ctx  context.Context
	stop context.CancelFunc
	err  error
}

func start(program string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.IgnoreCertErrors, chromedp.WindowSize(1280, 900),
		chromedp.WSURLReadTimeout(harness.Patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	shared.ctx, _ = chromedp.NewContext(allocator) //nolint:fatcontext // made once; it ends with its parent
	shared.stop, shared.err = stop, chromedp.Do(shared.ctx)
}

// Stop ends the browser, if a test has started it. Call it from TestMain.
func Stop() {
	if shared.stop != nil {
		shared.stop()
	}
}

// NewTab opens one in a window of its own. An exception or a breach of a page's policy fails the test.
func NewTab(tb testing.TB) context.Context {
	program := harness.Need(tb, "chromium", "chromium-browser", "google-chrome")
	if shared.once.Do(func() { start(program) }); shared.err != nil {
		tb.Fatal(shared.err)
	}
	ctx, closeTab := chromedp.NewContext(shared.ctx, chromedp.WithNewBrowserContext())
	messages := chromedp.Console(ctx)
	var reading sync.WaitGroup
	reading.Go(func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				tb.Errorf("the page reports: %s", message)
			}
		}
	})
	tb.Cleanup(func() {
		closeTab()
		reading.Wait()
	})
	return ctx
}
