package synthetic

import (
	"fmt"
	"strings"
	"time"
)

// NodeName names the i-th Node.
func NodeName(i int) string {
	return "ip-" + strings.ReplaceAll(nodeAddress(i), ".", "-") + ".eu-west-1.compute.internal"
}

func nodeAddress(i int) string { return fmt.Sprintf("10.%d.%d.%d", i%3, i/250, 4+i%250) }

var nodeConditions = [][4]string{
	{"MemoryPressure", "False", "KubeletHasSufficientMemory", "kubelet has sufficient memory available"},
	{"DiskPressure", "False", "KubeletHasNoDiskPressure", "kubelet has no disk pressure"},
	{"PIDPressure", "False", "KubeletHasSufficientPID", "kubelet has sufficient PID available"},
	{"Ready", "True", "KubeletReady", "kubelet is posting ready status"},
}

var nodeLabels = []string{"eks.amazonaws.com/nodegroup", "kubernetes.io/arch", "kubernetes.io/hostname", "kubernetes.io/os", "node.kubernetes.io/instance-type", "topology.kubernetes.io/region", "topology.kubernetes.io/zone"}

// Pool names the pool of the i-th Node. Each half of the Nodes is one, spread over three zones.
func (c Cluster) Pool(i int) string { return fmt.Sprintf("workers-%d", 2*i/c.withDefaults().Nodes) }

// Node gives the i-th Node. Unless lostAt is zero, its kubelet has been silent since then.
func (c Cluster) Node(i int, lostAt time.Time) string {
	c = c.withDefaults()
	r := c.random("Node", i)
	name, zone := NodeName(i), "eu-west-1"+"abc"[i%3:i%3+1]
	created, heartbeat := stamp(c.Now.Add(-r.age(40*day, 90*day))), stamp(c.Now.Add(-r.age(time.Hour, 2*time.Hour)))
	taints := ""
	if !lostAt.IsZero() {
		taints = fmt.Sprintf(`,"taints":[{"key":"node.kubernetes.io/unreachable","effect":"NoSchedule","timeAdded":%q},`+
			`{"key":"node.kubernetes.io/unreachable","effect":"NoExecute","timeAdded":%[1]q}]`, stamp(lostAt))
	}
	conditions := join(len(nodeConditions), func(n int) string {
		condition, since := nodeConditions[n], created
		if !lostAt.IsZero() {
			condition, since = [4]string{condition[0], "Unknown", "NodeStatusUnknown", "Kubelet stopped posting node status."}, stamp(lostAt)
		}
		return fmt.Sprintf(`{"type":%q,"status":%q,"lastHeartbeatTime":%q,"lastTransitionTime":%q,"reason":%q,"message":%q}`,
			condition[0], condition[1], heartbeat, since, condition[2], condition[3])
	})
	images := join(r.between(15, 40), func(int) string {
		repository := Registry + "/" + r.word() + "/" + r.word() + "-" + r.word()
		return fmt.Sprintf(`{"names":["%s@sha256:%s","%[1]s:%[3]s"],"sizeBytes":%d}`, repository, r.hex(64), r.release(), r.between(5e6, 9e8))
	})
	managedFields := managed("kubelet", "v1", created, "", `{"f:metadata":{"f:labels":{".":{},`+fields(nodeLabels...)+`}},"f:spec":{"f:providerID":{}}}`) + "," +
		managed("kubelet", "v1", heartbeat, "status", `{"f:status":{`+fields("allocatable", "capacity", "images", "nodeInfo")+","+
			conditionFields(fields("lastHeartbeatTime", "lastTransitionTime", "message", "reason", "status"), "DiskPressure", "MemoryPressure", "PIDPressure", "Ready")+`}}`)
	resources := func() string {
		return fmt.Sprintf(`{"cpu":"16","ephemeral-storage":"%dKi","hugepages-1Gi":"0","hugepages-2Mi":"0","memory":"%dKi","pods":"110"}`, r.between(9e7, 1e8), r.between(6e7, 65e6))
	}
	return fmt.Sprintf(`{"kind":"Node","apiVersion":"v1","metadata":{"name":%q,"uid":%q,"resourceVersion":"%d","creationTimestamp":%q,`+
		`"labels":{"eks.amazonaws.com/nodegroup":"`+c.Pool(i)+`","kubernetes.io/arch":"amd64","kubernetes.io/hostname":%[1]q,"kubernetes.io/os":"linux","node.kubernetes.io/instance-type":%[5]q,`+
		`"topology.kubernetes.io/region":"eu-west-1","topology.kubernetes.io/zone":%q},`+
		`"annotations":{"node.alpha.kubernetes.io/ttl":"0","volumes.kubernetes.io/controller-managed-attach-detach":"true"},"managedFields":[%s]},`+
		`"spec":{"providerID":"aws:///%[6]s/i-0%[8]s"%s},"status":{"capacity":%s,"allocatable":%s,"conditions":[%s],`+
		`"addresses":[{"type":"InternalIP","address":%q},{"type":"Hostname","address":%[1]q}],"daemonEndpoints":{"kubeletEndpoint":{"Port":10250}},`+
		`"nodeInfo":{"machineID":%[14]q,"systemUUID":%q,"bootID":%q,"kernelVersion":"6.12.40","osImage":"Debian GNU/Linux 13 (trixie)","containerRuntimeVersion":"containerd://2.1.4",`+
		`"kubeletVersion":"v1.34.1","kubeProxyVersion":"","operatingSystem":"linux","architecture":"amd64"},"images":[%s]}}`,
		name, r.uid(), r.version(), created, r.oneOf("m6i.4xlarge", "m7i.4xlarge", "m6a.4xlarge"), zone, managedFields,
		r.hex(16), taints, resources(), resources(), conditions, nodeAddress(i), r.hex(32), r.uid(), r.uid(), images)
}
