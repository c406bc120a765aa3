package synthetic_test

import (
	"bytes"
	"io"
	"iter"
	"slices"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"

	"github.com/vitals/vitals/test/synthetic"
)

func TestObjectsFitTheirSchemas(t *testing.T) {
	cluster := synthetic.Cluster{Pods: 200, Replicas: 2, BrokenEvery: 3}
	objects := slices.Collect(cluster.Objects())
	if !slices.Equal(objects, slices.Collect(cluster.Objects())) {
		t.Error("the same settings gave other objects")
	}
	daemon := cluster.Workload(100)
	daemon.Daemon = true
	objects = append(objects, cluster.Node(0, time.Now()), daemon.DaemonSet(4, 1, 1), daemon.Warning(0, 1, time.Now()),
		daemon.Pod(0, synthetic.PodState{Creating: true}), daemon.Pod(0, synthetic.PodState{Unready: true}),
		daemon.Pod(0, synthetic.PodState{Creating: true, PullFailure: "ImagePullBackOff"}))
	strict := serializer.NewCodecFactory(scheme.Scheme, serializer.EnableStrict).UniversalDeserializer()
	for _, obj := range objects {
		if _, _, err := strict.Decode([]byte(obj), nil, nil); err != nil {
			t.Fatalf("%v in %s", err, obj)
		}
		if gjson.Get(obj, "kind").Str == "Pod" && (len(obj) < 5000 || len(obj) > 10_500) {
			t.Errorf("a pod has %d bytes", len(obj))
		}
	}
}

func TestListsHoldEveryObject(t *testing.T) {
	objects := synthetic.Cluster{Pods: 10}.Objects()
	for _, write := range []func(io.Writer, iter.Seq[string]) error{synthetic.WriteJSON, synthetic.WriteYAML} {
		var text bytes.Buffer
		if err := write(&text, objects); err != nil {
			t.Fatal(err)
		}
		var list struct{ Items []any }
		if err := yaml.Unmarshal(text.Bytes(), &list); err != nil || len(list.Items) != len(slices.Collect(objects)) {
			t.Errorf("read %d items: %v", len(list.Items), err)
		}
	}
}
