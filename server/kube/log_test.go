package kube

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"k8s.io/client-go/rest"
)

func TestLogAsksForTheLastLines(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if want := "/api/v1/namespaces/shop/pods/web/log?container=app&previous=true&tailLines=50&timestamps=true"; r.URL.String() != want {
			t.Errorf("got %s, want %s", r.URL, want)
		}
		_, _ = io.WriteString(w, "boom\n")
	}))
	defer server.Close()
	client, err := NewClient(&rest.Config{Host: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	stream, err := client.Log(t.Context(), "shop", "web", "app", true, 50)
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Close()
	if log, err := io.ReadAll(stream); string(log) != "boom\n" || err != nil {
		t.Errorf("got %q, %v", log, err)
	}
}
