package e2e

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/test/harness"
)

func demoCommand(t *testing.T, args ...string) harness.Command {
	t.Helper()
	return harness.Command{Program: harness.Build(t, "./examples/demo"), Args: append([]string{
		"-vitals", harness.Binary(t), "-listen", harness.FreeAddress(t), "-lb-listen", harness.FreeAddress(t), "-metrics-listen", harness.FreeAddress(t),
	}, args...)}
}

// hasFields reports the paths whose value does not hold the given text.
func hasFields(json string, want map[string]string) (err error) {
	for path, text := range want {
		if got := gjson.Get(json, path).String(); !strings.Contains(got, text) {
			err = errors.Join(err, fmt.Errorf("%s is %q, want %q in it", path, got, text))
		}
	}
	return err
}

func TestDemoTellsItsStory(t *testing.T) {
	t.Parallel()
	command, temporary := demoCommand(t, "-healthy", "2s", "-failing", "5s"), t.TempDir()
	command.Env = []string{"TMPDIR=" + temporary}
	demo := command.Start(t)
	printed := func(pattern string) (text string) {
		demo.Await(t, func() error {
			match := regexp.MustCompile(pattern).FindStringSubmatch(demo.Log())
			if match == nil {
				return fmt.Errorf("nothing printed matches %s", pattern)
			}
			text = match[1]
			return nil
		})
		return text
	}
	api, endpoint, versionFile := printed(`--server (\S+)\n`)+"/api/v1/", printed(`curl -i (\S+)\n`), printed(`echo 2.3.1 > (\S+)\n`)
	expect := func(path string, want map[string]string) (body string) {
		t.Helper()
		demo.Await(t, func() (err error) {
			_, body, err = harness.Get(api + path)
			return errors.Join(err, hasFields(body, want))
		})
		return body
	}

	const steady = `items.#(subject.name!="inventory")#` // which comes and goes
	listed := expect("incidents?since=24h", map[string]string{
		steady + ".subject.name": `["checkout","worker-3","cart"]`, steady + ".severity": `["critical","warning","critical"]`,
		steady + "|1.affectedTotal": "4", steady + "|2.endReason": "Recovered",
	})
	incidents := gjson.Get(listed, steady).Array()
	for i, wantRecent := range []bool{true, true, false} {
		if age := time.Since(incidents[i].Get("since").Time()); age < time.Hour != wantRecent {
			t.Errorf("%s is %s old", incidents[i].Get("subject.name"), age)
		}
	}
	rollout, outage := "incidents/"+incidents[0].Get("id").Str, "incidents/"+incidents[2].Get("id").Str
	expect(rollout, map[string]string{
		"diagnosis.change.fields.0.to": "checkout:2.4.0", "diagnosis.change.by": "helm", "diagnosis.log.line": "TAX_API_URL is not set",
		"diagnosis.managedBy.name": "checkout", "diagnosis.next.0.command": "helm rollback checkout",
	})
	expect(outage, map[string]string{"endedAt": "Z", "diagnosis.findings.0.text": "memory limit of container cart is 256Mi"})
	expect("findings", map[string]string{"items.#.object.name": `["cart-metrics"]`})
	expect("resources?kind=Topic&name=orders", map[string]string{"items.#.message": "All 12 partitions are online"})

	// Files that are left for a day tell the same story.
	later := harness.Command{Args: []string{
		"status", "--from", printed(`--from (\S+)\n`), "--now", time.Now().Add(24 * time.Hour).Format(time.RFC3339), "-o", "json",
	}}.Run(t)
	if err := hasFields(later.Stdout, map[string]string{"items.#.subject.name": `["checkout","worker-3"]`, "items.0.diagnosis.change.by": "Add sales tax"}); err != nil {
		t.Error(err)
	}

	expect("incidents", map[string]string{"items.#.subject.name": `["checkout","inventory","worker-3"]`, "items.1.message": "NOT_SERVING"})
	if err := os.WriteFile(versionFile, []byte("2.3.1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, code := range []int{503, 200} {
		demo.Await(t, func() error { return harness.HasStatus(endpoint, code) })
	}
	expect(rollout, map[string]string{"endReason": "Recovered"})

	demo.Signal(t, os.Interrupt)
	if code := demo.Wait(t); code != 0 {
		t.Errorf("the demo exited with %d", code)
	}
	if _, _, err := harness.Get(endpoint); err == nil {
		t.Error("vitals outlived the demo")
	}
	if left, _ := filepath.Glob(filepath.Join(temporary, "*")); len(left) > 0 {
		t.Errorf("the demo left %v", left)
	}
}

func TestDemoRefusesWhatIsNotItsOwn(t *testing.T) {
	t.Parallel()
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer busy.Close()
	for want, args := range map[string][]string{
		"To choose other ports": {"-lb-listen", busy.Addr().String()},
		"holds other files":     {"-dir", filepath.Dir(harness.WriteFile(t, "nodes.yaml", "mine"))},
	} {
		if got := demoCommand(t, args...).Run(t); got.Code != 1 || !strings.Contains(got.Stderr, want) {
			t.Errorf("%v: got %+v, want %q", args, got, want)
		}
	}
}

func TestStateFromFilesMustBeThereAndWhole(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{"other": "vitals/vitals-state, which is not among", "vitals-state": "incidents.json is damaged"} {
		file := harness.WriteFile(t, "state.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {namespace: vitals, name: "+name+"}, data: {incidents.json: '['}}")
		got := harness.Command{Args: []string{"serve", "--from", file, "--state", "--listen=", "--lb-listen=", "--metrics-listen", harness.FreeAddress(t)}}.Run(t)
		if got.Code == 0 || !strings.Contains(got.Stderr, want) {
			t.Errorf("%s: got %+v, want %q", name, got, want)
		}
	}
}
