package builtin

import (
	"regexp"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/text"
)

// What the API server, the kubelet and clients say when another object is in the way. Controllers pass these on.
var (
	lackedObject  = regexp.MustCompile(`(?i)\b(secret|configmap)s? \\?"([^"\\]+)\\?" not found|find key \S+ in (Secret|ConfigMap) \S+/([-.\w]+)`)
	exceededQuota = regexp.MustCompile(`exceeded quota: ([-.\w]+)`)
	failedWebhook = regexp.MustCompile(`failed calling webhook \\?"([^"\\]+)\\?"(?:.*?https://([-\w]+)\.([-\w]+)\.svc[:/])?`)
	awaitsParts   = regexp.MustCompile(`(?i)waiting for|awaiting|not ready`)
	staleGroup    = regexp.MustCompile(`([-.\w]+)/(v\d\w*): `)
)

// addDependencies adds the objects and the culprits that an unwell object's trouble points to. An
// object that only passes on another's trouble has none: they are followed from its cause.
func (f *Facts) addDependencies(o *object, health assess.Health) {
	f.DependsOn, f.Culprits, f.Makes = health.DependsOn, health.Culprits, applySet(o, "part-of")
	if health.Cause != (assess.Ref{}) || health.Err != nil {
		return
	}
	if health.Unanswered || health.Reason == assess.ReasonReconcileOverdue {
		f.Culprits += assess.Culprit(assess.Controller, o.Group)
	}
	if set := applySet(o, "id"); set != "" && !health.Unanswered && awaitsParts.MatchString(health.Message) {
		f.DependsOn += set
	}
	if lacked, found := Lacked(o.Namespace, health.Message); found {
		f.DependsOn += refs(lacked)
	}
	if o.is(kindPod) { // it has been admitted, and its message may be whatever its container wrote
		return
	}
	if named := find(exceededQuota, "quota", health.Message); named != nil {
		f.DependsOn += refs(o.sibling("", kindQuota, named[1]))
	}
	if named := find(failedWebhook, "webhook", health.Message); named != nil {
		f.DependsOn += refs(assess.Ref{Kind: kindService, Namespace: named[3], Name: named[2]})
		f.Culprits += assess.Culprit(assess.Webhook, named[1])
	}
}

// applySet names the set in one of Kubernetes' labels. Its unwell members make it, and its parent depends on it.
func applySet(o *object, label string) assess.Refs {
	const group = "applyset.kubernetes.io"
	return refs(o.sibling(group, "ApplySet", o.Label(group+"/"+label)))
}

// find spares most messages the expression, by a word that every match has.
func find(expression *regexp.Regexp, word, message string) []string {
	if !strings.Contains(message, word) {
		return nil
	}
	return expression.FindStringSubmatch(message)
}

// refs leaves out those with no name.
func refs(list ...assess.Ref) assess.Refs {
	return assess.PackRefs(slices.DeleteFunc(list, func(ref assess.Ref) bool { return ref.Name == "" }))
}

// Lacked gives the Secret or ConfigMap of a namespace that a message says is not there, or lacks a key.
func Lacked(namespace, message string) (assess.Ref, bool) {
	if !text.ContainsAny(message, " not found", "find key") {
		return assess.Ref{}, false
	}
	named := lackedObject.FindStringSubmatch(message)
	if named == nil {
		return assess.Ref{}, false
	}
	if strings.EqualFold(named[1]+named[3], kindSecret) {
		return assess.Ref{Kind: kindSecret, Namespace: namespace, Name: named[2] + named[4]}, true
	}
	return assess.Ref{Kind: "ConfigMap", Namespace: namespace, Name: named[2] + named[4]}, true
}

func apiServiceRef(group, version string) assess.Ref {
	return assess.Ref{Group: "apiregistration.k8s.io", Kind: "APIService", Name: version + "." + group}
}

// metricsGroups are the APIs behind an autoscaler's reasons.
var metricsGroups = map[string]string{
	"FailedGetResourceMetric": "metrics.k8s.io", "FailedGetContainerResourceMetric": "metrics.k8s.io",
	"FailedGetPodsMetric": "custom.metrics.k8s.io", "FailedGetObjectMetric": "custom.metrics.k8s.io",
	"FailedGetExternalMetric": "external.metrics.k8s.io",
}

// blamingMetricsAPI is for an autoscaler that has no metrics. A missing request is its target's own fault.
func blamingMetricsAPI(health assess.Health) assess.Health {
	group := metricsGroups[health.Reason]
	if group == "" || strings.Contains(health.Message, "missing request for") {
		return health
	}
	health.DependsOn = refs(apiServiceRef(group, "v1beta1"), apiServiceRef(group, "v1beta2"), apiServiceRef(group, "v1"))
	if text.ContainsAny(health.Message, "unable to handle the request", "could not find the requested resource", "no custom metrics API", "no known available metric versions") {
		health.Culprits = assess.Culprit(assess.Controller, group)
	}
	return health
}

// undiscovered gives the APIServices that keep a Namespace from being deleted.
func undiscovered(message string) (list assess.Refs) {
	for _, named := range staleGroup.FindAllStringSubmatch(message, -1) {
		list += refs(apiServiceRef(named[1], named[2]))
	}
	return list
}
