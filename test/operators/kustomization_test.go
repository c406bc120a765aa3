//go:build operators

package operators

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/test/kubelet"
)

func gitRepository(git *gitServer, branch string) string {
	return fmt.Sprintf(`{
  apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: repo},
  spec: {url: %q, ref: {branch: %s}, interval: 20s}}`, git.url(), branch)
}

// kustomization applies the folder of its own name, and takes further fields for its spec.
func (s *scene) kustomization(name, spec string) string {
	return s.kustomizationFrom("name: repo", name, spec)
}

// kustomizationFrom also takes the fields that name its GitRepository.
func (s *scene) kustomizationFrom(source, name, spec string) string {
	return fmt.Sprintf(`{
  apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: %s},
  spec: {sourceRef: {kind: GitRepository, %[4]s}, path: ./%[1]s, targetNamespace: %s, interval: 20s, prune: true, %s}}`,
		name, s.namespace, spec, source)
}

// gitWith starts a git server that has a manifest in its folder app.
func (s *scene) gitWith(manifest string) *gitServer {
	git := newGitServer(s.t)
	git.commit("app/web.yaml", "---\n"+manifest) // Kustomize would take a leading brace for JSON
	return git
}

func (st *stage) playKustomizations(t *testing.T) {
	st.play(t, "kustomization-life-cycle", testKustomizationLifeCycle)
	st.play(t, "kustomization-wrong-path", func(s *scene) {
		git := s.gitWith(deployment(webImage(1)))
		s.wantFault(s.apply(gitRepository(git, "main"), s.kustomization("typo", "")), "Kustomization/typo", "path not found")
		s.wantRetried("typo", "ArtifactFailed")
	})
	st.play(t, "kustomization-health-check", func(s *scene) {
		git := s.gitWith(deployment(kubelet.CrashImage))
		file := s.apply(gitRepository(git, "main"), s.kustomization("app", "wait: true, timeout: 30s, retryInterval: 5s"))
		// Until Flux gives up for the first time, "vitals wait" has only the crash to tell of.
		s.wait(file).want(failed, crashCause)
		s.await("Kustomization/app", assess.Degraded, "health check failed")
		s.wantFault(file, "Kustomization/app", "Deployment/"+s.namespace+"/web")
		s.wantRetried("app", "HealthCheckFailed")
	})
	st.play(t, "kustomization-crash", func(s *scene) { // with no health check, Flux calls it Ready
		git := s.gitWith(deployment(kubelet.CrashImage))
		s.wantFault(s.apply(gitRepository(git, "main"), s.kustomization("app", "")), "Deployment/web", crashCause)
	})
	st.play(t, "kustomization-invalid-manifest", func(s *scene) {
		git := s.gitWith(deployment(""))
		s.wantFault(s.apply(gitRepository(git, "main"), s.kustomization("app", "")), "Kustomization/app", "image: Required value")
	})
	st.play(t, "git-wrong-branch", func(s *scene) {
		git := s.gitWith(deployment(webImage(1)))
		s.wantFault(s.apply(gitRepository(git, "mian")), "GitRepository/repo", "refs/heads/mian")
	})
}

func testKustomizationLifeCycle(s *scene) {
	const spec = "dependsOn: [{name: settings}], wait: true, timeout: 5m"
	git := s.gitWith(deployment(webImage(1)))
	git.commit("settings/settings.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}")

	app := s.apply(s.kustomization("app", spec))
	wait := s.wait(app)
	settings := s.applyLate(s.kustomization("settings", ""))
	source := s.applyLate(gitRepository(git, "main"))
	wait.wantPass()
	s.wantServing(webImage(1))
	s.rest()

	revision := git.commit("app/web.yaml", "---\n"+deployment(webImage(2)))
	s.until("jsonpath={.status.lastAttemptedRevision}="+revision, "kustomization/app")
	s.wait(app).wantPass()
	s.wantServing(webImage(2))

	s.wait(s.apply(s.kustomization("app", spec+`, images: [{name: registry.example/web, newTag: "3"}]`))).wantPass()
	s.wantServing(webImage(3))
	s.await("Kustomization/app", assess.Healthy, "")
	s.endLifeCycle(source, settings, app)
}

// wantRetried checks that a Kustomization has failed several times, without which the scene would prove little.
func (s *scene) wantRetried(name, reason string) {
	s.t.Helper()
	counts := s.kubectl("get", "events", "--field-selector", "involvedObject.name="+name+",reason="+reason, "-o", "jsonpath={.items[*].count}")
	failures := 0
	for field := range strings.FieldsSeq(counts) {
		count, err := strconv.Atoi(field)
		check(s.t, err)
		failures += count
	}
	if failures < 3 {
		s.t.Errorf("Flux told of %s %d times, want at least 3", reason, failures)
	}
}

// requestReconcile does what "flux reconcile" would have done at some time.
func (s *scene) requestReconcile(at time.Time, objects ...string) {
	s.t.Helper()
	s.kubectl(slices.Concat([]string{"annotate", "--overwrite"}, objects, []string{"reconcile.fluxcd.io/requestedAt=" + at.Format(time.RFC3339Nano)})...)
}

func TestFluxKilled(t *testing.T) {
	t.Parallel()
	flux := []*operator{sourceController, kustomizeController}
	s := newStage(t, flux...).newScene(t, "flux-killed")
	file := s.apply(gitRepository(s.gitWith(deployment(webImage(1))), "main"), s.kustomization("app", ""))
	s.wait(file).wantPass()
	s.await("Kustomization/app", assess.Healthy, "")

	s.kill(flux...)
	s.requestReconcile(time.Now(), "kustomization/app")
	if wait := s.waitAtMost(time.Minute, file); !slices.Contains([]int{failed, timedOut}, wait.Wait(t)) {
		t.Errorf("vitals wait exited with %d, though nothing answers", wait.Wait(t))
	}
	history := s.stream.History(t, s.namespace, "Kustomization/app")
	if last := history[len(history)-1]; last.Status != assess.Progressing && last.Status != assess.Degraded {
		t.Errorf("nothing answers, and %s", last)
	}

	s.start(flux...)
	s.await("Kustomization/app", assess.Healthy, "")
	s.wait(file).wantPass()
}
