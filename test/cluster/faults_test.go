//go:build cluster

package cluster

import (
	"errors"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/test/harness"
)

const (
	deployment = "Deployment/web"
	// watchFor is how long a fault is watched once it is Degraded. That spans several restarts.
	watchFor = 5 * time.Minute
	// maxChanges lets a Deployment be Healthy and then Progressing again before it is Degraded.
	maxChanges = 3
)

// A fault is a Deployment that never works.
type fault struct {
	pod
	mentions string
	// shows reports whether a pod's status has the first sign of it.
	shows func(corev1.Pod) bool
	// slow is set where runs are so long that it takes more than one to see a loop.
	slow bool
}

func (st *stage) playFaults(t *testing.T) {
	for name, f := range map[string]fault{
		"crash-loop":  {pod: pod{Script: "sleep 2; exit 3"}, mentions: "code 3", shows: hasExited},
		"crash-cycle": {pod: pod{Script: "sleep 60; exit 4"}, mentions: "code 4", shows: hasExited, slow: true},
		"liveness": {
			pod:      pod{Script: serve, Container: "livenessProbe: {httpGet: {port: 8080, path: /gone}, timeoutSeconds: 30}"},
			mentions: "liveness", shows: hasExited, slow: true,
		},
		"post-start": {
			pod:      pod{Script: serve, Container: `lifecycle: {postStart: {exec: {command: ["false"]}}}`},
			mentions: "PostStart", shows: hasExited, slow: true,
		},
		"bad-image": {
			pod:      pod{Image: missingImage("bad-image", "no-such-tag")},
			mentions: "no-such-tag", shows: waitsFor("ErrImagePull", "ImagePullBackOff"),
		},
		"secret-env": {
			pod:      pod{Container: "envFrom: [{secretRef: {name: db-password}}]"},
			mentions: "db-password", shows: waitsFor("CreateContainerConfigError"),
		},
		"secret-volume": {
			pod:      pod{Volume: "{name: extra, secret: {secretName: db-password}}"},
			mentions: "db-password", shows: waitsFor("ContainerCreating"),
		},
	} {
		st.play(t, name, f.test)
	}
	st.play(t, "not-serving", testNotServing)
	st.play(t, "rough-start", testRoughStart)
}

func (f fault) test(s *scene) {
	s.apply(app{pod: f.pod, Replicas: 1}.manifest(s.t))
	shown := s.awaitPod(f.shows)
	first := s.await(deployment, assess.Degraded, f.mentions)
	time.Sleep(watchFor) // only time can show that a verdict holds

	s.await(deployment, assess.Degraded, f.mentions)
	s.awaitSummary(deployment)
	s.wantPage(page{deployment, assess.Critical, f.mentions})
	changes := s.changes(deployment)
	if len(changes) == 0 {
		s.t.Fatal("it was Degraded before it had a pod")
	}
	last := changes[len(changes)-1]
	s.t.Logf("Degraded %s after the pod showed it, for good after %s, in %d changes: %s",
		between(shown, first.At), between(shown, last.At), len(changes), first.Message)
	switch {
	case !f.slow && len(changes) > maxChanges:
		s.t.Errorf("the status changed %d times, want at most %d", len(changes), maxChanges)
	case last.At.After(first.At.Add(watchFor / 2)):
		s.t.Errorf("the status still changed %s after it was first Degraded", between(first.At, last.At))
	}
}

// testNotServing has pods that Kubernetes takes for ready, so only Vitals' own probes can tell.
func testNotServing(s *scene) {
	s.witnesses = []*vitals{s.installed}
	s.rollOut(app{
		pod: pod{Image: grpcImage}, Replicas: 2,
		Probes: "readinessProbe: {grpc: {port: 9000}, periodSeconds: 5, timeoutSeconds: 5}",
	})
	for _, p := range s.pods() {
		s.await("Pod/"+p.Name, assess.Healthy, "")
	}
	for _, p := range s.pods() {
		s.kubectl("exec", p.Name, "--", "/main", "drain")
	}
	drained := time.Now()
	for _, object := range []string{"Service/web", deployment} {
		v := s.await(object, assess.Degraded, "NOT_SERVING")
		s.t.Logf("%s after the last pod stopped serving, %s", between(drained, v.At), v)
	}
	s.awaitSummary(deployment)
	s.wantPage(page{deployment, assess.Critical, "NOT_SERVING"})
}

// testRoughStart has a pod that crashes twice, as one does that starts before its database, and then stays up.
func testRoughStart(s *scene) {
	const limit = 2 * time.Minute
	s.apply(app{pod: pod{Script: failFirst("2", "/scratch") + serve, Container: readinessProbe}, Replicas: 1}.manifest(s.t))
	up := s.awaitPod(anyContainer(func(c corev1.ContainerStatus) bool { return c.RestartCount == 2 && c.State.Running != nil }))
	time.Sleep(limit)
	v := s.await(deployment, assess.Healthy, "")
	s.t.Logf("Healthy %s after the third start, and %s after it was deployed", between(up, v.At), between(s.began, v.At))
	if v.At.Sub(up) > limit {
		s.t.Errorf("want it Healthy within %s", limit)
	}
	s.wantSilence()
}

// testDeadNode takes the installed Vitals down with the node, so it comes last.
func (st *stage) testDeadNode(t *testing.T) {
	s := st.newScene(t)
	s.witnesses, s.ownsCluster = []*vitals{st.outside}, true
	s.rollOut(app{pod: pod{Script: serve, Container: readinessProbe}, Replicas: 2})

	st.PowerOff()
	died := time.Now()
	s.wait("node/"+harness.NodeName, "--for=condition=Ready=Unknown")
	t.Logf("Kubernetes gave up on the node %s after it died", between(died, time.Now()))
	for _, object := range []string{deployment, "Service/web"} {
		v := s.await(object, assess.Degraded, harness.NodeName)
		t.Logf("%s after it died, %s", between(died, v.At), v)
		if want := (assess.Ref{Kind: "Node", Name: harness.NodeName}); v.Cause == nil || *v.Cause != want {
			t.Errorf("the cause of %s is %v, want %v", object, v.Cause, want)
		}
	}
	s.awaitSummary(deployment)
	s.wantPage(page{"Node/" + harness.NodeName, assess.Critical, "Kubelet stopped posting"})
}

// awaitPod gives the time at which one of the scene's pods was first seen to match.
func (s *scene) awaitPod(matches func(corev1.Pod) bool) time.Time {
	s.t.Helper()
	harness.Within(s.t, harness.NodePatience, func() error {
		if !slices.ContainsFunc(s.pods(), matches) {
			return errors.New("no pod is in the state that the scene needs")
		}
		return nil
	})
	return time.Now()
}

func (s *scene) pods() []corev1.Pod {
	s.t.Helper()
	list, err := s.Client.CoreV1().Pods(s.namespace).List(s.t.Context(), metav1.ListOptions{})
	check(s.t, err)
	return list.Items
}

func anyContainer(matches func(corev1.ContainerStatus) bool) func(corev1.Pod) bool {
	return func(p corev1.Pod) bool { return slices.ContainsFunc(p.Status.ContainerStatuses, matches) }
}

var hasExited = anyContainer(func(c corev1.ContainerStatus) bool {
	return c.State.Terminated != nil || c.LastTerminationState.Terminated != nil
})

func waitsFor(reasons ...string) func(corev1.Pod) bool {
	return anyContainer(func(c corev1.ContainerStatus) bool {
		return c.State.Waiting != nil && slices.Contains(reasons, c.State.Waiting.Reason)
	})
}
