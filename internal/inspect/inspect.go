// Package inspect gives the commands their verdicts, from a running Vitals or from one of their own.
package inspect

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/cluster/watch"
)

// A Source is a [Local] or a [Server]. It is for one goroutine.
type Source interface {
	// Resolve finds a kind by any name that kubectl takes for it. A category, such as "all", gives several.
	Resolve(ctx context.Context, name string) ([]Kind, error)
	// Look reads a scope once.
	Look(ctx context.Context, scope Scope) (View, error)
	// Follow gives a view soon after each change, and about once a second. While the source is out of
	// reach it gives errors instead. It goes on until ctx ends or the loop does, and may then be called again.
	Follow(ctx context.Context, scope Scope) iter.Seq2[View, error]
}

// A Session is a [Resident] or a [Server]. It outlasts its questions, and takes several at a time.
type Session interface {
	// Source gives a source for one question, about one cluster or, with "", about all. With verify, each verdict on
	// one object is held against that object in the cluster, since it may lag a change.
	Source(cluster string, verify bool) (Source, error)
}

// Scope is what a source is to read.
type Scope struct {
	// Namespaces are read whole. With All they are ignored, and the whole cluster is.
	Namespaces []string
	All        bool
	// Named are read too, whatever their kind.
	Named []assess.Ref
	// Applied are read as well, with their namespaces, but are in no list that a view gives.
	Applied []assess.Ref
}

// A View answers for a scope at one moment. It is safe for concurrent use.
type View interface {
	// Resources gives the verdicts that match. Its Counts pay no heed to the filter's Statuses.
	Resources(ctx context.Context, filter Filter) (client.ResourceList, error)
	// Page gives up to limit of those verdicts, from where an earlier page's Continue says.
	Page(ctx context.Context, filter Filter, limit int, after string) (client.ResourceList, error)
	// Resource gives one object, which is Missing if it does not exist.
	Resource(ctx context.Context, ref assess.Ref) (client.Resource, error)
	// Context gives an object among its owners, what it owns and its cause.
	Context(ctx context.Context, ref assess.Ref) (client.Context, error)
	// Applied gives what an object applies, at any depth.
	Applied(ctx context.Context, ref assess.Ref) (client.AppliedList, error)
	// Incidents gives the open incidents, the highest severity first.
	Incidents(ctx context.Context, filter Filter) ([]client.Incident, error)
	// Incident gives one, open or ended.
	Incident(ctx context.Context, id string, depth Depth) (client.IncidentDetail, error)
	// Diagnosis gives one object's, or nil if there is none to be had.
	Diagnosis(ctx context.Context, ref assess.Ref) *client.Diagnosis
	// Diagnose gives each incident its diagnosis, if there is one to be had.
	Diagnose(ctx context.Context, incidents []client.Incident)
	// Findings gives the settings that look wrong among the Healthy objects that match.
	Findings(ctx context.Context, filter Filter) (client.FindingList, error)
	Coverage(ctx context.Context) (Coverage, error)
	// Watches reports whether a kind is among those that Vitals tries to list.
	Watches(kind Kind) bool
	// Now is the time as of which the verdicts hold.
	Now() time.Time
}

// Depth is how much of a diagnosis to make.
type Depth int

// A log takes a request to a kubelet, which may be slow.
const (
	NoDiagnosis Depth = iota
	WithoutLog
	WithLog
)

// Find gives the objects of some kinds, or else of any kind, that have a name.
func Find(ctx context.Context, view View, kinds []Kind, name string) ([]client.Verdict, error) {
	list, err := view.Resources(ctx, Filter{Kinds: kinds, Words: name})
	return slices.DeleteFunc(list.Items, func(v client.Verdict) bool { return v.Name != name }), err
}

// Filter narrows a scope. The zero value keeps all of it.
type Filter struct {
	Kinds    []Kind
	Selector labels.Selector
	Statuses []assess.Status
	TopLevel bool
	// Severities, unless nil, keep only what is unwell.
	Severities []assess.Severity
	// Words must each be in an object's name, its cause's name or its message.
	Words string
}

// ParseSeverities reads severities that are separated by commas.
func ParseSeverities(text string) (severities []assess.Severity, err error) {
	for name := range strings.SplitSeq(text, ",") {
		severity, err := assess.ParseSeverity(name)
		if err != nil {
			return nil, err
		}
		severities = append(severities, severity)
	}
	return severities, nil
}

// Coverage says what a view's verdicts do not rest on.
type Coverage struct {
	// Clusters are those that the view is of, if there are several.
	Clusters    []string `json:"clusters,omitempty"`
	Unread      []Gap    `json:"unread,omitempty"`
	BrokenRules []string `json:"brokenRules,omitempty"`
	// ProbesNotRun is set if an object asks for Vitals' own probes, and no Vitals was asked.
	ProbesNotRun bool `json:"probesNotRun,omitempty"`
	// Confined is set if some of the namespaces that were asked for are not shown to the user.
	Confined bool `json:"confined,omitempty"`
}

// A Gap is a kind, or the rule ConfigMaps, that could not be read. With no Kind it is a whole API group, and
// with no Group either, its Cause says what it is.
type Gap struct {
	// Cluster is set where a view is of several, and Whole if none of that one could be read.
	Cluster   string      `json:"cluster,omitempty"`
	Whole     bool        `json:"whole,omitempty"`
	Group     string      `json:"group"`
	Kind      string      `json:"kind"`
	Namespace string      `json:"namespace,omitempty"`
	Rules     bool        `json:"rules,omitempty"`
	State     watch.State `json:"state"`
	Cause     string      `json:"cause,omitempty"`
}

// unsettles reports whether a passing failure leaves an object's verdict in doubt.
func (g Gap) unsettles(ref assess.Ref) bool {
	kind := assess.GroupKind(g.Group, g.Kind)
	bears := g.Rules || kind == assess.GroupKind(ref.Group, ref.Kind) || ref.Namespace != "" && (kind == "Pod" || g.Group == "apps")
	return bears && g.State != watch.Forbidden && (g.Rules || g.Namespace == "" || g.Namespace == ref.Namespace)
}

// ErrNoKind says that a cluster was reached, and none of its kinds could be listed.
var ErrNoKind = errors.New("could not read any kind")

// A refusalError is one that trying again will not mend.
type refusalError struct{ error }

func (e refusalError) Unwrap() error { return e.error }

func refuse(format string, args ...any) error { return refusalError{fmt.Errorf(format, args...)} }

// IsRefusal tells an error in what the user asked for, or may see, from an outage.
func IsRefusal(err error) bool {
	if problem, ok := errors.AsType[*client.Problem](err); ok {
		return problem.Status < http.StatusInternalServerError && problem.Status != http.StatusTooManyRequests
	}
	_, refused := errors.AsType[refusalError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return refused || untrusted || errors.Is(err, http.ErrSchemeMismatch) || apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err)
}

func missing(ref assess.Ref) client.Resource {
	return client.Resource{Verdict: client.Verdict{Ref: ref, Status: assess.Missing, Message: "The object does not exist"}}
}

func healthless(ref assess.Ref, message string) client.Resource {
	return client.Resource{Verdict: client.Verdict{Ref: ref, Message: message}}
}
