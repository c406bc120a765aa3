package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/scene"
)

func TestInstallWorksWithExactlyItsRights(t *testing.T) {
	t.Parallel()
	c := newAuditedCluster(t)
	if applied := c.KubectlCommand(t, "apply", "-f", harness.Path(t, "deploy/install.yaml")).Run(t); applied.Code != 0 || applied.Stderr != "" {
		t.Fatalf("kubectl apply fails or warns: %+v", applied)
	}
	if got := c.KubectlCommand(t, "-n", "vitals", "run", "lax", "--image=app").Run(t); !strings.Contains(got.Stderr, `violates PodSecurity "restricted`) {
		t.Fatalf("the namespace does not enforce the restricted level: %+v", got)
	}
	pods := c.admittedPods(t)
	c.Kubectl(t, "create", "namespace", "shop")
	c.Apply(t, asKind("Issuer", operatorManifest("cert-manager.io")))

	first := c.runPod(t, pods[0], nil)
	c.checkGateOpens(t, "under-the-first-leader")
	second := c.runPod(t, pods[1], nil)

	t.Run("both replicas serve", func(t *testing.T) {
		for _, replica := range []installedReplica{first, second} {
			awaitJSON(t, replica.api("resources/apps/Deployment/vitals/vitals"), "status", `"Progressing"`)
			awaitJSON(t, replica.api("resources/cert-manager.io/Issuer/shop/one"), "status", `"Healthy"`)
			replica.awaitAllWatches(t)
			replica.Await(t, func() error {
				return errors.Join(
					harness.HasStatus("http://"+replica.addresses["8081"]+"/lb/pods/shop/under-the-first-leader", http.StatusOK),
					harness.HasStatus("http://"+replica.addresses["8082"]+"/metrics", http.StatusOK))
			})
		}
	})
	t.Run("events", func(t *testing.T) { c.checkBrokenRuleGetsAnEvent(t, "shop") })
	t.Run("vitals-viewer grants the API", func(t *testing.T) {
		c.Kubectl(t, "-n", "shop", "create", "serviceaccount", "team")
		c.Kubectl(t, "-n", "shop", "create", "rolebinding", "team", "--clusterrole=vitals-viewer", "--serviceaccount=shop:team")
		api, token := "https://"+second.addresses["8443"]+"/api/v1/resources/", c.Token(t, "shop", "team")
		second.Await(t, func() error {
			return errors.Join(
				installGet(api+"cert-manager.io/Issuer/shop/one", token, http.StatusOK),
				installGet(api+"apps/Deployment/vitals/vitals", token, http.StatusForbidden),
				installGet(api+"cert-manager.io/Issuer/shop/one", "", http.StatusUnauthorized))
		})
	})
	t.Run("the other replica takes over", func(t *testing.T) {
		if code := first.Terminate(t); code != 0 {
			t.Errorf("exit code %d after SIGTERM", code)
		}
		c.checkGateOpens(t, "under-the-second-leader")
	})
	t.Run("diagnoses", func(t *testing.T) { c.checkDiagnosesReadOnRequest(t, second) })
	t.Run("no right is lacking or idle", func(t *testing.T) { c.checkRightsAreExact(t) })
	t.Run("other operators", func(t *testing.T) { c.checkOperatorsCanBeGranted(t, second) })
	t.Run("it writes one ConfigMap", func(t *testing.T) {
		c.Kubectl(t, "-n", "vitals", "get", "configmap", "vitals-state")
		for _, right := range [][2]string{{"create", "configmaps"}, {"create", "configmaps/other"}, {"patch", "configmaps/other"}, {"update", "configmaps/other"}} {
			if c.can(t, right[0], right[1], "--namespace=vitals") {
				t.Errorf("Vitals may %q", right)
			}
		}
	})
	t.Run("no way to Secrets", func(t *testing.T) {
		for _, right := range [][]string{
			{"get", "secrets"},
			{"list", "secrets"},
			{"watch", "secrets"},
			{"create", "pods"},
			{"patch", "pods"},
			{"get", "pods", "--subresource=log"},
			{"get", "pods", "--subresource=exec"},
			{"get", "nodes", "--subresource=proxy"},
			{"create", "serviceaccounts", "--subresource=token"},
		} {
			if c.can(t, right[0], right[1], append(right[2:], "--namespace=vitals")...) {
				t.Errorf("Vitals may %q", right)
			}
		}
	})
	t.Run("the remedy for forbidden kinds", func(t *testing.T) {
		second.Kill()
		c.checkTheRemedyWorks(t, "clusterroles", pods[0], nil)
	})
}

// checkDiagnosesReadOnRequest has a fault for each kind that Vitals does not watch, and a diagnosis reads.
func (c auditedCluster) checkDiagnosesReadOnRequest(t *testing.T, replica installedReplica) {
	t.Helper()
	const pod = `spec: {template: {spec: {containers: [{name: app, image: app, resources: {limits: {memory: 2Gi}}}]}}}, status: null`
	capped, rationed := newTeam(t, c.Cluster), newTeam(t, c.Cluster)
	capped.put(scene.New("v1", "LimitRange", "small").With(`spec: {limits: [{type: Container, max: {memory: 1Gi}}]}`))
	rationed.put(scene.New("v1", "ResourceQuota", "ration").With(`spec: {hard: {limits.memory: 1Gi}}, status: {hard: {limits.memory: 1Gi}, used: {limits.memory: "0"}}`))
	for tm, named := range map[team]string{capped: "LimitRange small", rationed: "ration"} {
		tm.put(scene.Workload("StatefulSet", "db", "db", 1, 0).With(pod))
		awaitJSON(t, replica.api("resources/apps/StatefulSet/"+tm.namespace+"/db/diagnosis"), `findings.#(text%"*`+named+`*").object.namespace`, `"`+tm.namespace+`"`)
	}
	// This API server admits a pod whose account is missing, so an operator's object passes on another's refusal.
	capped.put(scene.New("cert-manager.io/v1", "Issuer", "refused").With(`status: {conditions: [{type: Ready, status: "False", reason: Failed,
		message: 'pods "solver" is forbidden: error looking up service account: serviceaccount "solver" not found', lastTransitionTime: 1h ago}]}`))
	awaitText(t, textAt(replica.api("resources/cert-manager.io/Issuer/"+capped.namespace+"/refused/diagnosis")), "no such ServiceAccount")
}

// checkRightsAreExact holds the roles against the audit log.
func (c auditedCluster) checkRightsAreExact(t *testing.T) {
	t.Helper()
	allowed, refused := c.requests(t)
	if len(refused) > 0 {
		t.Errorf("refused: %q", refused)
	}
	var operators map[string][]string
	if err := yaml.Unmarshal([]byte(harness.ReadFile(t, "deploy/chart/files/operator-resources.yaml")), &operators); err != nil {
		t.Fatal(err)
	}
	for _, role := range manifestObjects[rbacv1.Role](t, installManifest(t), "Role", "ClusterRole") {
		for _, rule := range role.Rules {
			if role.Name == "vitals-viewer" || operators[rule.APIGroups[0]] != nil {
				continue // for users, and for operators that are not installed here
			}
			for _, resource := range rule.Resources {
				for _, verb := range rule.Verbs {
					if right := verb + " " + rule.APIGroups[0] + "/" + resource; !slices.Contains(allowed, right) {
						t.Errorf("%s grants %q, which Vitals never used", role.Name, right)
					}
				}
			}
		}
	}
}

func (c auditedCluster) checkOperatorsCanBeGranted(t *testing.T, replica installedReplica) {
	t.Helper()
	for _, group := range []string{"viewed.example.com", "other.example.com"} {
		c.Apply(t, operatorManifest(group))
		awaitJSON(t, replica.api("kinds"), fmt.Sprintf("items.#(group==%q).state", group), `"forbidden"`)
	}
	c.Kubectl(t, "create", "clusterrole", "viewed", "--verb=get,list,watch", "--resource=gauges.viewed.example.com")
	c.Kubectl(t, "label", "clusterrole", "viewed", "rbac.authorization.k8s.io/aggregate-to-view=true")
	awaitJSON(t, replica.api("resources/viewed.example.com/Gauge/shop/one"), "status", `"Healthy"`)

	awaitJSON(t, replica.api("kinds"), "remedies.0.allCRDs", `"vitals rbac | kubectl apply -f -"`)
	apply := c.KubectlCommand(t, "apply", "-f", "-")
	apply.Stdin = harness.Command{Args: []string{"rbac", "--kubeconfig", c.Kubeconfig}}.Output(t)
	apply.Output(t)
	awaitJSON(t, replica.api("resources/other.example.com/Gauge/shop/one"), "status", `"Healthy"`)
}

func TestInstallWithHelmInChosenNamespaces(t *testing.T) {
	t.Parallel()
	c := newAuditedCluster(t)
	for _, namespace := range []string{"vitals", "shop"} {
		c.Kubectl(t, "create", "namespace", namespace)
	}
	c.Kubectl(t, "label", "namespace", "vitals", "pod-security.kubernetes.io/enforce=restricted")
	c.Apply(t, operatorManifest("example.com"))

	helmCommand(t, `
namespaces: [shop]
rbac: {extraResources: {example.com: [gauges]}}
rules:
  gauges:
    resource.customizations.health.example.com_Gauge: |
      return {status = "Suspended", message = "from the values"}
lb: {tlsSecret: serving}
tlsProfiles: {internal: client}
networkPolicy: {enabled: true}
`, "install", "--kubeconfig", c.Kubeconfig, "--namespace=vitals", "vitals").Output(t)
	if got := c.Kubectl(t, "get", "clusterroles,clusterrolebindings", "-l", "app.kubernetes.io/name=vitals", "-o=name"); got != "" {
		t.Errorf("cluster-wide objects:\n%s", got)
	}

	ca := harness.NewCA(t)
	pod, secrets := c.admittedPods(t)[0], map[string]string{"serving": ca.Issue(t).Dir, "client": ca.Issue(t).Dir}
	replica := c.runPod(t, pod, secrets)
	awaitJSON(t, replica.api("resources/example.com/Gauge/shop/one"), "message", `"from the values"`)
	replica.awaitAllWatches(t)
	c.checkGateOpens(t, "gated")
	c.checkBrokenRuleGetsAnEvent(t, "vitals")
	if c.can(t, "list", "pods", "--namespace=default") {
		t.Error("Vitals may list pods outside its namespaces")
	}
	replica.Kill()
	c.checkTheRemedyWorks(t, "roles", pod, secrets)
}
