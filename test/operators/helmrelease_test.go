//go:build operators

package operators

import (
	"fmt"
	"testing"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/test/kubelet"
)

// helmRepository serves a chart whose values are two images: that of Deployment/web, and that of a hook.
func (s *scene) helmRepository() string {
	charts := newHelmServer(s.t, "---\n"+deployment("{{ .Values.image }}")+`
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, annotations: {helm.sh/hook: "pre-install,pre-upgrade"}}
spec:
  backoffLimit: 0
  template:
    spec: {restartPolicy: Never, containers: [{name: migrate, image: "{{ .Values.hook }}"}]}
`)
	return fmt.Sprintf(`{
  apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository, metadata: {name: charts},
  spec: {url: %q, interval: 1m}}`, charts.url())
}

// helmRelease takes further fields for its spec.
func helmRelease(spec string) string {
	return fmt.Sprintf(`{
  apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web},
  spec: {chart: {spec: {chart: web, version: 1.0.0, sourceRef: {kind: HelmRepository, name: charts}}}, interval: 1m, %s}}`, spec)
}

func (st *stage) playHelmReleases(t *testing.T) {
	st.play(t, "helmrelease-life-cycle", testHelmReleaseLifeCycle)
	st.play(t, "helmrelease-failed-hook", func(s *scene) {
		release := helmRelease(fmt.Sprintf("values: {image: %q, hook: %q}", webImage(1), kubelet.CrashImage))
		s.wantFault(s.apply(s.helmRepository(), release), "HelmRelease/web", "migrate")
	})
	st.play(t, "helmrelease-missing-values", func(s *scene) {
		release := helmRelease("valuesFrom: [{kind: ConfigMap, name: never-applied}]")
		s.wantFault(s.apply(s.helmRepository(), release), "HelmRelease/web", "never-applied")
	})
}

func testHelmReleaseLifeCycle(s *scene) {
	release := func(image string) string {
		return helmRelease(fmt.Sprintf("values: {image: %q}, valuesFrom: [{kind: ConfigMap, name: values}]", image))
	}
	app := s.apply(release(webImage(1)))
	wait := s.wait(app)
	source := s.applyLate(s.helmRepository())
	values := s.applyLate(fmt.Sprintf(`{apiVersion: v1, kind: ConfigMap, metadata: {name: values}, data: {values.yaml: "hook: %s"}}`, kubelet.TaskImage))
	wait.wantPass()
	s.wantServing(webImage(1))
	s.rest()

	s.wait(s.apply(release(webImage(2)))).wantPass()
	s.wantServing(webImage(2))
	s.await("HelmRelease/web", assess.Healthy, "")
	s.kubectl("delete", "job/migrate") // Helm leaves its hooks behind
	s.endLifeCycle(app, values, source)
}
