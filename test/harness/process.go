package harness

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Command describes a program to run. It inherits the test's environment, less
// anything that could configure Vitals or lead it to the developer's own cluster.
type Command struct {
	Program string // the vitals binary if empty
	Args    []string
	Env     []string // further NAME=value pairs
	Dir     string
	Stdin   string

	// stdin and stdout, if set, take the place of Stdin and of the log.
	stdin  io.Reader
	stdout io.Writer
	// ownSession keeps the program from sharing the tests' slice of a busy processor, which Linux divides by session.
	ownSession bool
}

// Result is what a finished program left behind.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// Run runs the command to its end, whatever its exit code.
func (c Command) Run(tb testing.TB) Result {
	tb.Helper()
	var stdout syncBuffer
	p := c.launch(tb, &stdout)
	defer p.Kill()
	code := p.Wait(tb)
	p.reportRace(tb)
	return Result{Stdout: stdout.String(), Stderr: p.Log(), Code: code}
}

// Output runs the command, which must succeed, and returns its standard output.
func (c Command) Output(tb testing.TB) string {
	tb.Helper()
	result := c.Run(tb)
	if result.Code != 0 {
		tb.Fatalf("%s %q exited with %d:\n%s%s", c.Program, c.Args, result.Code, result.Stdout, result.Stderr)
	}
	return result.Stdout
}

// Start runs the command until the test ends. Its log is shown if the test
// fails, and a data race in it fails the test.
func (c Command) Start(tb testing.TB) *Process {
	tb.Helper()
	p := c.launch(tb, c.stdout)
	tb.Cleanup(func() {
		p.Kill()
		p.reportRace(tb)
		if tb.Failed() {
			tb.Logf("log of %s:\n%s", filepath.Base(p.cmd.Path), p.logTail())
		}
	})
	return p
}

// launch starts the program. With a nil stdout, both streams go to the log.
func (c Command) launch(tb testing.TB, stdout io.Writer) *Process {
	tb.Helper()
	if c.Program == "" {
		c.Program = Binary(tb)
	}
	p := &Process{cmd: exec.Command(c.Program, c.Args...), exited: make(chan struct{})}
	if stdout == nil {
		stdout = &p.log
	}
	if c.stdin == nil {
		c.stdin = strings.NewReader(c.Stdin)
	}
	p.cmd.Dir, p.cmd.Env = c.Dir, append(environment(), c.Env...)
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = c.stdin, stdout, &p.log
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: !c.ownSession, Setsid: c.ownSession}
	p.cmd.WaitDelay = 10 * time.Second // a grandchild may hold the pipes open
	must(tb, p.cmd.Start())

	// Cleanups do not run when the test binary times out or is killed. The
	// watchdog's input closes however that ends, and it takes the group down.
	watchdog := exec.Command("sh", "-c", `read -r _; kill -s KILL -- "-$0"`, strconv.Itoa(p.PID()))
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := watchdog.StdinPipe()
	must(tb, err)
	must(tb, watchdog.Start())
	go func() {
		defer close(p.exited)
		_ = p.cmd.Wait() // the exit code tells the rest
		_ = lifeline.Close()
		_ = watchdog.Wait()
	}()
	return p
}

func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		return strings.HasPrefix(pair, "VITALS_") || strings.HasPrefix(pair, "KUBERNETES_") || strings.HasPrefix(pair, "POD_")
	})
	return append(env, "KUBECONFIG="+os.DevNull, "GORACE=atexit_sleep_ms=0")
}

// Process is a running program.
type Process struct {
	cmd    *exec.Cmd
	log    syncBuffer
	exited chan struct{}
}

func (p *Process) reportRace(tb testing.TB) {
	if _, report, raced := strings.Cut(p.Log(), "WARNING: DATA RACE"); raced {
		report, _, _ = strings.Cut(report, "==================")
		tb.Errorf("data race in %s:%s", p.cmd, report)
	}
}

// PID returns the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Log returns what the process has printed so far.
func (p *Process) Log() string { return p.log.String() }

func (p *Process) logTail() string {
	const lines = 150
	all := strings.SplitAfter(p.Log(), "\n")
	return strings.Join(all[max(0, len(all)-lines):], "")
}

// Exited reports whether the process has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Await is [Eventually], but gives up at once if the process ends.
func (p *Process) Await(tb testing.TB, check func() error) {
	tb.Helper()
	p.await(tb, Patience, check)
}

func (p *Process) await(tb testing.TB, patience time.Duration, check func() error) {
	tb.Helper()
	Within(tb, patience, func() error {
		tb.Helper()
		if p.Exited() {
			tb.Fatalf("%s ended early (%s):\n%s", p.cmd, p.cmd.ProcessState, p.logTail())
		}
		return check()
	})
}

// Signal sends a signal and does not wait for its effect.
func (p *Process) Signal(tb testing.TB, signal os.Signal) {
	tb.Helper()
	if err := p.cmd.Process.Signal(signal); !errors.Is(err, os.ErrProcessDone) {
		must(tb, err)
	}
}

// Wait waits for the process to end and returns its exit code, or -1 if a signal ended it.
func (p *Process) Wait(tb testing.TB) int {
	tb.Helper()
	// One-shot commands include compilers with a cold cache.
	const limit = 10 * Patience
	select {
	case <-p.exited:
	case <-time.After(limit):
		tb.Fatalf("%s is still running after %s", p.cmd, limit)
	}
	return p.cmd.ProcessState.ExitCode()
}

// Terminate sends SIGTERM, waits for the process to end and returns its exit code.
func (p *Process) Terminate(tb testing.TB) int {
	tb.Helper()
	p.Signal(tb, syscall.SIGTERM)
	Eventually(tb, func() error {
		if !p.Exited() {
			return errors.New("the process ignores SIGTERM")
		}
		return nil
	})
	return p.Wait(tb)
}

// Kill ends the process and its children without warning.
func (p *Process) Kill() {
	if !p.Exited() {
		_ = syscall.Kill(-p.PID(), syscall.SIGKILL) // fails only if it has just ended
		<-p.exited
	}
}

// syncBuffer collects a process's output while tests read it.
type syncBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
