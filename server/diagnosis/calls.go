package diagnosis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
)

// checkFailedCall is for a container whose log line says that it cannot reach a Service that exists.
func (q *inquiry) checkFailedCall(a address, service *assess.Object) {
	if !q.podIsUnwell() || service.Namespace == q.pod.Namespace && slices.Contains(q.Graph.ServicesOf(q.pod.Namespace, q.pod.Name), service.Name) {
		return
	}
	line, clusterIP := q.logLineOf(a.container), service.Spec.Get("clusterIP").Str
	namesIP := clusterIP != "" && strings.Contains(line, clusterIP+":") && hasAny(line, unreachable...)
	if !namesIP && !failsToReach(line, a) || hasAny(line, unresolved...) && q.checkDNSPolicy(service) {
		return
	}
	selected := q.Graph.SampleSelected(service.Ref())
	serves := func(r assess.Relative) bool { // a workload speaks for the pods that files may lack
		return r.Traits.Has(assess.Ready) || !isPod(r.Ref) && r.Status == assess.Healthy && !r.Traits.Has(assess.Idle)
	}
	if slices.ContainsFunc(selected, serves) {
		return
	}
	q.reviewService(service)
	if len(selected) > 0 { // or its endpoints may be outside the cluster
		q.report(service.Ref(), "", "The %s cannot reach Service %s, which has no ready pod", a.container, service.Name)
		q.suggestAbout("See the pods of Service "+service.Name, "kubectl get pods -l", labelSetOf(service.Spec.Get("selector")).String(), service.Namespace)
	}
}

// checkDNSPolicy is for a pod that asks its Node's DNS, which does not know Services.
func (q *inquiry) checkDNSPolicy(service *assess.Object) bool {
	setting := cmp.Or(q.pod.Spec.Get("dnsPolicy").Str, "ClusterFirst")
	switch {
	case setting == "ClusterFirst" && q.pod.Spec.Get("hostNetwork").Bool():
		setting += " with hostNetwork, rather than ClusterFirstWithHostNet"
	case setting != "Default":
		return false
	}
	q.reportOfPod("dnsPolicy", "dnsPolicy is %s, so the pod asks its Node's DNS for Service %s, and not the cluster's", setting, service.Name)
	return true
}
