package diagnosis

import (
	"context"
	"fmt"
	"io/fs"
	"testing"
	"testing/synctest"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/test/scene"
)

// logReader gives each log by a function.
type logReader struct {
	Reader
	read func(ctx context.Context, name string) (string, error)
}

func (r logReader) Log(ctx context.Context, pod assess.Ref, container string, previous bool) (string, error) {
	return r.read(ctx, fmt.Sprintf("%s/%s previous=%t", pod.Name, container, previous))
}

func withLogs(read func(context.Context, string) (string, error), objects ...scene.Object) Cluster {
	c := clusterOf(objects...)
	c.Reader = logReader{c.Reader, read}
	return c
}

func TestTheLogIsOfTheRunThatFailed(t *testing.T) {
	const (
		crash   = `terminated: {reason: Error, exitCode: 1, startedAt: 3m ago, finishedAt: 2m ago}`
		backOff = `waiting: {reason: CrashLoopBackOff}`
	)
	pod, job := scene.Pod("p", "web"), scene.Job("report").Ended("Failed", "20m")
	attempt := func(name, age string) scene.Object {
		return scene.Pod(name, "report").OwnedBy(job).Failed("").With(`spec: {restartPolicy: Never}, metadata: {creationTimestamp: %s ago}`, age)
	}
	for name, c := range map[string]struct {
		objects []scene.Object
		want    string
	}{
		"backing off":   {[]scene.Object{pod.Crashing("Error", 1)}, "p/app previous=true"},
		"just ended":    {[]scene.Object{pod.Container("False", "2m", `restartCount: 5, state: {`+crash+`}, lastState: {`+crash+`}`)}, "p/app previous=false"},
		"running again": {[]scene.Object{pod.Container("False", "2m", `restartCount: 5, state: {running: {startedAt: 5s ago}}, lastState: {`+crash+`}`)}, "p/app previous=true"},
		"not ready":     {[]scene.Object{pod.Container("False", "20m", `state: {running: {startedAt: 59m ago}}`)}, "p/app previous=false"},
		"an init container": {[]scene.Object{pod.Waiting("PodInitializing", "", "20m").With(`spec: {initContainers: [{name: done}, {name: migrate}]}, status: {initContainerStatuses: [
			{name: done, ready: true, state: {terminated: {exitCode: 0}}}, {name: migrate, restartCount: 5, state: {%s}, lastState: {%s}}]}`, backOff, crash)}, "p/migrate previous=true"},
		"the container that is down": {[]scene.Object{pod.Crashing("Error", 1).With(`spec: {containers: [{name: proxy}, {name: app}]}, status: {containerStatuses: [
			{name: proxy, state: {running: {startedAt: 59m ago}}}, {name: app, restartCount: 5, state: {%s}, lastState: {%s}}]}`, backOff, crash)}, "p/app previous=true"},
		"a Job's last pod": {[]scene.Object{job, attempt("a", "50m"), attempt("b", "40m"), attempt("c", "45m")}, "b/app previous=false"},
		"a well pod":       {[]scene.Object{pod.Container("True", "9m", `restartCount: 1, state: {running: {startedAt: 9m ago}}, lastState: {terminated: {exitCode: 1, startedAt: 59m ago, finishedAt: 9m ago}}`)}, ""},
		"never started":    {[]scene.Object{pod.Waiting("ImagePullBackOff", "", "20m")}, ""},
	} {
		var asked string
		log := withLogs(func(_ context.Context, name string) (string, error) {
			asked += name
			return "panic: boom\n", nil
		}, c.objects...).Log(t.Context(), c.objects[0].At(now).Ref(), now)
		if asked != c.want || (log == nil) != (c.want == "") {
			t.Errorf("%s: asked for %q, and got %+v", name, asked, log)
		}
	}
}

func TestOnlyAContainerThatExitedGivesItsLastLine(t *testing.T) {
	pod := scene.Pod("p", "web")
	probed := pod.With(`spec: {containers: [{name: app, livenessProbe: {tcpSocket: {port: 80}}}]}`)
	for name, c := range map[string]struct {
		pod  scene.Object
		want bool
	}{
		"exited": {probed.Crashing("Error", 1), true}, "finished": {pod.Crashing("Completed", 0), true},
		"out of memory": {pod.Crashing("OOMKilled", 137), false}, "killed by its probe": {probed.Crashing("Error", 137), false},
		"stopped by its probe": {probed.Crashing("Completed", 0), false},
	} {
		log := withLogs(func(context.Context, string) (string, error) { return "step 3 of 7\n", nil }, c.pod).Log(t.Context(), c.pod.At(now).Ref(), now)
		if (log != nil) != c.want {
			t.Errorf("%s: got %+v", name, log)
		}
	}
}

func TestNoLogIsReadWithoutTheRight(t *testing.T) {
	pod := scene.Pod("p", "web").Crashing("Error", 1)
	c := withLogs(func(context.Context, string) (string, error) {
		t.Error("the log was read")
		return "", fs.ErrPermission
	}, pod)
	c.Diagnose(t.Context(), pod.At(now).Ref(), Access{}, now)
	c.Diagnose(t.Context(), pod.At(now).Ref(), Access{MayReadLog: func(assess.Ref) bool { return false }}, now)
}

func TestAKubeletThatHangsCostsOnlyTheLog(t *testing.T) {
	pod := scene.Pod("p", "web").Crashing("OOMKilled", 137).With(`spec: {containers: [{name: app, resources: {limits: {memory: 64Mi}}}]}`)
	c := withLogs(func(ctx context.Context, _ string) (string, error) {
		<-ctx.Done()
		return "", ctx.Err()
	}, pod)
	synctest.Test(t, func(t *testing.T) {
		if got := c.Diagnose(t.Context(), pod.At(now).Ref(), FullAccess(), now); got.Log != nil || len(got.Findings) == 0 {
			t.Errorf("got %+v", got)
		}
	})
}
