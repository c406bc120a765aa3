package synthetic

import (
	"fmt"
	"strings"
	"time"
)

// template is one revision of a workload's pods.
type template struct {
	revision            int
	hash, ownerUID      string
	created             time.Time
	labels, annotations string // members of a JSON object
	containers          []container
}

type container struct {
	name, repository, tag, digest string
	// settings is the JSON between the image and the mounts, and envFields lists its variables as managedFields does.
	settings, envFields string
}

func (r random) container(name, repository string, port, variables int) container {
	names := make([]string, variables)
	env := join(variables, func(i int) string {
		name, value := r.setting()
		names[i] = `"k:{\"name\":\"` + name + `\"}":{".":{},"f:name":{},"f:` + value[1:strings.Index(value, `":`)] + `":{}}`
		return `{"name":"` + name + `",` + value + `}`
	})
	return container{
		name: name, repository: repository, envFields: strings.Join(names, ","),
		settings: fmt.Sprintf(`"ports":[{"name":"http-%d","containerPort":%[1]d,"protocol":"TCP"}],"env":[%s],`+
			`"resources":{"limits":{"memory":"%dMi"},"requests":{"cpu":"%dm","memory":"%[3]dMi"}},`+
			`"readinessProbe":{"httpGet":{"path":"/%[5]s","port":%[1]d,"scheme":"HTTP"},"timeoutSeconds":%[6]d,"periodSeconds":%d,"successThreshold":1,"failureThreshold":3}`,
			port, env, 64*r.between(1, 32), 50*r.between(1, 20), r.oneOf("readyz", "healthz", "health/ready", "ping"), r.between(1, 5), 5*r.between(1, 4)),
	}
}

func (c container) image() string { return c.repository + ":" + c.tag }

// template differs from one revision to the next in its image and its configuration's checksum.
func (w *Workload) template(revision int) template {
	r := w.cluster.random("revision", w.index, revision)
	t := template{
		revision: revision, hash: r.suffix(10), ownerUID: r.uid(), created: w.cluster.Now.Add(-r.age(0, 9*day) - time.Duration(max(0, Revisions-revision))*10*day - day),
		containers: append([]container(nil), w.containers...),
	}
	t.containers[0].tag, t.containers[0].digest = r.release()+"-"+r.hex(7), r.hex(64)
	t.labels = fmt.Sprintf(`%s,"app.kubernetes.io/version":%q`, w.labels, t.containers[0].tag)
	t.annotations = fmt.Sprintf(`"checksum/config":%q,"prometheus.io/port":"%d","prometheus.io/scrape":"true"`, r.hex(64), w.port)
	return t
}

// spec gives the members of a pod's spec. A template has no token, which admission adds to each pod.
func (w *Workload) spec(t template, token string) string {
	volume, mount := "", ""
	if token != "" {
		volume = `,{"name":"` + token + `","projected":{"sources":[{"serviceAccountToken":{"expirationSeconds":3607,"path":"token"}},` +
			`{"configMap":{"name":"kube-root-ca.crt","items":[{"key":"ca.crt","path":"ca.crt"}]}},` +
			`{"downwardAPI":{"items":[{"path":"namespace","fieldRef":{"apiVersion":"v1","fieldPath":"metadata.namespace"}}]}}],"defaultMode":420}}`
		mount = `,{"name":"` + token + `","readOnly":true,"mountPath":"/var/run/secrets/kubernetes.io/serviceaccount"}`
	}
	containers := join(len(t.containers), func(i int) string {
		c := t.containers[i]
		return `{"name":"` + c.name + `","image":"` + c.image() + `",` + c.settings + `,"volumeMounts":[{"name":"config","mountPath":"/etc/` + c.name + `"}` + mount +
			`],"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}`
	})
	return `"volumes":[{"name":"config","configMap":{"name":"` + w.Name + `","defaultMode":420}}` + volume + `],"containers":[` + containers +
		`],"restartPolicy":"Always","terminationGracePeriodSeconds":30,"dnsPolicy":"ClusterFirst","serviceAccountName":"` + w.Name + `","serviceAccount":"` + w.Name +
		`","securityContext":{},"schedulerName":"default-scheduler"`
}

// json gives the template as its owner holds it, with any further labels.
func (w *Workload) json(t template, labels string) string {
	return `{"metadata":{"labels":{` + t.labels + labels + `},"annotations":{` + t.annotations + `}},"spec":{` + w.spec(t, "") + `}}`
}

var (
	labelFields     = `"f:labels":{".":{},` + fields("app.kubernetes.io/instance", "app.kubernetes.io/name", "app.kubernetes.io/version", "team") + `}`
	metadataFields  = `"f:annotations":{".":{},` + fields("checksum/config", "prometheus.io/port", "prometheus.io/scrape") + `},` + labelFields
	containerFields = fields("image", "imagePullPolicy", "name", "ports", "readinessProbe", "resources", "terminationMessagePath", "terminationMessagePolicy", "volumeMounts")
	specFields      = fields("dnsPolicy", "restartPolicy", "schedulerName", "securityContext", "serviceAccount", "serviceAccountName", "terminationGracePeriodSeconds", "volumes")
)

// fields lists the template as managedFields does.
func (t template) fields() string {
	return `{"f:metadata":{` + metadataFields + `},"f:spec":{"f:containers":{` + join(len(t.containers), func(i int) string {
		return `"k:{\"name\":\"` + t.containers[i].name + `\"}":{".":{},"f:env":{".":{},` + t.containers[i].envFields + `},` + containerFields + `}`
	}) + `},` + specFields + `}}`
}
