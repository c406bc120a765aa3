//go:build operators

package operators

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/test/harness"
)

// A fleet is one GitRepository and five Kustomizations, two of which are another team's.
type fleet struct {
	*scene
	git *gitServer
	// apps holds the names of each team's Kustomizations.
	apps map[*scene][]string
}

// newFleet has a stage of its own, and returns once all is Healthy.
func newFleet(t *testing.T, name string) fleet {
	st := newStage(t, sourceController, kustomizeController)
	s, tenant := st.newScene(t, name), st.newScene(t, name+"-tenant")
	f := fleet{s, newGitServer(t), map[*scene][]string{s: {"dns", "ingress", "logging"}, tenant: {"cart", "checkout"}}}
	f.eachApp(func(_ *scene, app string) {
		f.git.commit(app+"/settings.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: "+app+"}")
	})
	s.wait(s.apply(gitRepository(f.git, "main"))).wantPass()
	f.eachApp(func(team *scene, app string) {
		team.apply(team.kustomizationFrom("name: repo, namespace: "+s.namespace, app, ""))
	})
	f.awaitApps(assess.Healthy)
	return f
}

func (f fleet) eachApp(do func(team *scene, app string)) {
	for team, apps := range f.apps {
		for _, app := range apps {
			do(team, app)
		}
	}
}

func (f fleet) awaitApps(status assess.Status) {
	f.t.Helper()
	f.eachApp(func(team *scene, app string) { team.await("Kustomization/"+app, status, "") })
}

func TestGitServerDies(t *testing.T) {
	t.Parallel()
	f := newFleet(t, "git-server-dies")
	f.git.stop()
	repository := f.await("GitRepository/repo", assess.Degraded, "connection refused").Ref

	// Kustomizations go on with the last clone, until Flux's pods are replaced and it is lost.
	f.kill(sourceController, kustomizeController)
	f.start(sourceController)
	harness.Eventually(t, func() error {
		if f.kubectl("get", "gitrepository/repo", "-o", "jsonpath={.status.artifact}") != "" {
			return errors.New("the GitRepository still has an artifact")
		}
		return nil
	})
	f.start(kustomizeController)
	f.awaitApps(assess.Degraded)

	f.wantOnlyIncident(repository, 6, func() {
		f.git.start()
		f.requestReconcile(time.Now(), "gitrepository/repo") // its back-off has grown to minutes
	})
	f.awaitApps(assess.Healthy)
}

func TestControllerDies(t *testing.T) {
	t.Parallel()
	f := newFleet(t, "controller-dies")
	f.kill(kustomizeController)
	// A request may go unanswered for ten minutes, so these are dated back.
	asked := time.Now().Add(-10*time.Minute + late)
	f.eachApp(func(team *scene, app string) { team.requestReconcile(asked, "kustomization/"+app) })
	f.awaitApps(assess.Degraded)

	controller := assess.Ref{Group: "vitals.dev", Kind: "Controller", Name: "kustomize.toolkit.fluxcd.io"}
	f.wantOnlyIncident(controller, 5, func() { f.start(kustomizeController) })
	f.awaitApps(assess.Healthy)
}

// wantOnlyIncident checks that an incident comes to hold so many objects, and ends as recovered once its cause is
// mended. The stage must never have had another above info.
func (st *stage) wantOnlyIncident(subject assess.Ref, affected int, mend func()) {
	t := st.t
	t.Helper()
	aboveInfo := func(i client.Incident) bool { return i.Severity != assess.Info }
	await := func(want string, holds func(client.Incident) bool) {
		t.Helper()
		harness.Within(t, patience, func() error {
			states := st.stream.Incidents(t, aboveInfo)
			for _, i := range states {
				if i.Subject != subject || i.Occurrences != 1 {
					t.Fatalf("want only one incident, of %v, got %+v", subject, i)
				}
			}
			if len(states) == 0 || !holds(states[len(states)-1]) {
				return fmt.Errorf("want an incident that %s, got %+v", want, states)
			}
			t.Logf("the incident %s: %s", want, states[len(states)-1].Message)
			return nil
		})
	}
	await(fmt.Sprintf("holds %d objects", affected), func(i client.Incident) bool { return i.ClearedAt.IsZero() && i.AffectedTotal == affected })
	mend()
	await("has ended as recovered", func(i client.Incident) bool { return !i.EndedAt.IsZero() && i.EndReason == client.EndRecovered })
}
