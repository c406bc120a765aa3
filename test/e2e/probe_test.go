package e2e

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/vitals/vitals/test/grpctest"
	"github.com/vitals/vitals/test/harness"
)

func TestProbesFollowAPodThroughItsLife(t *testing.T) {
	s := newShop(t, harness.SharedCluster(t))
	vitals := harness.Serve(t, s.flags()...)
	server := grpctest.Start(t, grpctest.Options{Address: harness.FreeAddress(t)})
	server.Set("", false)
	server.Set("echo", true)
	pod := grpcPod{name: "echo", server: server, probes: "startupProbe: {grpc: {}, periodSeconds: 1, failureThreshold: 999}\n" + briskGRPC("echo")}
	s.expect(vitals, "pods/echo", 404)
	s.applyPod(pod)
	s.applyService("echo", "")

	s.awaitVerdict(vitals, "Pod/echo", "Progressing", "startup probe")
	s.expect(vitals, "pods/echo", 503)
	server.Set("", true)
	s.await(vitals, "pods/echo", 200)
	s.await(vitals, "services/echo", 200)
	s.expect(vitals, "services/echo?min=2", 503)
	s.awaitVerdict(vitals, "Pod/echo", "Healthy", "")

	server.Set("echo", false)
	s.await(vitals, "pods/echo", 503)
	s.expect(vitals, "services/echo", 503)
	for _, object := range [][3]string{{"Pod/echo", "Degraded", "NOT_SERVING"}, {"Service/echo", "Degraded", "No pod can serve"}} {
		probe := s.awaitVerdict(vitals, object[0], object[1], object[2]).Get(`probes.#(role=="readiness")`)
		if probe.Get("state").Str != "failing" || probe.Get("latencyMs").Num <= 0 || !strings.Contains(probe.Get("lastError").Str, "NOT_SERVING") {
			t.Errorf("the detail of %s shows %s", object[0], probe)
		}
	}

	server.GracefulStop() // hangs if probing holds it up
	s.awaitVerdict(vitals, "Pod/echo", "Degraded", "connection refused")
	server.Set("echo", true)
	server.Restart(t)
	s.await(vitals, "pods/echo", 200)

	t.Log("after a restart, startup must pass again")
	server.Set("", false)
	pod.restarts++
	s.applyPod(pod)
	s.awaitVerdict(vitals, "Pod/echo", "Progressing", "startup probe")
	server.Set("", true)
	s.await(vitals, "pods/echo", 200)

	t.Log("a namesake inherits nothing")
	server.Set("", false)
	s.cluster.Delete(t, s.manifestOf(pod))
	s.applyPod(pod)
	s.awaitVerdict(vitals, "Pod/echo", "Progressing", "startup probe")
	s.expect(vitals, "pods/echo", 503)

	t.Log("a probe that is taken out leaves no result")
	pod.probes = ""
	s.applyPod(pod)
	s.await(vitals, "pods/echo", 404)
	if probes := s.awaitVerdict(vitals, "Pod/echo", "Healthy", "").Get("probes"); len(probes.Array()) > 0 {
		t.Errorf("the detail still shows %s", probes)
	}

	t.Log("a terminating pod fails, though its server is well")
	pod.probes = briskGRPC("echo")
	s.applyPod(pod)
	s.await(vitals, "pods/echo", 200)
	if err := s.cluster.Client.CoreV1().Pods(s.namespace).Delete(t.Context(), "echo", metav1.DeleteOptions{}); err != nil {
		t.Fatal(err)
	}
	s.awaitVerdict(vitals, "Pod/echo", "Progressing", "deletion")
	s.expect(vitals, "pods/echo", 503)
	harness.Eventually(t, func() error {
		if open := server.Open.Load(); open > 0 {
			return fmt.Errorf("%d connections are still open", open)
		}
		return nil
	})
}

func TestBadProbeAnnotationsAreReported(t *testing.T) {
	s := newShop(t, harness.SharedCluster(t))
	vitals := harness.Serve(t, s.flags()...)
	server := grpctest.Start(t, grpctest.Options{})
	good := grpcPod{name: "good", server: server, probes: briskGRPC("")}
	s.applyPod(good)
	s.await(vitals, "pods/good", 200)

	for i, bad := range [][2]string{
		{"readinessProbe: {periodSeconds: 1}", "no handler"},
		{"readinessProbe: {grpc: {}, tcpSocket: {}}", "more than one handler"},
		{"readinessProbe: {grpc: {}, period: 1}", `unknown field "readinessProbe.period"`},
		{"readinessProbe: {grpc: {port: nope}}", `unknown port name "nope"`},
		{"readinessProbe: {grpc: {}, tls: {profile: nope}}", `unknown TLS profile "nope"`},
	} {
		name, probes, cause := fmt.Sprint("bad", i), bad[0], bad[1]
		s.applyPod(grpcPod{name: name, server: server, probes: probes})
		s.awaitVerdict(vitals, "Pod/"+name, "Degraded", cause)
		s.expect(vitals, "pods/"+name, 503)
		s.awaitEvent("Pod/"+name, cause)

		good.probes = probes
		s.applyPod(good)
		s.awaitVerdict(vitals, "Pod/good", "Degraded", cause)
		s.expect(vitals, "pods/good", 200)
	}
	server.Set("", false)
	s.await(vitals, "pods/good", 503) // the last good probe still runs

	s.applyService("echo", "readinessProbe: {grcp: {}}")
	s.awaitVerdict(vitals, "Service/echo", "Degraded", "grcp")
	s.awaitVerdict(vitals, "Pod/good", "Degraded", "grcp")
	s.awaitEvent("Service/echo", "grcp")

	s.applyService("ports", "readinessProbe: {grpc: {port: nope}}")
	s.awaitVerdict(vitals, "Service/ports", "Degraded", "unknown port name")
	lint := harness.Run(t, "rules", "lint", "--kubeconfig", s.cluster.Kubeconfig)
	for _, object := range []string{"Service/echo", "Service/ports", "Pod/bad0", "Pod/bad3"} {
		if lint.Code != 1 || !strings.Contains(lint.Stdout, s.namespace+": Invalid vitals.dev/probes annotation on "+object) {
			t.Errorf("lint does not report %s: %+v", object, lint)
		}
	}
}

func TestLintReportsBadAnnotationsInFiles(t *testing.T) {
	t.Parallel()
	for field, code := range map[string]int{"periodSeconds": 0, "periodSecond": 1} {
		got := harness.Run(t, "rules", "lint", harness.WriteFile(t, "web.yaml", `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec: {template: {metadata: {annotations: {vitals.dev/probes: "readinessProbe: {grpc: {}, `+field+`: 1}"}}}}`))
		if got.Code != code || strings.Contains(got.Stdout, "on Deployment/web: unknown field") != (code == 1) {
			t.Errorf("with %s: %+v", field, got)
		}
	}
}

func TestProbesWithMutualTLS(t *testing.T) {
	ca, profiles := harness.NewCA(t), t.TempDir()
	// Like the kubelet, swap a link.
	mount := func(certificate harness.Certificate) {
		next := filepath.Join(profiles, ".next")
		if err := errors.Join(os.Symlink(certificate.Dir, next), os.Rename(next, filepath.Join(profiles, "internal"))); err != nil {
			t.Fatal(err)
		}
	}
	mount(harness.NewCA(t).Issue(t, "vitals"))
	server := grpctest.Start(t, grpctest.Options{TLS: &tls.Config{
		Certificates: []tls.Certificate{ca.Issue(t, "grpc.example.com").TLS}, ClientCAs: ca.Pool, ClientAuth: tls.RequireAndVerifyClientCert,
	}})
	s := newShop(t, harness.SharedCluster(t))
	s.applyPod(grpcPod{name: "echo", server: server, probes: `readinessProbe: {grpc: {port: grpc, metadata: {x-tenant: blue}},
  tls: {serverName: grpc.example.com, profile: internal}, ` + brisk + "}"})
	vitals := harness.Serve(t, s.flags("--tls-profiles", profiles)...)
	s.awaitVerdict(vitals, "Pod/echo", "Degraded", "unknown authority")

	mount(ca.Issue(t, "vitals"))
	s.await(vitals, "pods/echo", 200)
	if got := server.Metadata("x-tenant"); len(got) != 1 || got[0] != "blue" {
		t.Errorf("the server was sent %q", got)
	}
}

func TestCentralEndpointsSpeakEveryProtocol(t *testing.T) {
	s := newShop(t, harness.SharedCluster(t))
	native := grpctest.Start(t, grpctest.Options{})
	s.applyPod(grpcPod{name: "native", server: native, native: true})
	s.applyPod(grpcPod{name: "plain", server: native})
	s.applyPod(grpcPod{name: "sick", server: grpctest.Start(t, grpctest.Options{}), probes: briskGRPC("unknown")})
	s.applyService("echo", "")
	for _, name := range []string{"native", "sick"} {
		s.cluster.Kubectl(t, "-n", s.namespace, "annotate", "pod", name, "vitals.dev/expose=true")
	}
	ca := harness.NewCA(t)
	certificate := ca.Issue(t)
	plain := harness.Serve(t, s.flags()...)
	secure := harness.Serve(t, s.flags("--lb-cert", certificate.CertFile, "--lb-key", certificate.KeyFile)...)
	secure.LB = strings.Replace(secure.LB, "http:", "https:", 1)

	for vitals, protocols := range map[*harness.Server][]string{plain: {"HTTP/1.0", "HTTP/1.1", "HTTP/2.0"}, secure: {"HTTP/1.1", "HTTP/2.0"}} {
		s.awaitVerdict(vitals, "Pod/sick", "Degraded", "NOT_FOUND")
		resources := vitals.LB + "/lb/resources/core/Pod/" + s.namespace
		want := map[string]int{resources + "/native": 200, resources + "/sick": 503, resources + "/plain": 404, vitals.LB + "/lb": 404}
		for path, code := range map[string]int{
			"pods/native": 200, "pods/sick": 503, "pods/plain": 404, "pods/none": 404, "pods/sick/": 404, "pods//sick": 404, "pods/./sick": 404,
			"services/echo?min=2": 200, "services/echo?min=66%": 200, "services/echo?min=100%25": 503,
		} {
			want[s.endpoint(vitals, path)] = code
		}
		for url, code := range want {
			for _, protocol := range protocols {
				for _, method := range []string{http.MethodGet, http.MethodHead, http.MethodOptions} {
					if err := checkOver(protocol, method, url, &tls.Config{RootCAs: ca.Pool}, code); err != nil {
						t.Error(err)
					}
				}
			}
		}
	}
	if native.Accepted.Load() > 0 {
		t.Error("a pod with only a native probe was dialled")
	}
}

func TestANewReplicaIsReadyOnlyWithResults(t *testing.T) {
	s := newShop(t, harness.SharedCluster(t))
	slow, dead := grpctest.Start(t, grpctest.Options{}), grpctest.Start(t, grpctest.Options{Address: harness.FreeAddress(t)})
	dead.Stop()
	s.applyPod(grpcPod{name: "slow", server: slow})
	s.applyPod(grpcPod{name: "dead", server: dead})
	s.applyService("echo", "readinessProbe: {grpc: {}, timeoutSeconds: 600, periodSeconds: 600, successThreshold: 5}")

	thaw := slow.Freeze()
	vitals := harness.Command{Args: s.flags()}.Serve(t)
	s.awaitVerdict(vitals, "Pod/dead", "Progressing", "connection refused")
	if err := harness.HasStatus(vitals.LB+"/readyz", 503); err != nil {
		t.Error(err)
	}
	thaw()
	vitals.WaitReady(t)
	s.expect(vitals, "pods/slow", 200)
	s.expect(vitals, "pods/dead", 503)
}

func TestProbesGoOnWhileTheAPIServerIsAway(t *testing.T) {
	t.Parallel()
	s := newShop(t, harness.NewCluster(t, harness.ClusterOptions{}))
	steady, fickle, late := grpctest.Start(t, grpctest.Options{}), grpctest.Start(t, grpctest.Options{}), grpctest.Start(t, grpctest.Options{})
	late.Set("", false)
	s.applyService("echo", briskGRPC(""))
	s.applyPod(grpcPod{name: "steady", server: steady, gated: true})
	s.applyPod(grpcPod{name: "fickle", server: fickle, gated: true})
	s.applyPod(grpcPod{name: "late", server: late, gated: true})
	vitals := s.serveLeader("--gate")
	s.awaitGate("steady", "True", "")
	opened := s.awaitGate("fickle", "True", "")
	s.awaitGate("late", "False", "Service/echo")

	s.cluster.KillAPIServer()
	s.await(vitals, "pods/none", 503) // it cannot know
	duringChecks(t, steady, 3, func() {
		s.expect(vitals, "pods/steady", 200)
		s.expect(vitals, "services/echo?min=2", 200)
	})
	fickle.Set("", false)
	late.Set("", true)
	s.await(vitals, "pods/fickle", 503)
	s.await(vitals, "pods/late", 200)
	vitals.Await(t, func() error {
		if s.expect(vitals, "pods/steady", 200); !strings.Contains(vitals.Log(), "no longer leading") {
			return errors.New("the Lease has not been lost")
		}
		return nil
	})

	s.cluster.StartAPIServer(t)
	s.awaitGate("late", "True", "")
	s.await(vitals, "pods/none", 404)
	if now := s.awaitGate("fickle", "True", ""); now.ResourceVersion != opened.ResourceVersion {
		t.Error("a pod with an open gate was written to")
	}
}
