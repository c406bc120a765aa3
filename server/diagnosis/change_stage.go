package diagnosis

import (
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
)

// A stage is how far a pod gets. It has the fields that can stop a pod there, the most telling first.
type stage struct {
	fields []string
	// open says that any other field can too.
	open bool
}

var (
	scheduling = stage{fields: []string{
		"nodeSelector", "affinity", "resources", "tolerations", "topologySpreadConstraints", "persistentVolumeClaim", "ephemeral", "hostPort", "hostNetwork",
		"nodeName", "schedulerName", "schedulingGates", "priorityClassName", "runtimeClassName", "resourceClaims",
	}}
	pulling  = stage{fields: []string{"image", "imagePullSecrets", "imagePullPolicy", "serviceAccountName", "nodeSelector"}}
	starting = stage{open: true, fields: []string{"volumes", "valueFrom", "envFrom", "securityContext", "serviceAccountName", "resources", "image"}}
	running  = stage{open: true, fields: []string{
		"image", "command", "args", "env", "envFrom", "resources", "startupProbe", "livenessProbe", "readinessProbe", "ports", "volumes", "volumeMounts",
	}}
	outgrowing = stage{open: true, fields: append([]string{"resources"}, running.fields...)}
	mounting   = stage{fields: []string{"volumes"}}
	sandboxing = stage{fields: []string{"runtimeClassName", "securityContext", "hostNetwork", "hostPort", "dnsPolicy", "dnsConfig", "resources", "annotations"}}
	overQuota  = stage{fields: []string{"resources", "priorityClassName"}}
)

// stageOf takes nil for a pod that could not be made.
func (q *inquiry) stageOf(pod *assess.Object) stage {
	if pod == nil {
		switch refusal := q.Graph.Relative(q.workload.Ref()).Message; { // it quotes the API server
		case strings.Contains(refusal, "failed calling webhook"):
			return stage{}
		case strings.Contains(refusal, "exceeded quota"):
			return overQuota
		}
		return starting
	}
	if pod.Spec.Get("nodeName").Str == "" && !hasRun(pod) {
		return scheduling
	}
	switch q.Graph.Relative(pod.Ref()).Reason { // these are the kubelet's
	case "FailedMount", "FailedAttachVolume":
		return mounting
	case "FailedCreatePodSandBox":
		return sandboxing
	}
	found := starting
	for _, c := range containersOf(pod) {
		switch reason, _ := c.waiting(); {
		case c.lastExit().Get("reason").Str == "OOMKilled":
			return outgrowing
		case !c.ready() && (c.running() || c.lastExit().Exists()):
			return running
		case strings.Contains(reason, "Image"):
			found = pulling
		}
	}
	return found
}

func (s stage) dependsOn(d difference) bool { return s.open || d.under(s.fields...) }

// rank is low for a difference that tells much. Labels and annotations come last.
func (s stage) rank(d difference) int {
	if i := slices.IndexFunc(s.fields, func(field string) bool { return d.under(field) }); i >= 0 {
		return i
	}
	if d.under("metadata") {
		return len(s.fields) + 1
	}
	return len(s.fields)
}
