//go:build cluster

package cluster

import (
	"cmp"
	"strings"
	"testing"
	"text/template"

	"github.com/vitals/vitals/test/harness"
)

// listen is the start of a script that answers HTTP on port 8080.
const listen = `mkdir -p /www; echo ok >/www/index.html; httpd -p 8080 -h /www; `

// serve is a script that listens, and takes a moment to stop.
const serve = `trap 'sleep 2; exit 0' TERM; ` + listen + `sleep inf & wait`

// readinessProbe passes once serve has started. Its timeout is for an emulated processor.
const readinessProbe = `readinessProbe: {httpGet: {port: 8080}, periodSeconds: 5, timeoutSeconds: 30}`

// failFirst is the start of a script that fails its first runs, which it counts in a folder.
func failFirst(runs, dir string) string {
	return `echo >>` + dir + `/runs; [ $(wc -l <` + dir + `/runs) -gt ` + runs + ` ] || exit 1; `
}

// missingImage is in a registry of the scene's own. The node reaches none, and three workloads that
// cannot reach the same one are one incident.
func missingImage(scene, tag string) string { return scene + ".registry.example/web:" + tag }

// A pod has one container, app. It has /scratch, which outlasts the container, and /node, which outlasts the pod.
type pod struct {
	Image, Script string
	// Container and Volume are further YAML fields of the container, and one more volume, each on one line.
	Container, Volume string
	// Init is the script of an init container.
	Init          string
	RestartPolicy string
	Version       int
}

// An app is a workload named web, with a Service and a disruption budget.
type app struct {
	pod
	StatefulSet bool
	Replicas    int
	// Spec is a further YAML field of the workload's spec, and Probes the Service's annotation.
	Spec, Probes string
}

func (a app) Kind() string {
	if a.StatefulSet {
		return "StatefulSet"
	}
	return "Deployment"
}

func (a app) object() string { return a.Kind() + "/web" }

func (a app) manifest(t *testing.T) string { return render(t, "app", a) }

var manifests = template.Must(template.New("").Funcs(template.FuncMap{
	"image": func(name string) string { return cmp.Or(name, harness.ShellImage) },
}).Parse(`
{{define "pod"}}{
      metadata: {labels: {app: web, version: "{{.Version}}"}},
      spec: {
        restartPolicy: {{or .RestartPolicy "Always"}},
        automountServiceAccountToken: false,
        volumes: [{name: scratch, emptyDir: {}}, {name: node, hostPath: {path: /tmp}}, {{.Volume}}],
        {{with .Init}}initContainers: [{name: migrate, image: {{image ""}}, command: [sh, -c, {{printf "%q" .}}]}],{{end}}
        containers: [{
          name: app,
          image: {{image .Image}},
          {{with .Script}}command: [sh, -c, {{printf "%q" .}}],{{end}}
          volumeMounts: [
            {name: scratch, mountPath: /scratch}, {name: node, mountPath: /node},
            {{if .Volume}}{name: extra, mountPath: /extra}{{end}}],
          {{.Container}}
        }]} }
{{end}}

{{define "app"}}
apiVersion: v1
kind: Service
metadata:
  name: web
  {{with .Probes}}annotations: {vitals.dev/probes: {{printf "%q" .}}}{{end}}
spec: {selector: {app: web}, ports: [{port: 8080}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {selector: {matchLabels: {app: web}}, minAvailable: 1}
{{if .StatefulSet}}
---
apiVersion: v1
kind: Service
metadata: {name: peers}
spec: {selector: {app: web}, clusterIP: None, ports: [{port: 8080}]}
{{end}}
---
apiVersion: apps/v1
kind: {{.Kind}}
metadata: {name: web}
spec:
  replicas: {{.Replicas}}
  selector: {matchLabels: {app: web}}
  {{if .StatefulSet}}serviceName: peers{{end}}
  {{.Spec}}
  template: {{template "pod" .}}
{{end}}

{{define "ingress"}}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web}
spec:
  rules:
    - host: web.example
      http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 8080}}}}]}
{{end}}

{{define "autoscaler"}}
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 2}
{{end}}

{{define "metrics"}}
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1beta1.metrics.k8s.io}
spec:
  group: metrics.k8s.io
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: {namespace: default, name: metrics, port: {{.}}}
---
apiVersion: v1
kind: Service
metadata: {namespace: default, name: metrics}
spec: {type: ExternalName, externalName: localhost}
{{end}}

{{define "job"}}
apiVersion: batch/v1
kind: Job
metadata: {name: task}
spec:
  template: {{template "pod" .}}
{{end}}

{{define "cronjob"}}
apiVersion: batch/v1
kind: CronJob
metadata: {name: task}
spec:
  schedule: "* * * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template: {{template "pod" .}}
{{end}}
`))

func render(t *testing.T, name string, values any) string {
	t.Helper()
	var manifest strings.Builder
	check(t, manifests.ExecuteTemplate(&manifest, name, values))
	return manifest.String()
}
