package auth

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
	authenticationv1 "k8s.io/api/authentication/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/kube"
)

// Grants says where to look for a user's rights, since Kubernetes cannot be asked that. Only an access
// review says whether the user has them. *GrantIndex is one.
type Grants interface {
	// Namespaces lists, in order, the namespaces that RoleBindings let a user see. It reports false if it cannot tell.
	Namespaces(user authenticationv1.UserInfo) ([]string, bool)
}

// ref names an object. A ClusterRole has no namespace.
type ref struct{ namespace, name string }

// subject is a user or a group. A service account is a user.
type subject struct{ kind, name string }

type binding struct {
	role     ref
	subjects []subject
}

// GrantIndex watches RBAC. It holds the roles that let a user see a namespace, and every RoleBinding.
type GrantIndex struct {
	mu                  sync.Mutex // guards all below, and what the tables hold
	roles, clusterRoles table[struct{}]
	bindings            table[binding]
	// namespaces is derived from the tables when it is needed. It is nil after a change.
	namespaces map[subject][]string
}

// NewGrantIndex knows nothing until it is run.
func NewGrantIndex() *GrantIndex {
	x := &GrantIndex{}
	x.roles = table[struct{}]{index: x, read: readRole}
	x.clusterRoles = table[struct{}]{index: x, read: readRole}
	x.bindings = table[binding]{index: x, read: readBinding}
	return x
}

// Run watches until ctx ends. While a watch is broken, the index keeps what it last knew.
func (x *GrantIndex) Run(ctx context.Context, client *kube.Client) {
	var watches sync.WaitGroup
	for kind, consumer := range map[string]kube.Consumer{"Role": &x.roles, "ClusterRole": &x.clusterRoles, "RoleBinding": &x.bindings} {
		collection := kube.Collection{Group: rbacv1.GroupName, Version: "v1", Resource: strings.ToLower(kind) + "s", Kind: kind}
		watches.Go(func() { client.Watch(ctx, collection, consumer) })
	}
	watches.Wait()
}

// Synced reports whether each kind has been listed, or has failed.
func (x *GrantIndex) Synced() bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.roles.answered && x.clusterRoles.answered && x.bindings.answered
}

// Namespaces lists, in order, where a RoleBinding gives a user the right. It reports false if the
// index cannot read RBAC.
func (x *GrantIndex) Namespaces(user authenticationv1.UserInfo) ([]string, bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if !x.roles.usable() || !x.clusterRoles.usable() || !x.bindings.usable() {
		return nil, false
	}
	if x.namespaces == nil {
		x.derive()
	}
	found := sets.New(x.namespaces[subject{rbacv1.UserKind, user.Username}]...)
	for _, group := range user.Groups {
		found.Insert(x.namespaces[subject{rbacv1.GroupKind, group}]...)
	}
	return sets.List(found), true
}

func (x *GrantIndex) derive() {
	x.namespaces = map[subject][]string{}
	for at, binding := range x.bindings.rows {
		roles := x.roles.rows
		if binding.role.namespace == "" {
			roles = x.clusterRoles.rows
		}
		if _, grants := roles[binding.role]; grants {
			for _, subject := range binding.subjects {
				x.namespaces[subject] = append(x.namespaces[subject], at.namespace)
			}
		}
	}
}

// readRole keeps a role that gives the right. An aggregated ClusterRole holds its rules like any other.
func readRole(role *assess.Object) (struct{}, bool) {
	right := listRequest(ClusterWide)
	return struct{}{}, slices.ContainsFunc(gjson.Get(role.JSON(), "rules").Array(), func(rule gjson.Result) bool {
		covers := func(field, wanted string) bool {
			return slices.ContainsFunc(rule.Get(field).Array(), func(item gjson.Result) bool { return item.Str == wanted || item.Str == "*" })
		}
		return covers("verbs", right.Verb) && covers("apiGroups", right.Group) && covers("resources", right.Resource) &&
			len(rule.Get("resourceNames").Array()) == 0
	})
}

func readBinding(obj *assess.Object) (binding, bool) {
	role := gjson.Get(obj.JSON(), "roleRef")
	b := binding{role: ref{name: strings.Clone(role.Get("name").Str)}}
	if role.Get("kind").Str == "Role" {
		b.role.namespace = strings.Clone(obj.Namespace)
	}
	for _, item := range gjson.Get(obj.JSON(), "subjects").Array() {
		s := subject{strings.Clone(item.Get("kind").Str), strings.Clone(item.Get("name").Str)}
		if s.kind == rbacv1.ServiceAccountKind {
			s = subject{rbacv1.UserKind, "system:serviceaccount:" + cmp.Or(item.Get("namespace").Str, obj.Namespace) + ":" + s.name}
		}
		b.subjects = append(b.subjects, s)
	}
	return b, true
}
