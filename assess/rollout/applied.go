package rollout

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/vitals/vitals/assess"
)

// An ApplySet is Kubernetes' own record of what was applied together, which its parent object holds (KEP-3659).
type ApplySet struct {
	// Members selects the objects of the set, among those of Kinds in Namespaces.
	Members    labels.Selector
	Kinds      []schema.GroupKind
	Namespaces []string
}

// ApplySetOf gives the set whose parent an object is. That of any other object has no Kinds.
func ApplySetOf(parent *assess.Object) (set ApplySet) {
	const prefix = "applyset.kubernetes.io/"
	id := parent.Label(prefix + "id")
	if id == "" {
		return set
	}
	list := func(annotation string) []string {
		return strings.FieldsFunc(parent.Annotation(prefix+annotation), func(r rune) bool { return r == ',' || r == ' ' })
	}
	set.Members, set.Namespaces = labels.SelectorFromValidatedSet(labels.Set{prefix + "part-of": id}), list("additional-namespaces")
	if parent.Namespace != "" {
		set.Namespaces = append(set.Namespaces, parent.Namespace)
	}
	for _, kind := range list("contains-group-kinds") {
		set.Kinds = append(set.Kinds, schema.ParseGroupKind(kind))
	}
	return set
}

// statusLag is how long after it has applied an object a controller may say that it is at work.
const statusLag = 5 * time.Second

// Applying reports whether what an object is said to apply is of its present spec. If the object is
// still at work, began is when it started: it may yet mend or remove what has not changed since.
func Applying(obj *assess.Object, status assess.Status, since time.Time) (began time.Time, current bool) {
	if status != assess.Progressing {
		return time.Time{}, status != assess.Suspended
	}
	current = !obj.IsUnobserved() || hasCurrentCondition(obj, func(assess.Condition) bool { return true })
	return slices.MaxFunc([]time.Time{lastEdit(obj), since.Add(-statusLag)}, time.Time.Compare), current
}

// FailedBefore reports whether an object, which is Degraded since some time, has neither failed nor been edited since another.
func FailedBefore(obj *assess.Object, since, began time.Time) bool {
	return since.Before(began) && lastEdit(obj).Before(began)
}

func lastEdit(obj *assess.Object) time.Time {
	return cmp.Or(obj.LastEdit, obj.Created())
}
