package api

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/store"
)

func TestASearchFindsWhatARowOrATerminalNames(t *testing.T) {
	st := sampleStore()
	web, _ := st.Get(keyOf("apps/Deployment/shop/web"))
	web.Cause = &assess.Ref{Kind: "Pod", Namespace: "shop", Name: "web-1"}
	st.Put(web)
	st.Put(store.Record{Key: store.Key{Cluster: "east", Group: "apps", Kind: "Deployment", Namespace: "blog", Name: "www"}})
	c := serve(t, Options{Store: st})
	for want, searches := range map[string][]string{
		`["web"]`: {
			"Deployment/web", "deploy/web", "deployments/web", "deployment.apps/web", "deploy/shop/web",
			"Deployment/web in shop", "Deployment shop/web", "apps/Deployment/shop",
		},
		`["web-1","web"]`: {"web-1", "Pod web-1", "po/web-1", "Pod/web-1 in shop"},
		`["www"]`:         {"Deployment blog/www in east"},
		`["blue"]`:        {"widgets.example.com/blue"},
		`[]`:              {"Deployment/web in vault", "deployment.batch/web", "svc/web", "east", "Deployment blog/www in west"},
	} {
		for _, search := range searches {
			c.get("resources?q="+url.QueryEscape(search)).is(http.StatusOK, "items.#.name", want)
		}
	}
}

func TestObjectsArePickedByName(t *testing.T) {
	c := serve(t, Options{Store: sampleStore(), Reviewer: newFakeCluster()})
	const picked = "resources?object=core/Pod/shop/web-1&object=core/Pod/vault/vault-0&object=example.com/Region/-/vault-region&object=core/Pod/shop/gone"
	c.as("admin").get(picked).is(http.StatusOK, "items.#.name", `["web-1","vault-0","vault-region"]`, "total", "3")
	c.as("shopper").get(picked).is(http.StatusOK, "items.#.name", `["web-1"]`, "total", "1")
	for _, bad := range []string{"object=web", "beneath=Pod/shop/web", "object=a/b/c/%25zz", "object=a/b/c/d&beneath=a/b/c/d"} {
		c.as("admin").get("resources?" + bad).is(http.StatusBadRequest)
	}
}

func TestAListHasAllThatAContextHasNoRoomFor(t *testing.T) {
	c := serveScene(t, database(50))
	admin := c.as("admin")
	admin.get("resources?beneath=apps/StatefulSet/shop/db").is(http.StatusOK, `items.#(kind=="Pod")#|#`, "51", `items.#(kind=="Service").name`, `"db"`)
	admin.get("resources?beneath=core/Service/shop/db&kind=StatefulSet").is(http.StatusOK, "total", "1")
	admin.get("resources?beneath=core/Node/-/dead").is(http.StatusOK, "items.#.kind", `["StatefulSet"]`)
	admin.get("resources?beneath=core/Pod/shop/db-0").is(http.StatusOK, "items.#.name", `["dead","data-0"]`)
	admin.get("resources?beneath=core/Pod/shop/gone").is(http.StatusOK, "total", "0")
	c.as("shopper").get("resources?beneath=core/Pod/shop/db-0").is(http.StatusOK, "items.#.name", `["data-0"]`)
	c.as("shopper").get("resources?beneath=core/Node/-/dead").is(http.StatusForbidden)
}

func TestAListCountsTheMovesThatItsCallerSees(t *testing.T) {
	st := sampleStore()
	c := serve(t, Options{Store: st, Reviewer: newFakeCluster()})
	since := "resources?movesSince=" + gjson.Get(c.as("admin").get("resources").body, "lastEventId").Str
	put(st, "example.com/Widget/shop/blue", assess.Degraded, "")
	put(st, "/Pod/vault/vault-0", assess.Healthy, "")
	c.as("admin").get(since).is(http.StatusOK, "moves", `{"total":2,"broken":1}`)
	c.as("shopper").get(since).is(http.StatusOK, "moves", `{"total":1,"broken":1}`)
	c.as("admin").get("resources?movesSince=elsewhere-1").is(http.StatusOK, "moves", "")
}
