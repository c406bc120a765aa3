package harness

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
)

const (
	kubernetesVersion = "1.34"
	// Packaged builds of etcd are too old to serve streaming lists.
	etcdModule   = "go.etcd.io/etcd/server/v3"
	etcdVersion  = "v3.6.17"
	setupEnvtest = "sigs.k8s.io/controller-runtime/tools/setup-envtest@v0.25.3"
)

// asset returns the path of a control plane program, installing them all on first use.
func asset(tb testing.TB, name string) string {
	tb.Helper()
	dir, err := assetDir()
	if err != nil {
		tb.Fatalf("cannot install a control plane; set KUBEBUILDER_ASSETS to a folder with etcd, kube-apiserver and kubectl: %v", err)
	}
	return filepath.Join(dir, name)
}

// KubectlPath returns the path of the kubectl that goes with the control plane.
func KubectlPath(tb testing.TB) string {
	tb.Helper()
	return asset(tb, "kubectl")
}

var assetDir = sync.OnceValues(func() (string, error) {
	if dir := os.Getenv("KUBEBUILDER_ASSETS"); dir != "" {
		return dir, nil
	}
	if _, err := exec.LookPath("micromamba"); err == nil {
		return installWithMicromamba()
	}
	return output("", "go", "run", setupEnvtest, "use", kubernetesVersion+".x", "-p", "path")
})

// lockCache takes a name in the user's cache for this process alone, until the lock is closed.
// go test runs packages side by side, and only one of them may install.
func lockCache(name string) (path string, lock *os.File, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", nil, err
	}
	if err := os.MkdirAll(cache, 0o700); err != nil {
		return "", nil, err
	}
	path = filepath.Join(cache, name)
	if lock, err = os.OpenFile(path+".lock", os.O_CREATE|os.O_RDWR, 0o600); err != nil {
		return "", nil, err
	}
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		lock.Close()
		return "", nil, fmt.Errorf("lock %s: %w", lock.Name(), err)
	}
	return path, lock, nil
}

func installWithMicromamba() (string, error) {
	prefix, lock, err := lockCache("vitals-control-plane")
	if err != nil {
		return "", err
	}
	defer lock.Close()

	bin := filepath.Join(prefix, "bin")
	if _, err := os.Stat(filepath.Join(bin, "kube-apiserver")); err != nil {
		if _, err := output("", "micromamba", "create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge",
			"kubernetes-server="+kubernetesVersion, "kubernetes-client="+kubernetesVersion); err != nil {
			return "", err
		}
	}
	if _, err := os.Stat(filepath.Join(bin, "etcd")); err != nil {
		return bin, buildEtcd(filepath.Join(bin, "etcd"))
	}
	return bin, nil
}

// buildEtcd needs a module of its own, because go install refuses etcd's replace directives.
func buildEtcd(path string) error {
	dir, err := os.MkdirTemp("", "etcd-build-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	for _, args := range [][]string{
		{"mod", "init", "etcd-build"},
		{"get", "-tool", etcdModule + "@" + etcdVersion},
		{"build", "-o", path, etcdModule},
	} {
		if _, err := output(dir, "go", args...); err != nil {
			return err
		}
	}
	return nil
}
