package main

import (
	"io"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/crane"
	"github.com/google/go-containerregistry/pkg/registry"
)

func buildPrograms(t *testing.T, goos string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte("package main\nfunc main() {}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	build := exec.Command("go", "build", "-trimpath", "-o", "vitals", "main.go")
	build.Dir, build.Env = dir, append(os.Environ(), "CGO_ENABLED=0", "GOARCH=amd64", "GOOS="+goos)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if err := os.Link(filepath.Join(dir, "vitals"), filepath.Join(dir, "vitals-proxy")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestPushesBothImagesReproducibly(t *testing.T) {
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	repository, folder := server.Listener.Addr().String()+"/team", buildPrograms(t, "linux")

	push := func() (digests []string) {
		if err := run([]string{"-registry", repository, "-tag", "v1", "-push", folder}); err != nil {
			t.Fatal(err)
		}
		for _, image := range []string{"vitals", "vitals-proxy"} {
			digest, err := crane.Digest(repository + "/" + image + ":v1")
			if err != nil {
				t.Fatal(err)
			}
			digests = append(digests, digest)
		}
		return digests
	}
	if first, second := push(), push(); first[0] == first[1] || !slices.Equal(first, second) {
		t.Errorf("digests %q and then %q, want two images that stay the same", first, second)
	}
}

func TestRefusesABinaryThatCouldNotRun(t *testing.T) {
	err := run([]string{"-registry", "registry.example", "-tag", "v1", buildPrograms(t, "darwin")})
	if err == nil || !strings.Contains(err.Error(), "GOOS=linux") {
		t.Errorf("error = %v, want one about GOOS", err)
	}
}
