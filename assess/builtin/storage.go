package builtin

import (
	"cmp"
	"time"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/vitals/vitals/assess"
)

func volumeClaim(o *object) assess.Health {
	conditions := o.conditions()
	resize := o.status.get("allocatedResourceStatuses").get("storage").text()

	switch phase := o.status.get("phase").text(); phase {
	case "", "Pending":
		return pendingClaim(o)
	case "Lost":
		return failure("VolumeLost", "The bound volume no longer exists")
	case "Bound":
	default:
		return verdict(assess.Unknown, "Phase is %s", phase)
	}
	if c, found := conditions.FirstTrue("ControllerResizeError", "NodeResizeError", "ModifyVolumeError"); found {
		return c.As(assess.Degraded)
	}
	switch resize {
	case "ControllerResizeInfeasible", "NodeResizeInfeasible", "ControllerResizeFailed", "NodeResizeFailed":
		return failure(resize, "The volume cannot be resized: %s", resize)
	}
	change, changing := conditions.FirstTrue("Resizing", "FileSystemResizePending", "ModifyingVolume")
	if changing || wantsToGrow(o) { // before Kubernetes 1.32, only Events tell of a failure
		if health, failing := o.persistentFailure(o.Created(), "VolumeResizeFailed", "FileSystemResizeFailed", "VolumeModifyFailed"); failing {
			return health
		}
	}
	if changing {
		// The volume serves all the while, and may wait for its next mount to grow.
		return verdict(assess.Healthy, "Bound; %s", change.Explain())
	}
	return verdict(assess.Healthy, "Bound")
}

func wantsToGrow(o *object) bool {
	wanted, _ := resource.ParseQuantity(o.Spec.Get("resources.requests.storage").String())
	capacity, err := resource.ParseQuantity(o.Status.Get("capacity.storage").String())
	return err == nil && wanted.Cmp(capacity) > 0
}

// selectedNode is set by the scheduler once a pod needs a claim that waits for one.
const selectedNode = "volume.kubernetes.io/selected-node"

func pendingClaim(o *object) assess.Health {
	if name := o.spec.get("storageClassName").text(); name != "" && o.spec.get("volumeName").text() == "" {
		switch class, presence := o.env.Object(assess.Ref{Group: "storage.k8s.io", Kind: "StorageClass", Name: name}); {
		case presence == assess.Absent:
			health := since(failure("StorageClassNotFound", "StorageClass %s does not exist", name), o.Created())
			return health.DegradedAfter(assess.ShortGrace, o.env.Now)
		case presence == assess.Present && o.Annotation(selectedNode) == "" &&
			gjson.Get(class.JSON(), "volumeBindingMode").Str == "WaitForFirstConsumer":
			// The annotation is taken off again while the scheduler tries another Node.
			if _, failed := o.warning(o.Created(), hasReason("ProvisioningFailed")); !failed {
				return since(verdict(assess.Healthy, "It will be bound when a pod first needs it"), o.Created())
			}
		}
	}
	if event, failing := o.warning(time.Time{}, hasReason("ProvisioningFailed", "FailedBinding", "VolumeMismatch")); failing {
		return o.obstacle(event)
	}
	return awaitedVolume(o)
}

// awaitedVolume says from the spec what a claim waits for, since the Events that tell are no warnings.
func awaitedVolume(o *object) assess.Health {
	class, volume := cmp.Or(o.Annotation("volume.beta.kubernetes.io/storage-class"), o.spec.get("storageClassName").text()), o.spec.get("volumeName").text()
	provisioner := cmp.Or(o.Annotation("volume.kubernetes.io/storage-provisioner"), o.Annotation("volume.beta.kubernetes.io/storage-provisioner"))
	health := verdict(assess.Progressing, "Waiting for a volume to be bound")
	switch {
	case volume != "":
		health = namedWait("VolumeNotBound", "Waiting for the volume %s to be bound", volume)
	case provisioner != "":
		health = namedWait("ExternalProvisioning", "Waiting for the provisioner %s to make a volume", provisioner)
		health.Culprits = assess.Culprit(assess.Controller, provisioner)
	case class != "":
		health = namedWait("VolumeNotBound", "Waiting for a volume of the StorageClass %s", class)
	case o.Created().IsZero():
	case o.spec.get("storageClassName").present():
		health = namedWait("VolumeNotBound", "No volume fits, and it asks for no StorageClass")
	default: // Kubernetes would have filled in the default
		health = failure("NoStorageClass", "No volume fits, it names no StorageClass, and the cluster has no default one")
		return since(health, o.Created()).DegradedAfter(assess.LongGrace, o.env.Now)
	}
	return since(health, o.Created())
}

func volume(o *object) assess.Health {
	phase, changed := o.status.get("phase").text(), o.status.get("lastPhaseTransitionTime").time()
	switch phase {
	case "", "Pending":
		return verdict(assess.Progressing, "Waiting to become available")
	case "Failed":
		return since(failure("VolumeFailed", "%s", assess.Join("Failed", o.status.get("message").text())), changed)
	case "Released":
		if event, failing := o.warning(changed, hasReason("VolumeFailedDelete", "VolumeFailedRecycle")); failing {
			return o.obstacle(event)
		}
		fallthrough
	case "Available", "Bound":
		return since(verdict(assess.Healthy, "%s", phase), changed)
	}
	return verdict(assess.Unknown, "Phase is %s", phase)
}
