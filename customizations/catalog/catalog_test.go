package catalog_test

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/customizations/catalog"
)

var rules = customizations.NewSet()

// longAfter is the time for a fixture that names none. Such a fixture must hold on any day that `vitals test` is run.
var longAfter = time.Date(2100, 1, 1, 0, 0, 0, 0, time.UTC)

// A fixture is one entry of a health_test.yaml.
type fixture struct {
	InputPath    string
	Now          time.Time
	HealthStatus struct {
		Status  assess.Status
		Message string
	}
	Cause []assess.Ref
}

func scriptFolders(t *testing.T) []string {
	t.Helper()
	scripts, err := fs.Glob(catalog.FS, "*/*/health.lua")
	if err != nil || len(scripts) == 0 {
		t.Fatalf("found %d scripts: %v", len(scripts), err)
	}
	for i, script := range scripts {
		scripts[i] = path.Dir(script)
	}
	return scripts
}

func keyOf(folder string) string { return strings.ReplaceAll(folder, "_", "*") }

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func decode(t *testing.T, file string, into any) {
	t.Helper()
	if err := yaml.UnmarshalStrict([]byte(read(t, file)), into); err != nil {
		t.Fatalf("%s: %v", file, err)
	}
}

func fixturesOf(t *testing.T, folder string) []fixture {
	t.Helper()
	var suite struct{ Tests []fixture }
	decode(t, path.Join(folder, "health_test.yaml"), &suite)
	return suite.Tests
}

func eachFixture(t *testing.T, test func(t *testing.T, folder string, f fixture, doc map[string]any)) {
	for _, folder := range scriptFolders(t) {
		for _, f := range fixturesOf(t, folder) {
			file := path.Join(folder, f.InputPath)
			t.Run(file, func(t *testing.T) {
				var doc map[string]any
				decode(t, file, &doc)
				test(t, folder, f, doc)
			})
		}
	}
}

// judge fails the test if the script does.
func (f fixture) judge(t *testing.T, doc map[string]any) (assess.Health, *customizations.Rule) {
	t.Helper()
	data, err := json.Marshal(doc)
	if err != nil {
		t.Fatal(err)
	}
	obj, err := assess.Parse(string(data))
	if err != nil {
		t.Fatal(err)
	}
	rule := rules.Resolve(obj.Group, obj.Kind, obj.Namespace)
	health := assess.Run(obj, rule.Check, cmp.Or(f.Now, longAfter))
	if health.Err != nil {
		t.Fatalf("%v, on %s", health.Err, data)
	}
	if health.Status != assess.None && health.Message == "" {
		t.Errorf("%s with no message, on %s", health.Status, data)
	}
	return health, rule
}

// eachMap visits every map within a value, and the value itself if it is one.
func eachMap(value any, visit func(map[string]any)) {
	switch value := value.(type) {
	case map[string]any:
		for _, member := range value {
			eachMap(member, visit)
		}
		visit(value)
	case []any:
		for _, item := range value {
			eachMap(item, visit)
		}
	}
}

func TestFixtures(t *testing.T) {
	eachFixture(t, func(t *testing.T, folder string, f fixture, doc map[string]any) {
		got, rule := f.judge(t, doc)
		if rule.Key != keyOf(folder) {
			t.Fatalf("decided by %q, not by the script beside it", rule.Key)
		}
		if want := f.HealthStatus; got.Status != want.Status || got.Message != want.Message {
			t.Errorf("got %s %q, want %s %q", got.Status, got.Message, want.Status, want.Message)
		}
		// Here a fixture that lists no cause must name none.
		metadata, _ := doc["metadata"].(map[string]any)
		namespace, _ := metadata["namespace"].(string)
		for i, ref := range f.Cause {
			f.Cause[i].Namespace = cmp.Or(ref.Namespace, namespace)
		}
		if named := slices.Collect(got.DependsOn.All); !slices.Equal(named, f.Cause) {
			t.Errorf("got the cause %+v, want %+v", named, f.Cause)
		}
	})
}

func TestNoScriptFailsOnAMissingField(t *testing.T) {
	eachFixture(t, func(t *testing.T, _ string, f fixture, doc map[string]any) {
		eachMap(doc, func(fields map[string]any) {
			for key, value := range fields {
				if key == "kind" || key == "apiVersion" {
					continue // Without these it is no object.
				}
				fields[key] = nil
				f.judge(t, doc)
				fields[key] = value
			}
		})
	})
}

func TestNoStatusIsHealthyOnlyForSettings(t *testing.T) {
	settings := []string{"ProviderConfig", "Composition", "Lock", "HelmRepository", "Alert", "CronWorkflow", "OpenTelemetryCollector"}
	eachFixture(t, func(t *testing.T, _ string, f fixture, doc map[string]any) {
		for _, status := range []any{nil, map[string]any{}, map[string]any{"conditions": []any{}}} {
			doc["status"] = status
			if got, _ := f.judge(t, doc); got.Status == assess.Healthy && !slices.Contains(settings, doc["kind"].(string)) {
				t.Errorf("Healthy with the status %v: %s", status, got.Message)
			}
		}
	})
}

// Time alone changes a verdict only at the moment that it names, and no script asks to be run all the time.
func TestVerdictHoldsUntilItsRecheck(t *testing.T) {
	eachFixture(t, func(t *testing.T, _ string, f fixture, doc map[string]any) {
		f.Now = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
		for range 5 {
			want, _ := f.judge(t, doc)
			f.Now = cmp.Or(want.RecheckAt, longAfter).Add(-time.Nanosecond)
			if got, _ := f.judge(t, doc); !reflect.DeepEqual(got, want) {
				t.Fatalf("%+v became %+v by %v", want, got, f.Now)
			}
			if f.Now = want.RecheckAt; f.Now.IsZero() {
				return
			}
		}
		t.Error("it keeps asking to be rechecked")
	})
}

// The conditions of two fixtures are mixed, to reach combinations that nobody wrote down.
func TestOrderOfConditionsChangesNoStatus(t *testing.T) {
	eachFixture(t, func(t *testing.T, folder string, f fixture, doc map[string]any) {
		random := rand.New(rand.NewPCG(1, uint64(len(t.Name()))))
		fixtures := fixturesOf(t, folder)
		for range 3 {
			want, _ := f.judge(t, doc)
			for range 4 {
				eachMap(doc, func(fields map[string]any) {
					list, _ := fields["conditions"].([]any)
					random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
				})
				if got, _ := f.judge(t, doc); got.Status != want.Status {
					t.Fatalf("%s became %s with %v", want.Status, got.Status, doc["status"])
				}
			}
			var other map[string]any
			decode(t, path.Join(folder, fixtures[random.IntN(len(fixtures))].InputPath), &other)
			borrowConditions(doc, other)
		}
	})
}

// borrowConditions adds those of other's conditions whose type doc does not have.
func borrowConditions(doc, other map[string]any) {
	status, ok := doc["status"].(map[string]any)
	if !ok {
		return
	}
	otherStatus, _ := other["status"].(map[string]any)
	own, _ := status["conditions"].([]any)
	theirs, _ := otherStatus["conditions"].([]any)
	for _, condition := range theirs {
		if !slices.ContainsFunc(own, func(c any) bool { return c.(map[string]any)["type"] == condition.(map[string]any)["type"] }) {
			own = append(own, condition)
		}
	}
	status["conditions"] = own
}

func TestEveryScriptIsSourcedTestedAndDocumented(t *testing.T) {
	manual := read(t, "../../docs/reference/catalog.md")
	for _, folder := range scriptFolders(t) {
		if !strings.Contains(read(t, path.Join(folder, "health.lua")), "-- Source: ") {
			t.Errorf("%s does not name its source", folder)
		}
		if !strings.Contains(manual, "`"+keyOf(folder)+"`") {
			t.Errorf("docs/reference/catalog.md does not list %s", keyOf(folder))
		}
		inputs := map[string]bool{}
		for _, f := range fixturesOf(t, folder) {
			inputs[f.InputPath] = true
		}
		if files, err := os.ReadDir(path.Join(folder, "testdata")); err != nil || len(files) != len(inputs) || len(files) == 0 {
			t.Errorf("%s has %d files, and tests for %d: %v", folder, len(files), len(inputs), err)
		}
	}
}

func TestWildcardsLeaveOtherGroupsAlone(t *testing.T) {
	for _, kind := range []customizations.Kind{
		{Group: "trust.cert-manager.io", Kind: "Bundle"},
		{Group: "generators.external-secrets.io", Kind: "Password"},
		{Group: "keda.sh", Kind: "TriggerAuthentication"},
		{Group: "snapshot.storage.k8s.io", Kind: "VolumeSnapshotClass"},
		{Group: "tekton.dev", Kind: "Pipeline"},
		{Group: "argoproj.io", Kind: "WorkflowTemplate"},
	} {
		if rule := rules.Resolve(kind.Group, kind.Kind, ""); rule.Source != customizations.SourceConventions {
			t.Errorf("%s is claimed by %s", kind, rule.Key)
		}
	}
}
