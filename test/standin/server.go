// Package standin is an API server for tests that need more objects, or more clusters, than a real one
// can hold on one machine. It serves discovery, lists and watches as JSON, over TLS and HTTP/2 on
// loopback. It has no authorization and no validation, and takes writes only from Go.
package standin

import (
	"encoding/json"
	"encoding/pem"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// Server is one cluster.
type Server struct {
	URL string
	// Kubeconfig is the path of a file that holds all that a client needs.
	Kubeconfig string

	http      *httptest.Server
	authority []byte

	mu       sync.Mutex // guards all below, and every kind's contents
	kinds    []*kind
	version  int64
	down     bool
	requests []Request
}

// Request is one that the server got. A connection that it dropped while it was down has no URI.
type Request struct {
	At  time.Time
	URI string
}

// New starts a server that has Kubernetes' common kinds and no objects. It stops when the test ends.
func New(tb testing.TB) *Server {
	tb.Helper()
	s := &Server{kinds: builtInKinds(), version: 10_000_000, Kubeconfig: filepath.Join(tb.TempDir(), "kubeconfig")}
	s.http = httptest.NewUnstartedServer(s.routes())
	s.http.Listener = listener{s.http.Listener, s}
	s.http.EnableHTTP2, s.http.Config.ErrorLog = true, log.New(io.Discard, "", 0)
	s.http.Config.HTTP2 = &http.HTTP2Config{MaxConcurrentStreams: 1000}
	s.http.StartTLS()
	tb.Cleanup(func() {
		s.Down()
		s.http.Close()
	})
	s.URL, s.authority = s.http.URL, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.http.Certificate().Raw})
	err := clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"standin": {Server: s.URL, CertificateAuthorityData: s.authority}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"standin": {Token: "anyone"}},
		Contexts:       map[string]*clientcmdapi.Context{"standin": {Cluster: "standin", AuthInfo: "standin"}},
		CurrentContext: "standin",
	}, s.Kubeconfig)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// Config is for a client in the same process.
func (s *Server) Config() *rest.Config {
	return &rest.Config{Host: s.URL, TLSClientConfig: rest.TLSClientConfig{CAData: s.authority}}
}

// Down drops every connection, and each new one until Up. Writes go on.
func (s *Server) Down() {
	s.setDown(true)
	s.http.CloseClientConnections()
}

// Up ends an outage.
func (s *Server) Up() { s.setDown(false) }

func (s *Server) setDown(down bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.down = down
}

// Requests gives all so far, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// listener keeps its port through an outage, so that nothing else takes it and each try can be counted.
type listener struct {
	net.Listener
	server *Server
}

func (l listener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil || l.server.admits() {
			return conn, err
		}
		_ = conn.Close()
	}
}

func (s *Server) admits() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.down {
		s.requests = append(s.requests, Request{At: time.Now()})
	}
	return !s.down
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /version", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, map[string]string{"major": "1", "minor": "34", "gitVersion": "v1.34.1"})
	})
	mux.HandleFunc("GET /api", s.serveGroups)
	mux.HandleFunc("GET /apis", s.serveGroups)
	for _, root := range []string{"GET /api/{version}", "GET /apis/{group}/{version}"} {
		mux.HandleFunc(root, s.serveResources)
		for _, collection := range []string{"/{resource}", "/namespaces/{namespace}/{resource}"} {
			mux.HandleFunc(root+collection, s.serveObjects)
			mux.HandleFunc(root+collection+"/{name}", s.serveObjects)
		}
	}
	// With no right to create a Lease, Vitals tells its webhooks without being the leader.
	mux.HandleFunc("POST /", func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, apierrors.NewForbidden(schema.GroupResource{}, "", errors.New("this server is read-only")))
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, Request{At: time.Now(), URI: r.RequestURI})
		down := s.down
		s.mu.Unlock()
		if down {
			panic(http.ErrAbortHandler)
		}
		w.Header().Set("Content-Type", "application/json")
		mux.ServeHTTP(w, r)
	})
}

func reply(w http.ResponseWriter, body any) { _ = json.NewEncoder(w).Encode(body) }

func status(err *apierrors.StatusError) any {
	err.ErrStatus.Kind, err.ErrStatus.APIVersion = "Status", "v1"
	return err.ErrStatus
}

func refuse(w http.ResponseWriter, err *apierrors.StatusError) {
	w.WriteHeader(int(err.ErrStatus.Code))
	reply(w, status(err))
}
