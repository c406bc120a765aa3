package diagnosis

import (
	"slices"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
)

// checkSelector gives the labels that a Service with no pod nearly matches.
func (q *inquiry) checkSelector(service *assess.Object) {
	if q.Graph.Relative(service.Ref()).Reason != builtin.ReasonNoPodsSelected {
		return
	}
	selector := labelSetOf(service.Spec.Get("selector"))
	meant := q.meantBy(service, selector)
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

// meantBy gives the workload or the pod that a Service was probably meant to select, or nil.
func (q *inquiry) meantBy(service *assess.Object, selector labels.Set) *assess.Object {
	misses := slices.DeleteFunc(q.Graph.NearMisses(service.Ref()), func(miss assess.NearMiss) bool { return miss.Traits.Has(assess.Finished | assess.Terminating) })
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet"} {
		if namesake := q.Graph.Object(assess.Ref{Group: "apps", Kind: kind, Namespace: service.Namespace, Name: service.Name}); namesake != nil {
			return namesake
		}
	}
	if miss, found := builtin.NarrowMiss(service.Name, selector, misses); found {
		return q.Graph.Object(miss.Ref)
	}
	// One that another Service selects, or a bare pod, takes more of a sign.
	for _, miss := range slices.Backward(misses) { // workloads before pods
		if builtin.IsLikelyMeant(service.Name, selector[miss.Key], miss.Name, miss.Value) {
			return q.Graph.Object(miss.Ref)
		}
	}
	return nil
}

func labelSetOf(given gjson.Result) labels.Set {
	set := labels.Set{}
	for key, value := range given.ForEach {
		set[key.Str] = value.String()
	}
	return set
}
