package manifest_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/vitals/vitals/internal/manifest"
)

func loadFolder(t *testing.T, files map[string]string) (manifest.Input, error) {
	t.Helper()
	root, tree := t.TempDir(), fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	if err := os.CopyFS(root, tree); err != nil {
		t.Fatal(err)
	}
	return manifest.Loader{}.Load(root)
}

func TestAFoldersOtherFilesArePassedOver(t *testing.T) {
	files := map[string]string{
		"object.yaml":                 yamlA,
		"kustomization.yaml":          "resources: [object.yaml]\n",
		"typed/kustomization.yaml":    "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n",
		"kind/kustomization.yaml":     "kind: Kustomization\nmetadata: {name: a}\n",
		"patch.yaml":                  "- {op: replace, path: /spec/replicas, value: 2}\n",
		"chart/Chart.yaml":            "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
		"chart/values.yaml":           "kind: DaemonSet\nimage: {tag: v1}\n",
		"chart/values-prod.yaml":      "",
		"chart/values.schema.json":    `{"type": "object"}`,
		"chart/templates/web/a.yaml":  "apiVersion: v1\nkind: Service\nmetadata:\n  name: {{ .Release.Name }}\n",
		"grafana/datasources.yaml":    "apiVersion: 1\ndatasources: []\n",
		"notes-that-are-comments.yml": "# none yet\n",
	}
	input, err := loadFolder(t, files)
	if err != nil || len(input.Objects) != 1 || !strings.HasPrefix(manifest.PassedOver(input.Others), fmt.Sprint("passed over ", len(files)-1, " files")) {
		t.Errorf("got %d objects, %v, and %s", len(input.Objects), err, manifest.PassedOver(input.Others))
	}
}

func TestABrokenManifestInAFolderIsNamedWithItsCause(t *testing.T) {
	const list = "apiVersion: v1\nitems:\n- apiVersion: v1\n  kind: Pod\n  metadata:\n    name: \"a\"\nkind: List\n"
	cutAfter := func(text string) string { return list[:strings.Index(list, text)+len(text)] }
	for content, want := range map[string]string{
		"apiVersion: apps/v1\nmetadata: {name: a}\n":               "kind must be a string",
		"apiVersion: apps/v1\nKind: Deployment\n":                  "kind must be a string",
		"apiVersion: v1\n":                                         "kind must be a string",
		"metadata: {name: a}\nspec: {}\n":                          "kind must be a string",
		"kind: Pod\nmetadata: {name: a}\n":                         "apiVersion must be a string",
		yamlB + "---\nreplicas: 2\n":                               "document 2",
		"```yaml\n" + yamlB + "```\n":                              "Markdown",
		"kind: [\n":                                                "invalid YAML",
		yamlB + "metadata:\n  name: {{ .Release.Name }}\n":         "template",
		cutAfter("items:"):                                         "List is truncated",
		cutAfter("kind: Pod\n"):                                    "List is truncated",
		cutAfter(`"a`):                                             "List is truncated",
		cutAfter("kind: Li"):                                       "List is truncated",
		`{"apiVersion": "v1", "items": [` + jsonB:                  "JSON is truncated",
		"Pulled: example.com/a:1\nDigest: sha256:0\n---\n" + yamlB: "lines that Helm prints",
	} {
		if input, err := loadFolder(t, map[string]string{"a.yaml": content}); len(input.Others) > 0 || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}
