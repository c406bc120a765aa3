package client

import (
	"cmp"
	"context"
	"net/url"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
)

// Diagnosis says what to mend. It rests on facts alone, so any part may be missing.
type Diagnosis struct {
	// Findings have the one that explains most first.
	Findings  []Finding `json:"findings"`
	Change    *Change   `json:"change,omitempty"`
	Log       *Log      `json:"log,omitempty"`
	ManagedBy *Manager  `json:"managedBy,omitempty"`
	Next      []Step    `json:"next"`
}

// EmptyDiagnosis has nothing to say. In JSON its lists are empty, not null.
func EmptyDiagnosis() *Diagnosis { return &Diagnosis{Findings: []Finding{}, Next: []Step{}} }

// Finding is a setting that is at fault, with its value and what it fails to match.
type Finding struct {
	Text string `json:"text"`
	// Object is the one to edit, and Field the path of the setting in it.
	Object assess.Ref `json:"object"`
	Field  string     `json:"field,omitempty"`
}

// Change is what differs from the last time that a workload worked.
type Change struct {
	// Object is the workload, or the ConfigMap or Secret that changed under it.
	Object assess.Ref `json:"object"`
	// Revision fails, and LastGood worked. A ConfigMap or a Secret has neither.
	Revision string    `json:"revision,omitempty"`
	LastGood string    `json:"lastGood,omitempty"`
	At       time.Time `json:"at,omitzero"`
	// By is the field manager that made it, such as kubectl-set or helm.
	By     string        `json:"by,omitempty"`
	Fields []FieldChange `json:"fields"`
	// More is how many further fields differ.
	More int `json:"more,omitempty"`
}

// Summary says in a sentence what changed, when and by whom.
func (c *Change) Summary() string {
	summary := assess.NameOf(c.Object) + " changed"
	if c.Revision != "" && c.LastGood != "" {
		summary = "Revision " + c.Revision + " replaced " + c.LastGood
	}
	if !c.At.IsZero() {
		summary += " at " + c.At.UTC().Format(time.DateTime+" MST")
	}
	if c.By != "" {
		summary += ", by " + c.By
	}
	return summary
}

// FieldChange is one field that differs. From is empty for one that was added, and To for one that was removed.
type FieldChange struct {
	Path string `json:"path"`
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Hidden says that the values are left out, since the caller may not get the object.
	Hidden bool `json:"hidden,omitempty"`
}

// Summary is as in "containers[app].image: app:1 → app:2".
func (f FieldChange) Summary() string {
	path := strings.TrimPrefix(f.Path, "spec.template.spec.")
	if f.Hidden || f.From+f.To == "" {
		return path + " changed"
	}
	return path + ": " + cmp.Or(f.From, "(none)") + " → " + cmp.Or(f.To, "(none)")
}

// Log is from the run of a container that failed.
type Log struct {
	Pod       string `json:"pod"`
	Container string `json:"container"`
	// Previous says that the run is not the container's present one, as for kubectl logs --previous.
	Previous bool `json:"previous,omitempty"`
	// Line is the one that tells most, and Lines are it and those around it.
	Line  string   `json:"line"`
	Lines []string `json:"lines"`
}

// Manager is what applies an object: an Argo CD Application, a Flux object, or a Helm release, which has the kind Release in the group helm.sh.
type Manager struct {
	assess.Ref
	// Source is where it gets the object from, such as a repository and a path, if the caller may see that.
	Source string `json:"source,omitempty"`
}

// Step is something to do next. Vitals runs none.
type Step struct {
	Why string `json:"why"`
	// Command can be pasted into a POSIX shell.
	Command string `json:"command"`
}

// FindingList holds settings that look wrong though their objects are Healthy.
type FindingList struct {
	Items []ClusterFinding `json:"items"`
	// Total is how many there are. Only the first few hundred are listed.
	Total int `json:"total"`
}

// ClusterFinding is a finding in one of several clusters.
type ClusterFinding struct {
	Finding
	Cluster string `json:"cluster,omitempty"`
}

// Diagnosis gives any object's, a Healthy one's too.
func (c *Client) Diagnosis(ctx context.Context, ref assess.Ref) (Diagnosis, error) {
	return get[Diagnosis](ctx, c, "resources/"+PathOf(ref)+"/diagnosis", nil)
}

// Findings gives those of the Healthy objects that match a query. It takes the filters of [Client.Resources].
func (c *Client) Findings(ctx context.Context, query url.Values) (FindingList, error) {
	return get[FindingList](ctx, c, "findings", query)
}
