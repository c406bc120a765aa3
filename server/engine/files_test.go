package engine_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/server/engine"
	"github.com/vitals/vitals/server/graph"
	"github.com/vitals/vitals/test/scene"
)

var (
	hashedPod  = appPod.With(`metadata: {labels: {pod-template-hash: a}}`)
	overdueApp = app.With(`status: {conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded, lastTransitionTime: 20m ago}]}`)
)

func TestFilesWithoutReplicaSetsGiveOneIncident(t *testing.T) {
	crashing := hashedPod.Crashing("Error", 1)
	for name, objects := range map[string][]scene.Object{
		"in a rollout":      {app, crashing},
		"past its deadline": {overdueApp, crashing},
		"the pod first":     {crashing, overdueApp},
		"with a Service":    {appService, crashing, overdueApp},
		"paused":            {app.With(`spec: {paused: true}`), crashing},
	} {
		now := time.Now()
		results := engine.Snapshot{Objects: scene.At(now, objects...), Now: now, StuckAfter: stuckAfter, Rule: customizations.NewSet().Resolve}.Evaluate()
		got := incidentsOf(results)
		if len(got) != 1 || got[0].Subject.Kind != "Deployment" || got[0].Severity != assess.Critical || !strings.Contains(got[0].Message, "CrashLoopBackOff") {
			t.Errorf("%s: got %s: %+v", name, outline(got), got)
		}
	}
}

func TestAPodIsLinkedByNameOnlyWhileFilesLackItsReplicaSet(t *testing.T) {
	now, files := time.Now(), graph.New(graph.Options{Partial: true})
	loader := graph.NewLoader(files)
	for i, step := range []struct {
		objects []scene.Object
		owners  string
	}{
		{[]scene.Object{hashedPod}, ""},
		{[]scene.Object{hashedPod, app}, "app"},
		{[]scene.Object{hashedPod, app, appSet}, "app-a app"},
		{[]scene.Object{hashedPod, app}, "app"},
		{[]scene.Object{hashedPod, app.With(`metadata: {uid: another}`)}, "app"},
		{[]scene.Object{appPod, app}, ""},
	} {
		loader.Load(slices.Values(scene.At(now, step.objects...)), func(_, _ string) error { return nil })
		var names []string
		for _, owner := range files.Edges(appPod.At(now).Ref()).Owners {
			names = append(names, owner.Name)
		}
		if got := strings.Join(names, " "); got != step.owners {
			t.Errorf("after load %d, the pod's owners are %q, want %q", i+1, got, step.owners)
		}
	}

	withCluster(t, func(t *testing.T, b *bench) {
		b.objects.Cache("apps", "ReplicaSet").BeginList() // so that the ReplicaSet is not known to be gone
		b.apply(app, hashedPod)
		if owners := b.Graph.Edges(appPod.At(now).Ref()).Owners; len(owners) > 0 {
			t.Errorf("in a live cluster, the pod's owners are %v", owners)
		}
	})
}
