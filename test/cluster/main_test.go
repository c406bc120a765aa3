//go:build cluster

// Package cluster stages incidents and healthy changes on a cluster whose pods really run, and holds
// Vitals, installed there from its chart, to what it says of them and to whom it tells.
// It logs how long each verdict and notification took.
package cluster

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/vitals/vitals/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

const grpcImage = "registry.example/grpcserver:1"

// A stage is the cluster that all scenes share.
type stage struct {
	*harness.Node
	// installed runs on the node. outside has the same rights, and outlives the node, but cannot probe its pods.
	installed, outside *vitals
	// nextStart is how long the next scene waits before it begins.
	nextStart time.Duration
}

func TestCluster(t *testing.T) {
	st := newStage(t)
	t.Run("scenes", func(t *testing.T) { // the longest begin first
		st.playRecurringFaults(t)
		st.playSlowStarts(t)
		st.play(t, "wrong-probe-port", testWrongProbePort)
		st.play(t, "bad-rollout", testBadRollout)
		st.playPipelines(t)
		st.playHealthyChanges(t)
		st.playFaults(t)
		st.play(t, "leftover-pod", testLeftoverPod)
	})
	t.Run("dead-node", st.testDeadNode)
}

func newStage(t *testing.T) *stage {
	dist := t.TempDir()
	manifest := harness.Command{Program: harness.Need(t, "helm"), Args: []string{
		"template", "vitals", harness.Path(t, "deploy/chart"), "--namespace=vitals", "--set=createNamespace=true,logs.enabled=true",
	}}.Output(t)
	harness.Command{Program: "make", Args: []string{"image", "IMAGE_PLATFORMS=linux_amd64", "DIST=" + dist}, Dir: harness.Path(t)}.Output(t)
	installedHook, outsideHook := newWebhook(t, "installed"), newWebhook(t, "outside")
	node := harness.NewNode(t, harness.NodeOptions{
		Images:  []string{filepath.Join(dist, "vitals.oci.tar"), harness.BuildImage(t, grpcImage, "./test/cluster/grpcserver")},
		Webhook: installedHook.address,
	})

	install(t, node, manifest)
	outside := harness.Serve(t, "--kubeconfig", node.KubeconfigFor(t, "vitals", "vitals"),
		"--notify", harness.WriteFile(t, "webhooks.yaml", webhooksFile("http://"+outsideHook.address)))
	return &stage{
		Node:      node,
		installed: follow(t, "http://"+node.Forward(t, "vitals", "deploy/vitals", 8080), installedHook),
		outside:   follow(t, outside.API, outsideHook),
	}
}

// install applies a manifest of Vitals, with a webhook added.
func install(t *testing.T, node *harness.Node, manifest string) {
	dir := filepath.Dir(harness.WriteFile(t, "install.yaml", manifest))
	check(t, os.WriteFile(filepath.Join(dir, "kustomization.yaml"), fmt.Appendf(nil, `
resources: [install.yaml]
configMapGenerator: [{namespace: vitals, name: webhooks, literals: [%q]}]
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {namespace: vitals, name: vitals}
      spec:
        template:
          spec:
            volumes: [{name: webhooks, configMap: {name: webhooks}}]
            containers:
              - name: vitals
                env: [{name: VITALS_NOTIFY, value: /notify/webhooks.yaml}]
                volumeMounts: [{name: webhooks, mountPath: /notify}]
`, "webhooks.yaml="+webhooksFile(harness.NodeWebhookURL)), 0o600))
	node.Kubectl(t, "apply", "-k", dir)
	node.Kubectl(t, "-n", "vitals", "rollout", "status", "deploy/vitals", "--timeout", harness.NodePatience.String())
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
