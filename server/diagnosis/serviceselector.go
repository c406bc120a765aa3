package diagnosis

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
)

// checkSelector gives the labels that a Service with no pod nearly matches.
func (q *inquiry) checkSelector(service *assess.Object) {
	selector := labelSetOf(service.Spec.Get("selector"))
	var meant *assess.Object
	if q.Graph.Relative(service.Ref()).Reason == builtin.ReasonNoPodsSelected {
		meant = q.meantBy(service, selector)
	} else if meant = q.missedNamesake(service); meant == nil {
		return
	}
	if meant == nil {
		if q.Graph.Relative(service.Ref()).Severity != assess.Info { // or it may only be waiting for its workload
			q.report(service.Ref(), "spec.selector", "The selector of Service %s is %s, and no pod or workload in namespace %s has those labels", service.Name, selector, service.Namespace)
		}
		return
	}
	given, _ := builtin.SelectableLabels(meant, nil)
	all, wanted, has := labelSetOf(given), labels.Set{}, labels.Set{}
	for key, value := range selector {
		if own, hasKey := all[key]; !hasKey || own != value {
			wanted[key] = value
			if hasKey {
				has[key] = own
			}
		}
	}
	instead, holder := has.String(), "the pods of "+titleOf(meant.Ref())+" have"
	if len(has) < len(wanted) {
		instead = "only " + all.String()
	}
	if isPod(meant.Ref()) {
		holder = titleOf(meant.Ref()) + " has"
	}
	if len(wanted) > 0 {
		q.report(service.Ref(), "spec.selector", "The selector of Service %s wants %s and matches no pod: %s %s", service.Name, wanted, holder, instead)
	}
}

// missedNamesake is for where the verdict cannot be sure that a Service selects nothing, as in a dump without
// StatefulSets. It gives a workload of the Service's name whose pods no Service selects, or one of those pods, or nil.
func (q *inquiry) missedNamesake(service *assess.Object) *assess.Object {
	if !service.Spec.Get("selector.*").Exists() || service.Spec.Get("type").Str == "ExternalName" || len(service.Owners()) > 0 ||
		len(q.Graph.SampleSelected(service.Ref())) > 0 || q.Graph.HasAll("apps", "StatefulSet", service.Namespace) {
		return nil
	}
	if pod := q.livePod(q.podsOfNamesake(service)); pod != nil && len(q.Graph.ServicesOf(pod.Namespace, pod.Name)) == 0 {
		return q.editable(pod)
	}
	return nil
}

// podsOfNamesake gives some pods of the workload that has a Service's name. It goes by the pods alone, since files may lack the workload.
func (q *inquiry) podsOfNamesake(service *assess.Object) (pods []assess.Relative) {
	for _, name := range q.Graph.Names("", "Pod", service.Namespace) {
		if len(pods) == maxPodsRead || !strings.HasPrefix(name, service.Name+"-") {
			continue
		}
		pod := q.object(assess.Ref{Kind: "Pod", Namespace: service.Namespace, Name: name})
		if pod == nil || len(pod.Owners()) == 0 {
			continue
		}
		workload := pod.Owners()[0].Ref
		if deployment, found := builtin.DeploymentByName(workload, pod.Label); found {
			workload = deployment
		}
		if workload.Group == "apps" && workload.Name == service.Name {
			pods = append(pods, q.Graph.Relative(pod.Ref()))
		}
	}
	return pods
}

// meantBy gives the workload or the pod that a Service was probably meant to select, or nil.
func (q *inquiry) meantBy(service *assess.Object, selector labels.Set) *assess.Object {
	misses := slices.DeleteFunc(q.Graph.NearMisses(service.Ref()), func(miss assess.NearMiss) bool { return miss.Traits.Has(assess.Finished | assess.Terminating) })
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet"} {
		if namesake := q.object(assess.Ref{Group: "apps", Kind: kind, Namespace: service.Namespace, Name: service.Name}); namesake != nil {
			return namesake
		}
	}
	if miss, found := builtin.NarrowMiss(service.Name, selector, misses); found {
		return q.object(miss.Ref)
	}
	// One that another Service selects, or a bare pod, takes more of a sign.
	for _, miss := range slices.Backward(misses) { // workloads before pods
		if builtin.IsLikelyMeant(service.Name, selector[miss.Key], miss.Name, miss.Value) {
			return q.object(miss.Ref)
		}
	}
	return nil
}
