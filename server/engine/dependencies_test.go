package engine_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/server/engine"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
	"github.com/vitals/vitals/test/scene"
)

// A Link says what its status does, and names what its spec needs as the cause. A Relay asks first.
const (
	linkRule = `local vitals = require("vitals")
		vitals.makes({kind = "Secret", name = obj.spec.makes})
		return {status = obj.status.say, message = "said of " .. obj.metadata.name, cause = obj.spec.needs, severity = obj.spec.severity}`
	relayRule = `local vitals = require("vitals")
		local other = vitals.verdict(obj.spec.needs or {})
		if other and other.status ~= "Healthy" then
			return {status = "Degraded", message = vitals.join("after " .. other.name, other.message), cause = other}
		end
		return {status = obj.status.say, message = "said of " .. obj.metadata.name}`

	refused = `failed to pull and unpack image "registry.example/app:1": dial tcp 192.0.2.1:443: connect: connection refused`
	noTag   = `failed to pull and unpack image "registry.example/app:1": registry.example/app:1: not found`
)

func operated(kind, name string, status assess.Status, needs string) scene.Object {
	return scene.New("x.io/v1", kind, name).With(`spec: {needs: %s}, status: {say: %s}`, needs, status)
}

func link(name, needs string) scene.Object { return operated("Link", name, assess.Degraded, needs) }

func inNamespace(namespace string, objects ...scene.Object) (moved []scene.Object) {
	for _, o := range objects {
		moved = append(moved, o.With(`metadata: {namespace: %s}`, namespace))
	}
	return moved
}

// workload is a StatefulSet with one pod, which becomes what fail makes of it.
func workload(name string, fail func(pod scene.Object) []scene.Object) []scene.Object {
	set := scene.Workload("StatefulSet", name, name, 1, 0)
	return append(fail(scene.Pod(name+"-0", name).OwnedBy(set)), set)
}

func workloads(names string, fail func(pod scene.Object) []scene.Object) (all []scene.Object) {
	for name := range strings.FieldsSeq(names) {
		all = append(all, workload(name, fail)...)
	}
	return all
}

func waiting(reason, message string) func(scene.Object) []scene.Object {
	return func(pod scene.Object) []scene.Object { return []scene.Object{pod.Waiting(reason, message, "10m")} }
}

func warned(state, reason, message string) func(scene.Object) []scene.Object {
	return func(pod scene.Object) []scene.Object {
		return []scene.Object{pod.Waiting(state, "", "10m"), scene.Warning(pod, reason, message, "9m", "10s")}
	}
}

func refusedBy(message, names string) (all []scene.Object) {
	for name := range strings.FieldsSeq(names) {
		all = append(all, scene.Workload("Deployment", name, name, 1, 0).With(`status: {replicas: 0, updatedReplicas: 0,
			conditions: [{type: ReplicaFailure, status: "True", reason: FailedCreate, message: %q, lastTransitionTime: 10m ago}]}`, message))
	}
	return all
}

func deadNodes(ago string, poolsAndZones ...string) (all []scene.Object) {
	for i, both := range poolsAndZones {
		pool, zone, _ := strings.Cut(both, "/")
		all = append(all, scene.Node(fmt.Sprintf("%s-%s-%d", pool, ago, i), "Unknown").With(`
			metadata: {labels: {karpenter.sh/nodepool: %s, topology.kubernetes.io/zone: %s}},
			status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: %s ago}]}`, pool, zone, ago))
	}
	return all
}

// sizes gives each open incident's subject, and how many objects it has.
func sizes(incidents []client.Incident) string {
	var lines []string
	for _, i := range incidents {
		if i.ClearedAt.IsZero() {
			lines = append(lines, fmt.Sprintf("%s/%s %d", i.Subject.Kind, i.Subject.Name, i.AffectedTotal))
		}
	}
	return strings.Join(slices.Sorted(slices.Values(lines)), "; ")
}

func withDependencies(t *testing.T, test func(*testing.T, *bench)) {
	withCluster(t, func(t *testing.T, b *bench) {
		b.Store.Watches.SetKindsKnown("", true)
		b.setRules("Link", linkRule, "Relay", relayRule)
		test(t, b)
	})
}

func (b *bench) expectSizes(filter store.Filter, want string) {
	b.t.Helper()
	time.Sleep(40 * time.Second)
	if got := sizes(b.Incidents.List(incident.Filter{Filter: filter})); got != want {
		b.t.Errorf("got %q, want %q", got, want)
	}
}

func TestOneIncidentForEachRoot(t *testing.T) {
	const (
		noWebhook = `failed calling webhook "check.example.com": failed to call webhook: Post "https://app.shop.svc:443/v?timeout=10s": no endpoints available`
		noMetrics = `unable to fetch metrics from resource metrics API: the server is currently unable to handle the request (get pods.metrics.k8s.io)`
	)
	crashing := []scene.Object{app, appSet, appCrashes, appService}
	metrics := scene.New("apiregistration.k8s.io/v1", "APIService", "v1beta1.metrics.k8s.io").With(`metadata: {namespace: null},
		spec: {service: {namespace: shop, name: app}}, status: {conditions: [{type: Available, status: "False", reason: MissingEndpoints, lastTransitionTime: 10m ago}]}`)
	autoscaler := func(message string) []scene.Object {
		return inNamespace("bank", db, dbPod, scene.New("autoscaling/v2", "HorizontalPodAutoscaler", "db").With(`spec: {scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: db}},
			status: {conditions: [{type: ScalingActive, status: "False", reason: FailedGetResourceMetric, message: %q, lastTransitionTime: 10m ago}]}`, message))
	}
	held := scene.New("v1", "Namespace", "old").With(`metadata: {namespace: null, deletionTimestamp: 1h ago}, status: {conditions: [{type: NamespaceDeletionDiscoveryFailure,
		status: "True", message: "Discovery failed for some groups, 1 failing: unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: stale GroupVersion discovery"}]}`)
	unanswered := func(pod scene.Object) []scene.Object {
		return []scene.Object{pod.With(`spec: {nodeName: null, schedulerName: batch}, status: {phase: Pending, startTime: null, conditions: null, containerStatuses: null}`)}
	}
	ignored := func(name string) scene.Object {
		return scene.New("y.io/v1", "B", name).With(`metadata: {generation: 2}, status: {observedGeneration: 1, conditions: [{type: Ready, status: "True", lastTransitionTime: 5h ago}]}`)
	}
	node, webhook := []scene.Object{scene.Node("node-1", "True")}, []scene.Object{scene.Webhook("check", "app")}
	alsoCrashing := scene.Pod("a-1", "a").OwnedBy(scene.Workload("StatefulSet", "a", "a", 2, 0)).Crashing("Error", 1)
	for name, c := range map[string]struct {
		objects []scene.Object
		want    string
	}{
		"a chain":              {[]scene.Object{link("a", "{kind: Link, name: b}"), link("b", "{kind: Link, name: c}"), link("c", "null")}, "Link/c 3"},
		"a ring, and a way in": {[]scene.Object{link("a", "{kind: Link, name: c}"), link("b", "{kind: Link, name: c}"), link("c", "{kind: Link, name: b}")}, "Link/b 3"},
		"a ring of namespaces": {append(inNamespace("bank", link("a", "{kind: Link, namespace: shop, name: b}")), link("b", "{kind: Link, namespace: bank, name: a}")), "Link/a 2"},
		"scripts that ask":     {[]scene.Object{operated("Relay", "a", assess.Healthy, "{kind: Relay, name: b}"), operated("Relay", "b", assess.Healthy, "{kind: Link, name: c}"), link("c", "null")}, "Link/c 3"},
		"that ask in a ring":   {[]scene.Object{operated("Relay", "a", assess.Degraded, "{kind: Relay, name: b}"), operated("Relay", "b", assess.Degraded, "{kind: Relay, name: a}")}, "Relay/a 2"},
		"a well dependency":    {[]scene.Object{link("a", "{kind: Link, name: b}"), operated("Link", "b", assess.Healthy, "null")}, "Link/a 1"},
		"the first that fails": {append(crashing, db, dbPod, link("a", "[{kind: StatefulSet, name: db}, {kind: Deployment, name: app}]")), "Deployment/app 3"},
		"a cluster-scoped one": {append(inNamespace("null", link("root", "null")), link("a", "{kind: Link, name: root}")), "Link/root 2"},
		"the maker of a Secret": {
			append(workload("a", waiting("CreateContainerConfigError", `secret "key" not found`)), link("maker", "null").With(`spec: {makes: key}`)), "Link/maker 2",
		},
		"an ApplySet": {[]scene.Object{
			app.With(`metadata: {labels: {applyset.kubernetes.io/part-of: set-1}}`), appSet, appCrashes,
			scene.New("y.io/v1", "B", "site").With(`metadata: {labels: {applyset.kubernetes.io/id: set-1}},
				status: {conditions: [{type: Ready, status: "False", reason: NotReady, message: waiting for node app, lastTransitionTime: 1h ago}]}`),
		}, "Deployment/app 2"},
		"a quota":          {refusedBy("exceeded quota: small, requested: pods=1, used: pods=2, limited: pods=2", "a b"), "ResourceQuota/small 2"},
		"a webhook's pods": {slices.Concat(inNamespace("bank", refusedBy(noWebhook, "a")...), crashing, webhook), "Deployment/app 3"},
		"that are starting": {
			slices.Concat(inNamespace("bank", refusedBy(noWebhook, "a b c")...), webhook, []scene.Object{app, appSet, appService, appPod.Waiting("ContainerCreating", "", "1m")}),
			"Webhook/check.example.com 3",
		},
		"an unseen webhook":      {refusedBy(noWebhook, "a b c"), "Webhook/check.example.com 3"},
		"a metrics API's pods":   {slices.Concat(crashing, autoscaler(noMetrics), []scene.Object{metrics, held}), "Deployment/app 5"},
		"a missing request":      {append(autoscaler("missing request for cpu"), metrics.With(`spec: {service: null}`)), "APIService/v1beta1.metrics.k8s.io 1; HorizontalPodAutoscaler/db 1"},
		"a registry":             {append(workloads("a b c", waiting("ErrImagePull", refused)), workload("d", waiting("ErrImagePull", noTag))...), "Registry/registry.example 3; StatefulSet/d 1"},
		"told only by Events":    {workloads("a b c", warned("ImagePullBackOff", "Failed", `Failed to pull image "registry.example/app:1": `+refused)), "Registry/registry.example 3"},
		"a fault of its own":     {append(workloads("a b c d", waiting("ErrImagePull", refused)), alsoCrashing), "Registry/registry.example 3; StatefulSet/a 1"},
		"a dead mirror":          {workloads("a b c", waiting("ErrImagePull", "(Mirrors also failed: [mirror.example/app:1: i/o timeout]): manifest unknown")), "StatefulSet/a 1; StatefulSet/b 1; StatefulSet/c 1"},
		"too few for a registry": {workloads("a b", waiting("ErrImagePull", refused)), "StatefulSet/a 1; StatefulSet/b 1"},
		"a Node's network":       {append(workloads("a b c", warned("ContainerCreating", "FailedCreatePodSandBox", "no IP addresses available")), node...), "Node/node-1 3"},
		"pods' own sandboxes": {
			append(workloads("a b c", warned("ContainerCreating", "FailedCreatePodSandBox", `no runtime for "gvisor" is configured`)), node...), "StatefulSet/a 1; StatefulSet/b 1; StatefulSet/c 1",
		},
		"a pool": {append(deadNodes("5m", "p/z1", "p/z2", "p/z2", "p/z2"), deadNodes("20h", "p/z1")...), "Node/p-20h-0 1; NodeGroup/p 4"},
		"a pool, twice": {
			append(deadNodes("20h", "p/z1", "p/z1", "p/z1"), deadNodes("5m", "p/z1", "p/z1", "p/z1", "p/z1")...), "NodeGroup/p 3; NodeGroup/p@1999-12-31T23:55Z 4",
		},
		"a zone":       {deadNodes("5m", "p/z1", "p/z1", "p/z1", "q/z1", "q/z1", "p/z2"), "Node/p-5m-5 1; NodeGroup/z1 5"},
		"a scheduler":  {workloads("a b c", unanswered), "Controller/batch 3"},
		"a controller": {[]scene.Object{ignored("a"), ignored("b"), ignored("c")}, "Controller/y.io 3"},
	} {
		t.Run(name, func(t *testing.T) {
			withDependencies(t, func(t *testing.T, b *bench) {
				b.apply(c.objects...)
				b.expectSizes(store.Filter{}, c.want)
				files := engine.Snapshot{Objects: scene.At(time.Now(), c.objects...), Now: time.Now(), StuckAfter: stuckAfter, Rule: b.rules.Resolve}
				if got := sizes(incidentsOf(files.Evaluate())); got != c.want {
					t.Errorf("offline, got %q, want %q", got, c.want)
				}
			})
		})
	}
}

func TestWhatOutlastsItsRootGetsItsOwnIncident(t *testing.T) {
	withDependencies(t, func(t *testing.T, b *bench) {
		root := link("root", "null")
		b.apply(root, link("a", "{kind: Link, name: root}"))
		b.apply(workloads("b c d", waiting("ErrImagePull", refused))...)
		b.expectSizes(store.Filter{}, "Link/root 2; Registry/registry.example 3")

		b.apply(root.With(`status: {say: Healthy}`))
		b.apply(workloads("b c", waiting("ErrImagePull", noTag))...)
		b.expectSizes(store.Filter{}, "Link/a 1; Registry/registry.example 1; StatefulSet/b 1; StatefulSet/c 1")
		time.Sleep(2 * incident.FlapWindow)
		b.expectSizes(store.Filter{}, "Link/a 1; StatefulSet/b 1; StatefulSet/c 1; StatefulSet/d 1")
		ends := map[string]client.EndReason{}
		for _, i := range b.Incidents.List(incident.Filter{EndedSince: time.Unix(1, 0)}) {
			ends[i.Subject.Name] = i.EndReason
		}
		if ends["root"] != client.EndRecovered || ends["registry.example"] != client.EndSplit {
			t.Errorf("they ended as %v", ends)
		}
	})
}

// seenBy is all that a team is told of its open incidents.
func (b *bench) seenBy(namespace string) string {
	time.Sleep(20 * time.Second)
	var lines []string
	for _, i := range b.Incidents.List(incident.Filter{Filter: store.Filter{Restricted: map[string][]string{"": {namespace}}}}) {
		if i.ClearedAt.IsZero() {
			lines = append(lines, fmt.Sprintf("%+v", []any{i.ID, i.Subject, i.Cause, i.Severity, i.Message, i.Since, i.Muted, i.AffectedTotal, i.Occurrences}))
		}
	}
	return strings.Join(lines, "\n")
}

func TestNoDependencyShowsOrChangesAnotherTeamsIncident(t *testing.T) {
	crashing := []scene.Object{app, appSet, appCrashes, appService}
	cannotPull := workload("a", waiting("ErrImagePull", refused))
	for name, c := range map[string]struct{ shop, bank []scene.Object }{
		"a cause":   {[]scene.Object{link("root", "null")}, []scene.Object{link("a", "{kind: Link, namespace: shop, name: root}").With(`spec: {severity: critical}`)}},
		"a webhook": {append(crashing, scene.Webhook("w", "app")), refusedBy(`failed calling webhook "w": Post "https://app.shop.svc:443/": refused`, "a")},
		"a mute":    {[]scene.Object{muted(link("root", "null"))}, []scene.Object{link("a", "{kind: Link, namespace: shop, name: root}")}},
		"a culprit": {append(inNamespace("mall", cannotPull...), cannotPull...), cannotPull},
	} {
		bank := inNamespace("bank", c.bank...)
		for team, order := range map[string][2][]scene.Object{"shop": {c.shop, bank}, "bank": {bank, c.shop}} {
			withDependencies(t, func(t *testing.T, b *bench) {
				b.apply(order[0]...)
				alone := b.seenBy(team)
				b.apply(order[1]...)
				if joined := b.seenBy(team); alone == "" || joined != alone {
					t.Errorf("%s: alone, %s saw\n%s\nand then\n%s", name, team, alone, joined)
				}
				if all := sizes(b.Incidents.List(incident.Filter{})); strings.Contains(all, ";") {
					t.Errorf("%s: the administrator sees %s", name, all)
				}
			})
		}
	}
}

func TestAnotherTeamsBriefOutageAddsNoOccurrence(t *testing.T) {
	withDependencies(t, func(t *testing.T, b *bench) {
		b.apply(inNamespace("bank", link("a", "{kind: Link, namespace: shop, name: root}"))...)
		b.seenBy("bank")
		b.apply(link("root", "null"))
		b.seenBy("bank")
		b.apply(link("root", "null").With(`status: {say: Healthy}`))
		if seen := b.seenBy("bank"); !strings.HasSuffix(seen, " 1]") {
			t.Errorf("want one occurrence, got %s", seen)
		}
	})
}

func TestNamingAnotherTeamsObjectNeitherOpensNorProlongsItsIncident(t *testing.T) {
	withDependencies(t, func(_ *testing.T, b *bench) {
		root := link("root", "null")
		b.apply(inNamespace("bank", link("a", "{kind: Link, namespace: shop, name: root}"),
			link("maker", "null").With(`spec: {makes: key}`), link("b", "{kind: ResourceQuota, namespace: shop, name: small}"))...)
		b.apply(workload("c", waiting("CreateContainerConfigError", `secret "key" not found`))...)
		const apart = "Link/a 1; Link/b 1; Link/maker 1; StatefulSet/c 1"
		b.apply(root.With(`metadata: {creationTimestamp: 1s ago}, status: {say: Progressing}`))
		b.expectSizes(store.Filter{}, apart)
		b.apply(root)
		b.expectSizes(store.Filter{}, "Link/b 1; Link/maker 1; Link/root 2; StatefulSet/c 1")
		b.apply(root.With(`status: {say: Healthy}`))
		b.expectSizes(store.Filter{}, apart)
	})
}

func TestAMessageLeadsOnlyToAWebhooksService(t *testing.T) {
	withDependencies(t, func(_ *testing.T, b *bench) {
		b.apply(app, appSet, appCrashes, appService)
		b.apply(inNamespace("bank", refusedBy(`failed calling webhook "w": Post "https://app.shop.svc:443/": refused`, "a")...)...)
		b.expectSizes(store.Filter{}, "Deployment/a 1; Deployment/app 2")
		b.apply(scene.Webhook("w", "app"))
		b.expectSizes(store.Filter{}, "Deployment/app 3")
	})
}

func TestAScriptIsToldNothingOfOtherNamespaces(t *testing.T) {
	withDependencies(t, func(t *testing.T, b *bench) {
		foreign, shared := operated("Relay", "a", assess.Healthy, "{kind: Link, namespace: bank, name: root}"), operated("Relay", "b", assess.Healthy, "{kind: Link, name: root}")
		b.apply(slices.Concat(inNamespace("bank", link("root", "null")), inNamespace("null", link("root", "null")), []scene.Object{foreign, shared})...)
		b.expect(foreign, assess.Healthy)
		if got := b.verdict(shared); got.Message != "after root" || got.Cause != nil {
			t.Errorf("of a cluster-scoped object, a cluster's rule gives %+v", got)
		}
		team := &customizations.Rule{Origin: customizations.Origin{Source: customizations.SourceConfigMap, Ref: "shop/rules", Key: "x.io/Relay"}, Scope: scene.Namespace, Script: relayRule}
		b.SetRules(b.rules.Succeed(team, &customizations.Rule{Origin: customizations.Origin{Source: customizations.SourceConfigMap, Ref: "vitals/rules", Key: "x.io/Link"}, Script: linkRule}))
		b.expect(shared, assess.Healthy)
	})
}

func TestATeamsRuleJoinsNothingInAnotherNamespace(t *testing.T) {
	withDependencies(t, func(_ *testing.T, b *bench) {
		b.rules = b.rules.Succeed(&customizations.Rule{Origin: customizations.Origin{Source: customizations.SourceConfigMap, Ref: "bank/rules", Key: "x.io/Link"}, Scope: "bank", Script: linkRule})
		b.SetRules(b.rules)
		b.apply(app, appSet, appCrashes)
		b.apply(inNamespace("bank", link("a", "{kind: Deployment, namespace: shop, name: app}"), link("b", "{kind: Link, name: a}"))...)
		b.expectSizes(store.Filter{}, "Deployment/app 1; Link/a 2")
	})
}

func TestARootsMuteCoversWhatDependsOnItInItsNamespace(t *testing.T) {
	withDependencies(t, func(t *testing.T, b *bench) {
		dependant := link("a", "{kind: Link, name: root}")
		b.apply(muted(link("root", "null")), dependant)
		if got := b.verdict(dependant); !got.Muted || got.Cause == nil || got.Cause.Name != "root" {
			t.Errorf("got %+v", got)
		}
	})
}

func TestLiveDependenciesEqualThoseComputedAfresh(t *testing.T) {
	start, namespaces := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC), []string{"shop", "shop", "bank", "null"}
	pick := func(random *rand.Rand, among ...string) string { return among[random.IntN(len(among))] }
	next := func(random *rand.Rand) []*assess.Object {
		name, namespace := pick(random, "a", "b", "c"), pick(random, namespaces...)
		if random.IntN(4) == 0 {
			fail := []func(scene.Object) []scene.Object{
				waiting("ErrImagePull", refused), waiting("ErrImagePull", refused), waiting("ErrImagePull", noTag), waiting("CreateContainerConfigError", `secret "key" not found`),
			}[random.IntN(4)]
			return scene.At(start, inNamespace(pick(random, "shop", "bank"), workload(name, fail)...)...)
		}
		needs := fmt.Sprintf("{kind: %s, namespace: %s, name: %s}", pick(random, "Link", "Link", "Relay", "Relay", "StatefulSet"), pick(random, namespace, namespace, "shop"), pick(random, "a", "b", "c"))
		o := operated(pick(random, "Link", "Relay"), name, assess.Status(pick(random, "Healthy", "Degraded", "Degraded")), needs).With(`spec: {makes: %s}`, pick(random, "key", "null"))
		if random.IntN(8) == 0 {
			o = muted(o)
		}
		return scene.At(start, inNamespace(namespace, o)...)
	}
	describe := func(r store.Record) string {
		return fmt.Sprint(r.Status, r.Message, r.Cause, r.Subject, r.Root.Get(), r.Mute)
	}
	for seed := range uint64(25) {
		withDependencies(t, func(t *testing.T, b *bench) {
			random, present := rand.New(rand.NewPCG(seed, 2)), map[assess.Ref]*assess.Object{}
			for round := range 8 {
				for range 12 {
					for _, obj := range next(random) {
						if random.IntN(6) == 0 {
							b.objects.Delete(obj.Ref())
							delete(present, obj.Ref())
						} else {
							present[obj.Ref()] = obj
							b.put(obj)
						}
					}
				}
				time.Sleep(3*incident.FlapWindow + 7*time.Second) // so that nothing has only just become stuck
				results := engine.Snapshot{Objects: slices.Collect(maps.Values(present)), Complete: true, Now: time.Now(), Rule: b.rules.Resolve}.Evaluate()
				for i := range results {
					live, _ := b.Store.Get(results[i].Key)
					if describe(live) != describe(results[i].Record) {
						t.Fatalf("seed %d, round %d: %v is\n%s\nand afresh\n%s", seed, round, live.Key, describe(live), describe(results[i].Record))
					}
					results[i].Stuck = live.Stuck
				}
				if got, want := sizes(b.Incidents.List(incident.Filter{})), sizes(incidentsOf(results)); got != want {
					t.Fatalf("seed %d, round %d: live\n%s\nand afresh\n%s", seed, round, got, want)
				}
			}
		})
	}
}
