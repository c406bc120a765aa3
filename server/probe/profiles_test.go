package probe

import (
	"crypto/tls"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/vitals/vitals/test/grpctest"
	"github.com/vitals/vitals/test/harness"
)

func TestAProfileThatAppearsLaterIsUsed(t *testing.T) {
	ca, dir := harness.NewCA(t), t.TempDir()
	server := grpctest.Start(t, grpctest.Options{TLS: &tls.Config{Certificates: []tls.Certificate{ca.Issue(t).TLS}}})
	fleet, objects := observing(Options{TLSProfiles: dir})
	var running sync.WaitGroup
	running.Go(func() { _ = fleet.Run(t.Context()) })
	t.Cleanup(running.Wait)
	fleet.Synced()
	objects.Put(objectOf(t, podFixture{probes: fmt.Sprintf("readinessProbe: {grpc: {port: %d}, periodSeconds: 1, tls: {profile: late}}", server.Port)}))
	if message := fleet.Probing(inNS(kindPod, "web")).Finding.Message; !strings.Contains(message, `unknown TLS profile "late"`) {
		t.Fatalf("the verdict says %q", message)
	}
	ca.Issue(t).CopyTo(t, filepath.Join(dir, "late"))
	harness.Eventually(t, func() error {
		if _, passes := fleet.Pod("ns", "web"); !passes {
			return fmt.Errorf("the pod fails: %s", fleet.Probing(inNS(kindPod, "web")).Finding.Message)
		}
		return nil
	})
}
