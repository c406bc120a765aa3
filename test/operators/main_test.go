//go:build operators

// Package operators plays life cycles and faults with real operators, and holds Vitals to what it says of them.
// Its pods do not run: a stand-in for the kubelet writes their status.
package operators

import (
	"testing"
	"time"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/kubelet"
	"github.com/vitals/vitals/test/stream"
)

func TestMain(m *testing.M) { harness.Main(m) }

// TestOperators has the scenes that can share their operators.
func TestOperators(t *testing.T) {
	t.Parallel()
	st := newStage(t, sourceController, kustomizeController, helmController, kro, jobSet, prometheusOperator)
	t.Run("scenes", func(t *testing.T) {
		st.playKustomizations(t)
		st.playHelmReleases(t)
		st.playKro(t)
		st.playJobSets(t)
		st.playPrometheus(t)
	})
	// No scene breaks what has no namespace, such as a CRD or kro's definitions.
	st.wantNoIncident(t, "")
}

// A stage is a cluster with some operators, and the Vitals that watches it. A scene that stops an operator needs its own.
type stage struct {
	*harness.Cluster
	t       *testing.T
	running map[*operator]*harness.Process
	stream  *stream.Stream
	// nextStart is how long the next scene waits before it begins.
	nextStart time.Duration
}

func newStage(t *testing.T, operators ...*operator) *stage {
	harness.Binary(t) // it compiles sooner before the servers run
	st := &stage{
		Cluster: harness.NewCluster(t, harness.ClusterOptions{Controllers: true}),
		t:       t, running: map[*operator]*harness.Process{},
	}
	kubelet.Start(t, st.Cluster)
	for _, o := range operators {
		st.installCRDs(o)
	}
	st.start(operators...)
	st.stream = stream.Record(t, client.Client{URL: harness.Serve(t, "--kubeconfig", st.Kubeconfig).API}, nil)
	return st
}

// play runs a scene side by side with the others. They begin in turn, to spread the load.
func (st *stage) play(t *testing.T, name string, script func(*scene)) {
	t.Run(name, func(t *testing.T) {
		delay := st.nextStart
		st.nextStart += 3 * time.Second
		t.Parallel()
		time.Sleep(delay)
		script(st.newScene(t, name))
	})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
