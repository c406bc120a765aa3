package diagnosis

import (
	"slices"
	"testing"

	"github.com/vitals/vitals/test/scene"
)

// serving gives a Service with some ports, and a well Deployment behind it whose container has some more fields.
func serving(name, ports, fields string) []scene.Object {
	containers := `containers: [{name: app, image: "registry.example/app:1", ` + fields + `}]`
	deployment := scene.Workload("Deployment", name, name, 1, 1).With(`spec: {template: {spec: {%s}}}`, containers)
	set := scene.Workload("ReplicaSet", name+"-a", name, 1, 1).OwnedBy(deployment)
	return []scene.Object{scene.Service(name, name).With(`spec: {ports: [%s]}`, ports), deployment, set, scene.Pod(name+"-a-1", name).OwnedBy(set).With(`spec: {%s}`, containers)}
}

const declares8080 = `ports: [{containerPort: 8080}]`

func TestReviewOfAHealthyService(t *testing.T) {
	const env = "Deployment spec.template.spec.containers[app].env[CART_SERVICE_ADDR].value | "
	idle := scene.Workload("Deployment", "web", "web", 0, 0)
	calling := func(address, cartPorts string) []scene.Object {
		return slices.Concat(serving("web", `{port: 8080}`, declares8080+`, env: [{name: CART_SERVICE_ADDR, value: "`+address+`"}]`), serving("cartservice", cartPorts, ""))
	}
	for _, c := range []findingCase{
		{name: "a target", objects: serving("web", `{name: http, port: 80, targetPort: 8000}`, declares8080), want: []string{"Service spec.ports[http].targetPort | targetPort 8000 | containerPort 8080"}},
		{name: "a protocol", objects: serving("web", `{port: 8080, protocol: UDP}`, declares8080), want: []string{"Service spec.ports[8080].protocol | UDP | TCP"}},
		{name: "zero replicas", objects: []scene.Object{scene.Service("web", "web"), idle}, want: []string{"Deployment spec.replicas | replicas 0"}},
		{name: "a caller's port", objects: calling("cartservice:7071", `{port: 7070}`), want: []string{env + "cartservice:7071 | port 7070"}},
		{name: "a port in a URL", objects: calling("http://me@cartservice.shop.svc.cluster.local:7071/x", `{port: 7070}`), want: []string{env + ":7071 | port 7070"}},
		{name: "a Service's port", objects: calling("cartservice:7070", `{port: 7071, targetPort: 7070}`), want: []string{"Service spec.ports[7071].port | port 7071 | cartservice:7070"}},
		{name: "a host that fails", objects: calling("cartservce:7070", `{port: 7070}`), log: "dial tcp: lookup cartservce on 10.96.0.10:53: no such host\n", want: []string{env + "cartservce:7070 | Service cartservice"}},
		{name: "a host that only its env's name is near", objects: calling("basket:7070", `{port: 7070}`), log: "name resolver error: produced zero addresses\n", want: []string{env + "basket:7070 | Service cartservice"}},
		{
			name: "a port in an env of its own", want: []string{"Deployment spec.template.spec.containers[app].env[DB_PORT].value | db:5433 | port 5432"},
			objects: slices.Concat(serving("web", `{port: 80}`, `env: [{name: DB_HOST, value: db}, {name: DB_PORT, value: "5433"}]`), serving("db", `{port: 5432}`, "")),
		},

		{name: "a port that a bundle hides", objects: serving("web", `{port: 8000}`, declares8080+`, env: [{name: PORT, value: "***HIDDEN***"}]`)},
		{name: "a host that is never called", objects: calling("cartservce:7070", `{port: 7070}`), log: "lookup other: no such host\n"},
		{name: "a host with none near", objects: serving("web", `{port: 80}`, `env: [{name: TRACE_ADDR, value: "jaeger:4317"}]`), log: "lookup jaeger: no such host\n"},
		{name: "an image", objects: slices.Concat(serving("web", `{port: 80}`, `env: [{name: SERVER_IMAGE, value: "redis:7"}]`), serving("redis", `{port: 6379}`, ""))},
		{name: "no declared port", objects: serving("web", `{port: 80}`, "")},
		{name: "only a port for metrics", objects: serving("web", `{port: 80}`, `ports: [{name: metrics, containerPort: 9090}]`)},
		{name: "an undeclared port in its arguments", objects: serving("web", `{port: 8000}`, declares8080+`, args: ["--listen=:8000"]`)},
		{name: "an undeclared second port", objects: serving("web", `{name: a, port: 8080}, {name: b, port: 9090}`, declares8080)},
		{name: "both protocols", objects: serving("web", `{name: a, port: 8080}, {name: b, port: 8080, protocol: UDP}`, declares8080)},
		{name: "a second Service for an undeclared port", objects: append([]scene.Object{scene.Service("web-metrics", "web")}, serving("web", `{port: 8080}`, declares8080)...)},
		{name: "another pod declares it", objects: append(serving("web", `{port: 8000}`, declares8080), appWith(`ports: [{containerPort: 8000}]`).With(`metadata: {name: web-z}`))},
		{name: "an autoscaler", objects: []scene.Object{scene.Service("web", "web"), idle, scene.New("keda.sh/v1alpha1", "ScaledObject", "s").With(`spec: {scaleTargetRef: {name: web}}`)}},
		{name: "a downscaler", objects: []scene.Object{scene.Service("web", "web"), idle.With(`metadata: {annotations: {downscaler/original-replicas: "2"}}`)}},
		{name: "no followers", objects: []scene.Object{scene.Service("web-replicas", "web"), idle}},
	} {
		t.Run(c.name, func(t *testing.T) {
			cluster, service := c.cluster(), c.objects[0].At(now).Ref()
			c.check(t, cluster.Review(t.Context(), service, FullAccess(), now))
			c.check(t, cluster.Diagnose(t.Context(), service, FullAccess(), now).Findings)
			if c.want != nil {
				c.check(t, cluster.Diagnose(t.Context(), c.objects[1].At(now).Ref(), FullAccess(), now).Findings)
			}
		})
	}
}

func TestWhyTrafficFails(t *testing.T) {
	web := serving("web", `{port: 8080}`, declares8080)
	selecting := func(name, selector string) []scene.Object {
		return append([]scene.Object{scene.Service(name, "web").With(`spec: {selector: {%s}}`, selector)}, web[1:]...)
	}
	scaler := func(target, message string) []scene.Object {
		return append([]scene.Object{scene.New("autoscaling/v2", "HorizontalPodAutoscaler", "web").With(`spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: %s}},
			status: {conditions: [{type: ScalingActive, status: "False", reason: FailedGetResourceMetric, message: %q, lastTransitionTime: 1h ago}]}`, target, message)}, web...)
	}
	budget := scene.New("policy/v1", "PodDisruptionBudget", "web").With(`spec: {minAvailable: 2, selector: {matchLabels: {app: web}}}, status: {currentHealthy: 1, desiredHealthy: 2, expectedPods: 1}`)
	cron := scene.New("batch/v1", "CronJob", "sync").With(`spec: {schedule: "@yearly", jobTemplate: {spec: {template: {spec: {containers: [{name: app}]}}}}}`)
	const backend = "Ingress spec.rules[0].http.paths[0].backend.service | "
	runFindingCases(t, []findingCase{
		{name: "a typo", objects: selecting("front", "app: wob"), want: []string{"Service spec.selector | app=wob | app=web"}},
		{name: "two wrong labels", objects: selecting("web", "app: shop, tier: front"), want: []string{"Service spec.selector | app=shop,tier=front | only app=web"}},
		{name: "a typo beside a Service that is right", objects: append(selecting("front", "app: webb"), web[0]), want: []string{"Service spec.selector | app=webb | app=web"}},
		{name: "a label that a bundle hides", objects: selecting("web", `app: "***HIDDEN***"`)},
		{name: "a Service that waits for its workload", objects: selecting("future", "app: future")},
		{name: "a named target", objects: serving("web", `{port: 80, targetPort: http}`, `ports: [{name: www, containerPort: 8080}]`), want: []string{"Service spec.ports[80].targetPort | http | 8080 (www)"}},
		{name: "a backend", objects: append([]scene.Object{scene.Ingress("web", "web-svc", "number: 8080")}, web...), want: []string{backend + "web-svc | there is a Service web"}},
		{name: "a backend's port", objects: append([]scene.Object{scene.Ingress("web", "web", "number: 81")}, web...), want: []string{backend + "port 81 | port 8080"}},
		{name: "an autoscaler's target", objects: scaler("wob", ""), want: []string{"HorizontalPodAutoscaler spec.scaleTargetRef | wob | Deployment web"}},
		{name: "a request", objects: scaler("web", "missing request for cpu in container app of Pod web-a-1"), want: []string{"Deployment spec.template.spec.containers[app].resources.requests.cpu | no cpu request"}},
		{name: "a budget", objects: append([]scene.Object{budget}, web...), want: []string{"PodDisruptionBudget spec.minAvailable | minAvailable 2 | 1 replica"}},
		{name: "a Job's retries are no fault", objects: []scene.Object{scene.Job("sync-1").OwnedBy(cron).Ended("Failed", "5m").With(`spec: {backoffLimit: 2}`), cron}},
		{
			name: "a Job's deadline", want: []string{"CronJob spec.jobTemplate.spec.activeDeadlineSeconds | of 60"},
			objects: []scene.Object{scene.Job("sync-1").OwnedBy(cron).With(`spec: {activeDeadlineSeconds: 60},
				status: {conditions: [{type: Failed, status: "True", reason: DeadlineExceeded, lastTransitionTime: 5m ago}]}`), cron},
		},
	})
}

func TestWhyACallFails(t *testing.T) {
	const refused = "fatal: dial tcp db:5432: connect: connection refused\n"
	caller := exited(appWith(`env: [{name: DB_ADDR, value: "db:5432"}]`), 1, "reason: Error, exitCode: 1")
	service := scene.Service("db", "db").With(`spec: {clusterIP: 10.96.0.7, ports: [{port: 5432}]}`)
	up, down := scene.Pod("db-0", "db"), scene.Pod("db-0", "db").Crashing("Error", 1)
	const noPod = "Service  | cannot reach Service db, which has no ready pod"
	runFindingCases(t, []findingCase{
		{name: "by name", objects: []scene.Object{caller, service, down}, log: refused, want: []string{noPod}},
		{name: "by address", objects: []scene.Object{caller, service, down}, log: "fatal: dial tcp 10.96.0.7:5432: i/o timeout\n", want: []string{noPod}},
		{name: "at zero", objects: []scene.Object{caller, service, scene.Workload("Deployment", "db", "db", 0, 0)}, log: refused, want: []string{"Deployment spec.replicas | replicas 0", noPod}},
		{name: "the Node's DNS", objects: []scene.Object{caller.With(`spec: {hostNetwork: true}`), service, up}, log: "fatal: lookup db: no such host\n", want: []string{"Pod spec.dnsPolicy | ClusterFirstWithHostNet"}},

		{name: "a Node's DNS that has answered", objects: []scene.Object{caller.With(`spec: {dnsPolicy: Default}`), service, up}, log: "fatal: db: dial tcp 10.96.0.7:5432: i/o timeout\n"},
		{name: "a workload that is up", objects: []scene.Object{caller, service, scene.Workload("Deployment", "db", "db", 1, 1)}, log: refused},
		{name: "a Service that is up", objects: []scene.Object{caller, service, up}, log: refused},
		{name: "a crash for another reason", objects: []scene.Object{caller, service, down}, log: "panic: assignment to entry in nil map\n"},
	})
}

func TestFilesThatLackKinds(t *testing.T) {
	web := serving("web", `{port: 8080}`, declares8080)
	deployment, hashed := web[1], web[3].With(`metadata: {labels: {pod-template-hash: a}}`)
	typo, claim := scene.Service("web", "wob"), scene.Claim("data", "fsat")
	runClusterCases(t, []clusterCase{
		{name: "a selector", partial: true, objects: []scene.Object{typo, deployment, hashed}, want: []string{"the pods of Deployment web have app=web"}},
		{
			name: "a selector, and no StatefulSet", partial: true, want: []string{"Pod web-0 has app=web"},
			objects: []scene.Object{typo, scene.Pod("web-0", "web").OwnedBy(scene.Workload("StatefulSet", "web", "web", 1, 1))},
		},
		{name: "pods that another Service selects", partial: true, objects: []scene.Object{typo, deployment, hashed, scene.Service("front", "web")}},
		{name: "no pods", partial: true, objects: []scene.Object{typo, deployment}},
		{
			name: "no ReplicaSet", partial: true, want: []string{"Deployment spec.template.spec.containers[app].resources.requests.memory"},
			objects: []scene.Object{deployment, hashed.Crashing("OOMKilled", 137)},
		},
		{
			name: "only a claim's Events", partial: true, want: []string{`Claim data gets no volume: storageclass.storage.k8s.io "fsat" not found`},
			objects: []scene.Object{
				unplaced(1, "pod has unbound immediate PersistentVolumeClaims", `volumes: [{name: store, persistentVolumeClaim: {claimName: data}}]`),
				scene.Warning(claim, "ProvisioningFailed", `storageclass.storage.k8s.io "fsat" not found`, "9m", "1m"),
			},
		},
	})
}

func BenchmarkReview(b *testing.B) {
	objects := slices.Concat(serving("web", `{port: 8080}`, declares8080+`, env: [{name: MODE, value: fast}, {name: CART_ADDR, value: "cart:80"}]`), serving("cart", `{port: 80}`, ""))
	cluster, service := clusterOf(objects...), objects[0].At(now).Ref()
	for b.Loop() {
		if found := cluster.Review(b.Context(), service, Access{}, now); len(found) > 0 {
			b.Fatal(found)
		}
	}
}
