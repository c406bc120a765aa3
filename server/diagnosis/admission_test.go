package diagnosis

import (
	"testing"

	"github.com/vitals/vitals/test/scene"
)

func TestWhyPodsAreNotAdmitted(t *testing.T) {
	const template = `spec: {template: {spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 700m}, limits: {memory: 2Gi}}}]}}}`
	refused := func(message string, others ...scene.Object) []scene.Object {
		return append([]scene.Object{scene.Workload("Deployment", "web", "web", 1, 0).With(template).With(
			`status: {conditions: [{type: ReplicaFailure, status: "True", reason: FailedCreate, message: %q, lastTransitionTime: 9m ago}]}`, `pods "web-a-1" is forbidden: `+message)}, others...)
	}
	const exceeded = "exceeded quota: team, requested: pods=1,requests.cpu=700m, used: pods=4,requests.cpu=1800m, limited: pods=4,requests.cpu=2"
	quota := scene.New("v1", "ResourceQuota", "team").With(`status: {hard: {pods: "9", requests.cpu: "2"}, used: {pods: "4", requests.cpu: 1900m}}`)
	limits := scene.New("v1", "LimitRange", "bounds").With(`spec: {limits: [{type: Container, max: {memory: 1Gi}, default: {cpu: 500m}}]}`)
	set := scene.Workload("StatefulSet", "db", "db", 1, 0).With(`status: {replicas: 0, updatedReplicas: 0}`)
	const noAccount = `error looking up service account shop/runner: serviceaccount "runner" not found`
	runClusterCases(t, []clusterCase{
		{name: "a quota", objects: refused(exceeded), want: []string{
			"ResourceQuota spec.hard.pods: ResourceQuota team limits pods to 4", "limits requests.cpu to 2, of which 1800m is used: 200m is left, and 700m more is asked for (in container app)",
		}},
		{name: "a quota that has changed", objects: refused(exceeded, quota), want: []string{"It has room now", "100m is left"}},
		{name: "a quota that demands limits", objects: refused("failed quota: team: must specify limits.cpu for: app"), want: []string{"containers[app].resources: ResourceQuota team needs each container to set limits.cpu"}},
		{
			name: "a maximum", objects: refused("maximum memory usage per Container is 1Gi, but limit is 2Gi", limits),
			want: []string{"containers[app].resources.limits.memory: The memory limit of container app is 2Gi, and LimitRange bounds sets a maximum of 1Gi"},
		},
		{name: "two bounds", objects: refused("[minimum cpu usage per Pod is 1, but request is 700m, maximum cpu usage per Pod is 2.  No limit is specified]"), want: []string{"is 700m", "is not set"}},
		{name: "a ratio", objects: refused("memory max limit to request ratio per Container is 2, but provided ratio is 4.000000"), want: []string{"at most 2 times"}},
		{
			name: "a default limit", objects: refused(`spec.containers[0].resources.requests: Invalid value: "700m": must be less than or equal to cpu limit of 500m`, limits),
			want: []string{"above the default limit of 500m that it gets from LimitRange bounds"},
		},
		{
			name: "a ServiceAccount, from an Event", objects: []scene.Object{set, scene.Warning(set, "FailedCreate", `create Pod db-0 in StatefulSet db failed error: pods "db-0" is forbidden: `+noAccount, "9m", "1m")},
			want: []string{"spec.template.spec.serviceAccountName: serviceAccountName is runner, and no such ServiceAccount exists in shop"},
		},
		{name: "a ServiceAccount that has come", objects: refused(noAccount, scene.New("v1", "ServiceAccount", "runner"))},
		{name: "an Event of the past", objects: []scene.Object{scene.Workload("StatefulSet", "db", "db", 1, 1), scene.Warning(set, "FailedCreate", "forbidden: "+noAccount, "9m", "8m")}},
		{name: "a PriorityClass", objects: refused("no PriorityClass with name urgent was found"), want: []string{"priorityClassName is urgent"}},
		{name: "a RuntimeClass", objects: refused(`pod rejected: RuntimeClass "gvisor" not found`), want: []string{"runtimeClassName is gvisor"}},
		{
			name: "Pod Security", objects: refused(`violates PodSecurity "baseline:latest": host namespaces (hostNetwork=true, hostPID=true), privileged (container "app" must not set securityContext.privileged=true)`),
			want: []string{"spec.hostNetwork: Namespace shop enforces the PodSecurity level baseline:latest, which forbids host namespaces (hostNetwork=true, hostPID=true)", "containers[app].securityContext.privileged:"},
		},
		{
			name: "a webhook that denies", objects: refused(`admission webhook "policy.example.com" denied the request: no owner label`, scene.Webhook("policy", "judge")),
			want: []string{"of ValidatingWebhookConfiguration policy denies the request: no owner label"}, hides: []string{"Configuration"},
		},
		{
			name:    "a webhook that is down",
			objects: refused(`failed calling webhook "policy.example.com": failed to call webhook: Post "https://judge.shop.svc:443/?timeout=10s": service "judge" not found`, scene.Webhook("policy", "judge")),
			want:    []string{`cannot be called at Service shop/judge, port 443: service "judge" not found`}, hides: []string{"Configuration"},
		},
		{name: "a policy", objects: refused("ValidatingAdmissionPolicy 'tags' with binding 'all' denied request: no latest"), want: []string{"ValidatingAdmissionPolicy tags"}},
	})
}
