package metrics

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/fair"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
)

// The most objects, and the most ConfigMaps and script trees, that get series of their own. Each cluster has
// its own limits, so that a storm in one hides nothing in another.
const (
	maxNamedObjects = 1000
	maxNamedRefs    = 100
)

var descs []*prometheus.Desc

// describe adds the label that every series of the store has.
func describe(name, help string, labels ...string) *prometheus.Desc {
	descs = append(descs, prometheus.NewDesc(name, help, append([]string{clusterLabel}, labels...), nil))
	return descs[len(descs)-1]
}

var (
	resources = describe("vitals_resources", "Objects by status; None is no health.", "group", "kind", "namespace", "status")
	unhealthy = describe("vitals_resource_unhealthy", "1 for each object that has a status other than Healthy, up to a cap.",
		"group", "kind", "namespace", "name", "status", "top_level")
	stuck = describe("vitals_resource_stuck", "1 for each of those that has been Progressing for too long.",
		"group", "kind", "namespace", "name", "top_level")
	omitted      = describe("vitals_resource_unhealthy_omitted", "Unhealthy objects that have no series because of the cap.")
	watchState   = describe("vitals_watch_state", "1 for the state that a kind's watch is in, 0 for the others.", "group", "kind", "state")
	clusterState = describe("vitals_cluster_state", "1 for the state that a named cluster is in, 0 for the others.", "state")
	brokenRules  = describe("vitals_rules_broken", "Rules that cannot be read or compiled.")
	brokenRefs   = describe("vitals_rule_source_broken", "Broken rules in each ConfigMap or script tree, up to a cap.", "source", "ref")
)

// state reads gauges from the store at each scrape, so that a series ends with its object.
type state struct {
	store   *store.Store
	tracker *incident.Tracker
}

func (state) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range descs {
		out <- desc
	}
}

func (s state) Collect(out chan<- prometheus.Metric) {
	for _, cluster := range s.store.Watches.Clusters() {
		c := clusterScrape{s, cluster.Name, out}
		c.counts()
		c.unhealthyObjects()
		c.incidents()
		c.watches()
		c.rules()
		if cluster.Name != "" {
			c.emitState(clusterState, cluster.State)
		}
	}
}

// A clusterScrape gives the series of one cluster.
type clusterScrape struct {
	state
	cluster string
	out     chan<- prometheus.Metric
}

func (s clusterScrape) emit(desc *prometheus.Desc, value int, labels ...string) {
	labels = append([]string{s.cluster}, labels...)
	for i := range labels {
		labels[i] = label(labels[i])
	}
	s.out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(value), labels...)
}

func (s clusterScrape) emitState(desc *prometheus.Desc, current watch.State, labels ...string) {
	for _, state := range watch.States {
		s.emit(desc, oneIf(state == current), append(slices.Clip(labels), string(state))...)
	}
}

func (s clusterScrape) counts() {
	statuses := append([]assess.Status{assess.None}, assess.Statuses...)
	for _, tally := range s.store.Tallies(s.cluster) {
		for _, status := range statuses {
			if count := tally.Counts.Of(status); count > 0 {
				s.emit(resources, count, tally.Group, tally.Kind, tally.Namespace, cmp.Or(string(status), client.NoHealth))
			}
		}
	}
}

// An unhealthyObject is what a scrape needs of a record.
type unhealthyObject struct {
	store.Key
	status          assess.Status
	topLevel, stuck bool
}

// claim puts top-level objects first, so that a heap of evicted Pods hides no Deployment.
func (o unhealthyObject) claim() fair.Claim {
	if o.topLevel {
		return fair.Claim{Namespace: o.Namespace}
	}
	return fair.Claim{Namespace: o.Namespace, Tier: 1}
}

// unhealthyObjects shares the series out after each page, so that a storm is never in memory whole.
func (s clusterScrape) unhealthyObjects() {
	const pageSize = 5 * maxNamedObjects
	filter := store.Filter{Clusters: []string{s.cluster}, Statuses: assess.Statuses[1:]}
	var named []unhealthyObject
	var page store.Page
	for more := true; more; more = page.Next != "" {
		page, _ = s.store.List(filter, page.Next, pageSize) // the cursor is the store's own
		for _, r := range page.Records {
			named = append(named, unhealthyObject{r.Key, r.Status, r.TopLevel, r.Stuck})
		}
		named, _ = fair.Share(named, maxNamedObjects, unhealthyObject.claim)
	}

	emitted := sets.New[store.Key]()
	for _, o := range named {
		if emitted.Has(o.Key) { // it moved between pages, in a storm that outran the change log
			continue
		}
		emitted.Insert(o.Key)
		s.emit(unhealthy, 1, o.Group, o.Kind, o.Namespace, o.Name, string(o.status), strconv.FormatBool(o.topLevel))
		if o.stuck {
			s.emit(stuck, 1, o.Group, o.Kind, o.Namespace, o.Name, strconv.FormatBool(o.topLevel))
		}
	}
	s.emit(omitted, max(page.Total-len(emitted), 0))
}

// watches has one state for each kind. For a kind that is watched in several namespaces, it is the worst.
func (s clusterScrape) watches() {
	worst := map[[2]string]int{}
	for _, w := range s.store.Watches.In(s.cluster) {
		if w.State != watch.Omitted {
			kind := [2]string{w.Group, w.Kind}
			worst[kind] = max(worst[kind], slices.Index(watch.States, w.State))
		}
	}
	for kind, current := range worst {
		s.emitState(watchState, watch.States[current], kind[0], kind[1])
	}
}

func (s clusterScrape) rules() {
	type origin struct{ source, ref string }
	broken, counts := s.store.Rules(s.cluster).Broken(), map[origin]int{}
	var firsts []*customizations.Rule // of each origin
	for _, rule := range broken {
		from := origin{rule.Source, label(rule.Ref)}
		if counts[from] == 0 {
			firsts = append(firsts, rule)
		}
		counts[from]++
	}
	s.emit(brokenRules, len(broken))
	named, _ := fair.Share(firsts, maxNamedRefs, func(rule *customizations.Rule) fair.Claim { return fair.Claim{Namespace: rule.Scope} })
	for _, rule := range named {
		s.emit(brokenRefs, counts[origin{rule.Source, label(rule.Ref)}], rule.Source, rule.Ref)
	}
}
