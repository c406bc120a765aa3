package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/vitals/vitals/test/harness"
)

func installManifest(t *testing.T) string {
	t.Helper()
	return harness.ReadFile(t, "deploy/install.yaml")
}

// helmCommand runs helm with the given values, away from the developer's own settings.
func helmCommand(t *testing.T, values string, args ...string) harness.Command {
	t.Helper()
	home := t.TempDir()
	return harness.Command{
		Program: harness.Need(t, "helm"),
		Args:    append(args, harness.Path(t, "deploy/chart"), "--values", harness.WriteFile(t, "values.yaml", values)),
		Env:     []string{"HELM_CACHE_HOME=" + home, "HELM_CONFIG_HOME=" + home, "HELM_DATA_HOME=" + home},
	}
}

func renderChart(t *testing.T, values string) string {
	t.Helper()
	return helmCommand(t, values, "template", "--namespace=vitals", "vitals").Output(t)
}

// manifestObjects decodes a manifest's objects of the given kinds.
func manifestObjects[T any](t *testing.T, manifest string, kinds ...string) []T {
	t.Helper()
	var found []T
	for _, obj := range harness.Objects(t, manifest) {
		if slices.Contains(kinds, obj.GetKind()) {
			var typed T
			if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &typed); err != nil {
				t.Fatal(err)
			}
			found = append(found, typed)
		}
	}
	return found
}

func manifestPod(t *testing.T, manifest string) corev1.PodSpec {
	t.Helper()
	return manifestObjects[appsv1.Deployment](t, manifest, "Deployment")[0].Spec.Template.Spec
}

// manifestGrants reports whether any role of a manifest has a verb on a resource.
func manifestGrants(t *testing.T, manifest, verb, group, resource string) bool {
	t.Helper()
	covers := func(list []string, item string) bool {
		return slices.Contains(list, item) || slices.Contains(list, "*")
	}
	return slices.ContainsFunc(manifestObjects[rbacv1.Role](t, manifest, "Role", "ClusterRole"), func(role rbacv1.Role) bool {
		return slices.ContainsFunc(role.Rules, func(rule rbacv1.PolicyRule) bool {
			return covers(rule.Verbs, verb) && covers(rule.APIGroups, group) && covers(rule.Resources, resource)
		})
	})
}

func TestInstallManifestIsRenderedFromTheChart(t *testing.T) {
	harness.Need(t, "helm")
	fresh := filepath.Join(t.TempDir(), "install.yaml")
	runMake(t, "manifests", "MANIFEST="+fresh)
	// Objects rather than text, since Helm's versions differ in white space.
	if diff := cmp.Diff(harness.Objects(t, harness.ReadFile(t, fresh)), harness.Objects(t, installManifest(t))); diff != "" {
		t.Errorf("deploy/install.yaml is out of date: run make manifests (-chart +file):\n%s", diff)
	}
}

func TestChartGrantsWritesOnlyForWhatIsOn(t *testing.T) {
	for _, scope := range []string{"", "namespaces: [shop]\n"} {
		for _, on := range []struct{ gate, state bool }{{true, true}, {true, false}, {false, true}, {false, false}} {
			values := fmt.Sprintf("%sgate: {enabled: %v}\nstate: {enabled: %v}", scope, on.gate, on.state)
			manifest := renderChart(t, values)
			for right, want := range map[[3]string]bool{
				{"patch", "", "pods/status"}:                on.gate,
				{"patch", "", "configmaps"}:                 on.state,
				{"update", "coordination.k8s.io", "leases"}: on.gate || on.state,
			} {
				if manifestGrants(t, manifest, right[0], right[1], right[2]) != want {
					t.Errorf("values %q: want the right %q to be %v", values, right, want)
				}
			}
			if args := manifestPod(t, manifest).Containers[0].Args; slices.Contains(args, "--gate") != on.gate || slices.Contains(args, "--state") != on.state {
				t.Errorf("values %q: the arguments are %q", values, args)
			}
		}
	}
}

func TestChartGrantsLogsOnlyIfTheyAreOn(t *testing.T) {
	for values, on := range map[string]bool{"": false, "namespaces: [shop]": false, "logs: {enabled: true}": true, "{namespaces: [shop], logs: {enabled: true}}": true} {
		manifest := renderChart(t, values)
		if manifestGrants(t, manifest, "get", "", "pods/log") != on || slices.Contains(manifestPod(t, manifest).Containers[0].Args, "--logs") != on {
			t.Errorf("values %q: want both the right to pods/log and --logs to be %v", values, on)
		}
	}
}

func TestChartOptsInToTheResourcesThatItsValuesName(t *testing.T) {
	manifest := renderChart(t, `rbac: {extraResources: {velero.io: [downloadrequests], dex.coreos.com: ["*"], "": [resourcequotas]}}`)
	optIns := slices.DeleteFunc(manifestPod(t, manifest).Containers[0].Args, func(arg string) bool { return !strings.HasPrefix(arg, "--opt-in") })
	if want := []string{"--opt-in=velero.io/downloadrequests"}; !slices.Equal(optIns, want) {
		t.Errorf("got %q, want %q", optIns, want)
	}
	if !manifestGrants(t, manifest, "watch", "velero.io", "downloadrequests") {
		t.Error("the resource is not granted")
	}
}

func TestChartMountsASecretOfKubeconfigs(t *testing.T) {
	manifest := renderChart(t, `{clusterName: "arn:aws:eks:hub #1", clustersSecret: fleet}`)
	pod := manifestPod(t, manifest)
	mount, volume := pod.Containers[0].VolumeMounts[0], pod.Volumes[0]
	for _, want := range []string{"--cluster-name=arn:aws:eks:hub #1", "--clusters=" + mount.MountPath} {
		if !slices.Contains(pod.Containers[0].Args, want) {
			t.Errorf("%s is not among %q", want, pod.Containers[0].Args)
		}
	}
	// A subPath would never be updated.
	if mount.Name != volume.Name || mount.SubPath != "" || volume.Secret.SecretName != "fleet" || !*volume.Secret.Optional {
		t.Errorf("the mount is %v, and the volume %v", mount, volume)
	}
	if !manifestGrants(t, manifest, "get", "vitals.dev", "clusters") || manifestGrants(t, manifest, "get", "", "secrets") {
		t.Error("want a role for other clusters' viewers, and none for Secrets")
	}
}

func TestChartGivesAStartLongerThanLivenessDoes(t *testing.T) {
	container := manifestPod(t, installManifest(t)).Containers[0]
	patience := func(probe *corev1.Probe) int32 { return probe.PeriodSeconds * probe.FailureThreshold }
	if container.StartupProbe == nil || patience(container.StartupProbe) <= patience(container.LivenessProbe) {
		t.Errorf("the startupProbe is %v, and the livenessProbe %v", container.StartupProbe, container.LivenessProbe)
	}
}

func TestChartProbesWaitForAStarvedNode(t *testing.T) {
	container := manifestPod(t, installManifest(t)).Containers[0]
	for _, probe := range []*corev1.Probe{container.StartupProbe, container.ReadinessProbe, container.LivenessProbe} {
		if probe.TimeoutSeconds < 10 {
			t.Errorf("an answer that takes ten seconds fails %v", probe)
		}
	}
	if probe := container.LivenessProbe; probe.PeriodSeconds*probe.FailureThreshold < 300 {
		t.Errorf("a stall of less than five minutes restarts Vitals: %v", probe)
	}
}

func TestChartSetsGOMEMLIMITFromTheMemoryLimit(t *testing.T) {
	for limit, want := range map[string]string{"1000Mi": "900MiB", "2Gi": "1843MiB", "1.5Gi": "1382MiB", "1G": "858MiB", "null": ""} {
		got := ""
		for _, variable := range manifestPod(t, renderChart(t, "resources: {limits: {memory: "+limit+"}}")).Containers[0].Env {
			if variable.Name == "GOMEMLIMIT" {
				got = variable.Value
			}
		}
		if got != want {
			t.Errorf("limit %s: GOMEMLIMIT = %q, want %q", limit, got, want)
		}
	}
}

func TestChartRefusesBadValues(t *testing.T) {
	for values, want := range map[string]string{
		`replicaCount: 3`:                         "replicaCount",
		`enabled: false`:                          "condition",
		`gate: {enable: false}`:                   "enable",
		`namespaces: ["a,b"]`:                     "namespaces",
		`log: {level: loud}`:                      "level",
		`resources: {limits: {memory: 512m}}`:     "memory",
		`rules: {mine: {"example.com/*": x}}`:     "example.com",
		`rbac: {extraResources: {"*": [things]}}`: "'*'",
		`rbac: {extraResources: {"": [secrets]}}`: "Secrets",
		`rbac: {extraResources: {"": ["*"]}}`:     "Secrets",
	} {
		if got := helmCommand(t, values, "template").Run(t); got.Code == 0 || !strings.Contains(got.Stderr, want) {
			t.Errorf("%s: exit code %d, want a failure that mentions %s:\n%s", values, got.Code, want, got.Stderr)
		}
	}
}

func TestChartMonitoringAndNetworkPolicy(t *testing.T) {
	manifest := renderChart(t, `
metrics: {serviceMonitor: {enabled: true}, alerts: {enabled: true}}
networkPolicy: {enabled: true, lbFrom: [{ipBlock: {cidr: 192.0.2.0/24}}]}
`)
	type custom struct {
		Spec map[string]any `json:"spec"`
	}
	var alerts map[string]any
	if err := yaml.Unmarshal([]byte(harness.ReadFile(t, "deploy/chart/files/alerts.yaml")), &alerts); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(alerts, manifestObjects[custom](t, manifest, "PrometheusRule")[0].Spec); diff != "" {
		t.Errorf("the PrometheusRule differs from the alert rules:\n%s", diff)
	}

	type serviceMonitor struct {
		Spec struct {
			Selector  metav1.LabelSelector `json:"selector"`
			Endpoints []struct {
				Port string `json:"port"`
			} `json:"endpoints"`
		} `json:"spec"`
	}
	monitor := manifestObjects[serviceMonitor](t, manifest, "ServiceMonitor")[0].Spec
	var scraped []string
	for _, service := range manifestObjects[corev1.Service](t, manifest, "Service") {
		if labels.SelectorFromSet(monitor.Selector.MatchLabels).Matches(labels.Set(service.Labels)) {
			scraped = append(scraped, service.Name+":"+service.Spec.Ports[0].Name)
		}
	}
	if want := []string{"vitals-metrics:" + monitor.Endpoints[0].Port}; !slices.Equal(scraped, want) {
		t.Errorf("the ServiceMonitor selects %q, want %q", scraped, want)
	}

	// A rule with no peers would admit everyone.
	peers := map[string]int{}
	for _, rule := range manifestObjects[networkingv1.NetworkPolicy](t, manifest, "NetworkPolicy")[0].Spec.Ingress {
		peers[rule.Ports[0].Port.String()] = len(rule.From)
	}
	if diff := cmp.Diff(map[string]int{"https": 1, "lb": 2, "metrics": 1}, peers); diff != "" {
		t.Errorf("peers for each port:\n%s", diff)
	}
}
