package e2e

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/test/harness"
)

func runMake(t *testing.T, args ...string) string {
	t.Helper()
	// Flags given to a "make test" that started this test are not meant for this make.
	return harness.Command{Program: harness.Need(t, "make"), Args: args, Dir: harness.Path(t), Env: []string{"MAKEFLAGS="}}.Output(t)
}

// unpackArchive extracts a tar file, compressed or not, into a new folder.
func unpackArchive(t *testing.T, archive string) string {
	t.Helper()
	dir := t.TempDir()
	harness.Command{Program: harness.Need(t, "tar"), Args: []string{"-xpf", archive, "-C", dir}}.Output(t)
	return dir
}

// checkStandalone uses a binary where nothing of the checkout is in reach.
func checkStandalone(t *testing.T, binary, version string) {
	t.Helper()
	// The catalog's script decides this object, so it must be embedded too.
	dir := filepath.Dir(harness.WriteFile(t, "certificate.yaml", `
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: web, namespace: shop}
status: {conditions: [{type: Ready, status: "True", message: Certificate is up to date}]}
`))
	vitals := func(args ...string) harness.Command { return harness.Command{Program: binary, Args: args, Dir: dir} }

	if got := vitals("version").Output(t); !strings.HasPrefix(got, "vitals "+version+" ") {
		t.Errorf("vitals version = %q, want %s", got, version)
	}
	verdict := gjson.Get(vitals("assess", "-o", "json", "certificate.yaml").Output(t), "items.0")
	if verdict.Get("status").Str != "Healthy" || verdict.Get("rule.source").Str != "builtin" {
		t.Errorf("verdict = %s, want Healthy by a built-in rule", verdict)
	}

	server := vitals("--from", "certificate.yaml").Serve(t)
	server.WaitReady(t)
	code, page, err := harness.Get(server.API + "/")
	assets := regexp.MustCompile(`(?:src|href)="([^":]+\.(?:js|css))"`).FindAllStringSubmatch(page, -1)
	if err != nil || code != http.StatusOK || len(assets) == 0 {
		t.Fatalf("dashboard: status %d, error %v, page:\n%s", code, err, page)
	}
	for _, asset := range assets {
		if err := harness.HasStatus(server.API+path.Join("/", asset[1]), http.StatusOK); err != nil {
			t.Error(err)
		}
	}
}

func TestDistArchiveWorksOutsideTheCheckout(t *testing.T) {
	t.Parallel()
	dist, platform := t.TempDir(), runtime.GOOS+"_"+runtime.GOARCH
	runMake(t, "dist", "DIST="+dist, "PLATFORMS="+platform, "VERSION=v9.8.7")

	name := "vitals_v9.8.7_" + platform + ".tar.gz"
	archive := filepath.Join(dist, name)
	plugin := filepath.Join(dist, "kubectl-"+name)
	sum := func(path string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(harness.ReadFile(t, path)))) }
	want := sum(archive) + "  " + name + "\n" + sum(plugin) + "  kubectl-" + name + "\n"
	if got := harness.ReadFile(t, filepath.Join(dist, "checksums.txt")); got != want {
		t.Errorf("checksums.txt = %q, want %q", got, want)
	}
	dir := unpackArchive(t, archive)
	if !strings.Contains(harness.ReadFile(t, filepath.Join(dir, "LICENSE")), "Apache License") {
		t.Error("the archive lacks the licence")
	}
	checkStandalone(t, filepath.Join(dir, "vitals"), "v9.8.7")
	expectRun(t, harness.Command{Program: filepath.Join(dir, "vitals-proxy"), Args: []string{"--version"}}, 0, "v9.8.7")

	krew, err := harness.Objects(t, harness.ReadFile(t, filepath.Join(dist, "vitals.yaml")))[0].MarshalJSON()
	if err == nil {
		err = jsonHas(string(krew), "spec.version", `"v9.8.7"`, "spec.platforms.#", "1", "spec.platforms.0.sha256", strconv.Quote(sum(plugin)),
			"spec.platforms.0.selector.matchLabels.arch", strconv.Quote(runtime.GOARCH), "spec.platforms.0.bin", `"kubectl-vitals"`)
	}
	if err != nil {
		t.Errorf("the krew manifest: %v", err)
	}
	expectRun(t, harness.Command{Program: filepath.Join(unpackArchive(t, plugin), "kubectl-vitals"), Args: []string{"--help"}}, 0, "kubectl vitals status")
}

func TestGoInstallWorksFromAGitURL(t *testing.T) {
	t.Parallel()
	const module = "github.com/vitals/vitals"
	gitEnv := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ALLOW_PROTOCOL=file"}

	// A repository of the working tree as it is now, committed or not.
	repository := t.TempDir()
	for _, args := range [][]string{
		{"init", "--quiet"},
		{"add", "--all"},
		{"-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=Snapshot"},
		{"tag", "v0.9.8"},
	} {
		env := append([]string{"GIT_DIR=" + repository, "GIT_WORK_TREE=" + harness.Path(t), "GIT_INDEX_FILE=" + filepath.Join(repository, "index")}, gitEnv...)
		harness.Command{Program: harness.Need(t, "git"), Args: args, Dir: harness.Path(t), Env: env}.Output(t)
	}

	// A module cache of its own keeps that made-up version out of the real one,
	// which in turn serves as the proxy for the dependencies.
	harness.Command{Program: "go", Args: []string{"mod", "download"}, Dir: harness.Path(t)}.Output(t)
	cache := strings.TrimSpace(harness.Command{Program: "go", Args: []string{"env", "GOMODCACHE"}}.Output(t))
	bin := t.TempDir()
	harness.Command{
		Program: "go", Args: []string{"install", "-trimpath", "-modcacherw", module + "/cmd/vitals@latest"}, Dir: bin,
		Env: append(gitEnv,
			"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+repository+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module,
			"GOBIN="+bin, "GOMODCACHE="+t.TempDir(), "GOPROXY=file://"+cache+"/cache/download", "GONOPROXY="+module, "GOSUMDB=off",
			"CGO_ENABLED=0", // with -trimpath, shares compiled packages with make dist
		),
	}.Output(t)
	checkStandalone(t, filepath.Join(bin, "vitals"), "v0.9.8")
}
