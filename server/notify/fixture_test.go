package notify

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
)

const after = 5 * time.Minute

// A world is verdicts, and the receivers that hear of them, on a fake clock.
type world struct {
	*testing.T
	store     *store.Store
	incidents *incident.Tracker
	file      string
	log       func(context.Context, store.Key) *client.Log

	mu       sync.Mutex
	answers  map[string]answer         // by host; 200 for the rest
	accepted map[string][]gjson.Result // by host
	attempts map[string]int            // by host
	failing  map[string]bool           // by receiver
	broken   bool
	revision int64
	told     []Told
}

type answer struct {
	code       int
	retryAfter string
	delay      time.Duration
}

func inWorld(t *testing.T, test func(*world)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		w := &world{
			T: t, file: filepath.Join(t.TempDir(), "webhooks.yaml"),
			answers: map[string]answer{}, accepted: map[string][]gjson.Result{}, attempts: map[string]int{}, failing: map[string]bool{},
		}
		w.list("a")
		w.restartStore()
		w.track()
		test(w)
	})
}

func (w *world) restartStore() {
	w.store = store.New("")
	w.incidents = incident.NewTracker(w.store)
	w.store.Watches.SetKindsKnown("", true)
	w.setWatch(watch.OK)
}

func (w *world) track() { go w.incidents.Run(w.Context(), time.Now, func([]*incident.Change) {}) }

func (w *world) setWatch(state watch.State) {
	w.store.Watches.Set(watch.Watch{Group: "apps", Kind: "Deployment", Namespaced: true, Purpose: watch.Verdicts, State: state})
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// list writes the file. Each webhook is its name, which is also its host, and perhaps more fields.
func (w *world) list(webhooks ...string) {
	text := "webhooks:\n"
	for _, fields := range webhooks {
		name, _, _ := strings.Cut(fields, ",")
		text += fmt.Sprintf("- {format: json, url: 'http://%s/', name: %s}\n", name, fields)
	}
	write(w.T, w.file, text)
}

// start runs a replica that leads, and gives a function that stops it.
func (w *world) start(alertmanagers ...string) (stop func()) {
	ledger := &Ledger{}
	ledger.Keeper = keeper{w, ledger}
	config := Config{Alertmanagers: alertmanagers, File: w.file, After: after, DashboardURL: "https://vitals.example/"}
	n, err := New(config, Options{Store: w.store, Incidents: w.incidents, Metrics: w, Ledger: ledger, Stalls: &StallDetector{}, Log: w.log, Transport: w, ReadByPeer: func(string) bool { return false }})
	if err != nil {
		w.Fatal(err)
	}
	w.locked(func() { ledger.Restore(w.revision, w.told) })
	ctx, cancel := context.WithCancel(w.Context())
	var running sync.WaitGroup
	running.Go(func() { _ = n.Run(ctx) })
	running.Go(func() { n.Lead(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	w.Cleanup(stop)
	return stop
}

func deployment(name string) store.Key {
	namespace, name, _ := strings.Cut(name, "/")
	return store.Key{Group: "apps", Kind: "Deployment", Namespace: namespace, Name: name}
}

func (w *world) fail(name string, changes ...func(*store.Record)) {
	key := deployment(name)
	record := store.Record{Key: key, Subject: key.Ref(), Status: assess.Degraded, Reason: "Crashing", Message: "it crashes", Since: time.Now()}
	for _, change := range changes {
		change(&record)
	}
	record.TopLevel = !record.Muted
	w.store.Put(record)
}

func as(severity assess.Severity) func(*store.Record) {
	return func(r *store.Record) { r.Severity = severity }
}

func muted(r *store.Record)   { r.Muted = true }
func unknown(r *store.Record) { r.Status, r.Reason = assess.Unknown, "RuleFailed" }

func (w *world) mend(name string) {
	w.store.Put(store.Record{Key: deployment(name), Status: assess.Healthy, TopLevel: true})
}

func (w *world) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (w *world) locked(do func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	do()
}

func (w *world) answer(host string, a answer) { w.locked(func() { w.answers[host] = a }) }

func (w *world) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodPost { // as a proxy in front of Alertmanager may have it
		return &http.Response{StatusCode: http.StatusMethodNotAllowed, Body: http.NoBody}, nil
	}
	body, _ := io.ReadAll(request.Body)
	var a answer
	w.locked(func() { a = w.answers[request.Host]; w.attempts[request.Host]++ })
	select {
	case <-time.After(a.delay):
	case <-request.Context().Done():
		return nil, request.Context().Err()
	}
	if a.code == 0 {
		a.code = http.StatusOK
		w.locked(func() { w.accepted[request.Host] = append(w.accepted[request.Host], gjson.ParseBytes(body)) })
	}
	return &http.Response{StatusCode: a.code, Header: http.Header{"Retry-After": {a.retryAfter}}, Body: http.NoBody}, nil
}

func (w *world) take(host string) (bodies []gjson.Result) {
	w.locked(func() { bodies, w.accepted[host] = w.accepted[host], nil })
	return bodies
}

// heard checks what a webhook has accepted since the last look, such as "+web -db; +api" for two messages.
func (w *world) heard(host, want string) {
	w.Helper()
	var messages []string
	for _, body := range w.take(host) {
		var words []string
		for _, list := range [][2]string{{"+", "opened"}, {"-", "ended"}} {
			for _, name := range body.Get(list[1] + ".#.subject.name").Array() {
				words = append(words, list[0]+name.Str)
			}
		}
		messages = append(messages, strings.Join(words, " "))
	}
	if got := strings.Join(messages, "; "); got != want {
		w.Errorf("%s heard %q, want %q", host, got, want)
	}
}

func (w *world) Notified(receiver string, ok bool) { w.locked(func() { w.failing[receiver] = !ok }) }
func (w *world) ReceiverIdle(receiver string)      { w.Notified(receiver, true) }
func (w *world) NotifyFileRead(ok bool)            { w.locked(func() { w.broken = !ok }) }

type keeper struct {
	*world
	ledger *Ledger
}

func (k keeper) SaveLedger(ctx context.Context) {
	if ctx.Err() == nil {
		k.locked(func() { k.revision, k.told, _ = k.ledger.Snapshot() })
	}
}
