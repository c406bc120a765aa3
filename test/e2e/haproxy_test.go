package e2e

import (
	"errors"
	"fmt"
	"net"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/internal/prober"
	"github.com/vitals/vitals/test/grpctest"
	"github.com/vitals/vitals/test/harness"
)

// The example runs as it is, but for its addresses and a statistics page.
func TestHAProxyExampleTakesABackendOutAndBack(t *testing.T) {
	program := harness.Need(t, "haproxy")
	s := newShop(t, harness.SharedCluster(t))
	ca := harness.NewCA(t)
	certificate := ca.Issue(t, "grpc.example.com")
	s.applyService("echo", briskGRPC(""))
	vitals := harness.Serve(t, s.flags()...)

	frontend, stats := harness.FreeAddress(t), harness.FreeAddress(t)
	example := strings.NewReplacer(
		":9000", frontend, "/shop/", "/"+s.namespace+"/", "/etc/haproxy/ca.crt", ca.File,
		"vitals-lb.vitals.svc.cluster.local port 8081", strings.Replace(strings.TrimPrefix(vitals.LB, "http://"), ":", " port ", 1),
		" echo.shop.svc.cluster.local:50051", " "+harness.FreeAddress(t),
	).Replace(harness.ReadFile(t, "deploy/examples/haproxy.cfg"))
	var servers []*grpctest.Server
	for i := range 2 {
		name, server := fmt.Sprint("echo-", i), grpctest.Start(t, grpctest.Options{})
		servers = append(servers, server)
		s.applyPod(grpcPod{name: name, server: server})
		portOf := func(p sidecarProcess) string {
			_, port, _ := net.SplitHostPort(p.address)
			return " port " + port
		}
		// Each backend has one line for this pod. On one host, each sidecar needs a port of its own.
		for _, checkPort := range []string{
			"",
			portOf(startSidecar(t, "--grpcaddr", server.Address)),
			portOf(startSidecar(t, "--grpcaddr", server.Address, "--https-listen-cert", certificate.CertFile, "--https-listen-key", certificate.KeyFile)),
		} {
			example = strings.Replace(example, name+".echo.shop.svc.cluster.local:50051", server.Address+checkPort, 1)
		}
	}
	if strings.Contains(example, "cluster.local") {
		t.Fatalf("an address in the example is not on loopback:\n%s", example)
	}
	config := harness.WriteFile(t, "haproxy.cfg", example+"\nlisten stats\n    bind "+stats+"\n    stats uri /\n")
	haproxy := harness.Command{Program: program, Args: []string{"-db", "-f", config}}.Start(t)

	// A server starts out UP with no check made, so the last check's code counts too.
	await := func(server, state string, codes ...int) {
		t.Helper()
		for i, backend := range []string{"central", "sidecar", "sidecar-https"} {
			want := regexp.MustCompile(fmt.Sprintf(`(?m)^%s,%s,.*,%s,.*,L7[A-Z]+,%d,`, backend, server, state, codes[i]))
			haproxy.Await(t, func() error {
				if _, table, err := harness.Get("http://" + stats + "/;csv"); !want.MatchString(table) {
					return errors.Join(err, fmt.Errorf("no match for %s in\n%s", want, table))
				}
				return nil
			})
		}
	}
	client := &prober.GRPCClient{Address: frontend, ConnectTimeout: time.Minute, CallTimeout: time.Minute}
	defer client.Close()
	servers[0].Set("only-on-0", true)
	reaching := func() (first int) {
		for range 10 {
			if outcome, _ := client.Check(t.Context(), "only-on-0"); outcome == prober.Serving {
				first++
			} else if outcome != prober.UnknownService {
				t.Fatalf("a call through HAProxy reached no server: outcome %d", outcome)
			}
		}
		return first
	}

	await("echo-0", "UP", 200, 200, 200)
	servers[0].Set("", false)
	await("echo-0", "DOWN", 503, 502, 502)
	await("echo-1", "UP", 200, 200, 200)
	if calls := reaching(); calls > 0 {
		t.Errorf("%d calls reached the NOT_SERVING backend", calls)
	}
	servers[0].Set("", true)
	await("echo-0", "UP", 200, 200, 200)
	if reaching() == 0 {
		t.Error("no call reached the backend that recovered")
	}
}
