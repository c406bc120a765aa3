//go:build operators

package operators

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/stream"
)

const (
	// patience has room for a grace period, and for an operator's back-off.
	patience = 5 * time.Minute
	// late is how long after its dependant an object is applied.
	late = 15 * time.Second
	// crashCause is how Vitals tells of a pod of kubelet.CrashImage.
	crashCause = "code 3"
)

// A scene is one test's namespace.
type scene struct {
	*stage
	t         *testing.T
	namespace string
	began     time.Time
}

func (st *stage) newScene(t *testing.T, namespace string) *scene {
	s := &scene{stage: st, t: t, namespace: namespace, began: time.Now()}
	s.kubectl("create", "namespace", namespace)
	t.Cleanup(func() {
		if t.Failed() {
			s.saveObjects()
			s.stream.Log(t, namespace, s.began)
		}
	})
	return s
}

// saveObjects writes what "vitals assess" needs to judge the scene again.
func (s *scene) saveObjects() {
	kinds := strings.Fields(s.kubectl("get", "crds", "-o", "jsonpath={.items[*].metadata.name}"))
	objects := s.kubectl("get", strings.Join(append(kinds, "all", "events", "nodes"), ","), "-o", "yaml", "--show-managed-fields")
	check(s.t, os.WriteFile(filepath.Join(s.t.ArtifactDir(), s.namespace+".yaml"), []byte(objects), 0o600))
}

func (s *scene) kubectl(args ...string) string {
	s.t.Helper()
	return s.Kubectl(s.t, append([]string{"-n", s.namespace}, args...)...)
}

// apply applies some manifests, and gives the file that holds them.
func (s *scene) apply(manifests ...string) (file string) {
	s.t.Helper()
	file = harness.WriteFile(s.t, "manifest.yaml", "---\n"+strings.Join(manifests, "\n---\n"))
	// Without validation, kubectl need not fetch and parse the operators' large schemas.
	s.kubectl("apply", "--server-side", "--validate=false", "-f", file)
	return file
}

// applyLate applies what an earlier object needs.
func (s *scene) applyLate(manifests ...string) (file string) {
	s.t.Helper()
	time.Sleep(late)
	return s.apply(manifests...)
}

// until is kubectl wait, which takes no word of Vitals'.
func (s *scene) until(condition string, objects ...string) {
	s.t.Helper()
	s.kubectl(append([]string{"wait", "--for", condition, "--timeout", patience.String()}, objects...)...)
}

// wantField checks that a field of an object has some value right now.
func (s *scene) wantField(object, jsonPath, want string) {
	s.t.Helper()
	if got := s.kubectl("get", object, "-o", "jsonpath="+jsonPath); got != want {
		s.t.Errorf("%s of %s is %q, want %q", jsonPath, object, got, want)
	}
}

func (s *scene) await(object string, status assess.Status, mentions string) stream.Verdict {
	s.t.Helper()
	v := s.stream.Await(s.t, patience, s.namespace, object, status, mentions)
	s.t.Logf("after %s, %s", v.At.Sub(s.began).Round(time.Second), v)
	return v
}

// The exit codes of "vitals wait".
const (
	passed   = 0
	failed   = 1
	timedOut = 3
)

// A waiter is a run of "vitals wait", as a pipeline starts one after it applies a file.
type waiter struct {
	*harness.Process
	t *testing.T
}

func (s *scene) wait(file string) waiter { return s.waitAtMost(patience, file) }

func (s *scene) waitAtMost(timeout time.Duration, file string) waiter {
	args := []string{"wait", "--kubeconfig", s.Kubeconfig, "-n", s.namespace, "-f", file, "--timeout", timeout.String()}
	return waiter{harness.Command{Args: args}.Start(s.t), s.t}
}

func (w waiter) want(code int, mentions string) {
	w.t.Helper()
	if got := w.Wait(w.t); got != code || !strings.Contains(w.Log(), mentions) {
		w.t.Errorf("vitals wait exited with %d, want %d and a mention of %q", got, code, mentions)
	}
}

func (w waiter) wantPass() {
	w.t.Helper()
	w.want(passed, "")
}

// deployment is Deployment/web.
func deployment(image string) string {
	return fmt.Sprintf(`{
  apiVersion: apps/v1, kind: Deployment, metadata: {name: web},
  spec: {
    selector: {matchLabels: {app: web}},
    template: {
      metadata: {labels: {app: web}},
      spec: {containers: [{name: app, image: %q, readinessProbe: {httpGet: {port: 8080}}}]}}}}`, image)
}

func webImage(version int) string { return fmt.Sprintf("registry.example/web:%d", version) }

// wantServing checks that Deployment/web has rolled out an image, as it must have once "vitals wait" passes.
func (s *scene) wantServing(image string) {
	s.t.Helper()
	s.wantField("deployment/web", "{..containers[0].image} {.status.replicas} {.status.updatedReplicas} {.status.availableReplicas}", image+" 1 1 1")
}
