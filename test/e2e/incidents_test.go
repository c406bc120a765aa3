package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/test/harness"
)

func TestAnIncidentIsToldOfMutedAndHandedOn(t *testing.T) {
	t.Parallel()
	s := newShop(t, harness.SharedCluster(t))
	kubectl := func(args ...string) string {
		return s.cluster.Kubectl(t, append([]string{"-n", s.namespace}, args...)...)
	}
	vitals := s.serveLeader("--state")
	incidents := func() string { return vitals.API + "/api/v1/incidents?namespace=" + s.namespace }
	stream := openEventLog(t, http.DefaultClient, vitals.API+"/api/v1/events", http.Header{})

	s.cluster.Apply(t, fmt.Sprintf(`{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, namespace: %s},
		spec: {selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: db}]}}},
		status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1}}`, s.namespace))
	crashing := fmt.Sprintf(`{apiVersion: v1, kind: Pod, spec: {containers: [{name: db, image: db}]}, metadata: {name: db-0, namespace: %s,
		labels: {app: db}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: %s, controller: true}]},
		status: {phase: Running, containerStatuses: [{name: db, restartCount: 5, state: {waiting: {reason: CrashLoopBackOff}}}]}}`,
		s.namespace, kubectl("get", "statefulset", "db", "-o", "jsonpath={.metadata.uid}"))
	s.cluster.Apply(t, crashing)
	s.cluster.Apply(t, fmt.Sprintf(`{apiVersion: v1, kind: Service, metadata: {name: db, namespace: %s},
		spec: {selector: {app: db}, clusterIP: None}}`, s.namespace))
	first := awaitJSON(t, incidents(), "items.#.subject.kind", `["StatefulSet"]`, "items.0.affected.#.kind", `["StatefulSet","Service"]`,
		"items.0.reason", `"CrashLoopBackOff"`, "items.0.cause.name", `"db-0"`, "items.0.muted", "false")
	stream.await(t, "event: incident")
	awaitText(t, vitals.Log, "incident opened")

	kubectl("annotate", "statefulset", "db", "vitals.dev/mute-until=tomorrow", "vitals.dev/mute-reason=restoring")
	awaitText(t, func() string {
		return kubectl("get", "events", "--field-selector", "involvedObject.apiVersion=apps/v1")
	}, "InvalidMute")
	awaitText(t, textAt(incidents()), "mutes nothing")
	awaitJSON(t, incidents(), "items.0.muted", "false")
	kubectl("annotate", "--overwrite", "statefulset", "db", "vitals.dev/mute-until="+time.Now().Add(time.Hour).Format(time.RFC3339))
	awaitJSON(t, incidents(), "items.0.muteReason", `"restoring"`, "items.0.affected.#.muted", "[true,true]")
	awaitJSON(t, vitals.API+"/api/v1/summary?namespace="+s.namespace, "counts.Degraded", "0")

	// With no replica running, the pod goes. The next replica still knows of the incident.
	awaitText(t, func() string { return kubectl("get", "configmaps", "-o", "yaml") }, "restoring")
	vitals.Terminate(t)
	s.cluster.Delete(t, crashing)
	kubectl("delete", "statefulset/db", "service/db", "--wait=false")
	vitals = s.serveLeader("--state")
	const identity = "items.#.[id,since,reason]"
	awaitJSON(t, incidents()+"&since=1h", identity, gjson.Get(first, identity).Raw)
	awaitJSON(t, incidents(), "items", "[]")
}
