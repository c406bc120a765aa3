// Package kubelet stands in for the scheduler and for one node, so that the pods of a [harness.Cluster]
// start, crash and finish. They have no address, so nothing can dial them.
package kubelet

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	coordinationv1 "k8s.io/client-go/applyconfigurations/coordination/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/vitals/vitals/test/harness"
)

// A container's image says how it behaves. Any other gets ready, and stays up.
const (
	CrashImage = "registry.example/crash:1" // exits with code 3, and is never ready
	TaskImage  = "registry.example/task:1"  // exits with code 0 after taskTime
	missingTag = ":no-such-tag"             // an image with this tag cannot be pulled from Docker Hub's library
)

const (
	nodeName = "worker-1"
	// stepTime is how long it takes to create a container, and then for that to get ready or to crash.
	stepTime = 2 * time.Second
	taskTime = 30 * time.Second
)

type kubelet struct{ *kubernetes.Clientset }

// Start adds the node to a cluster that has controllers, and runs its pods until the test ends.
func Start(t *testing.T, cluster *harness.Cluster) {
	cluster.Apply(t, fmt.Sprintf(`
apiVersion: v1
kind: Node
metadata: {name: %s}
status:
  conditions: [{type: Ready, status: "True", reason: KubeletReady, lastHeartbeatTime: %[2]q, lastTransitionTime: %[2]q}]
`, nodeName, time.Now().Format(time.RFC3339)))

	var loops sync.WaitGroup
	t.Cleanup(loops.Wait)
	every := func(period time.Duration, step func(context.Context) error) {
		loops.Go(func() {
			wait.UntilWithContext(t.Context(), func(ctx context.Context) {
				if err := step(ctx); err != nil && ctx.Err() == nil {
					t.Errorf("kubelet: %v", err)
				}
			}, period)
		})
	}
	k := kubelet{cluster.Client}
	every(10*time.Second, k.renewLease)
	every(time.Second, k.syncPods)
}

func (k kubelet) renewLease(ctx context.Context) error {
	lease := coordinationv1.Lease(nodeName, corev1.NamespaceNodeLease).
		WithSpec(coordinationv1.LeaseSpec().WithHolderIdentity(nodeName).WithRenewTime(metav1.NowMicro()))
	_, err := k.CoordinationV1().Leases(corev1.NamespaceNodeLease).Apply(ctx, lease, metav1.ApplyOptions{FieldManager: "kubelet"})
	return err
}

func (k kubelet) syncPods(ctx context.Context) error {
	pods, err := k.CoreV1().Pods("").List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, pod := range pods.Items {
		if err := k.syncPod(ctx, &pod); err != nil && !apierrors.IsConflict(err) && !apierrors.IsNotFound(err) {
			return err
		}
	}
	return nil
}

func (k kubelet) syncPod(ctx context.Context, pod *corev1.Pod) error {
	pods := k.CoreV1().Pods(pod.Namespace)
	switch {
	case pod.DeletionTimestamp != nil:
		return pods.Delete(ctx, pod.Name, metav1.DeleteOptions{GracePeriodSeconds: new(int64), Preconditions: metav1.NewUIDPreconditions(string(pod.UID))})
	case pod.Spec.NodeName == "":
		binding := &corev1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod.Name}, Target: corev1.ObjectReference{Kind: "Node", Name: nodeName}}
		return pods.Bind(ctx, binding, metav1.CreateOptions{})
	}
	before := pod.Status.DeepCopy()
	advance(pod, metav1.Now().Rfc3339Copy())
	if equality.Semantic.DeepEqual(before, &pod.Status) {
		return nil
	}
	_, err := pods.UpdateStatus(ctx, pod, metav1.UpdateOptions{FieldManager: "kubelet"})
	return err
}

// advance brings a pod's status up to the present. Its first container decides its phase.
func advance(pod *corev1.Pod, now metav1.Time) {
	status := &pod.Status
	if status.StartTime == nil {
		status.StartTime = &now
	}
	status.InitContainerStatuses, status.ContainerStatuses = nil, nil
	for _, c := range pod.Spec.InitContainers {
		status.InitContainerStatuses = append(status.InitContainerStatuses,
			corev1.ContainerStatus{Name: c.Name, Image: c.Image, Ready: true, State: exited(0, status.StartTime.Time, 0)})
	}
	for _, c := range pod.Spec.Containers {
		status.ContainerStatuses = append(status.ContainerStatuses, containerStatus(pod, c, now.Time))
	}

	switch first := status.ContainerStatuses[0]; {
	case first.State.Terminated != nil && first.State.Terminated.ExitCode == 0:
		status.Phase = corev1.PodSucceeded
	case first.State.Terminated != nil:
		status.Phase = corev1.PodFailed
	case first.State.Running != nil || first.RestartCount > 0:
		status.Phase = corev1.PodRunning
	}

	ready := corev1.PodCondition{Status: corev1.ConditionTrue}
	if slices.ContainsFunc(status.ContainerStatuses, func(c corev1.ContainerStatus) bool { return !c.Ready }) {
		ready = corev1.PodCondition{Status: corev1.ConditionFalse, Reason: "ContainersNotReady"}
	}
	setCondition(status, corev1.PodInitialized, corev1.PodCondition{Status: corev1.ConditionTrue}, now)
	setCondition(status, corev1.ContainersReady, ready, now)
	setCondition(status, corev1.PodReady, ready, now)
}

func setCondition(status *corev1.PodStatus, name corev1.PodConditionType, condition corev1.PodCondition, now metav1.Time) {
	condition.Type, condition.LastTransitionTime = name, now
	if i := slices.IndexFunc(status.Conditions, func(c corev1.PodCondition) bool { return c.Type == name }); i < 0 {
		status.Conditions = append(status.Conditions, condition)
	} else if status.Conditions[i].Status != condition.Status {
		status.Conditions[i] = condition
	}
}

// containerStatus replays a container's runs, from its pod's start until now.
func containerStatus(pod *corev1.Pod, c corev1.Container, now time.Time) corev1.ContainerStatus {
	status := corev1.ContainerStatus{Name: c.Name, Image: c.Image, Started: new(false)}
	status.State.Waiting = &corev1.ContainerStateWaiting{Reason: "ContainerCreating"}
	if strings.HasSuffix(c.Image, missingTag) {
		if now.Sub(pod.Status.StartTime.Time) >= stepTime {
			status.State.Waiting = notFound(c.Image)
		}
		return status
	}
	code, runTime := int32(0), 24*time.Hour
	switch c.Image {
	case CrashImage:
		code, runTime = 3, stepTime
	case TaskImage:
		runTime = taskTime
	}

	start, backOff := pod.Status.StartTime.Add(stepTime), time.Duration(0)
	for restarts := int32(0); !now.Before(start); restarts++ {
		status.RestartCount = restarts
		if now.Before(start.Add(runTime)) {
			status.State = corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.NewTime(start)}}
			status.Started, status.Ready = new(true), code == 0 && now.Sub(start) >= stepTime
			break
		}
		if pod.Spec.RestartPolicy == corev1.RestartPolicyNever {
			status.State = exited(code, start, runTime)
			break
		}
		status.LastTerminationState = exited(code, start, runTime)
		status.State.Waiting = &corev1.ContainerStateWaiting{
			Reason:  "CrashLoopBackOff",
			Message: fmt.Sprintf("back-off %s restarting failed container=%s pod=%s_%s(%s)", backOff, c.Name, pod.Name, pod.Namespace, pod.UID),
		}
		start, backOff = start.Add(runTime+backOff), min(max(2*backOff, 10*time.Second), 5*time.Minute)
	}
	return status
}

// notFound is what a kubelet with containerd reports while it waits to pull again.
func notFound(image string) *corev1.ContainerStateWaiting {
	return &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff", Message: fmt.Sprintf(
		`Back-off pulling image %q: ErrImagePull: rpc error: code = NotFound desc = failed to pull and unpack image %[2]q: failed to resolve reference %[2]q: %[2]s: not found`,
		image, "docker.io/library/"+image)}
}

func exited(code int32, start time.Time, runTime time.Duration) corev1.ContainerState {
	exit := &corev1.ContainerStateTerminated{ExitCode: code, Reason: "Completed", StartedAt: metav1.NewTime(start), FinishedAt: metav1.NewTime(start.Add(runTime))}
	if code != 0 {
		exit.Reason = "Error"
	}
	return corev1.ContainerState{Terminated: exit}
}
