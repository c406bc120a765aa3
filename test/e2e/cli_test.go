package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/test/harness"
)

func writeTree(t *testing.T, files map[string]string) (root string) {
	t.Helper()
	root = t.TempDir()
	for name, content := range files {
		replaceFile(t, filepath.Join(root, name), content)
	}
	return root
}

func replaceFile(t *testing.T, path, content string) {
	t.Helper()
	draft := harness.WriteFile(t, "draft", content)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.Rename(draft, path)); err != nil {
		t.Fatal(err)
	}
}

func expectRun(t *testing.T, command harness.Command, code int, texts ...string) harness.Result {
	t.Helper()
	result := command.Run(t)
	for _, want := range append(texts, "") {
		if result.Code != code || !strings.Contains(result.Stdout+result.Stderr, want) {
			t.Fatalf("%v: want exit %d and %q, got exit %d:\n%s%s", command.Args, code, want, result.Code, result.Stdout, result.Stderr)
		}
	}
	return result
}

func vitalsWith(args ...string) harness.Command { return harness.Command{Args: args} }

func TestAssessKeepsInputOrderAndSetsItsExitCode(t *testing.T) {
	const group = "cli.example.com"
	rules := harness.WriteFile(t, "rules.yaml", gaugeRule(group, "anywhere"))
	folder := writeTree(t, map[string]string{"b.yaml": gauge(group, "ns", "b", "Degraded", ""), "a/a.yml": gauge(group, "ns", "a", "Healthy", "")})
	assess := vitalsWith("assess", "--rules", rules, "-o", "json", "-", folder)
	assess.Stdin = `{"kind": "List", "items": [{"apiVersion": "` + group + `/v1", "kind": "Gauge", "spec": {"status": "Suspended"}}]}`
	if err := jsonHas(expectRun(t, assess, 0).Stdout, "items.#.name", `["","a","b"]`, "items.#.status", `["Suspended","Healthy","Degraded"]`); err != nil {
		t.Error(err)
	}

	for threshold, code := range map[string]int{"progressing": 1, "Degraded": 1, "Unknown": 0, "bad": 2} {
		expectRun(t, vitalsWith("assess", "--rules", rules, "--fail-on", threshold, folder), code)
	}
	expectRun(t, harness.Command{Args: []string{"assess", folder}, Env: []string{"VITALS_RULES=" + rules, "VITALS_FAIL_ON=Degraded"}}, 1)
	forServer := []string{"VITALS_SERVER=http://127.0.0.1:1", "VITALS_CLUSTER=east", "VITALS_RULES=" + rules}
	expectRun(t, harness.Command{Args: []string{"status", "--from", folder}, Env: forServer}, 0, "Gauge/b")

	bad := harness.WriteFile(t, "bad.yaml", gauge(group, "ns", "survivor", "Healthy", "")+"---\nkind: [\n")
	expectRun(t, vitalsWith("assess", bad), 2, bad+": document 2 (line 5)", "survivor")
	expectRun(t, vitalsWith("assess", "-"), 2, "standard input: it is empty")
	expectRun(t, vitalsWith("assess", harness.WriteFile(t, "dump.yaml", "")), 2, "dump.yaml: it is empty")
	expectRun(t, vitalsWith("assess", "nowhere.yaml"), 2, "nowhere.yaml")
	expectRun(t, vitalsWith("assess", "--rules", filepath.Join(folder, "b.yaml"), folder), 2, "holds no ConfigMap")
}

func TestAssessLetsNoControlCharacterThrough(t *testing.T) {
	const group, message = "cli.example.com", "a\x1b[2J\u009b\u202e\u0085\r\nno: yes\x7f"
	input := harness.WriteFile(t, "in.yaml", gauge(group, "ns", "g", "Healthy", message)+gaugeRule(group, "vitals"))
	for _, format := range []string{"table", "json", "yaml"} {
		out := expectRun(t, vitalsWith("assess", "-o", format, input), 0).Stdout
		if strings.ContainsFunc(strings.ReplaceAll(out, "\n", ""), text.IsControl) {
			t.Errorf("%s: %q", format, out)
		}
		var list struct{ Items []struct{ Message string } }
		if format != "table" && (yaml.Unmarshal([]byte(out), &list) != nil || list.Items[0].Message != message) {
			t.Errorf("%s does not read back: %q", format, out)
		}
	}
}

func TestTheExampleConfigMapShowsEachFormOfKey(t *testing.T) {
	example, err := os.ReadFile(harness.Path(t, "argocd-cm.example.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	expectRun(t, vitalsWith("rules", "lint", harness.Path(t, "argocd-cm.example.yaml")), 0, "problems: 0")
	withAll := strings.NewReplacer("# resource.customizations.health.all", "resource.customizations.health.all", "#   return nil", "  return nil").Replace(string(example))
	rules := harness.WriteFile(t, "rules.yaml", withAll)

	const synced = `{conditions: [{type: Synced, status: "False", reason: ReconcileError}, {type: Ready, status: "True"}]}`
	for _, test := range []struct{ apiVersion, kind, status, key, want string }{
		{"fleet.example.com/v1", "Depot", "{open: true, bays: 3}", "fleet.example.com/Depot", "Healthy"},
		{"v1", "Namespace", "{phase: Terminating}", "Namespace", "Progressing"},
		{"apps/v1", "Deployment", "{}", "*/*", ""},
		{"pubsub.cnrm.cloud.google.com/v1beta1", "PubSubTopic", `{conditions: [{type: Ready, status: "False", reason: UpdateFailed}]}`, "pubsub.cnrm.cloud.google.com/*", "Degraded"},
		{"ec2.aws.crossplane.io/v1beta1", "VPC", synced, "*.aws.crossplane.io/*", "Degraded"},
		{"s3.aws.jet.crossplane.io/v1alpha2", "Bucket", "{}", "*.*.jet.crossplane.io/*", "Progressing"},
		{"database.example.com/v1", "SQLInstance", synced, "database.example.com/*Instance", "Degraded"},
		{"iam.aws.crossplane.io/v1beta1", "AccountAlias", "{}", "iam.aws.crossplane.io/AccountAlias", "Healthy"},
		{"v1", "PersistentVolume", "{phase: Released}", "/PersistentVolume", "Suspended"},
	} {
		assess := vitalsWith("assess", "--rules", rules, "-o", "json", "-")
		assess.Stdin = fmt.Sprintf("{apiVersion: %s, kind: %s, status: %s}", test.apiVersion, test.kind, test.status)
		if err := jsonHas(assess.Output(t), "items.0.rule.key", `"`+test.key+`"`, "items.0.status", `"`+test.want+`"`); err != nil {
			t.Error(err)
		}
	}
}

func TestHealthTestsRunAsInArgoCD(t *testing.T) {
	const deleted = `{apiVersion: a.x.io/v1, kind: K, metadata: {deletionTimestamp: "2026-03-02T10:00:00Z"}}`
	root := writeTree(t, map[string]string{
		"_.x.io/_/health.lua":        "return {status = 'Degraded', message = 'family'}",
		"b.x.io/K/health.lua":        returns("Healthy"),
		"b.x.io/K/testdata/own.yaml": "{apiVersion: b.x.io/v1, kind: K}",
		"b.x.io/K/testdata/kin.yaml": deleted,
		"b.x.io/K/health_test.yaml": `tests:
- {inputPath: testdata/own.yaml, healthStatus: {status: Healthy}}
- {inputpath: testdata/kin.yaml, HealthStatus: {Status: Degraded, Message: family}}`,
	})
	for _, dir := range []string{root, filepath.Join(root, "b.x.io"), filepath.Join(root, "b.x.io/K")} {
		expectRun(t, vitalsWith("test", dir), 0, "2 passed, 0 failed")
	}
	expectRun(t, vitalsWith("test", filepath.Dir(root)), 0, "2 passed, 0 failed")
	replaceFile(t, filepath.Join(root, "_.x.io/_/health.lua"), "return {status = 'Degraded', message = 'other'}")
	expectRun(t, vitalsWith("test", root), 1, "kin.yaml", `"family"`, `"other"`, "1 passed, 1 failed")
	expectRun(t, vitalsWith("test", t.TempDir()), 2, "holds no health_test.yaml")
}

// A catalog script that a user copies as a start brings its tests, which must hold without what only built-in rules get.
func TestCatalogsTestsPassAsAUsersOwn(t *testing.T) {
	expectRun(t, vitalsWith("test", harness.Path(t, "customizations/catalog")), 0, " passed, 0 failed")
}

func TestLintFailsOnEachKindOfProblem(t *testing.T) {
	tree := writeTree(t, map[string]string{"x.io/A/health.lua": "local a = 1\nlocal = 2"})
	configMaps := harness.WriteFile(t, "rules.yaml",
		ruleMap("vitals", "a", "y.io/*", "return")+ruleMap("vitals", "b", "y.io/*", "return")+ruleMap("vitals", "c", "apps/v1/Deployment", "return"))
	expectRun(t, vitalsWith("rules", "lint", tree, "--rules", configMaps), 1,
		"x.io/A: health.lua:2:", "vitals/b y.io/*: shadowed by configmap vitals/a", "apps/v1/Deployment: can never match", "problems: 3")
	expectRun(t, vitalsWith("rules", "pack", tree), 2, "health.lua:2:")
	expectRun(t, vitalsWith("rules", "lint", filepath.Join(tree, "x.io/A")), 2, "the root of its tree")
	expectRun(t, vitalsWith("assess", "--rules", configMaps, configMaps), 0, "warning:", "can never match")
	expectRun(t, vitalsWith("rules", "lnit"), 2)
}

func TestServeFollowsFiles(t *testing.T) {
	const group = "files.example.com"
	root := writeTree(t, map[string]string{
		"objects/a.yaml":                     gauge(group, "ns", "a", "Healthy", "") + "---\n{apiVersion: v1, kind: Secret, metadata: {name: s}}",
		"objects/nameless.yaml":              "{apiVersion: v1, kind: PersistentVolumeClaim, status: {phase: Bound}}",
		"scripts/" + group + "/_/health.lua": "return {status = obj.spec.status}",
	})
	scripts, file := filepath.Join(root, "scripts"), filepath.Join(root, "objects/a.yaml")
	rules := harness.WriteFile(t, "rules.yaml", ruleMap("vitals", "claims", "PersistentVolumeClaim", returns("Suspended")))
	vitals := harness.Serve(t, "--from", filepath.Join(root, "objects"), "--scripts-dir", scripts, "--rules", rules)
	url := gaugeURL(vitals, group, "ns", "a")
	awaitJSON(t, vitals.API+"/api/v1/resources", "items.#.name", `["nameless-1","a"]`)

	replaceFile(t, file, gauge(group, "ns", "a", "Degraded", ""))
	awaitDecided(t, url, "Degraded", scripts)

	t.Log("an unreadable rule file is reported, keeps its rules, and holds up no other")
	replaceFile(t, rules, "kind: [")
	awaitText(t, textAt(vitals.API+"/api/v1/rules"), "rules.yaml: document 1")
	awaitDecided(t, vitals.API+"/api/v1/resources/core/PersistentVolumeClaim/-/nameless-1", "Suspended", "vitals/claims")
	replaceFile(t, filepath.Join(scripts, group, "_/health.lua"), returns("Suspended"))
	awaitDecided(t, url, "Suspended", scripts)

	replaceFile(t, file, "kind: [")
	awaitJSON(t, url, "status", `"Suspended"`, "stale", "true")
	awaitText(t, vitals.Log, "a.yaml: document 1")
	if err := os.Remove(file); err != nil {
		t.Fatal(err)
	}
	awaitCode(t, url, http.StatusNotFound)
}

func TestServeRefusesAnOpenListenerWithNoLogin(t *testing.T) {
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		expectRun(t, vitalsWith("serve", "--from", t.TempDir(), "--listen", address), 2, "--allow-anonymous")
	}
}

func TestServeGivesNoProbeAnswerThatLeftOutKindsWouldFalsify(t *testing.T) {
	for _, kind := range []string{"Pod", "Service"} {
		expectRun(t, vitalsWith("serve", "--kubeconfig", harness.SharedCluster(t).Kubeconfig, "--gate", "--exclude", kind), 2, "--gate needs")
	}
	service := "{apiVersion: v1, kind: Service, metadata: {name: s, namespace: shop, annotations: {vitals.dev/probes: 'readinessProbe: {grpc: {}}'}}}"
	vitals := harness.Serve(t, "--from", harness.WriteFile(t, "service.yaml", service), "--exclude", "Pod,Deployment")
	awaitCode(t, vitals.LB+"/lb/services/shop/s", http.StatusNotFound)
	awaitText(t, vitals.Log, "can never match")
}

func TestServeTurnsUnreadyAndDrainsOnSIGTERM(t *testing.T) {
	exposed := "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c, namespace: shop, annotations: {vitals.dev/expose: 'true'}}, status: {phase: Bound}}"
	file := harness.WriteFile(t, "claim.yaml", exposed)
	vitals := harness.Serve(t, "--from", file, "--drain", "1h")
	vitals.Signal(t, syscall.SIGTERM)
	awaitCode(t, vitals.LB+"/readyz", http.StatusServiceUnavailable)
	for _, path := range []string{"/livez", "/lb/resources/core/PersistentVolumeClaim/shop/c"} {
		if err := harness.HasStatus(vitals.LB+path, http.StatusOK); err != nil {
			t.Error(err)
		}
	}
	if code := harness.Serve(t, "--from", file, "--drain", "10ms").Terminate(t); code != 0 {
		t.Errorf("exit code %d", code)
	}
}
