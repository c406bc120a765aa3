package assess

import (
	"slices"
	"strings"
)

// Ref names an object. Group is "" for the core group, and Namespace for a cluster-scoped object.
type Ref struct {
	Group     string `json:"group"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

// NameOf is as in "Deployment shop/web".
func NameOf(r Ref) string { return r.Kind + " " + strings.TrimPrefix(r.Namespace+"/"+r.Name, "/") }

// Refs is a list of them, packed so that it is small and can be compared. The zero value is empty.
type Refs string

// PackRefs leaves out a ref that no object could have.
func PackRefs(refs []Ref) Refs {
	packed := make([]byte, 0, 256)
	for _, ref := range refs {
		if line := ref.Group + "/" + ref.Kind + "/" + ref.Namespace + "/" + ref.Name; strings.Count(line, "/") == 3 && !strings.Contains(line, "\n") {
			packed = append(append(packed, line...), '\n')
		}
	}
	return Refs(packed)
}

// All ranges over the refs.
func (refs Refs) All(yield func(Ref) bool) {
	for line := range strings.Lines(string(refs)) {
		if parts := strings.Split(strings.TrimSuffix(line, "\n"), "/"); len(parts) == 4 && !yield(Ref{parts[0], parts[1], parts[2], parts[3]}) {
			return
		}
	}
}

// In keeps those of one namespace.
func (refs Refs) In(namespace string) Refs {
	return PackRefs(slices.DeleteFunc(slices.Collect(refs.All), func(ref Ref) bool { return ref.Namespace != namespace }))
}
