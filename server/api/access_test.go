package api

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"
)

var everyPath = []string{
	"resources", "resources?q=a", "resources?labelSelector=team", "resources/apps/Deployment/shop/web",
	"resources/example.com/Gadget/shop/g", "summary", "summary?by=namespace", "summary?by=kind", "summary?by=label:team",
	"resources/core/Pod/shop/web-1/context", "incidents?since=1h", "rules", "kinds", "session", "openapi.json",
}

func widgetIn(namespace string) map[string]any {
	return map[string]any{"object": "{apiVersion: example.com/v1, kind: Widget, metadata: {namespace: '" + namespace + "'}}"}
}

func TestNoTokenGives401Everywhere(t *testing.T) {
	c := serve(t, Options{Store: sampleStore(), Reviewer: newFakeCluster()})
	for _, stranger := range []tester{c, c.as("forged"), c.as(""), c.with("Authorization", "Basic admin")} {
		for _, path := range append([]string{"events", "nowhere"}, everyPath...) {
			if header := stranger.get(path).is(http.StatusUnauthorized).header; !strings.HasPrefix(header.Get("WWW-Authenticate"), "Bearer") {
				t.Errorf("%s: %v", path, header)
			}
		}
		stranger.post(widgetIn("shop")).is(http.StatusUnauthorized)
	}
	c.get("/readyz").is(http.StatusOK)
	c.with("Authorization", "bearer admin").get("resources").is(http.StatusOK, "total", "7")
}

func TestATeamSeesNothingOfAnother(t *testing.T) {
	c := serve(t, Options{Store: sampleStore(), Reviewer: newFakeCluster()})
	for _, user := range []string{"shopper", "nobody"} {
		for _, path := range everyPath {
			body := c.as(user).get(path).body
			if path == "rules" { // the catalog, which all may read, has a script for Vault
				body = gjson.Get(body, `items.#(ref!="catalog")#`).Raw
			}
			if strings.Contains(body, "vault") || strings.Contains(body, "Region") {
				t.Errorf("%s reads in %s: %.2000s", user, path, body)
			}
		}
	}

	shopper := c.as("shopper")
	shopper.get("resources").is(http.StatusOK, "total", "4", "counts.Unknown", "0", "counts.Degraded", "1")
	shopper.get("summary").is(http.StatusOK, "total", "2", "status", `"Progressing"`)
	shopper.get("kinds").is(http.StatusOK, "items.#.kind", `["Pod","Deployment","Gadget","Widget"]`, "items.#.total", "[1,1,0,2]")
	shopper.get("rules").is(http.StatusOK, `items.#(source=="configmap")#.ref`, `["shop/rules","vitals/a","vitals/a","vitals/b"]`)
	shopper.get("session").is(http.StatusOK, "@this", `{"user":"shopper","clusterWide":false,"namespaces":["shop"]}`)
	shopper.get("resources/core/Pod/new/a").is(http.StatusNotFound)
	shopper.post(widgetIn("shop")).is(http.StatusOK, "status", `"Healthy"`)
	shopper.post(widgetIn("")).is(http.StatusOK, "status", `"Healthy"`)
	shopper.post(widgetIn("vault")).is(http.StatusForbidden)
	for _, path := range []string{
		"resources?namespace=vault", "resources?namespace=shop,vault", "resources?namespace=-", "summary?namespace=vault",
		"events?namespace=vault", "resources/example.com/Region/-/vault-region",
	} {
		shopper.get(path).is(http.StatusForbidden)
	}
	present := shopper.get("resources/core/Pod/vault/vault-0").is(http.StatusForbidden)
	if absent := shopper.get("resources/core/Pod/vault/other"); absent.body != present.body {
		t.Errorf("the answer tells whether an object exists: %s", absent.body)
	}

	nobody := c.as("nobody")
	for _, path := range []string{"resources", "rules", "kinds", "summary?by=kind"} {
		nobody.get(path).is(http.StatusOK, "items", "[]")
	}
	nobody.post(widgetIn("")).is(http.StatusForbidden)
	c.as("admin").post(widgetIn("vault")).is(http.StatusOK, "message", `"vault's own"`)
}

func TestReviewsAreCachedBrieflyAndFailClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cluster := newFakeCluster()
		c := serve(t, Options{Store: sampleStore(), Reviewer: cluster}).as("shopper")
		for range 5 {
			c.get("resources").is(http.StatusOK, "total", "4")
		}
		cluster.change(func() {
			if cluster.reviews != 4 { // the token, the cluster and two namespaces
				t.Errorf("%d reviews", cluster.reviews)
			}
			cluster.down = true
		})
		time.Sleep(reviewLifetime + time.Second)
		c.get("resources").is(http.StatusServiceUnavailable)

		cluster.change(func() { cluster.down, cluster.grants["shopper"] = false, []string{"vault"} })
		c.get("resources").is(http.StatusOK, "total", "2")
	})
}
