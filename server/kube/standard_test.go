package kube

import (
	"reflect"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes/scheme"
)

func TestStandardKindsAreThoseOfClientGo(t *testing.T) {
	groups, kinds := sets.New[string](), sets.New[schema.GroupVersionKind]()
	for kind, goType := range scheme.Scheme.AllKnownTypes() {
		groups.Insert(kind.Group)
		if kind.Version == "v1" && reflect.PointerTo(goType).Implements(reflect.TypeFor[metav1.Object]()) {
			kinds.Insert(kind)
		}
	}
	if differ := groups.SymmetricDifference(sets.KeySet(standardKinds)); len(differ) > 0 {
		t.Errorf("these groups are in only one of the two: %q", sets.List(differ))
	}
	if differ := kinds.SymmetricDifference(sets.New(StandardKinds()...)); len(differ) > 0 {
		t.Errorf("these kinds are in only one of the two: %v", differ.UnsortedList())
	}
}
