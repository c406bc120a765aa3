//go:build bench

package bench

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/vitals/vitals/test/harness"
)

// An inbox keeps what arrives, and when.
type inbox struct {
	url string

	mu       sync.Mutex // guards arrivals
	arrivals []arrival
}

type arrival struct {
	at   time.Time
	text []byte
}

// newInbox listens as a webhook, or as an Alertmanager that lists no alerts.
func newInbox(t *testing.T) *inbox {
	in := &inbox{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // it is cut short only when Vitals is killed
		in.add(body)
		fmt.Fprint(w, "[]")
	}))
	t.Cleanup(server.Close)
	in.url = server.URL
	return in
}

// incidentEvents receives those of a stream, until it ends.
func incidentEvents(stream io.Reader) *inbox {
	in := &inbox{}
	go func() {
		for lines, isIncident := bufio.NewScanner(stream), false; lines.Scan(); {
			if isIncident = lines.Text() == "event: incident" || isIncident && lines.Text() != ""; isIncident {
				in.add([]byte(lines.Text()))
			}
		}
	}()
	return in
}

func (in *inbox) add(text []byte) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.arrivals = append(in.arrivals, arrival{time.Now(), text})
}

// await gives the time at which a text first arrived.
func (in *inbox) await(t *testing.T, text string) (at time.Time) {
	harness.Eventually(t, func() error {
		in.mu.Lock()
		defer in.mu.Unlock()
		for _, a := range in.arrivals {
			if bytes.Contains(a.text, []byte(text)) {
				at = a.at
				return nil
			}
		}
		return fmt.Errorf("none of %d messages has %s", len(in.arrivals), text)
	})
	return at
}
