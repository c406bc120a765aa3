package harness

import (
	"io/fs"
	"net/http"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

var builds sync.Map // package path -> func() error

// Binary returns the path of the vitals binary.
func Binary(tb testing.TB) string {
	tb.Helper()
	return Build(tb, "./cmd/vitals")
}

// Build compiles a main package of this repository, once, and returns the
// program's path. It has the race detector if the tests do.
func Build(tb testing.TB, pkg string) string {
	tb.Helper()
	root, program := Path(tb), scratchPath(tb, filepath.Base(pkg))
	build, _ := builds.LoadOrStore(pkg, sync.OnceValue(func() error {
		if err := DependOnSources(root); err != nil {
			return err
		}
		args := []string{"build", "-tags=nomsgpack,grpcnotrace", "-buildvcs=false", "-o", program}
		if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
			args = append(args, "-race")
		}
		_, err := output(root, "go", append(args, pkg)...)
		return err
	}))
	must(tb, build.(func() error)())
	return program
}

// DependOnSources lists every folder of the repository. go test keys its cache
// on what a test opens, and would otherwise replay a pass after the code changed.
func DependOnSources(root string) error {
	return filepath.WalkDir(root, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "node_modules", "bin", "dist"}, entry.Name()) {
			return fs.SkipDir
		}
		return err
	})
}

// Run runs vitals as a one-shot command. Use [Command] to give it input or variables.
func Run(tb testing.TB, args ...string) Result {
	tb.Helper()
	return Command{Args: args}.Run(tb)
}

// Server is a running "vitals serve".
type Server struct {
	*Process
	API, LB, Metrics string // base URLs, such as http://127.0.0.1:20417
}

// Serve starts "vitals serve" with the given flags on free ports, and waits until it is ready.
func Serve(tb testing.TB, flags ...string) *Server {
	tb.Helper()
	server := Command{Args: flags}.Serve(tb)
	server.WaitReady(tb)
	return server
}

// Serve starts "vitals serve" on free ports with the command's Args as flags,
// and waits only until it listens.
func (c Command) Serve(tb testing.TB) *Server {
	tb.Helper()
	api, lb, metrics := FreeAddress(tb), FreeAddress(tb), FreeAddress(tb)
	c.Args = append([]string{"serve", "--listen", api, "--lb-listen", lb, "--metrics-listen", metrics}, c.Args...)
	server := &Server{Process: c.Start(tb), API: "http://" + api, LB: "http://" + lb, Metrics: "http://" + metrics}
	server.Await(tb, func() error { return HasStatus(server.API+"/livez", http.StatusOK) })
	return server
}

// WaitReady waits until /readyz passes.
func (s *Server) WaitReady(tb testing.TB) {
	tb.Helper()
	s.Await(tb, func() error { return HasStatus(s.API+"/readyz", http.StatusOK) })
}

// Metric returns the sum of a metric's series.
func (s *Server) Metric(tb testing.TB, name string) (sum float64) {
	tb.Helper()
	_, text, err := Get(s.Metrics + "/metrics")
	must(tb, err)
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, name+" ") || strings.HasPrefix(line, name+"{") {
			value, err := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndexByte(line, ' '):]), 64)
			must(tb, err)
			sum += value
		}
	}
	return sum
}
