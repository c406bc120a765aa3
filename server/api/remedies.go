package api

import (
	"fmt"
	"slices"

	"github.com/vitals/vitals/assess/rollout"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/auth/rbac"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/store"
)

func (s *server) remedies(cluster string, forbidden []watch.Watch) ([]client.Remedy, error) {
	grant, namespaces, err := rbac.Grant(forbidden)
	if grant == "" {
		return nil, err
	}
	kubectl, printRole := "kubectl", "vitals rbac"
	if cluster != s.own() { // name the context, so that the grant is not applied to the wrong cluster
		context := "--context " + text.ShellWord(cluster)
		kubectl, printRole = "kubectl "+context, "vitals rbac --member "+context
	}
	apply := kubectl + " apply -f -"
	remedy := client.Remedy{Cluster: cluster, Creates: s.maybeAbsent(cluster, namespaces)}
	for _, namespace := range remedy.Creates {
		remedy.Command += fmt.Sprintf("%[1]s get namespace %[2]s >/dev/null 2>&1 || %[1]s create namespace %[2]s\n", kubectl, namespace)
	}
	remedy.Command += apply + " <<'END'\n" + grant + "END"
	if !slices.ContainsFunc(forbidden, func(w watch.Watch) bool { return !s.rbacCommandGrants(w) }) {
		remedy.AllCRDs = printRole + " | " + apply
	}
	return []client.Remedy{remedy}, nil
}

// maybeAbsent gives those of some namespaces that Vitals has seen no sign of. The API server refuses a list
// in an absent namespace just as in any other, and a Role can be made only in one that exists.
func (s *server) maybeAbsent(cluster string, namespaces []string) []string {
	tallies := s.Store.Tallies(cluster)
	return slices.DeleteFunc(namespaces, func(namespace string) bool {
		return slices.ContainsFunc(tallies, func(tally store.Tally) bool { return tally.Namespace == namespace })
	})
}

// rbacCommandGrants reports whether the role that "vitals rbac" prints would allow a watch. It never
// does in a namespaced install, since Roles do not aggregate.
func (s *server) rbacCommandGrants(w watch.Watch) bool {
	crd := rollout.DefinitionOf(w.Group, w.Resource)
	return w.Namespace == "" && cluster.Selection{}.Omits(customizations.Kind{Group: w.Group, Kind: w.Kind}, w.Resource) == "" &&
		s.Graph(w.Cluster).Object(crd) != nil
}
