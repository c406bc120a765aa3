package diagnosis

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/server/engine"
	"github.com/vitals/vitals/test/scene"
	"github.com/vitals/vitals/test/synthetic"
)

// A clusterCase is about its first object. Each of want is a part of one finding, as "Kind field: text", and there is no other finding.
type clusterCase struct {
	name    string
	objects []scene.Object
	want    []string
	// hides is what a team that sees only its namespace must not learn.
	hides []string
	// partial is for files that may lack objects.
	partial bool
}

func runClusterCases(t *testing.T, cases []clusterCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			_, g := engine.Snapshot{Objects: scene.At(now, c.objects...), Complete: !c.partial, Now: now, StuckAfter: 10 * time.Minute, Rule: customizations.NewSet().Resolve}.EvaluateGraph()
			cluster, ref := Cluster{Graph: g, Reader: graphReader{g}}, c.objects[0].At(now).Ref()
			var got []string
			for _, finding := range cluster.Diagnose(t.Context(), ref, FullAccess(), now).Findings {
				got = append(got, fmt.Sprintf("%s %s: %s", finding.Object.Kind, finding.Field, finding.Text))
			}
			matches := len(got) == len(c.want)
			for i := 0; matches && i < len(got); i++ {
				matches = strings.Contains(got[i], c.want[i])
			}
			if !matches {
				t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(c.want, "\n"))
			}
			team := cluster.Diagnose(t.Context(), ref, Access{}, now)
			if len(team.Findings) == 0 && len(got) > 0 {
				t.Error("a team learns nothing")
			}
			for _, secret := range c.hides {
				if told := fmt.Sprint(team.Findings, team.Next); strings.Contains(told, secret) {
					t.Errorf("a team learns %q from %s", secret, told)
				}
			}
		})
	}
}

func worker(name string) scene.Object {
	return scene.Node(name, "True").With(`metadata: {labels: {kubernetes.io/hostname: %s, disk: hdd, zone: a}}, status: {allocatable: {cpu: "4", memory: 8000000Ki, pods: "110"}}`, name)
}

// unplaced is a pod for which the scheduler gives some reasons.
func unplaced(nodes int, reasons, spec string) scene.Object {
	return scene.Pod("web-1", "web").Unschedulable("20m").With(`spec: {%s}, status: {conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, lastTransitionTime: 20m ago,
		message: "0/%d nodes are available: %s. preemption: 0/%[2]d nodes are available: 1 Insufficient memory."}]}`, spec, nodes, reasons)
}

func requesting(requests string) string {
	return `containers: [{name: app, image: app, resources: {requests: {` + requests + `}}}]`
}

func TestWhyAPodHasNoNode(t *testing.T) {
	const (
		mismatch = "2 node(s) didn't match Pod's node affinity/selector"
		tainted  = "2 node(s) had untolerated taint(s)"
		taint    = `spec: {taints: [{key: dedicated, value: batch, effect: NoSchedule}, {key: soft, effect: PreferNoSchedule}]}`
		cordon   = `spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}`
		port     = `containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 8080}]}]`
	)
	type objects = []scene.Object
	one, two := worker("node-1"), worker("node-2")
	master := worker("master").With(`spec: {taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]}`)
	affinity := func(terms string) string {
		return `affinity: {nodeAffinity: {` + requiredTerms + `: {nodeSelectorTerms: [` + terms + `]}}}`
	}
	beside := func(kind, app, key string) string {
		return fmt.Sprintf(`affinity: {%s: {%s: [{topologyKey: %s, labelSelector: {matchLabels: {app: %s}}}]}}`, kind, requiredTerms, key, app)
	}
	spread := `topologySpreadConstraints: [{maxSkew: 1, topologyKey: %s, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]`
	other := scene.Pod("neighbour", "db").With(`metadata: {namespace: private}`)
	unseen := unplaced(0, "", "").With(`status: {conditions: null}`)
	web := scene.Workload("StatefulSet", "web", "web", 1, 0)
	runClusterCases(t, []clusterCase{
		{
			name: "a selector, in the workload's template", objects: objects{web, unplaced(2, mismatch, `nodeSelector: {disk: ssd, zone: a}`).OwnedBy(web), one, two},
			want: []string{"StatefulSet spec.template.spec.nodeSelector.disk: The pod's nodeSelector disk=ssd rules out every Node: they have disk=hdd"}, hides: []string{"hdd"},
		},
		{
			name: "two keys that no one Node has", objects: objects{unplaced(2, mismatch, `nodeSelector: {disk: ssd, zone: a}`), one, two.With(`metadata: {labels: {disk: ssd, zone: b}}`)},
			want: []string{"zone=a rules out all Nodes that meet nodeSelector disk=ssd: they have zone=b"}, hides: []string{"zone=b"},
		},
		{
			name: "every fault", objects: objects{unplaced(2, tainted, `nodeSelector: {gpu: a100}, `+requesting("memory: 64Gi")), one.With(taint), two.With(taint)},
			want: []string{
				"none has the label gpu", "spec.tolerations: The pod has no toleration for the taint dedicated=batch:NoSchedule, which is on every Node",
				"containers[app].resources.requests.memory: The pod's memory request of 64Gi (in container app) exceeds the size of every Node: the largest, node-1, has 7812Mi",
			},
			hides: []string{"dedicated", "node-1", "7812"},
		},
		{
			name: "a pool at zero", objects: objects{unplaced(2, tainted, `nodeSelector: {karpenter.sh/nodepool: big}, `+requesting("cpu: 32")), one.With(taint), two.With(taint)},
			want: []string{"If that pool is scaled to zero"},
		},
		{
			name: "an affinity", objects: objects{unplaced(2, mismatch, affinity(`{matchExpressions: [{key: disk, operator: Exists}, {key: zone, operator: In, values: [x, z]}]}`)), one, two},
			want: []string{"required nodeAffinity zone In [x, z] rules out every Node: they have zone=a"},
		},
		{
			name:    "alternatives",
			objects: objects{unplaced(2, mismatch, affinity(`{matchExpressions: [{key: disk, operator: DoesNotExist}]}, {matchExpressions: [{key: zone, operator: NotIn, values: [a]}]}`)), one, two},
			want:    []string{"disk DoesNotExist, or zone NotIn [a] rules out"},
		},
		{name: "one alternative is met", objects: objects{unplaced(2, mismatch, affinity(`{matchExpressions: [{key: x, operator: Exists}]}, {matchExpressions: [{key: zone, operator: Exists}]}`)), one, two}},
		{
			name: "a daemon's own Node", objects: objects{unplaced(2, mismatch, affinity(`{matchFields: [{key: metadata.name, operator: In, values: [node-2]}]}`)), one, two.With(taint)},
			want: []string{"dedicated=batch:NoSchedule, which is on all Nodes that meet required nodeAffinity metadata.name In [node-2]"}, hides: []string{"node-2"},
		},
		{
			name: "cordoned workers", objects: objects{unplaced(3, "1 node(s) had untolerated taint(s), 2 node(s) were unschedulable", ""), master, one.With(cordon), two.With(cordon)},
			want: []string{"Node spec.unschedulable: The pod is kept off all Nodes that are outside the control plane: node-1, node-2 are cordoned"}, hides: []string{"node-1"},
		},
		{
			name: "the one that is large enough is cordoned", objects: objects{unplaced(2, "1 Insufficient cpu, 1 node(s) were unschedulable", requesting("cpu: 6")), one, two.With(cordon).With(`status: {allocatable: {cpu: "8"}}`)},
			want: []string{"cpu request of 6 (in container app) exceeds the size of all Nodes that are open to it", "node-2 is cordoned"},
		},
		{
			name: "a toleration of another value", objects: objects{unplaced(1, tainted, `tolerations: [{key: dedicated, value: web, effect: NoSchedule}]`), one.With(taint)},
			want: []string{"It tolerates dedicated=web:NoSchedule"},
		},
		{name: "a tolerated taint", objects: objects{unplaced(1, tainted, `tolerations: [{operator: Exists}]`), one.With(taint)}},
		{
			name:    "an init container and overhead",
			objects: objects{unplaced(1, "1 Insufficient cpu", requesting("cpu: 1")+`, overhead: {cpu: 250m}, initContainers: [{name: load, resources: {requests: {cpu: 4}}}]`), one},
			want:    []string{"initContainers[load].resources.requests.cpu: The pod's cpu request of 4250m (4 in init container load, 1 in container app, 250m of overhead)"},
		},
		{name: "an extended resource", objects: objects{unplaced(1, "1 Insufficient example.com/gpu", requesting("example.com/gpu: 1")), one}, want: []string{"none has any example.com/gpu"}},
		{
			name: "too little is free", objects: objects{unplaced(1, "1 Insufficient cpu", requesting("cpu: 2")), one, other.With(`spec: {%s}`, requesting("cpu: 3500m")), scene.Pod("done", "x").Failed("").With(`spec: {%s}`, requesting("cpu: 1"))},
			want: []string{"exceeds what is free on every Node: the emptiest, node-1, has at most 500m free of 4"}, hides: []string{"500m", "node-1"},
		},
		{name: "the pods that fill it are unknown", objects: objects{unplaced(1, "1 Insufficient cpu", requesting("cpu: 2, memory: 1Gi")), one}, want: []string{"cpu request of 2 (in container app) exceeds what is free on 1 Node, by the scheduler's count"}},
		{name: "too many pods", objects: objects{unplaced(1, "1 Too many pods", ""), one.With(`status: {allocatable: {pods: "1"}}`), other}, want: []string{"node-1 has allocatable.pods 1"}},
		{
			name: "a host port", objects: objects{unplaced(1, "1 node(s) didn't have free ports for the requested pod ports", port), one, other.With(`spec: {%s}`, port)},
			want: []string{"hostPort 8080/TCP is already taken on every Node: see pod private/neighbour"}, hides: []string{"neighbour"},
		},
		{
			name: "anti-affinity", objects: objects{unplaced(2, "2 node(s) didn't match pod anti-affinity rules", beside("podAntiAffinity", "web", "zone")), one, two, scene.Pod("web-0", "web")},
			want: []string{"required podAntiAffinity for pods labelled app=web (topologyKey zone) rules out every Node: see pod shop/web-0"},
		},
		{
			name: "another pod's anti-affinity", objects: objects{unplaced(1, "1 node(s) didn't satisfy existing pods anti-affinity rules", ""), one, scene.Pod("db-0", "db").With(`spec: {%s}`, beside("podAntiAffinity", "web", "zone"))},
			want: []string{"(app=web) is refused by the required podAntiAffinity of other pods on every Node: see pod shop/db-0"},
		},
		{
			name: "affinity, behind a selector", objects: objects{unplaced(2, mismatch, `nodeSelector: {disk: ssd}, `+beside("podAffinity", "cache", "zone")), one, two},
			want: []string{"disk=ssd", "podAffinity for pods labelled app=cache (topologyKey zone) rules out every Node: no such pod runs there"},
		},
		{name: "the first of a group", objects: objects{unplaced(2, mismatch, `nodeSelector: {disk: ssd}, `+beside("podAffinity", "web", "zone")), one, two}, want: []string{"disk=ssd"}},
		{
			name: "a spread over no label", objects: objects{unplaced(1, "1 node(s) didn't match pod topology spread constraints (missing required label)", fmt.Sprintf(spread, "rack")), one},
			want: []string{"topologyKey rack is missing from the labels of every Node"},
		},
		{name: "a skew", objects: objects{unplaced(1, "1 node(s) didn't match pod topology spread constraints", fmt.Sprintf(spread, "zone")), one}, want: []string{"over zone (maxSkew 1"}},
		{name: "Nodes that are all there", partial: true, objects: objects{unplaced(2, mismatch, `nodeSelector: {disk: ssd}`), one, two}, want: []string{"every Node"}},
		{
			name: "Nodes that are not", partial: true, objects: objects{unplaced(3, "1 node(s) had untolerated taint(s), "+mismatch, `nodeSelector: {disk: ssd}, `+requesting("cpu: 6")), one},
			want: []string{"nodeSelector disk=ssd rules out 2 Nodes, by the scheduler's count"},
		},
		{
			name: "a selector that an unknown Node meets", want: []string{"memory request of 64Gi"},
			objects: objects{unplaced(3, "1 Insufficient memory, "+mismatch, `nodeSelector: {disk: ssd}, `+requesting("memory: 64Gi"))},
		},
		{name: "a pod that waits for its devices", objects: objects{unseen.With(`spec: {resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]}`)}},
		{name: "unknown Nodes that are all tainted", objects: objects{unplaced(2, tainted, "")}, want: []string{"a taint that is on 2 Nodes"}},
		{name: "a scheduler of another name", objects: objects{unseen.With(`spec: {schedulerName: volcano}`)}, want: []string{"schedulerName is volcano"}},
		{name: "no scheduler", objects: objects{unseen}, want: []string{"kube-scheduler is down"}},
		{name: "a new pod", objects: objects{unseen.With(`metadata: {creationTimestamp: 2s ago}`)}},
		{name: "a gate", objects: objects{unseen.With(`spec: {schedulingGates: [{name: example.com/quota}]}`)}},
		{name: "a nodeName", objects: objects{web.With(`spec: {template: {spec: {nodeName: node-9}}}`), one}, want: []string{"nodeName is node-9, and no Node has that name"}},
	})
}

func BenchmarkAPodWithNoNode(b *testing.B) {
	var objects []*assess.Object
	for json := range (synthetic.Cluster{Pods: 150_000, Now: now}).Objects() {
		obj, err := assess.Parse(json)
		if err != nil {
			b.Fatal(err)
		}
		if obj.Kind == "Node" || obj.Kind == "Pod" {
			objects = append(objects, obj)
		}
	}
	specs := map[string]string{
		"selector": `nodeSelector: {disk: ssd, kubernetes.io/os: linux}, ` + requesting("cpu: 64, memory: 1Gi"),
		"full":     requesting("cpu: 15, memory: 1Gi"),
		"few": `affinity: {nodeAffinity: {` + requiredTerms + `: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [` +
			synthetic.NodeName(1) + "," + synthetic.NodeName(2) + "," + synthetic.NodeName(3) + `]}]}]}}}, ` + requesting("cpu: 15"),
	}
	for name, spec := range specs {
		objects = append(objects, unplaced(5000, "5000 Insufficient cpu", spec).With(`metadata: {name: %s, uid: %[1]s}`, name).At(now))
	}
	_, g := engine.Snapshot{Objects: objects, Complete: true, Now: now, StuckAfter: 10 * time.Minute, Rule: customizations.NewSet().Resolve}.EvaluateGraph()
	for name := range specs {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if got := (Cluster{Graph: g, Reader: graphReader{g}}).Diagnose(b.Context(), assess.Ref{Kind: "Pod", Namespace: scene.Namespace, Name: name}, FullAccess(), now); len(got.Findings) == 0 {
					b.Fatal("no finding")
				}
			}
		})
	}
}
