package diagnosis

import (
	"strings"
	"testing"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/test/scene"
)

func TestWhyAClaimHasNoVolume(t *testing.T) {
	type objects = []scene.Object
	const mount = `volumes: [{name: store, persistentVolumeClaim: {claimName: data}}]`
	claim, local := scene.Claim("data", "local"), scene.StorageClass("local", "Immediate").With(`provisioner: %s`, noProvisioner)
	volume := scene.New("v1", kindVolume, "disk-1").With(`metadata: {namespace: null, labels: {tier: slow}}, status: {phase: Available},
		spec: {storageClassName: local, capacity: {storage: 5Gi}, accessModes: [ReadWriteOnce]}`)
	taken := volume.With(`metadata: {name: disk-0, uid: disk-0}, spec: {claimRef: {namespace: private, name: ledger, uid: x}}, status: {phase: Bound}`)
	pod := unplaced(1, "pod has unbound immediate PersistentVolumeClaims", mount)
	waiting := unplaced(1, "1 node(s) didn't find available persistent volumes to bind", mount)
	late := local.With(`volumeBindingMode: WaitForFirstConsumer`)
	inZone := volume.With(`spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [far]}]}]}}}`)
	bound := claim.With(`spec: {volumeName: disk-1}, status: {phase: Bound}`)
	dynamic := scene.Claim("data", "fast").With(`metadata: {annotations: {volume.kubernetes.io/storage-provisioner: example.com/disks}}`)
	fast, creating := scene.StorageClass("fast", "Immediate"), scene.Pod("web-1", "web").Waiting("ContainerCreating", "", "10m").With(`spec: {%s}`, mount)
	runClusterCases(t, []clusterCase{
		{name: "one fits", objects: objects{claim, local, taken, volume}},
		{
			name: "access mode and size, from the pod", objects: objects{pod, claim.With(`spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 9Gi}}}`), local, taken, volume},
			want: []string{"9Gi of storage, but the nearest PersistentVolume, disk-1, has a capacity of only 5Gi", "spec.accessModes: Claim data asks for accessModes ReadWriteMany"}, hides: []string{"disk-1", "5Gi"},
		},
		{name: "volume mode", objects: objects{claim.With(`spec: {volumeMode: Block}`), local, volume}, want: []string{"has volumeMode Filesystem"}},
		{name: "selector", objects: objects{claim.With(`spec: {selector: {matchLabels: {tier: fast}}}`), local, volume}, want: []string{"selector tier=fast, but the nearest PersistentVolume, disk-1, is labelled tier=slow"}, hides: []string{"slow"}},
		{name: "another class", objects: objects{claim, local, volume.With(`spec: {storageClassName: manual}`)}, want: []string{"has storageClassName manual"}, hides: []string{"manual"}},
		{name: "taken", objects: objects{claim, local, taken}, want: []string{"is already bound to claim private/ledger"}, hides: []string{"ledger"}},
		{name: "released", objects: objects{claim, local, taken.With(`status: {phase: Released}`)}, want: []string{"is Released"}},
		{name: "no volume", objects: objects{claim, local}, want: []string{"1Gi, ReadWriteOnce, storageClassName local, and no free PersistentVolume"}},
		{name: "no such class", objects: objects{scene.Claim("data", "fsat"), fast}, want: []string{"storageClassName fsat, and no such StorageClass exists. The cluster has fast"}, hides: []string{"fast"}},
		{name: "a class that is only a name", objects: objects{claim, fast, taken}, want: []string{"already bound"}},
		{name: "no default class", objects: objects{scene.Claim("data", "null"), fast}, want: []string{"no default StorageClass"}},
		{name: "volumeName", objects: objects{claim.With(`spec: {volumeName: disk-9}`), local, volume}, want: []string{"volumeName disk-9, and no such"}},
		{name: "a named volume is taken", objects: objects{claim.With(`spec: {volumeName: disk-0}`), local, taken, volume}, want: []string{"already bound"}},
		{name: "a silent provisioner", objects: objects{dynamic, fast, volume}, want: []string{"provisioner example.com/disks has neither"}},
		{name: "a provisioner at work", objects: objects{dynamic.With(`metadata: {creationTimestamp: 40s ago}`), fast}},
		{name: "a provisioner that fails", objects: objects{dynamic, fast, scene.Warning(dynamic, "ProvisioningFailed", "out of disks", "9m", "1m")}, want: []string{"out of disks"}},
		{name: "waiting for its pod", objects: objects{claim, late}},
		{name: "its pod has come", objects: objects{waiting, claim, late, volume.With(`spec: {capacity: {storage: 1Mi}}`), worker("node-1")}, want: []string{"only 1Mi"}},
		{name: "a free volume out of reach", objects: objects{waiting, claim, late, inZone, worker("node-1")}, want: []string{"disk-1 with nodeAffinity zone In [far]"}, hides: []string{"far", "disk-1"}},
		{name: "a bound volume out of reach", objects: objects{unplaced(1, "1 node(s) had volume node affinity conflict", mount), bound, inZone, worker("node-1")}, want: []string{"they have zone=a"}},
		{
			name: "in use by one pod", want: []string{"ReadWriteOncePod, and another pod"},
			objects: objects{unplaced(1, "1 node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode", mount), bound.With(`spec: {accessModes: [ReadWriteOncePod]}`)},
		},
		{name: "unknown Nodes out of reach", objects: objects{unplaced(1, "1 node(s) didn't match PersistentVolume's node affinity", mount), bound, inZone}, want: []string{"out of reach of 1 Node"}},
		{name: "a claim that is being deleted", objects: objects{pod, bound.With(`metadata: {deletionTimestamp: 1m ago}`)}, want: []string{"is being deleted"}},
		{name: "no claim", objects: objects{pod}, want: []string{"claimName data, and no such PersistentVolumeClaim"}},
		{name: "a claim that may be elsewhere", partial: true, objects: objects{pod}},
		{
			name: "attached elsewhere", want: []string{"ReadWriteOnce, and its volume is still attached to another Node, for pod web-0"},
			objects: objects{creating, bound, scene.Warning(creating, "FailedAttachVolume", `Multi-Attach error for volume "disk-1" Volume is already used by pod(s) web-0`, "10m", "10m")},
		},
	})
}

// Kubernetes' Python client, for one, writes null for each field that is not set.
func TestANullDeletionTimestampIsNoDeletion(t *testing.T) {
	pod := unplaced(1, "", `volumes: [{name: store, persistentVolumeClaim: {claimName: data}}]`).At(now)
	bound := scene.Claim("data", "local").With(`spec: {volumeName: disk-1}, status: {phase: Bound}`).At(now)
	claim, err := assess.Parse(strings.Replace(bound.JSON(), `"metadata":{`, `"metadata":{"deletionTimestamp":null,`, 1))
	if err != nil || !claim.Metadata.Get("deletionTimestamp").Exists() {
		t.Fatal(claim, err)
	}
	if got := clusterOfParsed(pod, claim).Diagnose(t.Context(), pod.Ref(), FullAccess(), now); len(got.Findings) > 0 {
		t.Errorf("got %+v", got.Findings)
	}
}
