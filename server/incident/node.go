package incident

import (
	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/store"
)

// The Node is the only one of Kubernetes' kinds that this package treats differently.
func isNode(subject store.Key) bool { return subject.Group == "" && subject.Kind == "Node" }

func isNodeGroup(subject store.Key) bool {
	return subject.Group == assess.OwnGroup && subject.Kind == assess.NodeGroup
}

// isPublic reports whether a team may learn the name of a subject outside its namespaces. Its own pods
// and messages name their Node and their culprits anyway.
func isPublic(subject store.Key) bool {
	return isNode(subject) || assess.CulpritFault(subject.Ref()) != "" && !isNodeGroup(subject)
}
