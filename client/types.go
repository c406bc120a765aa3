package client

import (
	"time"

	"github.com/vitals/vitals/assess"
)

// Verdict is an object's health.
type Verdict struct {
	// Cluster is "" for one that has no name.
	Cluster string `json:"cluster,omitempty"`
	assess.Ref
	Status assess.Status `json:"status"`
	// Reason is a short, stable word for what is amiss, such as CrashLoopBackOff.
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message"`
	// Severity says whether a person is needed. Only an object that is Degraded, Missing, Unknown or stuck has one.
	Severity assess.Severity `json:"severity,omitempty"`
	// Hosts are the host names that an Ingress or a route fails to serve.
	Hosts []string `json:"hosts,omitempty"`
	// Cause is the object at the root of the trouble, where that is another one.
	Cause *assess.Ref `json:"cause,omitempty"`
	// Rule decided the verdict. An object that does not exist has none.
	Rule            *Origin   `json:"rule,omitempty"`
	Since           time.Time `json:"since,omitzero"`
	Generation      int64     `json:"generation,omitempty"`
	ResourceVersion string    `json:"resourceVersion"`
	Stale           bool      `json:"stale"`
	Stuck           bool      `json:"stuck"`
	// Muted says that it counts in no summary, alert or notification. MutedUntil is zero for a mute with no end.
	Muted      bool      `json:"muted"`
	MutedUntil time.Time `json:"mutedUntil,omitzero"`
	MuteReason string    `json:"muteReason,omitempty"`
	// Deleted marks the event that tells of an object's deletion.
	Deleted bool `json:"deleted,omitempty"`
}

// MuteNote says in words how the verdict is muted, or is "" if it is not.
func (v Verdict) MuteNote() string {
	switch {
	case !v.Muted:
		return ""
	case v.MutedUntil.IsZero():
		return assess.Join("Muted", v.MuteReason)
	}
	return assess.Join("Muted until "+v.MutedUntil.Format(time.RFC3339), v.MuteReason)
}

// Origin says where a rule comes from.
type Origin struct {
	Source string `json:"source"`
	Ref    string `json:"ref"`
	Key    string `json:"key"`
	// Cluster is set for a ConfigMap of another cluster than Vitals' own.
	Cluster string `json:"cluster,omitempty"`
}

// Counts holds a number of objects for each status. Those with no health are under [NoHealth].
type Counts map[assess.Status]int

// NoHealth is how queries and counts spell the empty status.
const NoHealth = "None"

// List is the answer of a path that gives several things.
type List[T any] struct {
	Items []T `json:"items"`
}

// ResourceList is one page of verdicts.
type ResourceList struct {
	Items       []Verdict `json:"items"`
	Total       int       `json:"total"`
	Counts      Counts    `json:"counts"`
	Continue    string    `json:"continue,omitempty"`
	LastEventID string    `json:"lastEventId"`
	// Incomplete says that a kind that the query covers is not being listed just now.
	Incomplete bool `json:"incomplete"`
	// Moves is set if the query has "movesSince", and the replica remembers all changes since that event.
	Moves *Moves `json:"moves,omitempty"`
}

// Moves counts how a list has changed, over all its pages.
type Moves struct {
	// Total is how many objects have entered or left it, or have another status.
	Total int `json:"total"`
	// Broken is how many of those are in it, and have got worse and are now Missing, Degraded or Unknown.
	Broken int `json:"broken"`
}

// Resource is all that is known of one object.
type Resource struct {
	Verdict
	UID string `json:"uid,omitempty"`
	// Owner is the first of the object's owners that Vitals has.
	Owner *assess.Ref `json:"owner,omitempty"`
	// Incident is the id of the open incident that the object is in, if it is top-level.
	Incident string `json:"incident,omitempty"`
	// Awaiting says why the verdict is not yet of the object's current spec, or is "" if it is.
	Awaiting string `json:"awaiting,omitempty"`
	// Retrying says that it is Degraded only by an earlier attempt, while another is under way.
	Retrying bool `json:"retrying,omitempty"`
	// Applies says that [Client.Applied] may have objects for it.
	Applies bool              `json:"applies,omitempty"`
	Labels  map[string]string `json:"labels"`
	Script  string            `json:"script,omitempty"`
	// RuleError is why the deciding rule is broken, and LastGood says that Script is its last good version.
	RuleError        string       `json:"ruleError,omitempty"`
	LastGood         bool         `json:"lastGood,omitempty"`
	Transitions      []Transition `json:"transitions"`
	Owned            []Verdict    `json:"owned"`
	OwnedTotal       int          `json:"ownedTotal"`
	Probes           []Probe      `json:"probes"`
	LoadBalancerURLs []string     `json:"loadBalancerURLs"`
}

// Transition is a status that an object came into.
type Transition struct {
	Status assess.Status `json:"status"`
	// Reason and Message are from the worst moment in this status. LastMessage is the latest, if it differs.
	Reason      string    `json:"reason,omitempty"`
	Message     string    `json:"message"`
	LastMessage string    `json:"lastMessage,omitempty"`
	At          time.Time `json:"at,omitzero"`
}

// Probe is the state of one probe of one pod.
type Probe struct {
	Pod string `json:"pod"`
	// Role is startup, readiness or liveness.
	Role string `json:"role"`
	// Source is the object whose annotation asks for the probe, as "Service/web".
	Source string `json:"source"`
	// Handler is grpc, httpGet or tcpSocket.
	Handler string `json:"handler"`
	// Target is empty until the pod has an address.
	Target string `json:"target"`
	// State is waiting, pending, passing, failing or skipped.
	State     string  `json:"state"`
	LatencyMs float64 `json:"latencyMs"`
	// LastError is that of the last attempt that failed, and is kept after the probe recovers.
	LastError string    `json:"lastError,omitempty"`
	LastRun   time.Time `json:"lastRun,omitzero"`
}

// Rollup is the health of a set of top-level objects.
type Rollup struct {
	Status assess.Status `json:"status"`
	Total  int           `json:"total"`
	Counts Counts        `json:"counts"`
	Causes []Verdict     `json:"causes"`
	Stale  bool          `json:"stale"`
}

// Summary rolls up the top-level objects that match a query, as a whole and in groups.
type Summary struct {
	Rollup
	Incomplete bool           `json:"incomplete"`
	Items      []SummaryGroup `json:"items"`
}

// SummaryGroup is one cluster, namespace, kind or label value of a summary.
type SummaryGroup struct {
	Key string `json:"key"`
	Rollup
}

// Kind is the state of the watch on one kind.
type Kind struct {
	Cluster    string `json:"cluster,omitempty"`
	Group      string `json:"group"`
	Kind       string `json:"kind"`
	Version    string `json:"version"`
	Resource   string `json:"resource"`
	Namespace  string `json:"namespace,omitempty"`
	Namespaced bool   `json:"namespaced"`
	// State is syncing, ok, forbidden, failing or omitted.
	State string `json:"state"`
	Cause string `json:"cause,omitempty"`
	// Rules and Warnings mark the watches on rule ConfigMaps and on Warning Events, which get no verdicts.
	Rules    bool   `json:"rules,omitempty"`
	Warnings bool   `json:"warnings,omitempty"`
	Total    int    `json:"total"`
	Counts   Counts `json:"counts"`
}

// KindList is every watch, and how to mend those that are forbidden.
type KindList struct {
	Items    []Kind   `json:"items"`
	Remedies []Remedy `json:"remedies,omitempty"`
}

// Remedy lets Vitals list the kinds that one cluster forbids it.
type Remedy struct {
	Cluster string `json:"cluster,omitempty"`
	// Command is for an administrator's shell.
	Command string `json:"command"`
	// Creates has the namespaces that it creates if they do not exist, which Vitals cannot tell.
	Creates []string `json:"creates,omitempty"`
	// AllCRDs is another command, which also grants every other CRD. It needs the chart's cluster roles or a member's.
	AllCRDs string `json:"allCRDs,omitempty"`
}

// DryRun is the verdict on an object that came with the request.
type DryRun struct {
	Verdict
	// Error is set when the script could not be compiled or run, as against returning Unknown.
	Error string `json:"error,omitempty"`
	// ErrorLine is the script's line that Error is about, from 1, where there is one.
	ErrorLine int `json:"errorLine,omitempty"`
	// ScriptRan says that the request's script was run. It is not if it does not compile, or if the object is being deleted.
	ScriptRan bool `json:"scriptRan"`
	// OtherKind says that the request's key does not fit the object's kind.
	OtherKind bool `json:"otherKind,omitempty"`
}

// Session says who the caller is, and which namespaces it sees.
type Session struct {
	// Cluster is the one that the namespaces are in: Vitals' own, unless the request named another.
	Cluster     string   `json:"cluster,omitempty"`
	User        string   `json:"user,omitempty"`
	ClusterWide bool     `json:"clusterWide"`
	Namespaces  []string `json:"namespaces"`
}

// Problem is an error of the API, as an RFC 9457 document.
type Problem struct { //nolint:errname // the RFC's name
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	// Line is where the mistake is, from 1, in the text of a dry run's object.
	Line int `json:"line,omitempty"`
}

func (p *Problem) Error() string { return p.Detail }
