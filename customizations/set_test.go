package customizations_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/manifest"
)

const (
	blob  = "resource.customizations"
	split = "resource.customizations.health."
)

var trust = customizations.Trust{"vitals", "argocd", "argocd-2"}

func says(message string) string {
	return fmt.Sprintf("return {status = 'Healthy', message = %q}", message)
}

// entries is a blob in which each key's script says the key.
func entries(keys ...string) string {
	var out strings.Builder
	for _, key := range keys {
		fmt.Fprintf(&out, "%q:\n  health.lua: |\n    %s\n", key, says(key))
	}
	return out.String()
}

// configMap gives the rules of a labelled ConfigMap, from data keys and values in turn.
func configMap(t *testing.T, ref string, data ...any) []*customizations.Rule {
	t.Helper()
	namespace, name, _ := strings.Cut(ref, "/")
	fields := map[string]any{}
	for i := 0; i < len(data); i += 2 {
		fields[data[i].(string)] = data[i+1]
	}
	encoded, _ := json.Marshal(map[string]any{
		"apiVersion": "v1", "kind": "ConfigMap", "data": fields,
		"metadata": map[string]any{"namespace": namespace, "name": name, "labels": map[string]string{customizations.RulesLabel: "true"}},
	})
	obj, err := assess.Parse(string(encoded))
	if err != nil {
		t.Fatal(err)
	}
	return trust.Rules(obj)
}

func tree(t *testing.T, folders ...string) []*customizations.Rule {
	t.Helper()
	files := fstest.MapFS{}
	for _, folder := range folders {
		files[folder+"/health.lua"] = &fstest.MapFile{Data: []byte(says(folder))}
		files[folder+"/actions/restart/health.lua"] = &fstest.MapFile{Data: []byte("not a health script")}
	}
	rules, err := customizations.FromDirectory(files, "tree")
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func resolve(set *customizations.Set, groupKind, namespace string) *customizations.Rule {
	group, kind, found := strings.Cut(groupKind, "/")
	if !found {
		group, kind = "", group
	}
	return set.Resolve(group, kind, namespace)
}

func verdict(rule *customizations.Rule) string {
	obj, _ := assess.Parse(`{"apiVersion": "v1", "kind": "K"}`)
	health := rule.Check.Assess(obj, assess.At(time.Time{}))
	return string(health.Status) + " " + health.Message
}

func TestWhatKeysMatch(t *testing.T) {
	for _, test := range []struct {
		key     string
		matches []string
		misses  []string
	}{
		{"*.crossplane.io/*", []string{"ec2.aws.crossplane.io/Instance"}, []string{"crossplane.io/X", "Pod"}},
		{"*.*.jet.crossplane.io/*", []string{"s3.aws.jet.crossplane.io/Bucket"}, []string{"aws.jet.crossplane.io/Bucket"}},
		{"*/*", []string{"apps/Deployment"}, []string{"Pod"}},
		{"*", []string{"apps/Deployment", "Pod"}, nil},
		{"/*", []string{"Pod"}, []string{"apps/Deployment"}},
		{"Service", []string{"Service"}, []string{"serving.knative.dev/Service"}},
		{"/Service", []string{"Service"}, []string{"serving.knative.dev/Service"}},
		{"_Service", []string{"Service"}, []string{"serving.knative.dev/Service"}},
		{"x.io/{A,B}", []string{"x.io/A", "x.io/B"}, []string{"x.io/C"}},
	} {
		set := customizations.NewSet(configMap(t, "vitals/a", blob, entries(test.key))...)
		for _, kind := range slices.Concat(test.matches, test.misses) {
			if got := resolve(set, kind, "").Source == customizations.SourceConfigMap; got != slices.Contains(test.matches, kind) {
				t.Errorf("%s matches %s: %v", test.key, kind, got)
			}
		}
	}
	for dataKey, kind := range map[string]string{"x.io_A": "x.io/A", "Pod": "Pod", "_Pod": "Pod", "all": "apps/Deployment"} {
		if got := verdict(resolve(customizations.NewSet(configMap(t, "vitals/a", split+dataKey, says("split"))...), kind, "")); got != "Healthy split" {
			t.Errorf("%s gives %s %q", dataKey, kind, got)
		}
	}
}

// ladder is rules for a.x.io/Widget in the namespace "team", each of which beats all that follow.
func ladder(t *testing.T) []*customizations.Rule {
	t.Helper()
	return slices.Concat(
		configMap(t, "team/z", blob, entries("a.x.io/Widget")),
		configMap(t, "vitals/z", split+"a.x.io_Widget", says("split")),
		configMap(t, "argocd/b", blob, entries("a.x.io/Widget")),
		configMap(t, "argocd/c", blob, entries("a.x.io/Widget")),
		configMap(t, "argocd-2/a", blob, entries("a.x.io/Widget")),
		configMap(t, "vitals/y", blob, entries("a.x.io/{Widget,Gadget}")),
		configMap(t, "vitals/y", blob, entries("a.x.io/*get")),
		configMap(t, "vitals/y", blob, entries("a.x.io/Wid*")),
		configMap(t, "team/a", blob, entries("a.x.io/*")),
		configMap(t, "argocd/a", blob, entries("a.x.io/*")),
		configMap(t, "team/a", blob, entries("*.x.io/Widget")),
		configMap(t, "argocd/a", blob, entries("*/*")),
		tree(t, "a.x.io/Widget"),
		tree(t, "_.x.io/_"),
	)
}

func TestPrecedenceNeverDependsOnOrder(t *testing.T) {
	random, rules := rand.New(rand.NewPCG(1, 0)), ladder(t)
	for range 300 {
		present := slices.DeleteFunc(slices.Clone(rules), func(*customizations.Rule) bool { return random.IntN(3) > 0 })
		if len(present) == 0 {
			continue
		}
		want := present[0]
		random.Shuffle(len(present), func(i, j int) { present[i], present[j] = present[j], present[i] })
		// Rules arrive all at once at a start, and one by one later.
		stepwise := customizations.NewSet()
		for i := range present {
			stepwise = stepwise.Succeed(present[:i+1]...)
		}
		for _, set := range []*customizations.Set{customizations.NewSet(present...), stepwise} {
			if got := resolve(set, "a.x.io/Widget", "team"); got.Origin != want.Origin {
				t.Fatalf("of %v, %v won, not %v", present, got, want)
			}
		}
	}
}

func TestTheOrderOfABlobsKeysChangesNothing(t *testing.T) {
	random, keys := rand.New(rand.NewPCG(2, 0)), []string{"*.x.io/*", "a.*.io/*", "*/Widget", "*/*", "*"}
	for range 50 {
		random.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
		if got := resolve(customizations.NewSet(configMap(t, "vitals/a", blob, entries(keys...))...), "a.x.io/Widget", ""); got.Key != "*.x.io/*" {
			t.Fatalf("of %v, %s won", keys, got.Key)
		}
	}
}

func TestWhichConfigMapsApplyWhere(t *testing.T) {
	for metadata, want := range map[string]string{
		`{name: argocd-cm, namespace: argocd}`:                                 "team other -",
		`{name: argocd-cm, namespace: team}`:                                   "",
		`{name: other, namespace: argocd}`:                                     "",
		`{name: other, namespace: vitals, labels: {vitals.dev/rules: "true"}}`: "team other -",
		`{name: other, namespace: team, labels: {vitals.dev/rules: "true"}}`:   "team",
		`{name: other, namespace: team, labels: {vitals.dev/rules: "false"}}`:  "",
	} {
		objects, err := manifest.Decode(fmt.Appendf(nil, "{apiVersion: v1, kind: ConfigMap, metadata: %s, data: {%sall: return}}", metadata, split))
		if err != nil {
			t.Fatal(err)
		}
		set := customizations.NewSet(trust.Rules(objects[0])...)
		applies := slices.DeleteFunc([]string{"team", "other", "-"}, func(namespace string) bool {
			return resolve(set, "x.io/A", strings.Trim(namespace, "-")).Source != customizations.SourceConfigMap
		})
		if got := strings.Join(applies, " "); got != want {
			t.Errorf("%s applies to %q, want %q", metadata, got, want)
		}
	}
}

func TestArgoCDsOtherSettingsShadowNothing(t *testing.T) {
	rules := configMap(t, "argocd/argocd-cm", "url", "https://argocd.example.com",
		"resource.customizations.useOpenLibs.apps_Deployment", "true",
		"resource.customizations.actions.apps_Deployment", "discovery.lua: x",
		split+"apps_Deployment", " \n",
		blob, "apps/Deployment:\n  ignoreDifferences: x\n  health.lua.useOpenLibs: true\napps/DaemonSet:\nx-shared: &shared text\n")
	if len(rules) != 0 {
		t.Errorf("got %v", rules)
	}
}

func TestABrokenRuleKeepsItsLastGoodScriptOrSaysUnknown(t *testing.T) {
	broad := configMap(t, "vitals/broad", blob, entries("x.io/*"))
	good := configMap(t, "vitals/a", blob, entries("x.io/A"), split+"x.io_B", says("B"))
	for name, brokenBlob := range map[string]any{
		"syntax":      "x.io/A:\n  health.lua: if",
		"YAML":        "x.io/A:\n  health.lua: |\n  return {\n bad: [",
		"outdented":   "x.io/A:\nhealth.lua: |\n  return nil",
		"misspelt":    "x.io/A: {health_lua: return nil}",
		"no field":    "x.io/A: return nil",
		"not text":    "x.io/A: {health.lua: [1]}",
		"bad anchor":  "x.io/A: *missing",
		"not a block": map[string]any{"x.io/A": map[string]any{"health.lua": "return"}},
		"too long":    "x.io/A:\n  health.lua: " + strings.Repeat("x", 70_000),
	} {
		broken := slices.Concat(broad, configMap(t, "vitals/a", blob, brokenBlob, split+"x.io_B", says("B")))
		before := customizations.NewSet(slices.Concat(broad, good)...)
		after := before.Succeed(broken...).Succeed(broken...)
		if rule := resolve(after, "x.io/A", ""); verdict(rule) != "Healthy x.io/A" || rule.Err == nil {
			t.Errorf("%s: after a good version, got %q and the error %v", name, verdict(rule), rule.Err)
		}
		if got := verdict(resolve(customizations.NewSet(broken...), "x.io/A", "")); !strings.HasPrefix(got, "Unknown The rule is broken: ") {
			t.Errorf("%s: with no good version, got %q", name, got)
		}
		for _, kind := range []string{"x.io/B", "x.io/C", "apps/Deployment"} {
			if resolve(before, kind, "") != resolve(after, kind, "") {
				t.Errorf("%s: the rule of %s changed", name, kind)
			}
		}
		if got := resolve(after.Succeed(broad...), "x.io/A", ""); got.Key != "x.io/*" {
			t.Errorf("%s: once deleted, got %v", name, got)
		}
	}
}

func TestAnUnrecognisableBlobKeepsAllThatItHeld(t *testing.T) {
	set := customizations.NewSet(configMap(t, "vitals/a", blob, entries("x.io/A", "*.y.io/*"))...)
	set = set.Succeed(configMap(t, "vitals/a", blob, "{{{")...).Succeed(configMap(t, "vitals/a", blob, "[")...)
	if got := verdict(resolve(set, "a.y.io/K", "")); got != "Healthy *.y.io/*" {
		t.Errorf("got %q", got)
	}
	set = set.Succeed(configMap(t, "vitals/a", blob, entries("x.io/A"))...)
	if len(set.Broken()) > 0 || resolve(set, "a.y.io/K", "").Source != customizations.SourceConventions {
		t.Errorf("once mended, %v are still broken", set.Broken())
	}
}

// lockedFS refuses to list one folder.
type lockedFS struct{ fstest.MapFS }

func (l lockedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	if name == "locked.io" {
		return nil, fs.ErrPermission
	}
	return l.MapFS.ReadDir(name)
}

func TestAnUnreadablePartOfATreeIsAnError(t *testing.T) {
	script := &fstest.MapFile{Data: []byte("return")}
	rules, err := customizations.FromDirectory(lockedFS{fstest.MapFS{"locked.io/A/health.lua": script, "x.io/A/health.lua": script}}, "tree")
	if !errors.Is(err, fs.ErrPermission) || len(rules) != 1 {
		t.Errorf("got %v, %v", rules, err)
	}
}

func TestAMisspeltKindOfKubernetesIsUnknown(t *testing.T) {
	for _, c := range []struct {
		group, kind string
		want        assess.Status
	}{{"apps", "Statefulset", assess.Unknown}, {"", "service", assess.Unknown}, {"example.com", "service", assess.None}} {
		obj := &assess.Object{Group: c.group, Kind: c.kind}
		health := customizations.NewSet().Resolve(c.group, c.kind, "").Check.Assess(obj, assess.Env{Related: assess.Unrelated{}})
		if health.Status != c.want || strings.Contains(health.Message, "is spelled") != (c.want == assess.Unknown) {
			t.Errorf("%s is %+v", c.kind, health)
		}
	}
}

func TestLimits(t *testing.T) {
	var keys []string
	for i := range 4 * customizations.MaxNamespaceRules {
		keys = append(keys, fmt.Sprintf("x.io/K%04d", i))
	}
	var long []any
	for i := range 9 {
		long = append(long, fmt.Sprint(split, "x.io_K", i), fmt.Sprint("--", i, strings.Repeat(" ", 60_000)))
	}
	set := customizations.NewSet(slices.Concat(
		configMap(t, "team/a", blob, entries(keys...)),
		configMap(t, "verbose/a", long...),
		configMap(t, "vitals/a", blob, entries(strings.Repeat("*a", 9), strings.Repeat("{a,b}", 60), strings.Repeat("k", 400), "x.io/[")),
	)...)
	var got []string
	for _, rule := range set.Broken() {
		got = append(got, rule.Err.Error())
	}
	for _, want := range []string{"limit of 500 rules", "limit of 512 KiB", "limit of 8 wildcards", "limit of 64 alternatives", "limit of 320 bytes", "not a valid glob"} {
		if len(got) != 6 || !strings.Contains(strings.Join(got, "\n"), want) {
			t.Errorf("no %q in %q", want, got)
		}
	}
	worst, _ := customizations.Matcher(strings.Repeat("*a", 7) + "*b?")
	if worst(customizations.Kind{Group: strings.Repeat("a", 253), Kind: strings.Repeat("a", 63)}) {
		t.Error("the most complex key matched")
	}
}
