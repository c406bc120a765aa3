package builtin

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/assess"
)

// Kind is what Vitals knows of one of Kubernetes' own kinds.
type Kind struct {
	Group, Kind, Version, Resource string
	Namespaced                     bool
	ShortNames, Categories         []string
	// Check is nil for a kind that has no Go check.
	Check assess.Check
	Watch Watch
	Roles Role

	// selector reads the pod selector of a kind that has the role [SelectsPods].
	selector func(*assess.Object) labels.Selector
}

// Watch says whether Vitals lists and watches a kind by default, and so needs the right to.
type Watch uint8

// The ways to watch a kind.
const (
	NotWatched Watch = iota
	// Watched objects get verdicts. The kind is in every cluster since Kubernetes 1.23, so it does not wait for discovery.
	Watched
	// WatchedSeparately is a kind that has a watch for a purpose of its own: rules, warnings or other kinds' definitions.
	WatchedSeparately
)

// Role is a set of the parts that a kind plays in relations.
type Role uint8

// The roles.
const (
	// Workload keeps copies of a pod running.
	Workload Role = 1 << iota
	// SelectsPods has a pod selector, which [Selector] reads.
	SelectsPods
	// Selectable must be listed before a selector is known to match nothing.
	Selectable
	// CauseOrigin is where causes start. Its verdict ignores what it owns, so that no verdict depends on itself.
	CauseOrigin
	// Transient comes and goes with its owner's revisions and runs.
	Transient
	// Essential is read by the checks of so many others that no verdict is given until it is listed.
	Essential
	// Limit has no health, and is the root of the trouble of whatever it refuses.
	Limit
)

// Has reports whether r has any of the given roles.
func (r Role) Has(roles Role) bool { return r&roles != 0 }

// Is reports whether the kind has any of the given roles.
func (k Kind) Is(roles Role) bool { return k.Roles.Has(roles) }

// Key is the kind as [assess.GroupKind] spells it.
func (k Kind) Key() string { return assess.GroupKind(k.Group, k.Kind) }

const admissionGroup = "admissionregistration.k8s.io"

// all is the category of "kubectl get all".
var all = []string{"all"}

// kinds is the one table of Kubernetes' own kinds. A row that is watched needs its right in the chart.
var kinds = []Kind{
	{
		Kind: "Pod", Version: "v1", Resource: "pods", Namespaced: true, Categories: all, ShortNames: []string{"po"},
		Check: deletable{pod, podDeletion}, Watch: Watched, Roles: Selectable | CauseOrigin | Transient | Essential,
	},
	{
		Kind: "Service", Version: "v1", Resource: "services", Namespaced: true, Categories: all, ShortNames: []string{"svc"},
		Check: typed(service), Watch: Watched, Roles: SelectsPods | Essential, selector: serviceSelector,
	},
	{
		Kind: "PersistentVolumeClaim", Version: "v1", Resource: "persistentvolumeclaims", Namespaced: true, ShortNames: []string{"pvc"},
		Check: typed(volumeClaim), Watch: Watched, Roles: CauseOrigin | Essential,
	},
	{
		Kind: "PersistentVolume", Version: "v1", Resource: "persistentvolumes", ShortNames: []string{"pv"},
		Check: typed(volume), Watch: Watched, Roles: Essential,
	},
	{
		Kind: "Node", Version: "v1", Resource: "nodes", ShortNames: []string{"no"},
		Check: typed(node), Watch: Watched, Roles: CauseOrigin | Essential,
	},
	{
		Kind: "Namespace", Version: "v1", Resource: "namespaces", ShortNames: []string{"ns"},
		Check: deletable{namespace, namespaceDeletion}, Watch: Watched, Roles: Essential,
	},
	{Kind: "ConfigMap", Version: "v1", Resource: "configmaps", Namespaced: true, ShortNames: []string{"cm"}, Watch: WatchedSeparately},
	{Kind: "Event", Version: "v1", Resource: "events", Namespaced: true, ShortNames: []string{"ev"}, Watch: WatchedSeparately},
	{Kind: "ServiceAccount", Version: "v1", Resource: "serviceaccounts", Namespaced: true, ShortNames: []string{"sa"}},
	{Kind: "LimitRange", Version: "v1", Resource: "limitranges", Namespaced: true, ShortNames: []string{"limits"}},
	{Group: "apps", Kind: "ControllerRevision", Version: "v1", Resource: "controllerrevisions", Namespaced: true},
	{Kind: kindQuota, Version: "v1", Resource: "resourcequotas", Namespaced: true, ShortNames: []string{"quota"}, Roles: Limit},
	{Kind: "ReplicationController", Version: "v1", Resource: "replicationcontrollers", Namespaced: true, Categories: all, ShortNames: []string{"rc"}, Roles: Workload},
	{
		Group: "apps", Kind: "Deployment", Version: "v1", Resource: "deployments", Namespaced: true, Categories: all, ShortNames: []string{"deploy"},
		Check: typed(deployment), Watch: Watched, Roles: Workload | Selectable | Essential,
	},
	{
		Group: "apps", Kind: "StatefulSet", Version: "v1", Resource: "statefulsets", Namespaced: true, Categories: all, ShortNames: []string{"sts"},
		Check: typed(statefulSet), Watch: Watched, Roles: Workload | Selectable | Essential,
	},
	{
		Group: "apps", Kind: "DaemonSet", Version: "v1", Resource: "daemonsets", Namespaced: true, Categories: all, ShortNames: []string{"ds"},
		Check: typed(daemonSet), Watch: Watched, Roles: Workload | Selectable | Essential,
	},
	{
		Group: "apps", Kind: "ReplicaSet", Version: "v1", Resource: "replicasets", Namespaced: true, Categories: all, ShortNames: []string{"rs"},
		Check: typed(replicaSet), Watch: Watched, Roles: Workload | Transient | Essential,
	},
	{
		Group: "batch", Kind: "Job", Version: "v1", Resource: "jobs", Namespaced: true, Categories: all,
		Check: typed(job), Watch: Watched, Roles: Transient | Essential,
	},
	{
		Group: "batch", Kind: "CronJob", Version: "v1", Resource: "cronjobs", Namespaced: true, Categories: all, ShortNames: []string{"cj"},
		Check: typed(cronJob), Watch: Watched, Roles: Essential,
	},
	{
		Group: "networking.k8s.io", Kind: "Ingress", Version: "v1", Resource: "ingresses", Namespaced: true, ShortNames: []string{"ing"},
		Check: typed(ingress), Watch: Watched,
	},
	{Group: "networking.k8s.io", Kind: "IngressClass", Version: "v1", Resource: "ingressclasses", Watch: Watched},
	// No cluster serves this any more, but old manifests have it.
	{Group: "extensions", Kind: "Ingress", Version: "v1beta1", Resource: "ingresses", Namespaced: true, Check: typed(ingress)},
	{
		Group: "autoscaling", Kind: "HorizontalPodAutoscaler", Version: "v2", Resource: "horizontalpodautoscalers", Namespaced: true, Categories: all,
		ShortNames: []string{"hpa"}, Check: typed(autoscaler), Watch: Watched,
	},
	{
		Group: "policy", Kind: "PodDisruptionBudget", Version: "v1", Resource: "poddisruptionbudgets", Namespaced: true,
		ShortNames: []string{"pdb"}, Check: typed(disruptionBudget), Watch: Watched, Roles: SelectsPods, selector: budgetSelector,
	},
	{
		Group: "storage.k8s.io", Kind: "StorageClass", Version: "v1", Resource: "storageclasses", ShortNames: []string{"sc"},
		Watch: Watched, Roles: Essential,
	},
	{
		Group: "apiregistration.k8s.io", Kind: "APIService", Version: "v1", Resource: "apiservices",
		Check: typed(apiService), Watch: Watched,
	},
	{Group: admissionGroup, Kind: "MutatingWebhookConfiguration", Version: "v1", Resource: "mutatingwebhookconfigurations", Watch: Watched},
	{Group: admissionGroup, Kind: "ValidatingWebhookConfiguration", Version: "v1", Resource: "validatingwebhookconfigurations", Watch: Watched},
	{
		Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition", Version: "v1", Resource: "customresourcedefinitions",
		ShortNames: []string{"crd", "crds"}, Check: typed(resourceDefinition), Watch: WatchedSeparately,
	},
}

// Kinds gives the table's rows.
func Kinds() []Kind { return slices.Clone(kinds) }

// KindsWith gives the rows that have any of the given roles.
func KindsWith(roles Role) []Kind {
	return slices.DeleteFunc(Kinds(), func(k Kind) bool { return !k.Is(roles) })
}

// GroupOf gives the group of Kubernetes' own kind of a name.
func GroupOf(kind string) (group string, found bool) {
	if i := slices.IndexFunc(kinds, func(k Kind) bool { return k.Kind == kind }); i >= 0 {
		return kinds[i].Group, true
	}
	return "", kind == kindSecret // which has no row, since it is never read
}

// IsTransient is true of what comes and goes with revisions and runs: a kind with the role [Transient], or an operator's task.
func IsTransient(ref assess.Ref) bool {
	return Lookup(ref.Group, ref.Kind).Is(Transient) || isNamedAsTask(&assess.Object{Kind: ref.Kind})
}

// Lookup gives a kind's row. A kind that has none gets the zero row: it has no check and no role, and is not watched.
func Lookup(group, kind string) Kind {
	for i := range kinds {
		if kinds[i].Kind == kind && kinds[i].Group == group {
			return kinds[i]
		}
	}
	return Kind{}
}
