// Package firefox gives a test a headless Firefox, which can reach only loopback. It speaks WebDriver to geckodriver.
package firefox

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/test/harness"
)

// Keys that have no character, as WebDriver writes them.
const (
	Enter   = "\uE007"
	Control = "\uE009"
)

type object = map[string]any

// preferences add to geckodriver's own, which turn off updates and telemetry.
var preferences = object{
	"network.dns.disabled":                   true,
	"network.trr.mode":                       5, // no DNS over HTTPS
	"network.proxy.allow_bypass":             false,
	"network.proxy.failover_direct":          false,
	"network.captive-portal-service.enabled": false,
	"network.connectivity-service.enabled":   false,
}

// A Window is the only one of its browser.
type Window struct{ url string }

// NewWindow starts a browser that lasts as long as the test. An exception, an error on the console or a breach of a page's policy fails the test.
func NewWindow(tb testing.TB) *Window {
	tb.Helper()
	program := harness.Need(tb, "firefox-esr", "firefox")
	// Firefox sends all but loopback's traffic to its proxy.
	deadEnd := httptest.NewServer(http.NotFoundHandler())
	tb.Cleanup(deadEnd.Close)
	proxy := deadEnd.Listener.Addr().String()

	address, home := harness.FreeAddress(tb), tb.TempDir()
	host, port, _ := net.SplitHostPort(address)
	w, driver := &Window{url: "http://" + address}, harness.Command{
		Program: harness.Need(tb, "geckodriver"), Env: []string{"HOME=" + home, "TMPDIR=" + home},
		Args: []string{"--host", host, "--port", port, "--websocket-port", "0", "--allow-origins", origin, "--binary", program},
	}.Start(tb)
	driver.Await(tb, func() error { return harness.HasStatus(w.url+"/status", http.StatusOK) })

	session, err := w.post("/session", object{"capabilities": object{"alwaysMatch": object{
		"webSocketUrl":       true,
		"proxy":              object{"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy},
		"moz:firefoxOptions": object{"args": []string{"-headless"}, "prefs": preferences},
	}}})
	if err != nil {
		tb.Fatal(err)
	}
	w.url += "/session/" + session.Get("sessionId").Str
	failOnErrors(tb, session.Get("capabilities.webSocketUrl").Str)
	return w
}

func (w *Window) post(path string, parameters object) (value gjson.Result, err error) {
	request, _ := json.Marshal(parameters) // they are plain values
	client := http.Client{Timeout: harness.Patience}
	response, err := client.Post(w.url+path, "application/json", bytes.NewReader(request))
	if err != nil {
		return value, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	value = gjson.GetBytes(body, "value")
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", value.Get("error"), value.Get("message"))
	}
	return value, err
}

// Navigate loads a page.
func (w *Window) Navigate(url string) error {
	_, err := w.post("/url", object{"url": url})
	return err
}

// Back presses the browser's button.
func (w *Window) Back() error {
	_, err := w.post("/back", object{})
	return err
}

// Evaluate gives the value of a JavaScript expression, as a string.
func (w *Window) Evaluate(expression string) (string, error) {
	value, err := w.post("/execute/sync", object{"script": "return String(" + expression + ")", "args": []any{}})
	return value.Str, err
}

// Click presses the mouse on the element that an expression gives.
func (w *Window) Click(element string) error {
	found, err := w.post("/execute/sync", object{"script": "return " + element, "args": []any{}})
	if err != nil {
		return err
	}
	id := found.Get("element-*").Str
	if id == "" {
		return fmt.Errorf("%s is no element", element)
	}
	_, err = w.post("/element/"+id+"/click", object{})
	return err
}

// Press holds down some keys together, and lets go.
func (w *Window) Press(keys string) error {
	var down, up []object
	for _, key := range keys {
		down, up = append(down, object{"type": "keyDown", "value": string(key)}), append(up, object{"type": "keyUp", "value": string(key)})
	}
	_, err := w.post("/actions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": append(down, up...)}}})
	return err
}

// Type presses each key in turn.
func (w *Window) Type(keys string) error {
	for _, key := range keys {
		if err := w.Press(string(key)); err != nil {
			return err
		}
	}
	return nil
}
