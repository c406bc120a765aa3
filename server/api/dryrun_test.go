package api

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"

	"golang.org/x/text/encoding/unicode"
)

const (
	widgetYAML = "# saved by hand\r\n---\r\napiVersion: example.com/v1\r\nkind: Widget\r\nmetadata: {name: w}\r\nspec: {size: 3}\r\n"
	widgetJSON = `{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "w"}, "spec": {"size": 3}}`
	sizeScript = `return {status = "Degraded", message = "size " .. obj.spec.size}`
)

func TestDryRunTakesInputAsPeopleSaveIt(t *testing.T) {
	c := serve(t, Options{Store: sampleStore()})
	asYAML := "object: " + widgetJSON + "\nscript: |\n  " + sizeScript
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(asYAML)
	for _, body := range []any{
		map[string]any{"object": widgetYAML, "script": sizeScript},
		map[string]any{"object": "\uFEFF" + widgetJSON, "script": sizeScript},
		map[string]any{"object": "{kind: List, items: [" + widgetJSON + "]}", "script": sizeScript},
		"\uFEFF" + `{"object": ` + widgetJSON + `, "script": "return {status = 'Degraded', message = 'size ' .. obj.spec.size}"}`,
		asYAML, utf16,
	} {
		c.post(body).is(http.StatusOK, "name", `"w"`, "status", `"Degraded"`, "message", `"size 3"`, "rule.source", `"request"`, "error", "")
	}
	for _, body := range []any{widgetYAML, widgetJSON, `{"object": ` + widgetJSON + `}`, map[string]any{"object": widgetYAML, "script": " \n"}} {
		c.post(body).is(http.StatusOK, "status", `"Healthy"`, "rule.ref", `"vitals/a"`)
	}
	c.get("resources?q=shop").is(http.StatusOK, "total", "4")
}

func TestDryRunIsSandboxed(t *testing.T) {
	c := serve(t, Options{Store: sampleStore()})
	for script, says := range map[string]string{
		"\nreturn {":                     "syntax error",
		"\nreturn obj.no.such":           "2",
		"while true do end":              "limit",
		`return string.rep("x", 2 ^ 30)`: "limit",
		`return io.open("secret")`:       "open",
	} {
		c.post(map[string]any{"object": widgetYAML, "script": script}).is(http.StatusOK, "status", `"Unknown"`).says(says)
	}
}

func TestDryRunRefusesBadInput(t *testing.T) {
	c := serve(t, Options{Store: sampleStore()})
	for _, test := range []struct {
		body any
		says string
	}{
		{"", "one document"},
		{"[1]", "give object"},
		{"a: [", "neither JSON nor YAML"},
		{widgetYAML + widgetYAML, "one document"},
		{strings.Repeat("[", 50000) + strings.Repeat("]", 50000), "depth"},
		{map[string]any{"script": sizeScript}, "found 0"},
		{map[string]any{"object": widgetYAML + widgetYAML}, "found 2"},
		{map[string]any{"object": map[string]any{"kind": 7}}, "kind must be a string"},
		{map[string]any{"object": widgetYAML, "script": 7}, "script must be a string"},
		{map[string]any{"object": widgetYAML, "lua": sizeScript}, "unknown field"},
	} {
		c.post(test.body).is(http.StatusBadRequest).says(test.says)
	}
	for _, crowded := range []string{
		strings.Repeat("- a\n", maxYAMLValues+1), "[" + strings.Repeat("1,", maxJSONValues) + "1]",
		strings.Repeat("-\r", maxYAMLValues+1), strings.Repeat("---\r", maxYAMLValues/10),
	} {
		c.post(map[string]any{"object": crowded}).is(http.StatusRequestEntityTooLarge)
	}
}

func TestDryRunTakesALargeObjectAndNoLargerBody(t *testing.T) {
	entries := strings.Repeat(`{"name": "a-rather-long-name", "ready": true},`, 35000)
	serve(t, Options{Store: sampleStore()}).post(map[string]any{
		"object": `{"apiVersion": "a/v1", "kind": "B", "status": {"entries": [` + entries + `{}]}}`,
		"script": `return {status = "Healthy", message = tostring(#obj.status.entries)}`,
	}).is(http.StatusOK, "message", `"35001"`)

	for _, length := range []int64{-1, maxBodyBytes + 1} { // chunked, and declared
		body := strings.NewReader(strings.Repeat(" ", 2*maxBodyBytes))
		request, response := httptest.NewRequest(http.MethodPost, prefix+"/assess", io.NopCloser(body)), httptest.NewRecorder()
		request.ContentLength = length
		Handler(Options{Store: sampleStore()}).ServeHTTP(response, request)
		if response.Code != http.StatusRequestEntityTooLarge || body.Len() < maxBodyBytes-1 {
			t.Errorf("length %d: got %d with %d bytes unread", length, response.Code, body.Len())
		}
	}
}

func TestDryRunsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := serve(t, Options{Store: sampleStore()})
		_ = withSlot(t.Context(), runSlots, func() error {
			c.post(widgetJSON).is(http.StatusTooManyRequests)
			return nil
		})
		c.post(widgetJSON).is(http.StatusOK)
	})
}

func TestDryRunGivesTheLineOfAMistake(t *testing.T) {
	c := serve(t, Options{Store: sampleStore()})
	for object, line := range map[string]string{
		widgetYAML + "status:\n    a: 1\n  b: 2\n":   "9",
		"{\n \"kind\": \"A\"\n \"apiVersion\": 1\n}": "3",
		widgetYAML + "---\nno: object\n":             "8",
		"no: object":                                 "",
	} {
		c.post(map[string]any{"object": object}).is(http.StatusBadRequest, "line", line)
	}
	for script, line := range map[string]string{
		"\n\nlocal = 1": "3", "\nreturn obj.no.such": "2", "\nerror({})": "2", "return {status = 'Fine'}": "1",
	} {
		c.post(map[string]any{"object": widgetYAML, "script": script}).is(http.StatusOK, "status", `"Unknown"`, "errorLine", line)
	}
}

func TestDryRunCreditsOnlyAScriptThatRan(t *testing.T) {
	const leaving = "{apiVersion: example.com/v1, kind: Widget, metadata: {deletionTimestamp: '2026-03-02T10:00:00Z'}}"
	c := serve(t, Options{Store: sampleStore()})
	try := func(object, script string) answer { return c.post(map[string]any{"object": object, "script": script}) }
	try(widgetYAML, sizeScript).is(http.StatusOK, "scriptRan", "true")
	try(widgetYAML, "error('no')").is(http.StatusOK, "scriptRan", "true")
	try(widgetYAML, "").is(http.StatusOK, "scriptRan", "false")
	try(widgetYAML, "return {").is(http.StatusOK, "scriptRan", "false", "status", `"Unknown"`)
	try(leaving, healthyScript).is(http.StatusOK, "scriptRan", "false", "status", `"Progressing"`, "rule", "", "error", "")
	try(leaving, "return {").is(http.StatusOK, "scriptRan", "false", "rule", "", "errorLine", "1")
}
