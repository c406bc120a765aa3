//go:build operators

package operators

import (
	"fmt"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/test/kubelet"
)

// training is a JobSet of two Jobs. No webhook is installed, so it spells out the defaults.
func training(image, priorityClass string) string {
	return fmt.Sprintf(`
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: training}
spec:
  network: {enableDNSHostnames: true, publishNotReadyAddresses: true}
  startupPolicy: {startupPolicyOrder: AnyOrder}
  successPolicy: {operator: All}
  replicatedJobs:
    - name: workers
      replicas: 2
      template:
        spec:
          backoffLimit: 0
          completionMode: Indexed
          completions: 1
          parallelism: 1
          template:
            spec: {restartPolicy: Never, priorityClassName: %q, containers: [{name: worker, image: %q}]}
`, priorityClass, image)
}

const trainingJobSet = "JobSet/training"

func (st *stage) playJobSets(t *testing.T) {
	st.play(t, "jobset-life-cycle", testJobSetLifeCycle)
	st.play(t, "jobset-running", func(s *scene) {
		file := s.apply(training(webImage(1), ""))
		s.waitAtMost(pastGrace, file).want(timedOut, "")
		s.wantField("jobset/training", "{.status.replicatedJobsStatus[0].ready}", "2")
		s.await(trainingJobSet, assess.Progressing, "")
		s.endLifeCycle(file)
	})
	st.play(t, "jobset-failed", func(s *scene) {
		s.wantFault(s.apply(training(kubelet.CrashImage, "")), trainingJobSet, "training-workers-")
	})
}

// testJobSetLifeCycle has a JobSet whose pods are refused until their PriorityClass exists. It is
// suspended while it runs, as a queue would do, and then runs to its end.
func testJobSetLifeCycle(s *scene) {
	suspend := func(on bool) {
		s.kubectl("patch", "jobset/training", "--type=merge", "-p", fmt.Sprintf(`{"spec": {"suspend": %t}}`, on))
	}
	file := s.apply(training(kubelet.TaskImage, "batch"))
	class := s.applyLate(`{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: batch}, value: 10}`)
	s.until("jsonpath={.status.replicatedJobsStatus[0].ready}=2", "jobset/training")

	suspend(true)
	s.await(trainingJobSet, assess.Suspended, "")
	time.Sleep(late)
	suspend(false)
	s.wait(file).wantPass()
	s.wantField("jobset/training", "{.status.terminalState}", "Completed")
	s.rest()
	s.await(trainingJobSet, assess.Healthy, "")
	s.endLifeCycle(file, class)
}
