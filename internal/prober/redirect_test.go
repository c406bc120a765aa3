package prober

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
)

// redirecting sends /go on to its "to" parameter, and /hops/N on to /hops/N-1.
func redirecting() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/ok", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("/broken", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) })
	mux.HandleFunc("/go", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Location", r.FormValue("to"))
		w.WriteHeader(http.StatusFound)
	})
	mux.HandleFunc("/hops/{n}", func(w http.ResponseWriter, r *http.Request) {
		if n, _ := strconv.Atoi(r.PathValue("n")); n > 0 {
			http.Redirect(w, r, strconv.Itoa(n-1), http.StatusTemporaryRedirect)
		}
	})
	mux.HandleFunc("/picky", func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.Host, "localhost") || r.Header.Get("Authorization") != "key" {
			w.WriteHeader(http.StatusForbidden)
		}
	})
	return mux
}

func TestRedirects(t *testing.T) {
	var strayed atomic.Int64
	other := httptest.NewUnstartedServer(redirecting())
	other.Config.ConnState = func(net.Conn, http.ConnState) { strayed.Add(1) }
	other.Start()
	defer other.Close()
	plain, secure := httptest.NewServer(redirecting()), httptest.NewUnstartedServer(redirecting())
	defer plain.Close()
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	defer secure.Close()

	const named = ", httpHeaders: [{name: Host, value: localhost}, {name: Authorization, value: key}]"
	for _, test := range []struct{ to, fields, want string }{
		{"/ok", "", ""},
		{"/broken", "", "status 503"},
		{"broken", "", "status 503"},
		{"http://127.0.0.1:PORT/broken", "", "status 503"},
		{"//127.0.0.1:PORT/broken", "", "status 503"},
		{"/hops/8", "", ""},
		{"/hops/9", "", "stopped after 10 redirects"},
		{"", "", ""},
		{"http://[", "", "Location"},

		{"/picky", named, ""},
		{"http://localhost/picky", named, ""},
		{"http://localhost/go?to=/picky", named, ""},
		{"http://LOCALHOST/broken", named, "status 503"},
		{"http://localhost:PORT/broken", named, "status 503"},
		{"http://127.0.0.1:PORT/broken", named, "status 503"},

		{"https://127.0.0.1:PORT/ok", "", "HTTP response to HTTPS client"},
		{"/broken", ", scheme: HTTPS", "status 503"},
		{"https://localhost/picky", ", scheme: HTTPS" + named, ""},
		{"http://127.0.0.1:PORT/ok", ", scheme: HTTPS", "status 400"},

		// These lead elsewhere.
		{other.URL + "/broken", "", ""},
		{"http://localhost:PORT/broken", "", ""},
		{"http://127.0.0.2:PORT/broken", "", ""},
		{"https://localhost/broken", named, ""},
		{fmt.Sprintf("http://localhost:%d/broken", portOf(other.Listener)), named, ""},
		{"ftp://127.0.0.1:PORT/broken", "", ""},
	} {
		t.Run(test.to+test.fields, func(t *testing.T) {
			port := portOf(plain.Listener)
			if strings.Contains(test.fields, "HTTPS") {
				port = portOf(secure.Listener)
			}
			to := url.QueryEscape(strings.Replace(test.to, "PORT", strconv.Itoa(port), 1))
			expectOutcome(t, realChecker(t, fmt.Sprintf("httpGet: {path: '/go?to=%s'%s}", to, test.fields), port, nil), test.want)
		})
	}
	if strayed.Load() > 0 {
		t.Error("another port was dialled")
	}
}
