package standin_test

import (
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/vitals/vitals/test/standin"
	"github.com/vitals/vitals/test/synthetic"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestClientGoCanReadIt(t *testing.T) {
	server, cluster := standin.New(t), synthetic.Cluster{Pods: 30, Namespaces: 2}
	server.Load(cluster.Objects())
	client := must(kubernetes.NewForConfig(must(clientcmd.BuildConfigFromFlags("", server.Kubeconfig))))
	if groups := must(client.Discovery().ServerPreferredResources()); len(groups) < 10 {
		t.Errorf("discovery found %d groups", len(groups))
	}

	w := cluster.Workload(0)
	pods, own := client.CoreV1().Pods(w.Namespace), "app.kubernetes.io/instance="+w.Name
	first := must(pods.List(t.Context(), metav1.ListOptions{Limit: 7, LabelSelector: own}))
	rest := must(pods.List(t.Context(), metav1.ListOptions{Limit: 7, LabelSelector: own, Continue: first.Continue}))
	if len(first.Items) != 7 || len(rest.Items) != 3 || rest.Continue != "" {
		t.Errorf("pages of %d and %d, then %q", len(first.Items), len(rest.Items), rest.Continue)
	}

	server.Down()
	before := len(server.Requests())
	if _, err := client.CoreV1().RESTClient().Get().AbsPath("/version").MaxRetries(0).DoRaw(t.Context()); err == nil {
		t.Error("it answered while it was down")
	}
	server.Put(w.Pod(0, synthetic.PodState{Unready: true}), cluster.Workload(1).Pod(0, synthetic.PodState{}), w.Pod(10, synthetic.PodState{}))
	server.Delete(w.Pod(1, synthetic.PodState{}))
	server.Up()
	expect := func(want ...watch.EventType) {
		t.Helper()
		stream := must(pods.Watch(t.Context(), metav1.ListOptions{ResourceVersion: rest.ResourceVersion}))
		defer stream.Stop()
		for _, kind := range want {
			if event := <-stream.ResultChan(); event.Type != kind {
				t.Fatalf("got %s, want %s: %.200s", event.Type, kind, fmt.Sprint(event.Object))
			}
		}
	}
	expect(watch.Modified, watch.Added, watch.Deleted)
	server.Compact()
	expect(watch.Error)
	if got := len(server.Requests()) - before; got < 2 {
		t.Errorf("it counted %d requests", got)
	}
}
