package builtin

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/vitals/vitals/assess"
)

// RollsOut reports whether a workload replaces its pods when its template changes.
func RollsOut(workload *assess.Object) bool {
	kind := Lookup(workload.Group, workload.Kind)
	hasRevisions := kind.Is(Workload) && kind.Is(Selectable) || assess.GroupKind(workload.Group, workload.Kind) == kindRollout
	return hasRevisions && cmp.Or(workload.Spec.Get("updateStrategy.type").Str, workload.Spec.Get("strategy.type").Str) != "OnDelete"
}

// IsSuperseded reports whether an object is of an earlier revision than its owner's, and is to be replaced.
func IsSuperseded(obj, owner *assess.Object) bool {
	kind := assess.GroupKind(owner.Group, owner.Kind)
	if kind == kindCronJob {
		return owner.Generation() > 1 && obj.Created().Before(owner.LastWrite)
	}
	if !RollsOut(owner) {
		return false
	}
	switch kind {
	case kindDeployment:
		const revision = "deployment.kubernetes.io/revision"
		return isEarlier(obj.Annotation(revision), owner.Annotation(revision))
	case kindStatefulSet:
		return differ(obj.Label("controller-revision-hash"), owner.Status.Get("updateRevision").Str)
	case kindDaemonSet:
		// After a rollback, a pod of an earlier generation may be up to date, which only the count shows.
		updated := owner.Status.Get("updatedNumberScheduled").Int()
		own, current := obj.Label("pod-template-generation"), owner.Annotation("deprecated.daemonset.template.generation")
		return updated < owner.Status.Get("desiredNumberScheduled").Int() && (isEarlier(own, current) || own == "" && updated == 0)
	case kindRollout:
		return differ(obj.Label("rollouts-pod-template-hash"), owner.Status.Get("currentPodHash").Str)
	}
	return false
}

func differ(a, b string) bool { return a != "" && b != "" && a != b }

func isEarlier(own, current string) bool {
	a, err := strconv.Atoi(own)
	b, _ := strconv.Atoi(current)
	return err == nil && a < b
}

// DeploymentByName tells a pod's Deployment from the name of its ReplicaSet, which is the Deployment's
// followed by the pod's template hash. It reports false for any other owner.
func DeploymentByName(owner assess.Ref, podLabel func(key string) string) (assess.Ref, bool) {
	if owner.Group != "apps" || owner.Kind != "ReplicaSet" {
		return assess.Ref{}, false
	}
	name, found := strings.CutSuffix(owner.Name, "-"+podLabel("pod-template-hash"))
	return assess.Ref{Group: owner.Group, Kind: "Deployment", Namespace: owner.Namespace, Name: name}, found
}
