//go:build operators

package operators

import (
	"errors"
	"fmt"
	"testing"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/kubelet"
)

// prometheus selects the rules and monitors of its namespace, and takes further fields for its spec.
func prometheus(spec string) string {
	return fmt.Sprintf(`{
  apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: main},
  spec: {ruleSelector: {}, serviceMonitorSelector: {}, %s}}`, spec)
}

func prometheusRule(expr string) string {
	return fmt.Sprintf(`{
  apiVersion: monitoring.coreos.com/v1, kind: PrometheusRule, metadata: {name: alerts},
  spec: {groups: [{name: web, rules: [{alert: Down, expr: %q}]}]}}`, expr)
}

// needsSecret is a field of a Prometheus' spec.
const needsSecret = "additionalScrapeConfigs: {name: scraping, key: jobs}"

func (st *stage) playPrometheus(t *testing.T) {
	st.play(t, "prometheus-life-cycle", testPrometheusLifeCycle)
	st.play(t, "prometheus-rejected-rule", testRejectedRule)
	st.play(t, "prometheus-missing-secret", func(s *scene) {
		s.wantFault(s.apply(prometheus(needsSecret)), "Prometheus/main", "scraping")
	})
	st.play(t, "prometheus-crash", func(s *scene) {
		s.wantFault(s.apply(prometheus(fmt.Sprintf("image: %q", kubelet.CrashImage))), "Prometheus/main", crashCause)
	})
}

// testPrometheusLifeCycle has a Prometheus and a ServiceMonitor that both come before their Secret.
func testPrometheusLifeCycle(s *scene) {
	const monitor = `{
  apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: web},
  spec: {selector: {matchLabels: {app: web}}, endpoints: [{port: http, authorization: {credentials: {name: scraping, key: token}}}]}}`

	all := s.apply(prometheusRule("up == 0"), monitor, prometheus(needsSecret))
	wait := s.wait(all)
	secret := s.applyLate(`{apiVersion: v1, kind: Secret, metadata: {name: scraping}, stringData: {jobs: "[]", token: example}}`)
	wait.wantPass()
	s.wantField("prometheus/main", "{.status.availableReplicas}", "1")
	s.rest()

	s.wait(s.apply(prometheusRule("up < 1"), monitor, prometheus(needsSecret+", replicas: 2, retention: 2d"))).wantPass()
	s.wantField("statefulset/prometheus-main", "{.status.updatedReplicas} {.status.availableReplicas}", "2 2")
	s.await("Prometheus/main", assess.Healthy, "")
	s.endLifeCycle(all, secret)
}

// testRejectedRule has a fault that shows only in an Event, which stays after the rule is mended.
func testRejectedRule(s *scene) {
	s.wait(s.apply(prometheus(""))).wantPass()
	s.wantFault(s.apply(prometheusRule("up == = (")), "PrometheusRule/alerts", "rejected")

	s.wait(s.apply(prometheusRule("up == 0"))).wantPass()
	harness.Eventually(s.t, func() error {
		if states := s.incidents(s.t, s.namespace); len(states) == 0 || states[len(states)-1].ClearedAt.IsZero() {
			return errors.New("the incident of the mended rule has not cleared")
		}
		return nil
	})
}
