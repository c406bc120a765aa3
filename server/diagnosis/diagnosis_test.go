package diagnosis

import (
	"context"
	"iter"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/engine"
	"github.com/vitals/vitals/server/graph"
	"github.com/vitals/vitals/test/scene"
)

var now = time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)

// graphReader reads only what a graph holds, as for files.
type graphReader struct{ *graph.Graph }

func (r graphReader) Get(_ context.Context, ref assess.Ref) (*assess.Object, assess.Presence) {
	return r.Find(ref)
}

func (r graphReader) List(_ context.Context, group, kind, namespace string) (iter.Seq[*assess.Object], bool) {
	return r.Graph.List(group, kind, namespace)
}

func (graphReader) Log(context.Context, assess.Ref, string, bool) (string, error) { return "", nil }

func (graphReader) Writers(context.Context, assess.Ref) []manifest.Writer { return nil }

// clusterOf judges some objects, which are all that there are.
func clusterOf(objects ...scene.Object) Cluster { return clusterOfParsed(scene.At(now, objects...)...) }

func clusterOfParsed(objects ...*assess.Object) Cluster {
	_, g := engine.Snapshot{Objects: objects, Complete: true, Now: now, StuckAfter: 10 * time.Minute, Rule: customizations.NewSet().Resolve}.EvaluateGraph()
	return Cluster{Graph: g, Reader: graphReader{g}}
}

// diagnose is about the first of the objects.
func diagnose(t *testing.T, access Access, objects ...scene.Object) client.Diagnosis {
	t.Helper()
	return clusterOf(objects...).Diagnose(t.Context(), objects[0].At(now).Ref(), access, now)
}

func TestTheInquiryFindsThePodAndItsWorkload(t *testing.T) {
	web := scene.Workload("Deployment", "web", "web", 1, 0)
	set := scene.Workload("ReplicaSet", "web-a", "web", 1, 0).OwnedBy(web)
	pod := scene.Pod("web-a-1", "web").OwnedBy(set).Crashing("Error", 1)
	objects := []scene.Object{web, set, pod, scene.Service("web", "web"), scene.Ingress("web", "web", "number: 80")}
	for _, target := range scene.At(now, objects...) {
		q := clusterOf(objects...).newInquiry(target.Ref(), Access{}, now)
		if q.pod == nil || q.pod.Name != "web-a-1" || q.workload == nil || q.workload.Kind != "Deployment" {
			t.Errorf("from the %s, got %+v and %+v", target.Kind, q.pod, q.workload)
		}
	}
	if got := diagnose(t, FullAccess(), scene.Pod("well", "x")); len(got.Findings)+len(got.Next) > 0 {
		t.Errorf("of a well pod, got %+v", got)
	}
}

func TestAStepNamesItsCluster(t *testing.T) {
	q := &inquiry{Cluster: Cluster{Context: "east 1"}}
	q.suggest("", "kubectl", "get", "pods")
	q.suggest("", "helm", "history", "web")
	if q.Next[0].Command != "kubectl get pods '--context=east 1'" || q.Next[1].Command != "helm history web '--kube-context=east 1'" {
		t.Errorf("got %v", q.Next)
	}
}

func TestANameStaysOneShellWord(t *testing.T) {
	for _, name := range []string{"web", "", "a b", "it's", "$(echo x)", "`echo x`", "*", "~", "a;b", "A=b", `\`, "#", "{a,b}", "!!"} {
		q := &inquiry{}
		q.suggest("", "printf", "<%s>", name)
		if out, err := exec.CommandContext(t.Context(), "sh", "-c", q.Next[0].Command).Output(); err != nil || string(out) != "<"+name+">" {
			t.Errorf("%s gives %q, %v", q.Next[0].Command, out, err)
		}
	}
	if word := text.ShellWord("a\nb\x1b[0m"); strings.ContainsAny(word, "\n\x1b") {
		t.Errorf("got %q", word)
	}
}
