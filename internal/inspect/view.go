package inspect

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/incident"
)

// A view asks a Vitals, running or local.
type view struct {
	*Server
	scope    Scope
	clusters []client.Cluster
	watches  []client.Kind
	now      time.Time

	// local says that the Vitals is inside this command. The view then knows more than the API tells.
	local, probesNotRun, confined bool
	moreGaps                      []Gap
}

func (s Scope) query() url.Values {
	switch {
	case s.All:
		return url.Values{}
	case len(s.Namespaces) == 0:
		return url.Values{"namespace": {client.NoNamespace}}
	}
	return url.Values{"namespace": s.Namespaces}
}

func (v *view) query(filter Filter) url.Values {
	query := v.scope.query()
	for _, kind := range filter.Kinds {
		query.Add("group", cmp.Or(kind.Group, client.CoreGroup))
		query.Add("kind", kind.Kind)
	}
	if filter.Selector != nil {
		query.Set("labelSelector", filter.Selector.String())
	}
	for _, status := range filter.Statuses {
		query.Add("status", string(status))
	}
	if filter.TopLevel {
		query.Set("topLevel", "true")
	}
	for _, severity := range filter.Severities {
		query.Add("severity", string(severity))
	}
	if filter.Words != "" {
		query.Set("q", filter.Words)
	}
	return query
}

func (v *view) Resources(ctx context.Context, filter Filter) (client.ResourceList, error) {
	query := v.query(filter)
	query.Set("limit", "5000") // the API's most, since each page scans the list again
	return v.api.Resources(ctx, query)
}

func (v *view) Page(ctx context.Context, filter Filter, limit int, after string) (client.ResourceList, error) {
	query := v.query(filter)
	query.Set("limit", strconv.Itoa(limit))
	query.Set("continue", after)
	return v.api.ResourcePage(ctx, query)
}

func (v *view) Watches(kind Kind) bool {
	return slices.ContainsFunc(v.watches, func(k client.Kind) bool {
		return k.Group == kind.Group && k.Kind == kind.Kind && !k.Rules && !k.Warnings && watch.State(k.State) != watch.Omitted
	})
}

func (v *view) Now() time.Time { return v.now }

func (v *view) Context(ctx context.Context, ref assess.Ref) (client.Context, error) {
	return v.api.Context(ctx, ref)
}

func (v *view) Applied(ctx context.Context, ref assess.Ref) (client.AppliedList, error) {
	list, err := v.api.Applied(ctx, ref)
	gaps := v.gaps()
	for i, item := range list.Items {
		list.Items[i].Stale = item.Stale || slices.ContainsFunc(gaps, func(g Gap) bool { return g.unsettles(item.Ref) })
	}
	return list, err
}

func (v *view) Incidents(ctx context.Context, filter Filter) ([]client.Incident, error) {
	query := v.query(filter)
	list, err := v.api.Incidents(ctx, query)
	for more := list; err == nil && len(more.Items) > 0 && len(list.Items) < list.Total; {
		query.Set("offset", strconv.Itoa(len(list.Items)))
		more, err = v.api.Incidents(ctx, query)
		list.Items = append(list.Items, more.Items...)
	}
	for i := range list.Items { // a Vitals from before severities calls every incident a warning
		list.Items[i].Severity = cmp.Or(list.Items[i].Severity, assess.Warning)
	}
	if err != nil || !v.local || len(v.clusters) == 1 {
		return list.Items, err
	}
	// A cluster that the user named and that cannot be read may hold anything, whatever was asked for.
	subject := client.ClusterRef("")
	outages, err := v.api.Incidents(ctx, url.Values{"group": {subject.Group}, "kind": {subject.Kind}})
	all := slices.SortedFunc(slices.Values(append(list.Items, outages.Items...)), incident.Compare)
	return slices.CompactFunc(all, func(x, y client.Incident) bool { return x.ID == y.ID }), err
}

func (v *view) Coverage(ctx context.Context) (Coverage, error) {
	coverage := Coverage{Unread: append(v.gaps(), v.moreGaps...), ProbesNotRun: v.probesNotRun, Confined: v.confined}
	for _, c := range v.clusters {
		coverage.Confined = coverage.Confined || v.isConfinedIn(c)
		if len(v.clusters) > 1 {
			coverage.Clusters = append(coverage.Clusters, c.Name)
		}
		if state := watch.State(c.State); state != watch.OK && (c.Name != "" || len(coverage.Unread) == 0) {
			coverage.Unread = slices.DeleteFunc(coverage.Unread, func(g Gap) bool { return g.Cluster == c.Name || len(v.clusters) == 1 })
			coverage.Unread = append(coverage.Unread, Gap{Cluster: c.Name, Whole: true, State: state, Cause: c.Cause})
		}
		// A cluster that is asked about alone may inherit a broken rule, which the own one counts.
		if c.BrokenRules > 0 || len(v.clusters) == 1 && !c.Own {
			broken, err := v.brokenRules(ctx, c)
			if coverage.BrokenRules = append(coverage.BrokenRules, broken...); err != nil {
				return coverage, err
			}
		}
	}
	return coverage, nil
}

// isConfinedIn reports whether a running Vitals leaves out some of the scope's namespaces: those that the user
// may not see, or that it does not watch.
func (v *view) isConfinedIn(c client.Cluster) bool {
	watched := sets.New[string]()
	for _, k := range v.watches {
		if k.Cluster == c.Name && k.Namespaced && !k.Rules {
			watched.Insert(k.Namespace)
		}
	}
	some := !v.local && len(watched) > 0 && !watched.Has("")
	if v.scope.All {
		return some || c.Access == "some" || c.Access == "none"
	}
	return some && !watched.HasAll(v.scope.Namespaces...)
}

func (v *view) brokenRules(ctx context.Context, c client.Cluster) (broken []string, err error) {
	api := v.api
	api.Cluster = c.Name
	rules, err := api.Rules(ctx)
	for _, rule := range rules {
		toldElsewhere := len(v.clusters) > 1 && !c.Own && rule.Cluster == ""
		if rule.Error != "" && !toldElsewhere && (rule.Scope == "" || v.covers(rule.Scope)) {
			broken = append(broken, customizations.Origin(rule.Origin).String()+": "+rule.Error)
		}
	}
	return broken, err
}

func (v *view) covers(namespace string) bool {
	return v.scope.All || slices.Contains(v.scope.Namespaces, namespace) ||
		slices.ContainsFunc(v.scope.Applied, func(ref assess.Ref) bool { return ref.Namespace == namespace })
}

func (v *view) gaps() (gaps []Gap) {
	for _, k := range v.watches {
		state := watch.State(k.State)
		inScope := v.scope.All || k.Rules || (v.local || k.Namespaced) && (k.Namespace == "" || v.covers(k.Namespace))
		if inScope && !state.Complete() {
			gap := Gap{Group: k.Group, Kind: k.Kind, Namespace: k.Namespace, Rules: k.Rules, State: state, Cause: k.Cause}
			if len(v.clusters) > 1 {
				gap.Cluster = k.Cluster
			}
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// watchOf gives the zero Kind for an object that is not watched.
func (v *view) watchOf(ref assess.Ref) client.Kind {
	for _, k := range v.watches {
		if k.Group == ref.Group && k.Kind == ref.Kind && !k.Rules && !k.Warnings && (k.Namespace == "" || k.Namespace == ref.Namespace) {
			return k
		}
	}
	return client.Kind{}
}

func (v *view) Resource(ctx context.Context, ref assess.Ref) (client.Resource, error) {
	w := v.watchOf(ref)
	_, caughtUp := v.caughtUp.Load(ref)
	switch state := watch.State(w.State); {
	case len(v.clusters) > 1:
		return client.Resource{}, refuse("an object is in one cluster, so give --cluster")
	case cluster.HasNoHealth(ref) && state == "" && v.Cluster != nil && (v.local || v.Verify):
		return v.Cluster.get(ctx, ref).presence(ref)
	case v.local && (!v.Verify || caughtUp || cluster.HasNoHealth(ref)):
		return v.localResource(ctx, ref)
	case cluster.HasNoHealth(ref) && state == "":
		return healthless(ref, "Vitals does not watch its kind, so it is taken to exist"), nil
	case state == watch.Omitted || state == watch.Forbidden:
		return client.Resource{}, refuse("this Vitals does not read %s (%s); try without --server", ref.Kind, state)
	}

	// The cluster is asked first, so that a verdict can only be the newer of the two, or lag.
	var live answer
	if v.Verify {
		live = v.Cluster.get(ctx, ref)
	}
	resource, err := v.api.Resource(ctx, ref)
	if err != nil {
		return resource, err
	}
	if resource.Status == assess.Missing && w.State == "" {
		return resource, refuse("this Vitals does not watch %s there; try without --server", ref.Kind)
	}
	resource.Stale = resource.Stale || v.isUnsettled(ref)
	if v.Verify && resource.Awaiting == "" {
		resource.Awaiting, err = v.verify(resource.Verdict, resource.UID, live)
		if v.local && err == nil && resource.Awaiting == "" {
			v.caughtUp.Store(ref, true)
		}
	}
	return resource, err
}

func (v *view) isUnsettled(ref assess.Ref) bool {
	return slices.ContainsFunc(v.gaps(), func(g Gap) bool { return g.unsettles(ref) })
}

// localResource asks the cluster itself about an object whose kind could not be listed.
func (v *view) localResource(ctx context.Context, ref assess.Ref) (client.Resource, error) {
	resource, err := v.api.Resource(ctx, ref)
	if err == nil || v.Cluster == nil {
		resource.Stale = resource.Stale || v.isUnsettled(ref)
		return resource, err
	}
	live := v.Cluster.get(ctx, ref)
	// A kind that is watched only because a rule names it has health, so its objects must do more than exist.
	if cluster.HasNoHealth(ref) && builtin.Lookup(ref.Group, ref.Kind).Watch == builtin.Watched {
		return live.presence(ref)
	}
	if live.exists || live.err != nil {
		return resource, cmp.Or(live.err, err)
	}
	return missing(ref), nil
}

// verify says why a verdict is not of the object that the cluster has now, or gives "".
func (v *view) verify(verdict client.Verdict, uid string, live answer) (string, error) {
	switch {
	case apierrors.IsForbidden(live.err):
		return "", nil // the user's rights may end at asking Vitals
	case live.err != nil:
		return "", live.err
	case live.object == nil && verdict.Status == assess.Missing:
		return "", nil
	case live.object == nil:
		return "Vitals has it, but the cluster of the kubeconfig does not", nil
	case uid != "" && uid != live.object.UID():
		return "Vitals has another object of that name: an earlier one, or one of another cluster than the kubeconfig's (see --cluster)", nil
	}
	// A version that cannot be compared counts as equal, which leaves it to the generation.
	order, _ := resourceversion.CompareResourceVersion(verdict.ResourceVersion, v.baseline(live.object).ResourceVersion())
	if order < 0 || verdict.ResourceVersion == "" || verdict.Generation < live.object.Metadata.Get("generation").Int() {
		return "Vitals has yet to see its latest change", nil
	}
	return "", nil
}

type identity struct {
	assess.Ref
	uid string
}

// baseline is the first version that was seen of an object. Holding verdicts to the latest would never
// let one count whose status changes all the time.
func (s *Server) baseline(obj *assess.Object) *assess.Object {
	first, _ := s.baselines.LoadOrStore(identity{obj.Ref(), obj.UID()}, obj)
	return first.(*assess.Object)
}
