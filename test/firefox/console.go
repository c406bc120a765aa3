package firefox

import (
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/net/websocket"

	"github.com/vitals/vitals/test/harness"
)

// origin is what the test gives as its own, since a WebSocket must have one.
const origin = "http://127.0.0.1"

// failOnErrors follows the pages' log over WebDriver BiDi, and reports its errors when the test ends.
func failOnErrors(tb testing.TB, url string) {
	tb.Helper()
	conn, err := websocket.Dial(url, "", origin)
	if err != nil {
		tb.Fatal(err)
	}
	// command reads the events that come before its answer.
	command := func(method string, parameters object) {
		_ = conn.SetDeadline(time.Now().Add(harness.Patience)) // on a closed connection, the next call fails too
		err := websocket.JSON.Send(conn, object{"id": 1, "method": method, "params": parameters})
		for message := ""; err == nil && !gjson.Get(message, "id").Exists(); {
			err = websocket.Message.Receive(conn, &message)
			if gjson.Get(message, "type").Str == "error" {
				tb.Errorf("%s: %s", method, message)
			} else if gjson.Get(message, "params.level").Str == "error" {
				tb.Errorf("the page reports: %s", gjson.Get(message, "params.text"))
			}
		}
		if err != nil {
			tb.Errorf("%s: %v", method, err)
		}
	}
	command("session.subscribe", object{"events": []string{"log.entryAdded"}})
	tb.Cleanup(func() {
		defer conn.Close()
		command("browsingContext.getTree", object{}) // any will do
	})
}
