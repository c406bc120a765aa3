package main

import (
	"fmt"
	"time"

	"github.com/vitals/vitals/test/scene"
)

// How long before the demo's start each thing happened.
const (
	day         = 24 * time.Hour
	clusterAge  = 90 * day
	outageBegan = 11 * time.Hour
	outageEnded = outageBegan - 38*time.Minute
	rolloutAge  = 7 * time.Minute
	// Kubernetes evicts a dead Node's pods after five minutes.
	deadNodeAge = 4 * time.Minute
)

const (
	deadNode                = "worker-3"
	goodVersion, badVersion = "2.3.1", "2.4.0"
	httpPort                = "{name: http, containerPort: 8080}"
	httpServicePort         = "{name: http, port: 80, targetPort: http}"
)

// checkout is replaced all at once, so its bad release leaves no pod that serves.
func checkout(revisions ...revision) workload {
	return workload{
		kind: "Deployment", namespace: "shop", name: "checkout", team: "payments", ports: httpPort, recreate: true,
		revisions: revisions, pods: on("worker-1", "worker-2"),
	}
}

func badCheckout() workload {
	return checkout(
		revision{number: 6, age: 3 * day, tag: goodVersion, memory: "512Mi"},
		revision{number: 7, age: rolloutAge, tag: badVersion, memory: "512Mi", cause: "Add sales tax"},
	).crashing(rolloutAge, "Error", 2)
}

// rolledBackCheckout is as of the rollback, which comes a while after the demo's start.
func rolledBackCheckout(after time.Duration) workload {
	before := badCheckout().revisions
	good, bad := before[0], before[1]
	good.number, good.age, good.firstMadeAge = bad.number+1, 0, good.age+after
	bad.age += after
	return checkout(bad, good)
}

func checkoutObjects(w workload) []scene.Object {
	return append(w.objects(), w.service(w.name, httpServicePort), w.ingress("pay.shop.example"))
}

// checkoutLog is that of a container's last run, between the lines that kubectl cluster-info dump puts around it.
func checkoutLog(pod string, now time.Time) string {
	return fmt.Sprintf(`==== START logs for container checkout of pod shop/%[1]s ====
%[2]s INFO starting checkout version=%[3]s
%[2]s INFO loaded /etc/checkout/config.yaml
%[2]s INFO connected to orders-db.data:5432
panic: TAX_API_URL is not set

goroutine 1 [running]:
shop.example/checkout/tax.MustNewClient()
	/src/tax/client.go:31 +0x11c
main.main()
	/src/main.go:58 +0x2a4
==== END logs for container checkout of pod shop/%[1]s ====
`, pod, now.Add(-lastCrashAge).UTC().Format(time.RFC3339), badVersion)
}

// cart ran out of memory last night, until someone raised its limit. It is given as it was a while before the demo's start.
func cart(before time.Duration) []scene.Object {
	w := workload{
		kind: "Deployment", namespace: "shop", name: "cart", team: "web", ports: httpPort + ", {name: metrics, containerPort: 9102}",
		revisions: []revision{{number: 3, age: 12*day - before, tag: "1.9.2", memory: "256Mi"}}, pods: on("worker-1", "worker-2"),
	}
	if before > outageEnded {
		w = w.crashing(outageBegan-before, "OOMKilled", 137)
	} else {
		w.revisions = append(w.revisions, revision{number: 4, age: outageEnded - before, tag: "1.9.2", memory: "1Gi"})
	}
	return append(w.objects(), w.service(w.name, httpServicePort), w.ingress("cart.shop.example"))
}

// cartMetrics has the wrong targetPort. Kubernetes sees nothing amiss in that.
func cartMetrics() scene.Object {
	return workload{namespace: "shop", name: "cart", team: "web"}.service("cart-metrics", "{name: metrics, port: 9090, targetPort: 9090}")
}

// inventory has a pod for each gRPC server, and asks Vitals to probe them.
func inventory(ports []int) []scene.Object {
	w := workload{
		kind: "StatefulSet", namespace: "shop", name: "inventory", team: "warehouse", ports: "{name: grpc, containerPort: 50051}",
		revisions: []revision{{number: 2, age: 6 * day, tag: "0.8.4", memory: "256Mi"}}, pods: on("worker-1", "worker-2", "worker-4"),
	}
	for i, port := range ports {
		w.pods[i].localPort = port
	}
	probes := "readinessProbe: {grpc: {port: grpc, service: " + grpcService + "}, periodSeconds: 1, failureThreshold: 2}\n"
	return append(w.objects(), w.service(w.name, "{name: grpc, port: 50051, targetPort: grpc}").With(`metadata: {annotations: {vitals.dev/probes: %q}}`, probes))
}

// steady is a workload that nobody has touched for days. It has lost its pod on the dead Node, if it had one there.
func steady(kind, namespace, name, team, tag, ports string, nodes ...string) workload {
	return workload{
		kind: kind, namespace: namespace, name: name, team: team, ports: ports,
		revisions: []revision{{number: 1, age: 9 * day, tag: tag, memory: "1Gi"}}, pods: on(nodes...),
	}.without(deadNode, deadNodeAge)
}

func node(name string) scene.Object {
	ready := fmt.Sprintf(`status: "True", reason: KubeletReady, message: kubelet is posting ready status, lastTransitionTime: %s ago, lastHeartbeatTime: 10s ago`, clusterAge)
	n := object("v1", "Node", "null", name).With(`metadata: {labels: {kubernetes.io/hostname: %s, team: platform}}, status: {allocatable: {cpu: "8", memory: 32Gi, pods: "110"}}`, name)
	if name == deadNode {
		ready = fmt.Sprintf(`status: Unknown, reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastTransitionTime: %s ago, lastHeartbeatTime: %s ago`,
			deadNodeAge, deadNodeAge+50*time.Second)
		n = n.With(`spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: %s ago}, {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: %[1]s ago}]}`, deadNodeAge)
	}
	return n.With(`status: {conditions: [{type: Ready, %s}]}`, ready)
}

// topicRule is the data team's own. It applies in their namespace alone.
const topicRule = `local s = obj.status
if s == nil then
  return {status = "Progressing", message = "Waiting for the broker"}
elseif s.offlinePartitions > 0 then
  return {status = "Degraded", message = s.offlinePartitions .. " of " .. s.partitions .. " partitions are offline"}
end
return {status = "Healthy", message = "All " .. s.partitions .. " partitions are online"}
`

func topic(name string, partitions int) scene.Object {
	return object("queue.example.com/v1", "Topic", "data", name).With(`metadata: {generation: 1, labels: {team: data}},
		spec: {partitions: %d}, status: {partitions: %[1]d, offlinePartitions: 0}`, partitions)
}

// shop gives the objects of each file, as of the demo's start.
func shop(grpcPorts []int) map[string][]scene.Object {
	nodes := []string{"worker-1", "worker-2", deadNode, "worker-4"}
	storefront := steady("Deployment", "shop", "storefront", "web", "5.12.0", httpPort, nodes[:3]...)
	search := steady("StatefulSet", "data", "search", "data", "8.15.2", httpPort, nodes[:3]...)
	database := steady("StatefulSet", "data", "orders-db", "data", "17.2", "{name: sql, containerPort: 5432}", "worker-1", "worker-4")
	gateway := steady("Deployment", "platform", "gateway", "platform", "1.12.1", httpPort, "worker-2", "worker-4")
	files := map[string][]scene.Object{
		checkoutFile:          checkoutObjects(badCheckout()),
		"shop/cart.yaml":      append(cart(0), cartMetrics()),
		"shop/inventory.yaml": inventory(grpcPorts),
		"shop/storefront.yaml": append(storefront.objects(), storefront.service("storefront", httpServicePort), storefront.ingress("www.shop.example"),
			object("cert-manager.io/v1", "Certificate", "shop", "shop-example").With(`metadata: {generation: 1, labels: {team: web}},
				spec: {secretName: shop-example-tls, dnsNames: ["*.shop.example"], issuerRef: {kind: ClusterIssuer, name: letsencrypt}},
				status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Certificate is up to date and has not expired, observedGeneration: 1, lastTransitionTime: %s ago}]}`, clusterAge)),
		"data/search.yaml":    append(search.objects(), search.service("search", httpServicePort)),
		"data/orders-db.yaml": append(database.objects(), database.service("orders-db", "{name: sql, port: 5432, targetPort: sql}")),
		"data/topics.yaml":    {topic("orders", 12), topic("clicks", 48)},
		"data/rules.yaml": {object("v1", "ConfigMap", "data", "team-rules").With(`metadata: {labels: {vitals.dev/rules: "true"}},
			data: {resource.customizations.health.queue.example.com_Topic: %q}`, topicRule)},
		"platform/gateway.yaml":     append(gateway.objects(), gateway.service("gateway", httpServicePort)),
		"platform/log-shipper.yaml": steady("DaemonSet", "platform", "log-shipper", "platform", "3.2.4", "", nodes...).objects(),
	}
	for _, name := range nodes {
		files["nodes.yaml"] = append(files["nodes.yaml"], node(name))
	}
	return files
}
