package api

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/rollout"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/store"
)

// visibleKey reads the object of a request, whose cluster and namespace the caller must see.
func (s *server) visibleKey(c *gin.Context) (store.Key, error) {
	segment := func(name string) string {
		value, _ := url.PathUnescape(c.Param(name)) // net/http has refused any bad escape
		return value
	}
	cluster, err := s.oneCluster(c)
	key := store.KeyOf(cluster, client.RefInPath(segment("group"), segment("kind"), segment("namespace"), segment("name")))
	if err == nil {
		err = requireNamespace(c, key.Cluster, key.Namespace)
	}
	key.Kind = s.kindOf(key)
	return key, err
}

// visibleRecord is [server.visibleKey] for an object that must exist.
func (s *server) visibleRecord(c *gin.Context) (store.Record, error) {
	key, err := s.visibleKey(c)
	if err != nil {
		return store.Record{}, err
	}

	record, found := s.Store.Get(key)
	if !found {
		return record, refuse(http.StatusNotFound, "Vitals has no such object")
	}
	return record, nil
}

func (s *server) getResource(c *gin.Context) error {
	ready := s.Ready() // before any watch is looked for
	key, err := s.visibleKey(c)
	if err != nil {
		return err
	}
	// The watch is read before the object: if it was OK then, an object that is not found does not exist.
	w, watched := s.Store.WatchOf(key)
	if record, transitions, found := s.Store.Transitions(key); found {
		detail := s.detailOf(c.Request.Context(), record, transitions)
		if detail.Severity != "" {
			if visible, err := s.narrow(c, store.Filter{Clusters: []string{key.Cluster}}); err == nil { // the verdict is worth giving without it
				detail.Incident = s.Incidents.IncidentOf(key, visible)
			}
		}
		c.JSON(http.StatusOK, detail)
		return nil
	}

	kind := assess.GroupKind(key.Group, key.Kind)
	switch {
	case key == store.ClusterKey(key.Cluster):
		c.JSON(http.StatusOK, s.detailOf(c.Request.Context(), s.readableCluster(key.Cluster), nil))
	case w.State == watch.Omitted:
		return refuse(http.StatusServiceUnavailable, "%s is left out unless --opt-in names it. %s", kind, w.Cause)
	case watched && w.State != watch.OK:
		cause, err := s.visibleCause(c, w)
		if err != nil {
			return err
		}
		return refuse(http.StatusServiceUnavailable, "%s could not be listed: its watch is %s. %s", kind, w.State, cause)
	case watched:
		c.JSON(http.StatusNotFound, missing(key, doesNotExist))
	case !ready || !s.Store.Watches.KindsKnown(key.Cluster):
		return refuse(http.StatusServiceUnavailable, "%s could not be listed: the cluster's kinds are not all known just now", kind)
	case s.FromFiles:
		c.JSON(http.StatusNotFound, missing(key, doesNotExist+" among those that were read from files"))
	default:
		c.JSON(http.StatusNotFound, missing(key, kind+" is not installed, or is not watched in that namespace"))
	}
	return nil
}

// kindOf takes a watched kind in any letter case or as its plural, so that "deployments" is not Missing.
func (s *server) kindOf(key store.Key) string {
	if _, found := s.Store.WatchOf(key); found {
		return key.Kind
	}
	for _, w := range s.Store.Watches.In(key.Cluster) {
		if w.Group == key.Group && (strings.EqualFold(w.Kind, key.Kind) || s.isPlural(key.Kind, w)) {
			return w.Kind
		}
	}
	return key.Kind
}

// isPlural goes by a CRD, or else by the usual endings, for a kind that comes from files.
func (s *server) isPlural(name string, w watch.Watch) bool {
	name = strings.ToLower(name)
	if w.Resource != "" {
		return name == w.Resource
	}
	if crd := s.Graph(w.Cluster).Object(rollout.DefinitionOf(w.Group, name)); crd != nil {
		return crd.Spec.Get("names.kind").Str == w.Kind
	}
	usual, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: w.Kind})
	return name == usual.Resource || name == strings.ToLower(w.Kind)+"s" // as in gateways
}

func (s *server) detailOf(ctx context.Context, record store.Record, transitions []store.Transition) client.Resource {
	detail := client.Resource{Verdict: record.Verdict(), UID: record.UID, Labels: record.Labels.Map(), Transitions: []client.Transition{}, Probes: []client.Probe{}, LoadBalancerURLs: []string{}}
	detail.Owned, detail.OwnedTotal = s.unhealthyDescendants(record.Key)
	rollouts := s.rolloutsIn(ctx, record.Cluster)
	detail.Owner, detail.Applies = rollouts.Owner(record.Ref()), appliesAny(s.Graph(record.Cluster), record.Ref())
	detail.Awaiting, detail.Retrying = rollouts.awaiting(record)
	if rule := record.Rule; rule != nil {
		detail.Script, detail.LastGood = rule.Script, rule.RunsLastGood()
		if rule.Err != nil {
			detail.RuleError = rule.Err.Error()
		}
	}
	for _, past := range transitions {
		detail.Transitions = append(detail.Transitions, client.Transition{
			Status: past.Status, Reason: past.Reason, Message: past.Message, LastMessage: past.LastMessage, At: store.WireTime(past.At),
		})
	}
	endpoints := strings.TrimSuffix(s.LBURL, "/") + "/lb/"
	if s.Probes != nil && record.Group == "" && record.Cluster == s.own() {
		detail.Probes = append(detail.Probes, s.Probes.Results(record.Kind, record.Namespace, record.Name)...)
		if s.Probes.Exposed(record.Kind, record.Namespace, record.Name) {
			path := strings.ToLower(record.Kind) + "s/" + url.PathEscape(record.Namespace) + "/" + url.PathEscape(record.Name)
			detail.LoadBalancerURLs = append(detail.LoadBalancerURLs, endpoints+path)
		}
	}
	// Other clusters have no endpoints, since a new replica is ready before it has read them.
	if record.Exposed && record.Cluster == s.own() {
		detail.LoadBalancerURLs = append(detail.LoadBalancerURLs, endpoints+"resources/"+client.PathOf(record.Ref()))
	}
	return detail
}

// unhealthyDescendants gives the worst of what an object owns, at any depth, and how many there are in all.
func (s *server) unhealthyDescendants(key store.Key) ([]client.Verdict, int) {
	const most = 100
	var unwell []store.Record
	for _, ref := range s.Graph(key.Cluster).Descendants(key.Ref()) {
		if record, found := s.Store.Get(store.KeyOf(key.Cluster, ref)); found {
			unwell = append(unwell, record)
		}
	}
	slices.SortFunc(unwell, store.WorstFirst)
	return verdictsOf(unwell[:min(len(unwell), most)]), len(unwell)
}
