package rbac

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/vitals/vitals/server/cluster/watch"
)

// grantLabel marks what Grant prints, so that it can be removed along with Vitals.
const grantLabel = "vitals.dev/grant"

// A grantee is a user in one namespace, or with "" in the whole cluster.
type grantee struct{ user, namespace string }

// Grant gives the roles and bindings, as YAML, that let forbidden watches through. They bind to the user
// whom the API server refused, and so fit any install. It leaves out a watch whose refusal names nobody.
// namespaces are those of the Roles.
func Grant(forbidden []watch.Watch) (grant string, namespaces []string, err error) {
	resources := map[grantee]map[string][]string{}
	for _, w := range forbidden {
		to := grantee{refusedUser(w.Cause), w.Namespace}
		// A cluster-wide grant covers it, and the namespace, such as argocd, may not even exist.
		grantedAnyway := w.Namespace != "" && slices.ContainsFunc(forbidden, func(other watch.Watch) bool {
			return other.Namespace == "" && other.Group == w.Group && other.Resource == w.Resource
		})
		isNamespace := w.Namespace == "" || len(validation.IsDNS1123Label(w.Namespace)) == 0
		if to.user == "" || grantedAnyway || !isNamespace {
			continue
		}
		if resources[to] == nil {
			resources[to] = map[string][]string{}
		}
		resources[to][w.Group] = append(resources[to][w.Group], w.Resource)
	}
	var objects []any
	for _, to := range slices.SortedFunc(maps.Keys(resources), func(a, b grantee) int {
		return cmp.Or(strings.Compare(a.namespace, b.namespace), strings.Compare(a.user, b.user))
	}) {
		objects = append(objects, to.objects(watcherRole("", resources[to]).Rules)...)
		if to.namespace != "" {
			namespaces = append(namespaces, to.namespace)
		}
	}
	grant, err = documents(objects...)
	return grant, slices.Compact(namespaces), err
}

// objects are named after what they grant, so that applying a later grant takes no earlier one away.
func (g grantee) objects(rules []rbacv1.PolicyRule) []any {
	digest := sha256.Sum256(fmt.Append(nil, g.user, rules))
	meta := metav1.ObjectMeta{Name: fmt.Sprintf("vitals-grant-%x", digest[:4]), Namespace: g.namespace, Labels: map[string]string{grantLabel: "true"}}
	kind, version := "Role", rbacv1.SchemeGroupVersion.String()
	if g.namespace == "" {
		kind = "ClusterRole"
	}
	return []any{
		rbacv1.Role{TypeMeta: metav1.TypeMeta{APIVersion: version, Kind: kind}, ObjectMeta: meta, Rules: rules},
		bind(kind, meta, rbacv1.Subject{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: g.user}),
	}
}

// refusal matches the API server's Forbidden message, which is the same for every authorizer.
var refusal = regexp.MustCompile(`User ("(?:[^"\\]|\\.)*") cannot (?:list|watch) resource`)

func refusedUser(cause string) string {
	found := refusal.FindStringSubmatch(cause)
	if found == nil {
		return ""
	}
	user, _ := strconv.Unquote(found[1])
	return user
}
