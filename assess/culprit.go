package assess

import (
	"fmt"
	"strings"
)

// OwnGroup is the API group of the subjects that are no Kubernetes object.
const OwnGroup = "vitals.dev"

// The kinds of culprit in [OwnGroup].
const (
	// Registry is a host from which images cannot be pulled.
	Registry = "Registry"
	// Webhook is an admission webhook that cannot be called.
	Webhook = "Webhook"
	// NodeGroup is a pool or a zone of Nodes.
	NodeGroup = "NodeGroup"
	// Controller is whatever should answer for an API group, or as a scheduler or a provisioner.
	Controller = "Controller"
)

var culpritFaults = map[string]string{
	Registry:   "Images cannot be pulled from %s",
	Webhook:    "The admission webhook %s cannot be called",
	NodeGroup:  "Nodes of %s went down together",
	Controller: "No controller answers for %s",
}

// Culprit names something that is no object and can break many. It is empty for an empty name.
func Culprit(kind, name string) Refs {
	if name == "" {
		return ""
	}
	return PackRefs([]Ref{{Group: OwnGroup, Kind: kind, Name: strings.ReplaceAll(name, "/", ".")}})
}

// CulpritFault says in a sentence what is wrong with a culprit. It is "" for any other ref.
func CulpritFault(ref Ref) string {
	if format, known := culpritFaults[ref.Kind]; known && ref.Group == OwnGroup {
		name, _, _ := strings.Cut(ref.Name, "@") // a NodeGroup's second outage has its time there
		return fmt.Sprintf(format, name)
	}
	return ""
}

// A Root is where an object's trouble starts, once its dependencies have been followed through all namespaces.
type Root struct {
	// Ref is the top owner of the object that fails first.
	Ref
	// Culprits are that object's, as in [Health].
	Culprits Refs
}
