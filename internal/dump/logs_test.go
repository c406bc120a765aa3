package dump

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vitals/vitals/assess"
)

func write(t *testing.T, root string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func joined(container, log string) string {
	return fmt.Sprintf("==== START logs for container %[1]s of pod shop/web ====\n%[2]s==== END logs for container %[1]s of pod shop/web ====\n", container, log)
}

func TestEachContainerGetsTheEndOfItsOwnLog(t *testing.T) {
	root, long := t.TempDir(), strings.Repeat("an old line\n", 20000)+strings.Repeat("x", 200000)+"\nlast\n"
	write(t, root, map[string]string{
		"shop/web/logs.txt":            joined("app-init", "no line break") + joined("app", long) + strings.ReplaceAll(joined("proxy", "saved on Windows\n"), "\n", "\r\n"),
		"cluster-resources/nodes.json": "[]", "cluster-resources/pods/logs/shop/web/db.log": long,
	})
	for container, want := range map[string]string{"app-init": "no line break", "app": "last\n", "proxy": "saved on Windows\n", "db": "last\n", "other": ""} {
		if got, _ := Find(root).Log(t.Context(), []string{root}, assess.Ref{Namespace: "shop", Name: "web"}, container, false, 100); got != want {
			t.Errorf("%s: got %q, want %q", container, got, want)
		}
	}
}

func TestNoNameOrLinkLeadsOutOfTheFolder(t *testing.T) {
	outside := t.TempDir()
	root := filepath.Join(outside, "bundle")
	write(t, outside, map[string]string{"private.log": "private", "bundle/other.log": "other", "bundle/cluster-resources/nodes.json": "[]", "bundle/cluster-resources/pods/logs/shop/web/db.log": "db"})
	if err := os.Symlink(filepath.Join(outside, "private.log"), filepath.Join(root, "cluster-resources/pods/logs/shop/web/app.log")); err != nil {
		t.Fatal(err)
	}
	for _, names := range [][3]string{{"shop", "web", "app"}, {"shop", "web", "../../../../../../private"}, {"../..", "../..", "private"}, {"..", "../..", "other"}} {
		if got, err := Find(root).Log(t.Context(), []string{root}, assess.Ref{Namespace: names[0], Name: names[1]}, names[2], false, 100); err == nil {
			t.Errorf("%q gives %q", names, got)
		}
	}
}

func TestManifestsAreNoDump(t *testing.T) {
	root := t.TempDir()
	write(t, root, map[string]string{
		"nodes.yaml": "", "pods.yaml": "", "shop/pods.yaml": "", "shop/events.yaml": "", "namespaces/shop/core/quota.yaml": "",
		"cluster-resources/in-cluster.json": "", "cluster-scoped-resources/rbac/roles.yaml": "",
	})
	if found := Find(root); len(found) > 0 {
		t.Errorf("found one in %s", found[0].dir)
	}
}
