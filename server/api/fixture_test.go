package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/labelset"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/diagnosis"
	"github.com/vitals/vitals/server/graph"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
)

// The limits of authorization that callers can rely on.
const (
	reviewLifetime = 8 * time.Second
	recheckBurst   = 5
)

const healthyScript = `return {status = "Healthy", message = "by the shared rule"}`

func configMapRule(ref, key, scope, script string) *customizations.Rule {
	return &customizations.Rule{Origin: customizations.Origin{Source: "configmap", Ref: ref, Key: key}, Scope: scope, Script: script}
}

// sampleStore holds two teams: shop, and vault, whose name is in everything that it has.
func sampleStore() *store.Store {
	st := store.New("")
	st.Watches.SetKindsKnown("", true)
	st.SetRules("", customizations.NewSet(
		configMapRule("vitals/a", "example.com/*", "", healthyScript),
		configMapRule("vitals/b", "example.com/*", "", healthyScript),
		configMapRule("vitals/a", "absent.io/Thing", "", healthyScript),
		configMapRule("shop/rules", "broken.io/Thing", "shop", "return {"),
		configMapRule("vault/rules", "example.com/Widget", "vault", `return {status = "Degraded", message = "vault's own"}`)))
	for _, w := range []watch.Watch{
		{Kind: "Pod", Resource: "pods", Namespaced: true, State: watch.OK},
		{Group: "apps", Kind: "Deployment", Resource: "deployments", Namespaced: true, State: watch.OK},
		{Group: "example.com", Kind: "Widget", Resource: "widgets", Namespaced: true, State: watch.OK},
		{Group: "example.com", Kind: "Gadget", Resource: "gadgets", Namespaced: true, State: watch.Failing, Cause: "vault/g cannot be converted"},
		{Group: "example.com", Kind: "Region", Resource: "regions", State: watch.OK},
		{Kind: "ConfigMap", Resource: "configmaps", Namespaced: true, Namespace: "vault", State: watch.OK, Purpose: watch.Rules},
	} {
		st.Watches.Set(w)
	}
	put(st, "apps/Deployment/shop/web", assess.Progressing, "1 of 2 replicas are ready")
	put(st, "/Pod/shop/web-1", assess.Degraded, "CrashLoopBackOff", "web")
	put(st, "example.com/Widget/shop/blue", assess.Healthy, "")
	put(st, "example.com/Widget/shop/plain", assess.None, "")
	put(st, "example.com/Widget/vault/vault-key", assess.Unknown, "vault is sealed")
	put(st, "/Pod/vault/vault-0", assess.Degraded, "vault has crashed", "sealer")
	put(st, "example.com/Region//vault-region", assess.Suspended, "")
	return st
}

func keyOf(path string) store.Key {
	parts := strings.SplitN(path, "/", 4)
	return store.Key{Group: parts[0], Kind: parts[1], Namespace: parts[2], Name: parts[3]}
}

// put stores an object whose UID is its name, and whose label team is its namespace.
func put(st *store.Store, path string, status assess.Status, message string, owners ...string) {
	key := keyOf(path)
	st.Put(store.Record{
		Key: key, UID: key.Name, ResourceVersion: "1", Status: status, Message: message, TopLevel: status != assess.None && len(owners) == 0,
		Rule: st.Rules("").Resolve(key.Group, key.Kind, key.Namespace), Since: time.Date(2026, 3, 2, 10, 0, 0, 5, time.UTC),
		Labels: labelset.New(map[string]string{"team": key.Namespace}), Exposed: key.Kind == "Region",
	})
}

type sampleGraph struct{}

func (sampleGraph) Object(assess.Ref) *assess.Object       { return nil }
func (sampleGraph) UnwellSelected(assess.Ref) []assess.Ref { return nil }

func (sampleGraph) Applied(assess.Ref) []assess.Ref     { return nil }
func (sampleGraph) DependsOn(assess.Ref) assess.Refs    { return "" }
func (sampleGraph) Retrying(assess.Ref) bool            { return false }
func (sampleGraph) Has(assess.Ref) bool                 { return false }
func (sampleGraph) Relative(assess.Ref) assess.Relative { return assess.Relative{} }

func (sampleGraph) Edges(assess.Ref) graph.Edges { return graph.Edges{} }

func (sampleGraph) Descendants(ref assess.Ref) []assess.Ref {
	if ref.Kind != "Deployment" {
		return nil
	}
	return []assess.Ref{keyOf("/Pod/shop/web-1").Ref()}
}

func everywhere(g Graph) func(string) Graph { return func(string) Graph { return g } }

type sampleProbes struct{}

func (sampleProbes) Exposed(kind, _, _ string) bool { return kind == "Pod" }

func (sampleProbes) Results(_, _, name string) []client.Probe {
	return []client.Probe{{Pod: name, Role: "readiness", Handler: "grpc", State: "failing", LastError: "NOT_SERVING", LastRun: time.Now()}}
}

// fakeCluster knows each user by a token that is its name, and the namespaces that it may see.
type fakeCluster struct {
	mu      sync.Mutex
	grants  map[string][]string
	down    bool
	reviews int
	// latency is how long a review of rights takes.
	latency time.Duration
}

func newFakeCluster() *fakeCluster {
	return &fakeCluster{grants: map[string][]string{"admin": {""}, "shopper": {"shop", "new"}, "nobody": {}}}
}

func (f *fakeCluster) change(edit func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	edit()
}

func (f *fakeCluster) lookUp(user string) (namespaces []string, err error) {
	f.change(func() {
		f.reviews++
		namespaces = f.grants[user]
		if f.down {
			err = errors.New("connection refused")
		}
	})
	return namespaces, err
}

func (f *fakeCluster) Authenticate(_ context.Context, token string) (*authenticationv1.UserInfo, error) {
	if namespaces, err := f.lookUp(token); namespaces == nil || err != nil {
		return nil, err
	}
	return &authenticationv1.UserInfo{Username: token}, nil
}

// Allows takes a grant of one object as "get group/resource/namespace/name".
func (f *fakeCluster) Allows(_ context.Context, user authenticationv1.UserInfo, asked authorizationv1.ResourceAttributes) (bool, error) {
	namespaces, err := f.lookUp(user.Username)
	time.Sleep(f.latency)
	if asked == (authorizationv1.ResourceAttributes{Verb: "list", Group: "vitals.dev", Resource: "resources", Namespace: asked.Namespace}) {
		return slices.Contains(namespaces, asked.Namespace), err
	}
	return slices.Contains(namespaces, asked.Verb+" "+strings.Join([]string{asked.Group, asked.Resource, asked.Namespace, asked.Name}, "/")), err
}

// pipes is a network in memory, so that a synctest bubble controls its deadlines too.
type pipes struct {
	conns  chan net.Conn
	closed chan struct{}
}

func (p pipes) Addr() net.Addr { return &net.UnixAddr{} }
func (p pipes) Close() error   { close(p.closed); return nil }

func (p pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.conns:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p pipes) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	p.conns <- far
	return near, nil
}

// A tester holds every answer that it gets against the OpenAPI document.
type tester struct {
	t         *testing.T
	transport *http.Transport
	headers   http.Header
}

func serve(t *testing.T, options Options) tester {
	if options.Incidents == nil {
		options.Incidents = incident.NewTracker(options.Store)
	}
	if options.Graph == nil {
		options.Graph = everywhere(sampleGraph{})
	}
	if options.Diagnosed == nil {
		options.Diagnosed = func(string) diagnosis.Cluster { return diagnosis.Cluster{Graph: graph.New(graph.Options{})} }
	}
	network := pipes{make(chan net.Conn), make(chan struct{})}
	server := &http.Server{Handler: Handler(options), ReadTimeout: 30 * time.Second, WriteTimeout: 30 * time.Second, Protocols: new(http.Protocols)}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(network) })
	transport := &http.Transport{DialContext: network.dial}
	t.Cleanup(func() {
		transport.CloseIdleConnections()
		_ = server.Close()
		serving.Wait()
	})
	return tester{t, transport, http.Header{}}
}

func (c tester) with(header, value string) tester {
	c.headers = c.headers.Clone()
	c.headers.Set(header, value)
	return c
}

func (c tester) as(user string) tester { return c.with("Authorization", "Bearer "+user) }

func (c tester) open(method, path string, body io.Reader) *http.Response {
	c.t.Helper()
	if !strings.HasPrefix(path, "/") {
		path = prefix + "/" + path
	}
	request, err := http.NewRequestWithContext(c.t.Context(), method, "http://localhost"+path, body)
	if err != nil {
		c.t.Fatal(err)
	}
	request.Header, request.Host = c.headers, c.headers.Get("Host")
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		c.t.Fatal(err)
	}
	return response
}

type answer struct {
	t      *testing.T
	asked  string
	code   int
	header http.Header
	body   string
}

func (c tester) do(method, path string, body io.Reader) answer {
	c.t.Helper()
	response := c.open(method, path, body)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		c.t.Fatal(err)
	}
	conform(c.t, response, data)
	return answer{c.t, method + " " + path, response.StatusCode, response.Header, string(data)}
}

func (c tester) get(path string) answer {
	c.t.Helper()
	return c.do(http.MethodGet, path, nil)
}

// post sends a dry run: text as it is, and anything else as JSON.
func (c tester) post(body any) answer {
	c.t.Helper()
	data, _ := json.Marshal(body)
	if text, isText := body.(string); isText {
		data = []byte(text)
	}
	return c.do(http.MethodPost, "assess", bytes.NewReader(data))
}

// is checks the status code, and then pairs of a gjson path and the JSON that it must give.
func (a answer) is(code int, pairs ...string) answer {
	a.t.Helper()
	if a.code != code {
		a.t.Errorf("%s: got %d, want %d: %.500s", a.asked, a.code, code, a.body)
		return a
	}
	for pair := range slices.Chunk(pairs, 2) {
		if got := gjson.Get(a.body, pair[0]).Raw; got != pair[1] {
			a.t.Errorf("%s: %s is %s, want %s", a.asked, pair[0], got, pair[1])
		}
	}
	return a
}

func (a answer) says(text string) {
	a.t.Helper()
	if !strings.Contains(a.body, text) {
		a.t.Errorf("%s: no %q in %.500s", a.asked, text, a.body)
	}
}
