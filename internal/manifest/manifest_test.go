package manifest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"github.com/vitals/vitals/internal/manifest"
)

const (
	yamlA = "apiVersion: v1\nkind: A\nmetadata:\n  name: café\nspec:\n  script: |\n    one\n    two\n"
	yamlB = "apiVersion: v1\nkind: B\n"
	jsonA = `{"apiVersion":"v1","kind":"A","metadata":{"name":"café"},"spec":{"script":"one\ntwo\n"}}`
	jsonB = `{"apiVersion":"v1","kind":"B"}`
	clean = yamlA + "---\n" + yamlB
)

func decode(input string) (objects []string, err error) {
	decoded, err := manifest.Decode([]byte(input))
	for _, obj := range decoded {
		objects = append(objects, obj.JSON())
	}
	return objects, err
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness, text string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, input := range map[string]string{
		"clean":             clean,
		"byte-order mark":   "\uFEFF" + clean,
		"joined with marks": "\uFEFF---\n" + yamlA + "\uFEFF---\n\uFEFF" + yamlB,
		"CRLF":              crlf,
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"PowerShell":        utf16(unicode.LittleEndian, crlf),
		"big-endian":        utf16(unicode.BigEndian, clean),
		"empty documents":   "# head\n---\n\n--- # note\n" + yamlA + "---\n# none\n---\nnull\n---  \n" + yamlB + "...\n---",
		"directive":         "%YAML 1.2\n---\n" + clean,
		"JSON stream":       jsonA + jsonB,
		"JSON lines":        "\uFEFF" + jsonA + "\r\n" + jsonB + "\r\n",
		"JSON documents":    "--- " + jsonA + "\n---\n" + jsonB + " # note\n",
		"JSON array":        "[\n\t" + jsonA + ",\n\t" + jsonB + "]",
		"List":              `{"apiVersion":"v1","kind":"List","items":[` + jsonA + `,{"kind":"List","items":[` + jsonB + `]}]}`,
		"flow style":        yamlA + "---\n{apiVersion: v1, kind: B}",
		"empty List too":    clean + "---\napiVersion: v1\nkind: List\nitems: []\n",
	} {
		if got, err := decode(input); err != nil || !slices.Equal(got, []string{jsonA, jsonB}) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestTypedListsGiveTheirItemsAKind(t *testing.T) {
	got, err := manifest.Decode([]byte(`{"apiVersion":"apps/v1","kind":"DeploymentList","items":[{"metadata":{"name":"a"}}]}
		{"apiVersion":"x.io/v1","kind":"AllowList","metadata":{"name":"b"},"items":["10.0.0.0/8"]}`))
	if err != nil || len(got) != 2 || got[0].Group != "apps" || got[0].Kind != "Deployment" || got[1].Kind != "AllowList" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestValuesAreWhatKubectlWouldSend(t *testing.T) {
	const input = `
base: &base {a: 1, b: 2}
more: &more {b: 3, c: 4}
merged: {<<: [*base, *more], a: 5}
scalars: [yes, "yes", Off, True, ~, 012, 0x1f, 1_000, 1.50, 1e3, 9007199254740993, 2026-03-02T10:00:00Z, 2026-03-02, !!str 1, 1:20, v1.2]
80: port
`
	want, _ := yaml.YAMLToJSON([]byte(input))
	if got, err := manifest.Documents([]byte(input)); err != nil || got[0].JSON != string(want) {
		t.Errorf("got  %v, %v\nwant %s", got, err, want)
	}
}

func TestABadDocumentIsNamedAndCostsOnlyItself(t *testing.T) {
	for input, want := range map[string]string{
		yamlB + "---\nkind: A\nspec: [\n  x: y: z\n---\n" + yamlB:                   "document 2 (line 4): invalid YAML at line",
		yamlB + "---\n\n# note\napiVersion: v1\n---\n" + yamlB:                      "document 2 (line 6): not a Kubernetes object: kind",
		yamlB + "---\napiVersion: v1\nkind: Pod.\n---\n" + yamlB:                    `"Pod." is not a kind`,
		yamlB + "---\napiVersion: v1\nkind: Configmap\n---\n" + yamlB:               "is spelled ConfigMap",
		yamlB + "---\nspec:\n\tsize: 1\n---\n" + yamlB:                              "not tabs",
		yamlB + "---\nkind:\u00a0A\nspec: 1\n---\n" + yamlB:                         "no-break spaces",
		yamlB + "---\njust words\n---\n" + yamlB:                                    "document 2 (line 4): not a Kubernetes object",
		yamlB + "---\n" + yamlA + yamlB + "---\n" + yamlB:                           "put a --- line between objects",
		yamlB + "---\nkind: {{ .Values.kind }}\n---\n" + yamlB:                      "template",
		jsonB + "\n" + jsonB + "\n" + `{"kind": "B",`:                               "document 3 (line 3): invalid JSON at line 3: unexpected EOF",
		`{"kind":"List","items":[` + jsonB + `,{"apiVersion":"v1"},` + jsonB + `]}`: "document 1 (line 1): item 2: not a Kubernetes object",
	} {
		if got, err := decode(input); !slices.Equal(got, []string{jsonB, jsonB}) || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, %v\nwant %s", input, got, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	laughs := "a0: &a0 [x, x]\n"
	for i := 1; i < 60; i++ {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	for name, test := range map[string]struct{ input, want string }{
		"many aliases": {laughs, "aliases expand past the limit"},
		"long aliases": {"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a, ", 9000) + "]", "aliases expand past the limit"},
		"alias cycle":  {"a: &a [*a]", "limit"},
		"deep JSON":    {strings.Repeat("[", 300) + strings.Repeat("]", 300), "nested deeper than the limit"},
		"deep YAML":    {"a: " + strings.Repeat("[", 300) + strings.Repeat("]", 300), "nested deeper than the limit"},
		"deepest":      {strings.Repeat("[", 1<<20), "depth"},
		"large object": {`{"apiVersion":"v1","kind":"A","x":"` + strings.Repeat("x", manifest.MaxObjectBytes) + `"}`, "larger than the limit of 8 MiB"},
		"Latin-1":      {"kind: caf\xe9\n", "not UTF-8"},
	} {
		if _, err := decode(test.input); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %.200v, want %s", name, err, test.want)
		}
	}
}

func TestFolders(t *testing.T) {
	root := t.TempDir()
	for name, content := range map[string]string{"b.YML": yamlB, "a/x.json": jsonA, "README.md": "#", ".git/c.yaml": "["} {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	input, err := manifest.Loader{}.Load(root)
	got := input.Objects
	if len(got) != 2 || got[0].Kind != "A" || got[1].Kind != "B" || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(clean)
	f.Add("a: &a {b: *a, <<: *a}\n--- " + jsonA + jsonB)
	f.Fuzz(func(t *testing.T, input string) {
		objects, _ := decode(input)
		if again, err := decode(strings.Join(objects, "\n")); err != nil || len(again) != len(objects) {
			t.Errorf("%q read back as %q, %v", objects, again, err)
		}
	})
}
