package diagnosis

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/test/scene"
)

// deploying is a Deployment whose rollout has not finished.
func deploying() scene.Object {
	return scene.Workload("Deployment", "web", "web", 1, 1).With(`status: {replicas: 2, conditions: [{type: Progressing, status: "True", reason: ReplicaSetUpdated, lastUpdateTime: 8m ago}]}`)
}

// deployed is one that finished its rollout, and has been unavailable for a while.
func deployed(downAgo string) scene.Object {
	return scene.Workload("Deployment", "web", "web", 1, 0).With(`status: {conditions: [{type: Progressing, status: "True", reason: NewReplicaSetAvailable},
		{type: Available, status: "False", lastTransitionTime: %s ago}]}`, downAgo)
}

// revisionOf is a ReplicaSet of the Deployment web with its pods. container is the inside of its one container.
func revisionOf(number int, ago, container string, pods ...scene.Object) []scene.Object {
	set := scene.Workload("ReplicaSet", fmt.Sprint("web-", number), "web", len(pods), 0).OwnedBy(deploying()).With(`
		metadata: {creationTimestamp: %s ago, annotations: {deployment.kubernetes.io/revision: "%d"}},
		spec: {template: {metadata: {labels: {pod-template-hash: h%[2]d}}, spec: {containers: [{name: app, %s}]}}}`, ago, number, container)
	all := []scene.Object{set}
	for i, pod := range pods {
		all = append(all, pod.With(`metadata: {name: web-%d-%d, uid: pod-%[1]d-%[2]d}`, number, i).OwnedBy(set))
	}
	return all
}

func servingPod() scene.Object { return scene.Pod("web", "web") }

func crashingPod(madeAgo string) scene.Object {
	return servingPod().Crashing("Error", 1).With(`metadata: {creationTimestamp: %s ago}`, madeAgo)
}

func sceneOf(first scene.Object, rest ...[]scene.Object) []scene.Object {
	return append([]scene.Object{first}, slices.Concat(rest...)...)
}

// badDeploy has a new image that crashes, beside the old one that serves.
func badDeploy(web scene.Object) []scene.Object {
	return sceneOf(web, revisionOf(1, "24h", "image: a", servingPod()), revisionOf(2, "8m", "image: b", crashingPod("8m")))
}

// database is a StatefulSet whose pod db-0 serves at revision db-a, and whose db-1 crashes at db-b.
func database(wanted string) []scene.Object {
	db := scene.Workload("StatefulSet", "db", "db", 2, 1).With(`spec: {template: {spec: {containers: [{name: app, image: %s}]}}},
		status: {updatedReplicas: 1, currentRevision: db-a, updateRevision: db-%[1]s}`, wanted)
	member := func(pod scene.Object, name, image string) scene.Object {
		return pod.OwnedBy(db).With(`metadata: {name: %[1]s, uid: %[1]s, labels: {app: db, controller-revision-hash: db-%[2]s}},
			spec: {hostname: %[1]s, nodeName: node-%[1]s, containers: [{name: app, image: %[2]s}],
				volumes: [{name: data, persistentVolumeClaim: {claimName: data-%[1]s}}, {name: kube-api-access-%[2]s, projected: {}}]}`, name, image)
	}
	bound := func(name string) scene.Object { return scene.Claim(name, "fast").With(`status: {phase: Bound}`) }
	return []scene.Object{db, member(servingPod(), "db-0", "a"), member(crashingPod("8m"), "db-1", "b"), bound("data-db-0"), bound("data-db-1")}
}

func controllerRevision(owner scene.Object, name string, number int, ago, image string) scene.Object {
	return scene.New("apps/v1", "ControllerRevision", name).OwnedBy(owner).With(
		`metadata: {creationTimestamp: %s ago}, revision: %d, data: {spec: {template: {$patch: replace, spec: {containers: [{name: app, image: %s}]}}}}`, ago, number, image)
}

func changeText(change *client.Change) string {
	if change == nil {
		return ""
	}
	summary := change.LastGood + ">" + change.Revision
	for _, field := range change.Fields {
		summary += " " + field.Summary()
	}
	return summary
}

func TestTheChangeIsAgainstTheLastRevisionThatWorked(t *testing.T) {
	unpulled := servingPod().Waiting("ImagePullBackOff", "Back-off pulling image", "8m")
	agent := scene.New("apps/v1", "DaemonSet", "agent").With(`metadata: {generation: 2}, spec: {template: {spec: {containers: [{name: app, image: b}]}}},
		status: {observedGeneration: 2, desiredNumberScheduled: 2, currentNumberScheduled: 2, updatedNumberScheduled: 1, numberAvailable: 1, numberReady: 1}`)
	const hashed = `metadata: {name: %s, uid: %[1]s, labels: {controller-revision-hash: %s}}`
	for name, test := range map[string]struct {
		objects []scene.Object
		want    string
	}{
		"the old pods still serve": {badDeploy(deploying()), "1>2 containers[app].image: a → b"},
		"masked values come last": {
			sceneOf(deploying(), revisionOf(1, "24h", "env: [{name: API_TOKEN, value: a}, {name: MODE, value: a}]", servingPod()),
				revisionOf(2, "8m", "env: [{name: API_TOKEN, value: b}, {name: MODE, value: b}]", crashingPod("8m"))),
			"1>2 containers[app].env[MODE].value: a → b containers[app].env[API_TOKEN].value: *** → ***",
		},
		"the field at fault comes first": {
			sceneOf(deploying(), revisionOf(1, "24h", "resources: {limits: {cpu: 1, memory: 1Gi}}", servingPod()), revisionOf(2, "8m", "resources: {limits: {cpu: 2, memory: 1Mi}}",
				crashingPod("8m").Crashing("OOMKilled", 137).With(`spec: {containers: [{name: app, resources: {limits: {memory: 1Mi}}}]}`))),
			"1>2 containers[app].resources.limits.memory: 1Gi → 1Mi containers[app].resources.limits.cpu: 1 → 2",
		},
		"the previous revision failed too": {
			sceneOf(deploying(), revisionOf(1, "24h", "image: a", servingPod()), revisionOf(2, "1h", "image: b"), revisionOf(3, "8m", "image: c", crashingPod("8m"))),
			"1>3 containers[app].image: a → c",
		},
		"it was available until a young revision was replaced": {
			sceneOf(deployed("8m"), revisionOf(1, "9m", "image: a"), revisionOf(2, "8m", "image: b", crashingPod("8m"))), "1>2 containers[app].image: a → b",
		},
		"it has been down since the revision before": {
			sceneOf(deployed("1h"), revisionOf(1, "24h", "image: a"), revisionOf(2, "1h", "image: b"), revisionOf(3, "8m", "image: c", crashingPod("8m"))),
			"1>3 containers[app].image: a → c",
		},
		"a revision that was quickly replaced is passed over": {
			sceneOf(deployed("1m"), revisionOf(1, "24h", "image: a"), revisionOf(2, "9m", "image: b"), revisionOf(3, "8m", "image: c", crashingPod("8m"))),
			"1>3 containers[app].image: a → c",
		},
		"it has crashed for hours, and is ready during each run": {
			sceneOf(deployed("1m"), revisionOf(1, "24h", "image: a"), revisionOf(2, "3h", "image: b", crashingPod("3h").Container("False", "1m",
				`restartCount: 38, lastState: {terminated: {exitCode: 1, startedAt: 65s ago, finishedAt: 1m ago}}, state: {waiting: {reason: CrashLoopBackOff}}`))),
			"1>2 containers[app].image: a → b",
		},
		"a rollback fails": {
			sceneOf(deployed("1m"), revisionOf(2, "5h", "image: b"), revisionOf(3, "24h", "image: a", crashingPod("8m"))), "2>3 containers[app].image: b → a",
		},
		"a rollback from a bad revision fails too": {
			sceneOf(deployed("1m"), revisionOf(1, "48h", "image: z"), revisionOf(3, "10m", "image: b"), revisionOf(4, "24h", "image: a", crashingPod("8m"))), "",
		},
		"it never worked":           {sceneOf(deployed("24h"), revisionOf(1, "24h", "image: a"), revisionOf(2, "8m", "image: b", crashingPod("8m"))), ""},
		"it broke before the edit":  {sceneOf(deployed("1h"), revisionOf(1, "24h", "image: a"), revisionOf(2, "8m", "image: b", crashingPod("8m"))), ""},
		"it ran well for hours":     {sceneOf(deployed("1m"), revisionOf(1, "24h", "image: a"), revisionOf(2, "5h", "image: b", crashingPod("5h"))), ""},
		"the old pods fail as well": {sceneOf(deploying(), revisionOf(1, "24h", "image: a", crashingPod("24h")), revisionOf(2, "8m", "image: b", crashingPod("8m"))), ""},
		"only the hash differs":     {sceneOf(deploying(), revisionOf(1, "24h", "image: a", servingPod()), revisionOf(2, "8m", "image: a", crashingPod("8m"))), ""},
		"its Node is dead": {
			sceneOf(deployed("9m"), revisionOf(1, "24h", "image: a"), revisionOf(2, "11m", "image: b", servingPod().Unheard()), []scene.Object{scene.Node("node-1", "Unknown")}), "",
		},
		"an argument cannot fail a pull": {
			sceneOf(deploying(), revisionOf(1, "24h", "image: a", servingPod()), revisionOf(2, "8m", "image: a, args: [x]", unpulled)), "",
		},
		"what bears on the symptom comes first": {
			sceneOf(deploying(), revisionOf(1, "24h", "image: a", servingPod()), revisionOf(2, "8m", "image: b, resources: {requests: {cpu: 64}}", servingPod().Unschedulable("8m"))),
			"1>2 containers[app].resources.requests.cpu: (none) → 64 containers[app].image: a → b",
		},
		"a StatefulSet": {
			append(database("b"), controllerRevision(database("b")[0], "db-a", 1, "24h", "a"), controllerRevision(database("b")[0], "db-b", 2, "8m", "b")),
			"1>2 containers[app].image: a → b",
		},
		"a StatefulSet, by its pods alone": {database("b"), "db-a>db-b containers[app].image: a → b"},
		"a StatefulSet that was undone":    {database("a"), ""},
		"a DaemonSet": {[]scene.Object{
			agent, servingPod().OwnedBy(agent).With(hashed, "agent-1", "a"), crashingPod("8m").OwnedBy(agent).With(hashed, "agent-2", "b"),
			controllerRevision(agent, "agent-a", 1, "24h", "a").With(hashed, "agent-a", "a"), controllerRevision(agent, "agent-b", 2, "8m", "b").With(hashed, "agent-b", "b"),
		}, "1>2 containers[app].image: a → b"},
	} {
		t.Run(name, func(t *testing.T) {
			got := diagnose(t, FullAccess(), test.objects...)
			if changeText(got.Change) != test.want || len(got.Next) == 0 {
				t.Errorf("got %q and steps %v, want %q", changeText(got.Change), got.Next, test.want)
			}
		})
	}
}

// writtenReader knows who wrote some objects, by their names.
type writtenReader struct {
	Reader
	writers map[string][]manifest.Writer
}

func (r writtenReader) Writers(_ context.Context, ref assess.Ref) []manifest.Writer {
	return r.writers[ref.Name]
}

func diagnoseWritten(t *testing.T, access Access, writers map[string][]manifest.Writer, objects []scene.Object) client.Diagnosis {
	t.Helper()
	c := clusterOf(objects...)
	c.Reader = writtenReader{c.Reader, writers}
	return c.Diagnose(t.Context(), objects[0].At(now).Ref(), access, now)
}

func wrote(manager string, ago time.Duration) manifest.Writer {
	return manifest.Writer{Manager: manager, Time: now.Add(-ago)}
}

func TestTheChangeSaysWhoMadeIt(t *testing.T) {
	objects := badDeploy(deploying())
	objects[3] = objects[3].With(`metadata: {annotations: {kubernetes.io/change-cause: set env MODE=fast}}`)
	for _, test := range []struct {
		access  Access
		writers []manifest.Writer
		want    string
	}{
		{Access{}, []manifest.Writer{wrote("later", time.Minute), wrote("kubectl-set", 8*time.Minute), wrote("helm", time.Hour)}, "kubectl-set"},
		{Access{}, []manifest.Writer{wrote("helm", time.Hour)}, ""},
		{FullAccess(), []manifest.Writer{wrote("kubectl-set", 8*time.Minute)}, "kubectl-set: set env MODE=fast"},
	} {
		change := diagnoseWritten(t, test.access, map[string][]manifest.Writer{"web": test.writers}, objects).Change
		if change.By != test.want || !change.At.Equal(now.Add(-8*time.Minute)) {
			t.Errorf("of %v, got %q at %v, want %q", test.writers, change.By, change.At, test.want)
		}
	}
}

func TestAConfigurationThatChangedJustBeforeIsTheChange(t *testing.T) {
	pod := crashingPod("8m").With(`spec: {containers: [{name: app, envFrom: [{secretRef: {name: login}}]}], volumes: [{name: v, projected: {sources: [{configMap: {name: settings}}]}}]}`)
	objects := sceneOf(deploying(), revisionOf(1, "24h", "image: a", servingPod()), revisionOf(2, "8m", "image: a", pod))
	for _, test := range []struct {
		name string
		ago  time.Duration
		want string
	}{
		{"settings", 9 * time.Minute, "kubectl describe configmap/settings -n shop"},
		{"login", 9 * time.Minute, "kubectl describe secret/login -n shop"},
		{"settings", 2 * time.Hour, ""},
		{"settings", 2 * time.Minute, ""}, // an attempt to mend it
		{"unused", 9 * time.Minute, ""},
	} {
		got := diagnoseWritten(t, Access{}, map[string][]manifest.Writer{test.name: {wrote("kubectl-edit", test.ago)}}, objects)
		if (got.Change != nil) != (test.want != "") || got.Change != nil && (got.Change.Object.Name != test.name || got.Next[0].Command != test.want) {
			t.Errorf("with %s written %v ago, got %+v and %v", test.name, test.ago, got.Change, got.Next)
		}
	}
}

func TestAChangeIsBounded(t *testing.T) {
	var env []string
	for i := range 30 {
		env = append(env, fmt.Sprintf("{name: V%d, value: %s}", i, strings.Repeat("x ", 900)))
	}
	change := diagnose(t, FullAccess(), sceneOf(deploying(), revisionOf(1, "24h", "image: a", servingPod()),
		revisionOf(2, "8m", "image: b, env: ["+strings.Join(env, ",")+"]", crashingPod("8m")))...).Change
	if len(change.Fields) != maxChangedFields || change.More != 31-maxChangedFields || change.Fields[0].To != "b" || len(change.Fields[1].To) > maxValueBytes+len("…") {
		t.Errorf("got %+v", change)
	}
}
