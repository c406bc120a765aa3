package api

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/store"
)

func setRules(st *store.Store, rules ...*customizations.Rule) {
	st.SetRules("", st.Rules("").Succeed(rules...))
}

// judge stores what the rule in force says of an object with no spec.
func judge(st *store.Store, path string) {
	key := keyOf(path)
	rule := st.Rules("").Resolve(key.Group, key.Kind, key.Namespace)
	obj, _ := assess.Parse(fmt.Sprintf(`{"apiVersion": "a/v1", "kind": "B", "metadata": {"name": %q}}`, key.Name))
	health := assess.Env{Related: assess.Unrelated{}}.Run(obj, rule.Check)
	st.Put(store.Record{Key: key, Status: health.Status, Reason: health.Reason, Message: health.Message, Rule: rule})
}

func ruleIn(ref string) string { return `items.#(ref=="` + ref + `").` }

func TestARuleCountsTheObjectsThatItFailsOn(t *testing.T) {
	const picky = `if obj.metadata.name == "plain" then return {status = "Unknown"} end return obj.spec.size`
	st := sampleStore()
	setRules(st, configMapRule("vitals/picky", "example.com/Widget", "", picky), configMapRule("vitals/typo", "Pod", "", "\nreturn {"))
	for _, path := range []string{"Widget/shop/blue", "Widget/shop/plain", "Widget/vault/vault-key", "Widget/attic/old"} {
		judge(st, "example.com/"+path)
	}
	judge(st, "/Pod/shop/web-1")
	c := serve(t, Options{Store: st, Reviewer: newFakeCluster()})
	rule := ruleIn("vitals/picky")
	c.as("admin").get("rules").is(http.StatusOK, rule+"objects", "4", rule+"failing", "3", rule+"example.name", `"old"`)
	c.as("shopper").get("rules").is(http.StatusOK, rule+"objects", "2", rule+"failing", "1", rule+"example.name", `"blue"`,
		ruleIn("vitals/typo")+"failing", "1", `items.#(key=="apps/Deployment").failing`, "0")

	setRules(st, configMapRule("vitals/picky", "example.com/Widget", "", healthyScript))
	c.as("admin").get("rules").is(http.StatusOK, rule+"failing", "0", rule+"example", "")
}

func TestABrokenRuleGivesItsTextAsWritten(t *testing.T) {
	st := sampleStore()
	setRules(st, configMapRule("vitals/a", "example.com/*", "", "\nreturn {"))
	rule := ruleIn("vitals/a")
	serve(t, Options{Store: st}).get("rules").is(http.StatusOK,
		rule+"written", `"\nreturn {"`, rule+"errorLine", "2", rule+"lastGood", "true", rule+"script", fmt.Sprintf("%q", healthyScript))
}

func TestARuleClaimsOnlyKindsThatComeBeforeIt(t *testing.T) {
	st := sampleStore()
	for _, w := range []watch.Watch{
		{Group: "a.io", Kind: "Locked", State: watch.Forbidden},
		{Group: "a.io", Kind: "Busy", State: watch.Omitted},
		{Group: "b.io", Kind: "Split", Namespace: "shop", State: watch.Forbidden},
		{Group: "b.io", Kind: "Split", Namespace: "vault", State: watch.OK},
	} {
		w.Namespaced = true
		st.Watches.Set(w)
	}
	setRules(st, configMapRule("shop/wide", "example.com/Region", "shop", healthyScript), configMapRule("vitals/a", "a.io/*", "", healthyScript),
		configMapRule("vitals/b", "b.io/*", "", healthyScript), configMapRule("shop/split", "b.io/Split", "shop", healthyScript))
	c := serve(t, Options{Store: st, Reviewer: newFakeCluster()})
	for user, split := range map[string]string{"admin": `["b.io/Split"]`, "shopper": "[]"} {
		c.as(user).get("rules").is(http.StatusOK, ruleIn("vitals/b")+"matches", split,
			ruleIn("shop/wide")+"[matches,unmatched,outOfReach]", `[[],true,[{"kind":"example.com/Region","why":"clusterScoped"}]]`,
			ruleIn("vitals/a")+"[matches,outOfReach.#.why]", `[[],["omitted","forbidden"]]`,
			ruleIn("shop/split")+"[matches,outOfReach.#.why]", `[[],["forbidden"]]`)
	}
}

func TestRulesAreIncompleteWhileConfigMapsThatCountAreUnread(t *testing.T) {
	for namespace, forShop := range map[string]string{"": "true", "shop": "true", "argocd": "true", "vault": "false"} {
		st := sampleStore()
		c := serve(t, Options{Store: st, Reviewer: newFakeCluster(), Trust: []string{"argocd"}})
		c.as("admin").get("rules").is(http.StatusOK, "incomplete", "false")
		st.Watches.Set(watch.Watch{Kind: "ConfigMap", Namespaced: true, Namespace: namespace, State: watch.Forbidden, Purpose: watch.Rules})
		c.as("admin").get("rules").is(http.StatusOK, "incomplete", "true")
		c.as("shopper").get("rules").is(http.StatusOK, "incomplete", forShop)
	}
}

func TestTheRBACCommandIsOfferedOnlyWhereItWorks(t *testing.T) {
	for w, offered := range map[watch.Watch]bool{
		{Group: "a.io", Kind: "Thing", Resource: "things"}:                    true,
		{Group: "a.io", Kind: "Thing", Resource: "things", Namespace: "shop"}: false,
		{Group: "a.io", Kind: "BuiltIn", Resource: "absent"}:                  false,
		{Group: "metallb.io", Kind: "BGPPeer", Resource: "bgppeers"}:          false,
	} {
		st := sampleStore()
		w.Namespaced, w.State, w.Cause = true, watch.Forbidden, `forbidden: User "vitals-user" cannot list resource "things"`
		st.Watches.Set(w)
		c := serve(t, Options{Store: st, Graph: everywhere(fullGraph{}), Reviewer: newFakeCluster()})
		got := c.as("admin").get("kinds").is(http.StatusOK, "remedies.#", "1")
		got.says("name: vitals-user")
		if strings.Contains(got.body, "vitals rbac") != offered {
			t.Errorf("%+v: %s", w, got.body)
		}
		if w.Namespace == "" {
			c.as("shopper").get("kinds").is(http.StatusOK, "remedies", "")
		}
	}
}

func TestARemedyForAnotherClusterNamesItsContext(t *testing.T) {
	st := sampleStore()
	putIn(st, "east", "")
	st.Watches.Set(watch.Watch{
		Cluster: "east", Group: "a.io", Kind: "Thing", Resource: "things", State: watch.Forbidden, Cause: `User "member" cannot list resource "things"`,
	})
	serve(t, Options{Store: st, Graph: everywhere(fullGraph{})}).get("kinds").
		is(http.StatusOK, "remedies.#.cluster", `["east"]`, "remedies.0.allCRDs", `"vitals rbac --member --context east | kubectl --context east apply -f -"`).
		says(`"command":"kubectl --context east apply`)
}

func BenchmarkRulesWhenEveryObjectFails(b *testing.B) {
	st := sampleStore()
	setRules(st, configMapRule("vitals/a", "Pod", "", "return {"))
	for i := range 150_000 {
		judge(st, fmt.Sprintf("/Pod/team-%d/web-%d", i%1000, i))
	}
	handler := Handler(Options{Store: st})
	for b.Loop() {
		handler.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, prefix+"/rules", nil))
	}
}

func TestAnUnmatchedRuleSaysWhy(t *testing.T) {
	installed := func(string) (kinds []cluster.InstalledKind) {
		for key, unselected := range map[string]string{"/Secret": "secret", "batch/Job": "excluded", "/ServiceAccount": "", "apps/Deployment": "", "own.io/Gizmo": "excluded"} {
			group, kind, _ := strings.Cut(key, "/")
			kinds = append(kinds, cluster.InstalledKind{Kind: customizations.Kind{Group: group, Kind: kind}, Namespaced: true, Unselected: unselected})
		}
		return append(kinds, cluster.InstalledKind{Kind: customizations.Kind{Kind: "Node"}, Unselected: "outsideNamespaces"})
	}
	for key, want := range map[string]string{
		"Secret":                      `[["secret"]]`,
		"batch/*":                     `[["excluded"]]`,
		"Node":                        `[["outsideNamespaces"]]`,
		"ServiceAcc*":                 `[["unnamed"]]`,
		"cert-manager.io/Certificate": `["notInstalled"]`,
		"own.io/Thing":                `["notInstalled"]`,
		"apps/Deploymnet":             `["notInstalled","apps/Deployment"]`,
		"own.io/gizmos":               `["notInstalled","own.io/Gizmo"]`,
		"owm.io/*":                    `["notInstalled","own.io/*"]`,
		"cert-manger.io/Certificate":  `["notInstalled","cert-manager.io/Certificate"]`,
	} {
		st := sampleStore()
		setRules(st, configMapRule("vitals/a", key, "", healthyScript))
		why := ruleIn("vitals/a") + "[outOfReach.#.why,absent,meant]"
		t.Run(key, func(t *testing.T) {
			serve(t, Options{Store: st, Installed: installed}).get("rules").is(http.StatusOK, why, want)
			serve(t, Options{Store: st}).get("rules").is(http.StatusOK, why, "[]") // while the kinds are not known
		})
	}
}

func TestAShadowedRuleNamesTheKindsToTryItOn(t *testing.T) {
	c := serve(t, Options{Store: sampleStore(), Reviewer: newFakeCluster()})
	c.as("shopper").get("rules").is(http.StatusOK, ruleIn("vitals/b")+"fits", `["example.com/Gadget","example.com/Widget"]`)
	for key, otherKind := range map[string]string{"example.com/*": "", "example.com/v1/Widget": "", "example.com/Gadget": "true"} {
		request := widgetIn("shop")
		request["key"] = key
		c.as("shopper").post(request).is(http.StatusOK, "otherKind", otherKind)
	}
}

func TestAnObjectSaysThatItsRuleIsBroken(t *testing.T) {
	const path = "example.com/Widget/shop/blue"
	st := sampleStore()
	c := serve(t, Options{Store: st})
	c.get("resources/"+path).is(http.StatusOK, "[lastGood,ruleError]", "[]")
	setRules(st, configMapRule("vitals/a", "example.com/*", "", "\nreturn {"))
	judge(st, path)
	c.get("resources/"+path).is(http.StatusOK, "status", `"Healthy"`, "lastGood", "true").says(`"ruleError":"health.lua:2:`)
}

func TestARemedyCreatesANamespaceThatMayBeAbsent(t *testing.T) {
	st := sampleStore()
	for _, namespace := range []string{"argocd", "shop", "no; name"} {
		st.Watches.Set(watch.Watch{
			Kind: "ConfigMap", Resource: "configmaps", Namespaced: true, Namespace: namespace, Purpose: watch.Rules,
			State: watch.Forbidden, Cause: `User "me" cannot list resource "configmaps"`,
		})
	}
	serve(t, Options{Store: st}).get("kinds").is(http.StatusOK, "remedies.0.creates", `["argocd"]`).says(`|| kubectl create namespace argocd\nkubectl apply`)
}
