package diagnosis

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"sigs.k8s.io/yaml"
)

func shownDiff(from, to gjson.Result, mayGet bool) string {
	var lines []string
	for _, d := range diffTemplates(from, to) {
		lines = append(lines, d.show(mayGet).Summary())
	}
	return strings.Join(lines, "; ")
}

func TestADiffShowsWhatTheCallerMaySee(t *testing.T) {
	template := func(spec string) gjson.Result {
		data, err := yaml.YAMLToJSON([]byte("{spec: {" + spec + "}}"))
		if err != nil {
			t.Fatal(err)
		}
		return gjson.ParseBytes(data)
	}
	app := func(fields string) string { return "containers: [{name: app, " + fields + "}]" }
	long := strings.Repeat("x ", 300)
	for _, test := range []struct {
		from, to, want string
		private        bool
	}{
		{app("env: [{name: A, value: a}]"), app("env: [{name: A, value: b}]"), "containers[app].env[A].value: a → b", true},
		{app(""), app("env: [{name: DB_PASSWORD, value: two words}]"), "containers[app].env[DB_PASSWORD].value: (none) → ***", true},
		{app(""), app("env: [{name: DB, value: 'postgres://u:hunter2@db'}]"), "containers[app].env[DB].value: (none) → postgres://u:***@db", true},
		{app(""), app("env: [{name: TOKEN, valueFrom: {secretKeyRef: {name: login}}}]"), "containers[app].env[TOKEN].valueFrom.secretKeyRef.name: (none) → login", false},
		{app("args: [-v]"), app("args: [--password, two words, --token=a b]"), "containers[app].args: -v → --password *** --token=***", true},
		{app("args: [" + long + "a]"), app("args: [" + long + "b]"), "containers[app].args: …" + long[:40] + "a → …" + long[:40] + "b", true},
		{app(""), app("livenessProbe: {exec: {command: [check]}, periodSeconds: 10}"), "containers[app].livenessProbe.exec.command: (none) → check", true},
		{
			app(""), app("startupProbe: {httpGet: {httpHeaders: [{name: Authorization, value: open}]}}"),
			"containers[app].startupProbe.httpGet.httpHeaders[Authorization].value: (none) → ***", true,
		},
		{app("image: 'host/a:1', workingDir: /a"), app("image: '***HIDDEN***/a:1', workingDir: /b"), "containers[app].workingDir: /a → /b", false},
		{app("image: '***HIDDEN***/a:1'"), app("image: '***HIDDEN***/a:2'"), "containers[app].image: ***HIDDEN***/a:1 → ***HIDDEN***/a:2", false},
		{"", "serviceAccountName: web, serviceAccount: web", "serviceAccountName: (none) → web", false},
		{app("ports: [{containerPort: 80}]"), app("ports: [{containerPort: 81}]"), "containers[app].ports[0].containerPort: 80 → 81", false},
		{"", "initContainers: [{name: setup, image: a, env: [{name: A, value: a}]}]", "initContainers[setup].image: (none) → a", false},
		{"volumes: [{name: v, emptyDir: {}}]", "", "volumes[v].emptyDir: {} → (none)", false},
		{"", "nodeSelector: {example.com/disk: ssd}", "nodeSelector[example.com/disk]: (none) → ssd", false},
		{"", "dnsConfig: {options: [{value: '1', name: ndots}]}", "dnsConfig.options: (none) → [{name: ndots, value: 1}]", false},
		{app("resources: {}, args: []"), app("env: null"), "", false},
	} {
		from, to := template(test.from), template(test.to)
		if got := shownDiff(from, to, true); got != test.want {
			t.Errorf("got  %q\nwant %q", got, test.want)
		}
		if path, _, _ := strings.Cut(test.want, ": "); test.private {
			test.want = path + " changed"
		}
		if got := shownDiff(from, to, false); got != test.want {
			t.Errorf("with no right to get it, got %q, want %q", got, test.want)
		}
	}
}

// Whatever the order of their lists, two templates differ in just the fields that were given other values.
func TestADiffIsOfExactlyWhatChanged(t *testing.T) {
	type fields = map[string]any
	random := rand.New(rand.NewPCG(1, 2))
	// generate gives a template, and the value at each of its paths.
	generate := func() (gjson.Result, map[string]string) {
		values := map[string]string{}
		value := func(path, prefix string) string {
			values["spec.template."+path] = fmt.Sprint(prefix, random.IntN(2))
			return values["spec.template."+path]
		}
		var containers []fields
		for _, c := range random.Perm(3) {
			path := fmt.Sprintf("spec.containers[c%d].", c)
			var env, mounts []fields
			for _, i := range random.Perm(4)[:random.IntN(5)] {
				env = append(env, fields{"name": fmt.Sprint("E", i), "value": value(fmt.Sprintf("%senv[E%d].value", path, i), "private")})
				mounts = append(mounts, fields{"name": fmt.Sprint("v", i), "mountPath": value(fmt.Sprintf("%svolumeMounts[v%d].mountPath", path, i), "/")})
			}
			containers = append(containers, fields{
				"name": fmt.Sprint("c", c), "image": value(path+"image", "app:"), "args": []string{value(path+"args", "private")}, "env": env, "volumeMounts": mounts,
			})
		}
		metadata := fields{"labels": fields{"pod-template-hash": random.Int()}, "annotations": fields{"a.b/c": value("metadata.annotations[a.b/c]", "private")}}
		data, _ := json.Marshal(fields{"metadata": metadata, "spec": fields{"containers": containers}})
		return gjson.ParseBytes(data), values
	}
	for range 300 {
		from, before := generate()
		to, after := generate()
		var got, want []string
		for path := range before {
			after[path] += ""
		}
		for path, value := range after {
			if before[path] != value {
				want = append(want, path+" "+before[path]+" "+value)
			}
		}
		for _, d := range diffTemplates(from, to) {
			shown := d.show(true)
			got = append(got, shown.Path+" "+shown.From+" "+shown.To)
		}
		slices.Sort(got)
		slices.Sort(want)
		if hidden := shownDiff(from, to, false); !slices.Equal(got, want) || strings.Contains(hidden, "private") || hidden != shownDiff(from, to, false) {
			t.Fatalf("from %s\nto %s\ngot %q\nwant %q\nwith no rights, %s", from, to, got, want, hidden)
		}
	}
}
