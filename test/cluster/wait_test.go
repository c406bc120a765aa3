//go:build cluster

package cluster

import (
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/test/harness"
)

func (st *stage) playPipelines(t *testing.T) {
	for name, a := range map[string]app{
		"wait-deployment": {Replicas: 1},
		"wait-recreate":   {Replicas: 1, Spec: "strategy: {type: Recreate}"},
		// With the default policy, a StatefulSet does not replace a pod that is not ready.
		"wait-statefulset": {Replicas: 1, StatefulSet: true, Spec: "podManagementPolicy: Parallel"},
	} {
		st.play(t, name, func(s *scene) {
			var broken time.Duration // at most: from each bad deploy until the next good one is up
			afterBadDeploy := false
			for version, deploy := range []struct {
				pod
				code     int
				mentions string
			}{
				{pod{Script: "sleep 2; exit 3"}, 1, "code 3"},
				{slowStarter, 0, "Passed"}, // it mends an outage
				{slowStarter, 0, "Passed"},
				{pod{Image: missingImage(name, "no-such-tag")}, 1, "no-such-tag"},
				{pod{Image: missingImage(name, "nor-this")}, 1, "nor-this"},
				{slowStarter, 0, "Passed"},
			} {
				a.pod, a.Version = deploy.pod, version
				started := time.Now()
				s.deployAndWait(a, deploy.code, deploy.mentions)
				if deploy.code != 0 || afterBadDeploy {
					broken += time.Since(started)
				}
				afterBadDeploy = deploy.code != 0
			}
			s.t.Logf("it was broken for at most %s", broken.Round(time.Second))
			if broken < notifyAfter {
				s.wantSilence()
			} else { // the node was so slow that the failures may add up
				s.wantAtMostOnePage()
			}
		})
	}
}

// deployAndWait does as a pipeline would.
func (s *scene) deployAndWait(a app, code int, mentions string) {
	s.t.Helper()
	file := harness.WriteFile(s.t, "app.yaml", a.manifest(s.t))
	s.kubectl("apply", "-f", file)
	started := time.Now()
	wait := harness.Command{Args: []string{"wait", "--kubeconfig", s.Kubeconfig, "-n", s.namespace, "-f", file}}.Start(s.t)
	for !wait.Exited() { // its own timeout is longer than the harness's patience
		time.Sleep(100 * time.Millisecond)
	}
	if got := wait.Wait(s.t); got != code || !strings.Contains(wait.Log(), mentions) {
		s.t.Fatalf("version %d: exit %d, want %d and a mention of %q", a.Version, got, code, mentions)
	}
	s.t.Logf("version %d: exit %d after %s", a.Version, code, between(started, time.Now()))
	if code == 0 {
		s.kubectl("rollout", "status", a.object(), "--timeout", "10s")
	}
}
