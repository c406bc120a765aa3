// Package web holds the dashboard. dist/ is compiled from src/ by "make web" and committed, so that
// go build alone gives the whole binary.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"time"
)

//go:embed static dist
var files embed.FS

// The system's table of types is not used: some systems call JavaScript text/plain.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".txt":  "text/plain; charset=utf-8",
	".svg":  "image/svg+xml",
}

// Files gives a handler for each of the dashboard's URL paths.
func Files() map[string]http.Handler {
	handlers := map[string]http.Handler{"/": serve("static/index.html")}
	names, _ := fs.Glob(files, "*/*") // the pattern is well formed
	for _, name := range names {
		handlers["/"+name] = serve(name)
	}
	delete(handlers, "/static/index.html") // its links are relative to the root
	return handlers
}

func serve(name string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		content, _ := files.ReadFile(name) // it is embedded
		w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(content)))
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	})
}
