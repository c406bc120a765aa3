package diagnosis

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
)

const (
	kindClaim     = "PersistentVolumeClaim"
	kindVolume    = "PersistentVolume"
	noProvisioner = "kubernetes.io/no-provisioner"
)

// A claimMount is a pod's volume that a claim provides.
type claimMount struct {
	volume string
	claim  assess.Ref
	// ephemeral is set if the claim is made for the pod.
	ephemeral bool
}

func (m claimMount) field() string {
	if m.ephemeral {
		return "volumes[" + m.volume + "].ephemeral"
	}
	return "volumes[" + m.volume + "].persistentVolumeClaim.claimName"
}

func claimsOfPod(pod *assess.Object) (all []claimMount) {
	for _, volume := range pod.Spec.Get("volumes").ForEach {
		m := claimMount{volume: volume.Get("name").Str, ephemeral: volume.Get("ephemeral").Exists()}
		m.claim = assess.Ref{Kind: kindClaim, Namespace: pod.Namespace, Name: volume.Get("persistentVolumeClaim.claimName").Str}
		if m.ephemeral {
			m.claim.Name = pod.Name + "-" + m.volume
		}
		if m.claim.Name != "" {
			all = append(all, m)
		}
	}
	return all
}

// classOf gives the StorageClass of a claim or a volume.
func classOf(obj *assess.Object) string {
	return cmp.Or(obj.Annotation("volume.beta.kubernetes.io/storage-class"), obj.Spec.Get("storageClassName").Str)
}

func classRef(name string) assess.Ref {
	return assess.Ref{Group: "storage.k8s.io", Kind: "StorageClass", Name: name}
}

func provisionerOf(class *assess.Object) string { return gjson.Get(class.JSON(), "provisioner").Str }

// latestWarning gives the message of an object's latest Warning Event with one of some reasons, or "".
func (q *inquiry) latestWarning(ref assess.Ref, reasons ...string) string {
	const retriedWithin = 20 * time.Minute
	event, _ := assess.LatestEvent(q.Graph.WarningsOf(ref), q.now.Add(-retriedWithin), func(event assess.Event) bool { return slices.Contains(reasons, event.Reason) })
	return event.Message
}

// findClaimFaults says why a claim has no volume, or why a pod cannot have its claim.
func findClaimFaults(ctx context.Context, q *inquiry) {
	if q.cause.Kind == kindClaim && q.isUnwell(q.cause.Ref()) {
		q.checkClaim(ctx, q.cause)
	}
	if q.pod == nil || q.pod.Status.Get("phase").Str != "Pending" {
		return
	}
	scheduler := conditionOf(q.pod, "PodScheduled").Message
	for _, mount := range claimsOfPod(q.pod) {
		name := mount.claim.Name
		switch claim, presence := q.Reader.Get(ctx, mount.claim); {
		case claim == nil:
			if !mount.ephemeral && (presence == assess.Absent || strings.Contains(scheduler, fmt.Sprintf("persistentvolumeclaim %q not found", name))) {
				q.reportOfPod(mount.field(), "Volume %s has claimName %s, and no such PersistentVolumeClaim exists in %s", mount.volume, name, q.pod.Namespace)
				q.suggestCreating(kindClaim, name)
			} else if strings.Contains(scheduler, "unbound immediate") {
				q.checkUnreadClaim(mount.claim)
			}
		case claim.IsDeleting():
			q.reportOfPod(mount.field(), "Volume %s has claimName %s, and that PersistentVolumeClaim is being deleted", mount.volume, name)
		case claim.Status.Get("phase").Str == "Bound":
			if mode := "ReadWriteOncePod"; slices.Contains(accessModesOf(claim), mode) && strings.Contains(scheduler, mode) {
				q.report(claim.Ref(), "spec.accessModes", "Claim %s has accessModes %s, and another pod is using it", name, mode)
			}
		case claim.Ref() == q.cause.Ref() && q.isUnwell(mount.claim):
		case q.isUnwell(mount.claim) || strings.Contains(scheduler, "persistent volumes to bind"): // one that waits for its pod is Healthy
			q.checkClaim(ctx, claim)
		}
	}
}

// checkUnreadClaim is for one that a dump lacks, though it may have its Events.
func (q *inquiry) checkUnreadClaim(claim assess.Ref) {
	if why := q.latestWarning(claim, "ProvisioningFailed"); why != "" {
		q.report(claim, "", "Claim %s gets no volume: %s", claim.Name, why)
	}
	q.kubectl("See whether claim "+claim.Name+" is bound, and why not", "describe", claim)
}

// reportAttachedElsewhere is for a Multi-Attach error.
func (q *inquiry) reportAttachedElsewhere(field, claim, why string) {
	words := "Claim " + claim + " is ReadWriteOnce, and its volume is still attached to another Node"
	if _, users, found := strings.Cut(why, "used by pod(s) "); found {
		words += ", for pod " + users
	}
	q.reportOfPod(field, "%s", words)
	if w := q.workload; w != nil && w.Spec.Get("strategy.type").Str == "RollingUpdate" && w.Status.Get("replicas").Int() > w.Status.Get("updatedReplicas").Int() {
		q.report(w.Ref(), "spec.strategy.type", "strategy.type is RollingUpdate, so the old pod keeps claim %s while the new one waits for it", claim)
	}
}

func (q *inquiry) checkClaim(ctx context.Context, claim *assess.Object) {
	phase := claim.Status.Get("phase").Str
	if phase != "Pending" && phase != "Lost" {
		return
	}
	if name := claim.Spec.Get("volumeName").Str; name != "" {
		q.checkNamedVolume(ctx, claim, name)
		return
	}
	name, refusal := classOf(claim), q.latestWarning(claim.Ref(), "ProvisioningFailed")
	if name == "" && claim.Spec.Get("storageClassName").Type == gjson.Null { // Kubernetes would have filled in the default
		if !q.checkHandMade(ctx, claim) {
			q.report(claim.Ref(), "spec.storageClassName", "Claim %s has no storageClassName, and the cluster has no default StorageClass%s", claim.Name, q.knownClasses(ctx))
		}
		return
	}
	class, presence := q.Reader.Get(ctx, classRef(name))
	provisioner := cmp.Or(claim.Annotation("volume.kubernetes.io/storage-provisioner"), claim.Annotation("volume.beta.kubernetes.io/storage-provisioner"))
	switch {
	case name == "":
		q.checkVolumes(ctx, claim)
	case class == nil && (presence == assess.Absent || strings.Contains(refusal, fmt.Sprintf("%q not found", name))):
		// Volumes that are made by hand may share a class that is only a name.
		offers, _ := q.offersFor(ctx, claim)
		if !slices.ContainsFunc(offers, func(o offer) bool { return classOf(o.volume) == name }) {
			q.report(claim.Ref(), "spec.storageClassName", "Claim %s has storageClassName %s, and no such StorageClass exists%s", claim.Name, name, q.knownClasses(ctx))
		}
		q.reportNearest(claim, offers)
	case class != nil && provisionerOf(class) == noProvisioner, provisioner == "" && refusal == "" && class == nil:
		q.checkVolumes(ctx, claim)
	case refusal != "":
		field, ask := "spec", askOf(claim)
		if claim.Spec.Get("selector").Exists() && hasAny(refusal, "selector") {
			field = "spec.selector"
		}
		q.report(claim.Ref(), field, "Claim %s asks for %s, and the provisioner fails to make that: %s", claim.Name, ask, refusal)
		q.checkHandMade(ctx, claim)
	case provisioner != "" && q.isOlder(claim, assess.ShortGrace):
		q.checkHandMade(ctx, claim)
		q.report(claim.Ref(), "spec.storageClassName", "Claim %s has storageClassName %s, whose provisioner %s has neither made a volume nor reported a failure", claim.Name, name, provisioner)
	}
}

// knownClasses lists the StorageClasses for a claim that names none of them.
func (q *inquiry) knownClasses(ctx context.Context) string {
	if !q.sees("") {
		return ""
	}
	q.suggest("List the StorageClasses that exist", "kubectl", "get", "storageclass")
	var names []string
	classes, _ := q.Reader.List(ctx, "storage.k8s.io", "StorageClass", "")
	for class := range classes {
		names = append(names, class.Name)
	}
	if len(names) == 0 {
		return ""
	}
	return ". The cluster has " + someOf(names)
}
