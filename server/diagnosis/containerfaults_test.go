package diagnosis

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/test/scene"
)

// A findingCase is about the first of its objects.
type findingCase struct {
	name    string
	objects []scene.Object
	// log is that of every container.
	log string
	// want has, for each finding in order, its kind and field and then parts of its text, separated by " | ".
	want []string
}

// oneLog gives the same log for every container.
type oneLog struct {
	Reader
	log string
}

func (r oneLog) Log(context.Context, assess.Ref, string, bool) (string, error) { return r.log, nil }

func (c findingCase) cluster() Cluster {
	cluster := clusterOf(c.objects...)
	cluster.Reader = oneLog{cluster.Reader, c.log}
	return cluster
}

func (c findingCase) check(t *testing.T, got []client.Finding) {
	t.Helper()
	if len(got) != len(c.want) {
		t.Fatalf("got %+v, want %q", got, c.want)
	}
	for i, finding := range got {
		parts := strings.Split(c.want[i], " | ")
		if where := finding.Object.Kind + " " + finding.Field; where != parts[0] {
			t.Errorf("%q is of %s, want %s", finding.Text, where, parts[0])
		}
		for _, part := range parts[1:] {
			if !strings.Contains(finding.Text, part) {
				t.Errorf("%q lacks %q", finding.Text, part)
			}
		}
	}
}

func runFindingCases(t *testing.T, cases []findingCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			c.check(t, c.cluster().Diagnose(t.Context(), c.objects[0].At(now).Ref(), FullAccess(), now).Findings)
		})
	}
}

// appWith is a well pod whose container has some more fields.
func appWith(fields string) scene.Object {
	return scene.Pod("web-1", "web").With(`spec: {containers: [{name: app, image: "registry.example/app:1", %s}]}`, fields)
}

// warned gives a pod with Events of one reason.
func warned(pod scene.Object, reason string, messages ...string) []scene.Object {
	objects := []scene.Object{pod}
	for i, message := range messages {
		objects = append(objects, scene.Warning(pod, reason, message, "20m", "70s").With(`metadata: {name: event-%d}`, i))
	}
	return objects
}

// exited is a pod that backs off after a run of some seconds.
func exited(pod scene.Object, seconds int, terminated string) scene.Object {
	return pod.Container("False", "20m", fmt.Sprintf(`restartCount: 6, state: {waiting: {reason: CrashLoopBackOff}},
		lastState: {terminated: {startedAt: %ds ago, finishedAt: 60s ago, %s}}`, 60+seconds, terminated))
}

func TestWhyAProbeFails(t *testing.T) {
	const (
		ports   = `ports: [{containerPort: 8080}], `
		refused = ` probe failed: Get "http://10.0.0.1:8081/": dial tcp 10.0.0.1:8081: connect: connection refused`
		noGRPC  = ` probe failed: timeout: failed to connect service "10.0.0.1:8080" within 1s: context deadline exceeded`
		broken  = ` probe failed: Get "http://10.0.0.1:8080/": net/http: HTTP/1.x transport connection broken: malformed HTTP response `
		live    = "Pod spec.containers[app].livenessProbe."
		ready   = "Pod spec.containers[app].readinessProbe."
	)
	const checks8080 = `livenessProbe: {httpGet: {port: 8080}}`
	killed := func(fields string, seconds, code int, messages ...string) []scene.Object {
		return warned(exited(appWith(ports+fields), seconds, fmt.Sprintf("reason: Error, exitCode: %d", code)), "Unhealthy", messages...)
	}
	unreadyFor := func(ago, fields string, messages ...string) []scene.Object {
		pod := appWith(ports+fields).Container("False", ago, `state: {running: {startedAt: `+ago+` ago}}`)
		return warned(pod.With(`metadata: {creationTimestamp: %[1]s ago}, status: {startTime: %[1]s ago}`, ago), "Unhealthy", messages...)
	}
	unready := func(fields string, messages ...string) []scene.Object { return unreadyFor("30m", fields, messages...) }
	runFindingCases(t, []findingCase{
		{name: "an undeclared port", objects: killed(`livenessProbe: {httpGet: {port: 8081}}`, 30, 2, "Liveness"+refused), want: []string{live + "httpGet.port | port 8081 | containerPort 8080"}},
		{name: "the same once its Events have gone", objects: killed(`livenessProbe: {grpc: {port: 8081}}`, 60, 137), want: []string{live + "grpc.port | 8081 | 8080"}},
		{name: "a port in grpc_health_probe", objects: unready(`readinessProbe: {exec: {command: [/bin/grpc_health_probe, "-addr=:8081"]}}`, "Readiness"+noGRPC), want: []string{ready + "exec.command | 8081 | 8080"}},
		{name: "a name that is not declared", objects: unready(`readinessProbe: {httpGet: {port: web}}`), want: []string{ready + "httpGet.port | named web | 8080"}},
		{name: "a path", objects: unready(`readinessProbe: {httpGet: {port: 9000, path: /helth}}`, "Readiness probe failed: HTTP probe failed with statuscode: 404"), want: []string{ready + "httpGet.path | 404 | /helth"}},
		{name: "HTTP to gRPC", objects: killed(`livenessProbe: {httpGet: {port: 8080}}`, 30, 2, "Liveness"+refused, "Liveness"+broken+`"\x00\x00\x06\x04"`), want: []string{live + "httpGet | sends HTTP | speaks gRPC"}},
		{name: "HTTP to TLS", objects: unready(`readinessProbe: {httpGet: {port: 8080}}`, "Readiness"+broken+`"\x15\x03\x01"`), want: []string{ready + "httpGet.scheme | speaks HTTPS"}},
		{name: "TLS to HTTP", objects: unready(`readinessProbe: {httpGet: {port: 8080, scheme: HTTPS}}`, "Readiness probe failed: http: server gave HTTP response to HTTPS client"), want: []string{ready + "httpGet.scheme | sends HTTPS | speaks HTTP"}},
		{
			name: "HTTP where the other probe has gRPC", want: []string{ready + "httpGet | speaks gRPC to its liveness probe"},
			objects: unready(`livenessProbe: {grpc: {port: 8080}}, readinessProbe: {httpGet: {port: 8080}}`, "Readiness probe failed: HTTP probe failed with statuscode: 400"),
		},
		{
			name: "gRPC to HTTP, while the right probe fails at each start", want: []string{live + "grpc | sends gRPC | speaks HTTP"},
			objects: warned(appWith(ports+`livenessProbe: {grpc: {port: 8080}}, readinessProbe: {httpGet: {port: 8080}}`).Container("False", "5s",
				`restartCount: 3, state: {running: {startedAt: 5s ago}}, lastState: {terminated: {exitCode: 2, startedAt: 36s ago, finishedAt: 6s ago}}`),
				"Unhealthy", "Liveness"+noGRPC, "Readiness probe failed: read: connection reset by peer"),
		},
		{name: "an unknown gRPC service", objects: unready(`readinessProbe: {grpc: {port: 8080, service: cart}}`, "Readiness probe failed: error: health rpc probe failed: rpc error: code = NotFound desc = unknown service"), want: []string{ready + `grpc.service | "cart"`}},
		{name: "a missing command", objects: unready(`readinessProbe: {exec: {command: [curl]}}`, `Readiness probe errored: OCI runtime exec failed: exec: "curl": executable file not found in $PATH`), want: []string{ready + "exec.command | curl | missing"}},
		{name: "a timeout", objects: killed(`livenessProbe: {httpGet: {port: 8080}, timeoutSeconds: 2}`, 300, 137, "Liveness probe failed: context deadline exceeded (Client.Timeout exceeded while awaiting headers)"), want: []string{live + "timeoutSeconds | timeoutSeconds of 2"}},
		{
			name: "too little time, for one of two probes that agree", want: []string{live + "initialDelaySeconds | only 3 seconds | no startup probe"},
			objects: killed(`livenessProbe: {grpc: {port: 8080}, initialDelaySeconds: 1, periodSeconds: 2, failureThreshold: 1}, readinessProbe: {grpc: {port: 8080}}`, 3, 143, "Liveness"+noGRPC),
		},
		{name: "too little time for a startup probe", objects: killed(`startupProbe: {tcpSocket: {port: 8080}, failureThreshold: 6}`, 60, 143, "Startup"+refused), want: []string{"Pod spec.containers[app].startupProbe.failureThreshold | 60 seconds"}},
		{name: "too little time, once its Events have gone", objects: killed(`livenessProbe: {grpc: {port: 8080}, periodSeconds: 1}`, 3, 143), want: []string{live + "initialDelaySeconds | only 3 seconds"}},
		{name: "a new pod that is up by its liveness probe", objects: unreadyFor("90s", `livenessProbe: {grpc: {port: 8080}}, readinessProbe: {grpc: {port: 8081}}`, "Readiness"+noGRPC), want: []string{ready + "grpc.port | 8081"}},
		{name: "a server that says it is unwell", objects: unready(`readinessProbe: {httpGet: {port: 8080}}`, "Readiness probe failed: HTTP probe failed with statuscode: 503"), want: []string{"Pod spec.containers[app].readinessProbe | 503"}},
		{name: "another port in its env", objects: killed(`env: [{name: PORT, value: "9090"}], `+checks8080, 30, 143, "Liveness"+refused), want: []string{"Pod spec.containers[app].env[PORT].value | 8080 | 9090"}},
		{name: "another port in its log", objects: killed(checks8080, 30, 143, "Liveness"+refused), log: "Tomcat started on port 8090 (http)\n", want: []string{live + "httpGet.port | another port"}},
		{name: "loopback", objects: killed(checks8080, 30, 143, "Liveness"+refused), log: "Uvicorn running on http://127.0.0.1:8080\n", want: []string{"Pod spec.containers[app].livenessProbe | loopback"}},
		{name: "only its metrics listen in time", objects: killed(checks8080, 30, 143, "Liveness"+refused), log: "started at 09:58:30\nmetrics listening on :9090\n", want: []string{live + "initialDelaySeconds | only 30 seconds"}},

		{name: "a server that is still starting", objects: unreadyFor("90s", `readinessProbe: {httpGet: {port: 8081}}`, "Readiness"+refused)},
		{name: "one that is starting, with two protocols on a port", objects: unreadyFor("30s", `livenessProbe: {grpc: {port: 8080}}, readinessProbe: {httpGet: {port: 8080}}`)},
		{name: "a startup probe with time left", objects: unready(`startupProbe: {httpGet: {port: 8081}, failureThreshold: 600}`, "Startup"+refused)},
		{name: "a crash before the probe gave up", objects: killed(`livenessProbe: {httpGet: {port: 8081}}`, 12, 1, "Liveness"+refused)},
		{name: "a panic at another time", objects: killed(`livenessProbe: {httpGet: {port: 8081}}`, 50, 2)},
		{name: "a well pod that once failed a probe", objects: warned(appWith(ports+`livenessProbe: {httpGet: {port: 8081}}`), "Unhealthy", "Liveness"+refused)},
	})
}

func TestWhyAnImageIsNotPulled(t *testing.T) {
	const image = "Pod spec.containers[app].image | registry.example/app:1 | "
	failing := func(why string) []scene.Object {
		return []scene.Object{appWith("").Waiting("ErrImagePull", `failed to pull and unpack image "registry.example/app:1": `+why, "10m")}
	}
	backingOff := appWith("").Waiting("ImagePullBackOff", `Back-off pulling image "registry.example/app:1"`, "10m")
	refused := failing("unexpected status from HEAD request to https://registry.example/v2/app/manifests/1: 401 Unauthorized")
	withSecret := refused[0].With(`spec: {imagePullSecrets: [{name: regcred}]}`)
	runFindingCases(t, []findingCase{
		{name: "no such tag", objects: failing("registry.example/app:1: not found"), want: []string{image + "no tag 1"}},
		{name: "a name that reads as a refusal", objects: failing("registry.example/authorizer:1: not found"), want: []string{image + "no tag 1"}},
		{name: "no such repository", objects: failing("name unknown: repository name not known to registry"), want: []string{image + "no such repository"}},
		{name: "only an Event says why", objects: warned(backingOff, "Failed", `Failed to pull image "registry.example/app:1": dial tcp: lookup registry.example: no such host`), want: []string{image + "no such host"}},
		{name: "nothing says why", objects: []scene.Object{backingOff}, want: []string{image + "no Event"}},
		{name: "unreachable", objects: failing("dial tcp 192.0.2.1:443: i/o timeout"), want: []string{image + "unreachable (i/o timeout)"}},
		{name: "a rate limit", objects: failing("429 Too Many Requests - Server message: toomanyrequests"), want: []string{image + "rate limit"}},
		{name: "the platform", objects: failing("no match for platform in manifest: not found"), want: []string{image + "platform"}},
		{name: "no credentials", objects: refused, want: []string{"Pod spec.imagePullSecrets | no imagePullSecrets"}},
		{name: "refused credentials", objects: []scene.Object{withSecret}, want: []string{"Pod spec.imagePullSecrets | only regcred"}},
		{name: "a missing Secret", objects: warned(withSecret, "FailedToRetrieveImagePullSecret", "Unable to retrieve some image pull secrets (regcred); attempting to pull the image may not succeed."), want: []string{"Pod spec.imagePullSecrets | regcred, which is not found"}},
		{name: "either", objects: failing("pull access denied, repository does not exist or may require authorization"), want: []string{image + "does not exist | no imagePullSecrets"}},
		{name: "an invalid name", objects: []scene.Object{appWith("").Waiting("InvalidImageName", "couldn't parse image name: invalid reference format", "10m")}, want: []string{image + "invalid reference format"}},
		{name: "never pulled", objects: []scene.Object{appWith("").Waiting("ErrImageNeverPull", "", "10m")}, want: []string{"Pod spec.containers[app].imagePullPolicy | Never"}},
		{name: "a full disk", objects: failing("write /var/lib/containerd/x: no space left on device")},
	})
}

func TestWhyAContainerDoesNotRun(t *testing.T) {
	const app = "Pod spec.containers[app]"
	limited := appWith(`resources: {limits: {memory: 64Mi, ephemeral-storage: 1Gi}}`)
	evicted := func(message string) []scene.Object {
		return []scene.Object{limited.Failed("Evicted").With(`status: {message: %q}`, message)}
	}
	misconfigured := func(fields, message string) []scene.Object {
		return []scene.Object{appWith(fields).Waiting("CreateContainerConfigError", message, "10m")}
	}
	unmounted := func(volume, why string) []scene.Object {
		return warned(appWith("").With(`spec: {volumes: [{name: v, %s}]}`, volume).Waiting("ContainerCreating", "", "30m"), "FailedMount", `MountVolume.SetUp failed for volume "v" : `+why)
	}
	crashed := func(pod scene.Object, terminated string) []scene.Object {
		return []scene.Object{exited(pod, 0, terminated)}
	}
	const fromSecret = `env: [{name: A, value: a}, {name: DB_PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}]`
	mounting := appWith(`volumeMounts: [{name: data, mountPath: /data}], securityContext: {runAsUser: 1000, readOnlyRootFilesystem: true}`)
	runFindingCases(t, []findingCase{
		{name: "a memory limit", objects: crashed(limited, "reason: OOMKilled, exitCode: 137"), want: []string{app + ".resources.limits.memory | 64Mi"}},
		{name: "no memory limit", objects: crashed(appWith(""), "reason: OOMKilled, exitCode: 137"), want: []string{app + ".resources.requests.memory | no memory limit"}},
		{name: "no room to start", objects: crashed(limited, `reason: StartError, exitCode: 128, message: "container init was OOM-killed (memory limit too low?)"`), want: []string{app + ".resources.limits.memory | 64Mi | even to start"}},
		{name: "no room for a sandbox", objects: warned(limited.Waiting("ContainerCreating", "", "30m"), "FailedCreatePodSandBox", "container init was OOM-killed (memory limit too low?)"), want: []string{app + ".resources.limits.memory | 64Mi"}},
		{name: "evicted for storage", objects: evicted(`Container app exceeded its local ephemeral storage limit "1Gi". `), want: []string{app + ".resources.limits.ephemeral-storage | 1Gi"}},
		{name: "evicted for memory", objects: evicted("The node was low on resource: memory. Container app was using 900Mi, request is 64Mi, has larger consumption of memory."), want: []string{app + ".resources.requests.memory | 64Mi | 900Mi"}},
		{name: "a Secret", objects: misconfigured(fromSecret, `secret "db" not found`), want: []string{app + ".env[DB_PASSWORD].valueFrom.secretKeyRef | DB_PASSWORD of container app needs the Secret db,"}},
		{name: "a key", objects: misconfigured(fromSecret, `couldn't find key password in Secret shop/db`), want: []string{app + ".env[DB_PASSWORD].valueFrom.secretKeyRef | the key password, which the Secret db does"}},
		{name: "envFrom", objects: misconfigured(`envFrom: [{secretRef: {name: c}}, {configMapRef: {name: c}}]`, `configmap "c" not found`), want: []string{app + ".envFrom[1].configMapRef | ConfigMap c"}},
		{name: "a projected ConfigMap", objects: unmounted(`projected: {sources: [{configMap: {name: c}}]}`, `configmap "c" not found`), want: []string{"Pod spec.volumes[v].projected.sources[0].configMap.name | ConfigMap c"}},
		{name: "a volume's key", objects: unmounted(`secret: {secretName: s}`, `references non-existent secret key: tls.crt`), want: []string{"Pod spec.volumes[v].secret.items | tls.crt"}},
		{name: "a host path", objects: unmounted(`hostPath: {path: /x, type: Directory}`, `hostPath type check failed: /x is not a directory`), want: []string{"Pod spec.volumes[v].hostPath | /x | Directory"}},
		{name: "a busy kubelet", objects: unmounted(`secret: {secretName: s}`, `failed to sync secret cache: timed out waiting for the condition`)},
		{name: "root", objects: misconfigured(`securityContext: {runAsNonRoot: true}`, "container has runAsNonRoot and image will run as root"), want: []string{app + ".securityContext.runAsNonRoot | runs as root"}},
		{name: "not executable", objects: crashed(appWith(`command: [/run.sh]`), `reason: StartError, exitCode: 128, message: 'exec: "/run.sh": permission denied: unknown'`), want: []string{app + ".command | /run.sh | not executable"}},
		{name: "a hook", objects: warned(exited(appWith(`lifecycle: {postStart: {httpGet: {path: /up, port: 80}}}`), 1, "exitCode: 137"), "FailedPostStartHook", "PostStartHook failed"), want: []string{app + ".lifecycle.postStart | GET /up"}},
		{name: "a read-only root", objects: crashed(mounting, "exitCode: 1"), log: "fatal: mkdir /tmp/x: read-only file system\n", want: []string{app + ".securityContext.readOnlyRootFilesystem | is true"}},
		{name: "a volume's owner", objects: crashed(mounting, "exitCode: 1"), log: "fatal: open /data/db: permission denied\n", want: []string{"Pod spec.securityContext.fsGroup | volume data | runAsUser 1000 and no fsGroup"}},
		{name: "a file outside its volumes", objects: crashed(mounting, "exitCode: 1"), log: "fatal: open /database: permission denied\n"},
		{name: "an exit code with a meaning", objects: crashed(appWith(""), "exitCode: 127"), want: []string{app + ".command | 127 | not found"}},
		{name: "an exit code that the verdict gives", objects: crashed(appWith(""), "exitCode: 1")},
		{
			name: "a sidecar's fault beside another", want: []string{"Pod spec.initContainers[proxy].image | proxy:2", app + " | exit code 3"},
			objects: crashed(appWith("").With(`spec: {initContainers: [{name: proxy, image: "proxy:2", restartPolicy: Always}]},
				status: {initContainerStatuses: [{name: proxy, state: {waiting: {reason: ErrImagePull, message: manifest unknown}}}]}`), "exitCode: 3"),
		},
	})
}

func TestCommandsAreOnlyForThoseWhoMayGetThem(t *testing.T) {
	for _, objects := range [][]scene.Object{
		{exited(appWith(`command: [hush]`), 0, `reason: StartError, exitCode: 128, message: 'exec: "hush": executable file not found in $PATH'`)},
		warned(exited(appWith(`lifecycle: {postStart: {exec: {command: [hush]}}}`), 1, "exitCode: 137"), "FailedPostStartHook", "PostStartHook failed"),
		warned(exited(appWith(`livenessProbe: {exec: {command: [hush]}}`), 30, "exitCode: 137"), "Unhealthy", "Liveness probe failed: hush"),
		{appWith(`env: [{name: CART_ADDR, value: "hush:81"}]`), scene.Service("hush", "cart")},
	} {
		shown, hidden := diagnose(t, FullAccess(), objects...).Findings, diagnose(t, Access{}, objects...).Findings
		if !strings.Contains(fmt.Sprint(shown), "hush") || len(hidden) != 1 || strings.Contains(fmt.Sprint(hidden), "hush") {
			t.Errorf("got %+v, and without the right %+v", shown, hidden)
		}
	}
}

func TestACommandsPasswordIsMaskedWhole(t *testing.T) {
	const action = `{exec: {command: [ping, --password, "correct horse battery"]}}`
	for _, objects := range [][]scene.Object{
		warned(exited(appWith(`lifecycle: {postStart: `+action+`}`), 1, "exitCode: 137"), "FailedPostStartHook", "PostStartHook failed"),
		warned(exited(appWith(`livenessProbe: `+action), 30, "exitCode: 137"), "Unhealthy", "Liveness probe failed: no answer"),
	} {
		if found := fmt.Sprint(diagnose(t, FullAccess(), objects...).Findings); !strings.Contains(found, "(exec ping --password ***)") {
			t.Errorf("got %s", found)
		}
	}
}
