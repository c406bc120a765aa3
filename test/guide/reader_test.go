package guide

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/test/harness"
)

// prelude has a block stop at the first command that fails. A reader works in the clone, but the
// test keeps its files out of there, and sends only make and go to it.
const prelude = `exec 2>&1
set -eo pipefail
make() { command make -s -C "$CLONE" "$@"; }
go() { command go -C "$CLONE" "$@"; }
`

// A reader follows one section of a page. What it starts ends with that section.
type reader struct {
	*testing.T
	dir       string
	env       []string
	addresses map[string]string           // a free one for each that the page names
	running   map[string]*harness.Process // by command
}

func newReader(t *testing.T, env []string) *reader {
	r := &reader{T: t, dir: t.TempDir(), addresses: map[string]string{}, running: map[string]*harness.Process{}}
	for _, folder := range []string{"deploy", "examples"} {
		if err := os.Symlink(harness.Path(t, folder), filepath.Join(r.dir, folder)); err != nil {
			t.Fatal(err)
		}
	}
	r.env = append([]string{
		"CLONE=" + harness.Path(t),
		// These move the default ports.
		r.onFreePorts("DEMOFLAGS=-listen 127.0.0.1:8080 -lb-listen 127.0.0.1:8081 -metrics-listen 127.0.0.1:8082"),
		r.onFreePorts("VITALS_LISTEN=127.0.0.1:8080"),
		r.onFreePorts("VITALS_LB_LISTEN=127.0.0.1:8081"),
		r.onFreePorts("VITALS_METRICS_LISTEN=127.0.0.1:8082"),
		r.onFreePorts("VITALS_METRICS_HTTP_LISTEN_ADDR=127.0.0.1:9000"),
	}, env...)
	return r
}

var loopbackAddress = regexp.MustCompile(`127\.0\.0\.1:\d+`)

func (r *reader) onFreePorts(text string) string {
	return loopbackAddress.ReplaceAllStringFunc(text, func(address string) string {
		if r.addresses[address] == "" {
			r.addresses[address] = harness.FreeAddress(r)
		}
		return r.addresses[address]
	})
}

// optionalProgram matches the programs that "make test" does not bring.
var optionalProgram = regexp.MustCompile(`\b(curl|haproxy|helm|jq) `)

func (r *reader) shell(commands string) harness.Command {
	for _, match := range optionalProgram.FindAllStringSubmatch(commands, -1) {
		harness.Need(r, match[1])
	}
	return harness.Command{Program: harness.Need(r, "bash"), Args: []string{"-c", prelude + r.onFreePorts(commands)}, Dir: r.dir, Env: r.env}
}

func (r *reader) followAll(blocks []block) {
	for _, b := range blocks {
		r.follow(b)
	}
}

// follow does what a block tells a reader to do, and checks what it shows.
func (r *reader) follow(b block) {
	r.Logf("%s:%d", b.page, b.line)
	commands, shown := b.split()
	isShell := b.language == "sh" || b.language == "console"
	switch {
	case b.mark == "not run" && b.argument != "":
	case b.mark == "" && !isShell && b.fileName() != "":
		r.write(b.fileName(), b.text)
	case b.mark == "" && isShell:
		if err := r.run(b); err != nil {
			r.Fatal(err)
		}
	case b.mark == "repeat" && isShell:
		harness.Eventually(r, func() error { return r.run(b) })
	case b.mark == "keeps running" && isShell:
		process := r.shell(commands).Start(r)
		r.running[strings.TrimSpace(commands)] = process
		process.Await(r, func() error { return compare(shown+"...\n", process.Log()) })
	case b.mark == "printed by" && r.running[b.argument] != nil:
		process := r.running[b.argument]
		process.Await(r, func() error { return compare("...\n"+b.text+"...\n", process.Log()) })
	case b.mark == "answer to":
		r.callTool(b)
	default:
		r.Fatalf("this block is neither run nor marked as CONTRIBUTING.md describes:\n%s", b.text)
	}
}

func (r *reader) run(b block) error {
	commands, shown := b.split()
	result := r.shell(commands).Run(r)
	if result.Code != 0 {
		return fmt.Errorf("exit code %d from\n%s\n%s", result.Code, commands, result.Stdout)
	}
	if b.language == "sh" {
		return nil
	}
	return compare(shown, result.Stdout)
}

// callTool plays the agent, with the server that the reader has configured.
func (r *reader) callTool(b block) {
	server := gjson.Get(harness.ReadFile(r, filepath.Join(r.dir, ".mcp.json")), "mcpServers.vitals")
	var words []string
	for _, word := range server.Get("[command,args].@flatten").Array() {
		words = append(words, word.Str)
	}
	if len(words) < 2 || words[0] != "vitals" || words[1] != "mcp" {
		r.Fatalf("%s does not start vitals mcp", server)
	}
	agent := harness.MCP(r, words[2:]...)
	tool, arguments, _ := strings.Cut(b.argument, " ")
	agent.Await(r, func() error {
		answer, err := agent.Call(r.Context(), tool, arguments)
		var indented bytes.Buffer
		if err := cmp.Or(err, json.Indent(&indented, []byte(answer+"\n"), "", "  ")); err != nil {
			return err
		}
		return compare(b.text, indented.String())
	})
}

func (r *reader) write(name, text string) {
	path := filepath.Join(r.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		r.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(r.onFreePorts(text)), 0o600); err != nil {
		r.Fatal(err)
	}
}
