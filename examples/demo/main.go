// Demo writes a small shop's cluster to files and has Vitals serve them, with real gRPC servers for the
// pods that it probes. Run it with "make demo".
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

type demo struct {
	vitals, dir                     string
	writeOnly                       bool
	listen, lbListen, metricsListen string
	healthy, failing                time.Duration
}

func main() {
	var d demo
	flag.StringVar(&d.vitals, "vitals", "bin/vitals", "`path` of the vitals binary")
	flag.StringVar(&d.dir, "dir", "", "write the cluster's files to this `folder`, and keep them (default: a temporary one)")
	flag.BoolVar(&d.writeOnly, "write-only", false, "write the files to -dir, and serve nothing")
	flag.StringVar(&d.listen, "listen", "127.0.0.1:8080", "`address` of the dashboard and API")
	flag.StringVar(&d.lbListen, "lb-listen", "127.0.0.1:8081", "`address` of the load balancer endpoints")
	flag.StringVar(&d.metricsListen, "metrics-listen", "127.0.0.1:8082", "`address` of the metrics")
	flag.DurationVar(&d.healthy, "healthy", 20*time.Second, "how long the flaky server serves in each cycle")
	flag.DurationVar(&d.failing, "failing", 10*time.Second, "how long the flaky server fails in each cycle")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := d.run(ctx)
	interrupted := ctx.Err() != nil
	stop()
	if err != nil && !interrupted {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func (d demo) validate() error {
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q: see -help", flag.Arg(0))
	case d.healthy <= 0 || d.failing <= 0:
		return errors.New("-healthy and -failing must be positive")
	case d.writeOnly && d.dir == "":
		return errors.New("-write-only needs -dir")
	case d.writeOnly:
		return nil
	}
	// Whatever holds one of these would otherwise be taken for the demo.
	for _, address := range []string{d.listen, d.lbListen, d.metricsListen} {
		listener, err := net.Listen("tcp", address)
		if err != nil {
			return fmt.Errorf("%w\nTo choose other ports: make demo DEMOFLAGS='%s'", err,
				"-listen 127.0.0.1:9080 -lb-listen 127.0.0.1:9081 -metrics-listen 127.0.0.1:9082")
		}
		_ = listener.Close()
	}
	return nil
}

func (d demo) run(ctx context.Context) (err error) {
	if err := cmp.Or(d.validate(), folder(d.dir).checkUnused()); err != nil {
		return err
	}
	if d.dir == "" {
		if d.dir, err = os.MkdirTemp("", "vitals-demo-"); err != nil {
			return err
		}
		defer os.RemoveAll(d.dir)
	}
	start, files := time.Now(), folder(d.dir)
	if d.writeOnly {
		return files.writeShop(ctx, start, nil)
	}

	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	ports, flaky, err := startServers(ctx)
	if err != nil {
		return err
	}
	if err := files.writeShop(ctx, start, ports); err != nil {
		return err
	}
	running.Go(func() { files.awaitRollback(ctx, start) })
	running.Go(func() {
		if await(ctx, d.isReady) {
			d.greet()
			flap(ctx, flaky, d.healthy, d.failing)
		}
	})
	return d.serve(ctx)
}

func (d demo) serve(ctx context.Context) error {
	serve := exec.CommandContext(ctx, d.vitals, "serve", "--from", d.dir, "--complete", "--logs", "--state", "--log-level", "error",
		"--listen", d.listen, "--lb-listen", d.lbListen, "--metrics-listen", d.metricsListen)
	serve.Env = append(os.Environ(), "POD_NAMESPACE="+vitalsNamespace)
	serve.Stdout, serve.Stderr = os.Stdout, os.Stderr
	serve.Cancel = func() error { return serve.Process.Signal(syscall.SIGTERM) }
	serve.WaitDelay = 10 * time.Second
	if err := serve.Run(); err != nil {
		return fmt.Errorf("vitals serve: %w", err)
	}
	return nil
}

func (d demo) isReady() bool {
	client := http.Client{Timeout: time.Second}
	response, err := client.Get("http://" + d.listen + "/readyz")
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

func (d demo) greet() {
	fmt.Printf(`
Vitals is watching a small shop. A release of checkout is crashing, a Node has died,
a gRPC pod comes and goes, and the cart was down last night.

  Open the dashboard
    http://%[1]s/
  Ask what is broken, and why
    %[2]s status -A --server http://%[1]s
  Ask the same of the files, with no server
    %[2]s status --from %[3]s
  Ask as a load balancer does. This pod fails for %[4]s in every %[5]s
    curl -i http://%[6]s/lb/pods/%[7]s
  Roll checkout back, and see its incident end
    echo %[8]s > %[9]s

Press Ctrl-C to stop.

`, d.listen, d.vitals, d.dir, d.failing, d.healthy+d.failing, d.lbListen, flakyPod, goodVersion, folder(d.dir).path(versionFile))
}

func say(format string, args ...any) {
	fmt.Println(time.Now().Format(time.TimeOnly), fmt.Sprintf(format, args...))
}
