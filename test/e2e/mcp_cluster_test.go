package e2e

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/scene"
	"github.com/vitals/vitals/test/standin"
)

// startWait returns once a wait has found that it must go on.
func (a agent) startWait(ctx context.Context, arguments string) (result func() (string, error)) {
	var answer string
	done := make(chan error, 1)
	a.Progress.Store(nil)
	go func() {
		var err error
		answer, err = a.Call(ctx, "wait", arguments)
		done <- err
	}()
	a.Await(a.t, func() error {
		if told := a.Progress.Load(); told == nil || !strings.HasSuffix(*told, "1 awaited") {
			return errors.New("the wait has not told of what it awaits")
		}
		return nil
	})
	return func() (string, error) {
		err := <-done
		return answer, err
	}
}

func TestMCPFollowsAClusterWithTheUsersRights(t *testing.T) {
	t.Parallel()
	tm, other := newTeam(t, harness.SharedCluster(t)), newTeam(t, harness.SharedCluster(t))
	tm.brokenApp("web")
	other.brokenApp("theirs")
	here := `{"namespace": "` + tm.namespace + `"}`
	server := harness.Serve(t, "--kubeconfig", tm.kubeconfig, "--namespaces", tm.namespace)

	// The context's namespace is default, where this user has no rights.
	member := newAgent(t, "--kubeconfig", tm.limitedTo("member", "pods, deployments, replicasets, services").kubeconfig)
	member.expect("list_incidents", `{}`, "items.#.subject.name", `["web"]`, "incomplete", "true", "confined", "true", "unread.0.kind", `"Pod"`)
	member.expectError("list_incidents", `{"namespace": "`+other.namespace+`"}`, "forbidden")
	member.expectError("diagnose", `{"name": "deploy/theirs"}`, "found no deploy named theirs")
	newAgent(t, "--kubeconfig", tm.allowedTo("lister", "get, list", "pods, deployments, replicasets").kubeconfig).
		expect("list_incidents", `{}`, "items.#.subject.name", `["web"]`, "items.0.stale", "false")
	newAgent(t, "--kubeconfig", tm.limitedTo("none", "leases").kubeconfig).expectError("list_incidents", `{}`, "give it as namespace")

	remote := newAgent(t, "--kubeconfig", tm.kubeconfig, "--server", server.API)
	remote.expect("list_incidents", `{"namespace": "`+other.namespace+`"}`, "items", "[]", "incomplete", "true")
	remote.expectError("diagnose", `{"name": "configmap/absent", "namespace": "`+tm.namespace+`"}`, "cannot tell whether")
	for i, a := range []agent{member, remote, newAgent(t, "--kubeconfig", tm.kubeconfig, "-n", tm.namespace)} {
		a.expect("list_incidents", here, "items.#.subject.name", `["web"]`)
		a.expect("diagnose", `{"name": "deploy/web"}`, "incident.subject.namespace", `"`+tm.namespace+`"`)
		a.expect("wait", `{"name": "deploy/web", "settle": 0}`, "result", `"failed"`, "items.0.children.0.kind", `"ReplicaSet"`)

		name := fmt.Sprint("api-", i)
		arguments := fmt.Sprintf(`{"kind": "deploy", "name": %q, "namespace": %q, "settle": 0}`, name, tm.namespace)
		ctx, cancel := context.WithCancel(t.Context())
		cancelled, passed := a.startWait(ctx, arguments), a.startWait(t.Context(), arguments)
		cancel()
		if _, err := cancelled(); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled wait gave %v", err)
		}
		api := tm.put(scene.Workload("Deployment", name, name, 1, 1))
		if answer, err := passed(); err != nil || jsonHas(answer, "result", `"passed"`) != nil {
			t.Errorf("got %s, %v", answer, err)
		}
		// However soon after a change it is asked, the verdict from before does not count.
		tm.put(api.With(nextImage).With(`status: null`))
		a.expect("wait", strings.Replace(arguments, `"settle"`, `"timeout": "500ms", "settle"`, 1), "result", `"timedOut"`)
		tm.cluster.Delete(t, api.Manifest())
	}
}

func TestMCPNeverCallsAnUnreadClusterWell(t *testing.T) {
	t.Parallel()
	east, west := standin.New(t), standin.New(t)
	// This plugin would eat the protocol if it had standard input.
	plugin := &clientcmdapi.ExecConfig{
		APIVersion: "client.authentication.k8s.io/v1", InteractiveMode: clientcmdapi.IfAvailableExecInteractiveMode, Command: "sh",
		Args: []string{"-c", `cat >/dev/null; echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "anyone"}}'`},
	}
	config := clientcmdapi.NewConfig()
	config.AuthInfos["user"] = &clientcmdapi.AuthInfo{Exec: plugin}
	for name, cluster := range map[string]*standin.Server{"east": east, "west": west} {
		cluster.Put(scene.Workload("Deployment", "api", "api", 1, 1).With(`metadata: {namespace: shop}`).Manifest())
		config.Clusters[name] = &clientcmdapi.Cluster{Server: cluster.URL, CertificateAuthorityData: cluster.Config().CAData}
		config.Contexts[name] = &clientcmdapi.Context{Cluster: name, AuthInfo: "user"}
	}
	kubeconfig := harness.WriteFile(t, "kubeconfig", "")
	if err := clientcmd.WriteToFile(*config, kubeconfig); err != nil {
		t.Fatal(err)
	}

	one := newAgent(t, "--kubeconfig", kubeconfig, "--context", "east")
	one.expect("list_incidents", `{}`, "items", "[]", "incomplete", "false")
	read := len(east.Requests())
	one.expect("find_objects", `{"namespace": "shop"}`, "items.#.name", `["api"]`)
	if later := east.Requests()[read:]; slices.ContainsFunc(later, func(r standin.Request) bool { return strings.Contains(r.URI, "/deployments") }) {
		t.Errorf("a later call read the cluster again: %v", later)
	}

	west.Down()
	both := newAgent(t, "--kubeconfig", kubeconfig, "--context", "east", "--context", "west")
	both.eventually("list_incidents", `{"namespace": "shop"}`, "items.#.subject.name", `["west"]`, "incomplete", "true", "unread.0.cluster", `"west"`)
	both.expect("wait", `{"name": "deployment/api", "cluster": "east", "settle": 0}`, "result", `"passed"`)
	both.expectError("find_objects", `{"cluster": "west"}`, "cannot read the cluster")
	both.expectError("find_objects", `{"cluster": "north"}`, "east, west")
	west.Up()
	both.eventually("find_objects", `{"kind": "deployments"}`, "items.#.cluster", `["east","west"]`, "incomplete", "false")
	both.expectError("diagnose", `{"name": "deployment/api"}`, "in the cluster west")
	both.expect("diagnose", `{"name": "deployment/api", "cluster": "west"}`, "object.cluster", `"west"`)

	east.Down()
	one.expectError("list_incidents", `{}`, "cannot read the cluster")
	one.expect("wait", `{"name": "deployment/api", "namespace": "shop", "timeout": "500ms"}`, "result", `"timedOut"`, "incomplete", "true")
	blind := harness.Command{Args: []string{"--kubeconfig", east.Kubeconfig}}.Serve(t)
	newAgent(t, "--server", blind.API).expect("list_incidents", `{}`, "incomplete", "true")
}
