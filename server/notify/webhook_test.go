package notify

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
)

func TestAWebhookIsToldOnceOfWhatLastsAndOfItsEnd(t *testing.T) {
	inWorld(t, func(w *world) {
		w.start()
		w.fail("shop/web")
		w.fail("shop/blip")
		w.fail("shop/quiet", muted)
		w.pass(after - 10*time.Second)
		w.mend("shop/blip")
		w.heard("a", "")
		w.pass(time.Minute)
		w.heard("a", "+web")

		for _, change := range []func(){
			func() { w.fail("shop/web", unknown) },
			func() { w.fail("shop/web", muted) },
			func() { w.mend("shop/web"); w.pass(30 * time.Second); w.fail("shop/web") },
			func() { w.setWatch(watch.Failing); w.mend("shop/web") },
		} {
			change()
			w.pass(10 * time.Minute)
			w.heard("a", "")
		}
		w.setWatch(watch.OK)
		w.mend("shop/quiet")
		w.pass(10 * time.Minute)
		w.heard("a", "-web")
	})
}

func TestFiltersChooseWhatOpensAndNeverEndIt(t *testing.T) {
	inWorld(t, func(w *world) {
		w.list("a, namespaces: shop, statuses: [Degraded]", "b, kinds: [Node]")
		w.start()
		w.fail("shop/web")
		w.fail("shop/odd", unknown)
		w.fail("bank/db")
		w.pass(after + time.Minute)
		w.heard("a", "+web")
		w.fail("shop/web", unknown)
		w.list("a, namespaces: bank", "b, kinds: [Node]")
		w.pass(after)
		w.heard("a", "+db")
		w.mend("shop/web")
		w.pass(after)
		w.heard("a", "-web")
		w.heard("b", "")
	})
}

func TestTheLastGoodFileStaysInUse(t *testing.T) {
	inWorld(t, func(w *world) {
		w.start()
		write(w.T, w.file, "")
		w.fail("shop/web")
		w.pass(after + time.Minute)
		w.heard("a", "+web")
		wasBroken := w.broken
		w.list("b", "a")
		w.pass(time.Minute)
		w.heard("a", "")
		w.heard("b", "+web")
		if !wasBroken || w.broken {
			w.Errorf("the metric said broken: %v, and then %v", wasBroken, w.broken)
		}
	})
}

func TestAStormBecomesAFewMessages(t *testing.T) {
	inWorld(t, func(w *world) {
		w.start()
		for i := range 600 { // they come due over two minutes
			w.fail(fmt.Sprint("shop/", i), func(r *store.Record) { r.Since = r.Since.Add(-after) })
			w.pass(200 * time.Millisecond)
		}
		w.pass(90 * time.Second)
		messages, opened := w.take("a"), 0
		for _, message := range messages {
			opened += int(message.Get("opened.#").Int())
		}
		if len(messages) > 12 || opened != 600 {
			w.Errorf("%d messages told of %d incidents", len(messages), opened)
		}
	})
}

func TestWhatOneMessageCannotHoldFollowsAtOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		const messages = 2 * batchBurst
		w.start()
		for i := range messages * maxJSONIncidents {
			w.fail(fmt.Sprint("shop/", i))
		}
		w.pass(after + quietTime + (messages+3)*pollPeriod)
		heard, ids := w.take("a"), map[string]bool{}
		for _, message := range heard {
			for _, id := range message.Get("opened.#.id").Array() {
				ids[id.Str] = true
			}
		}
		if len(heard) != messages || len(ids) != messages*maxJSONIncidents {
			w.Errorf("%d messages told of %d incidents", len(heard), len(ids))
		}
	})
}

func TestAReceiverThatIsDownDelaysNoOtherAndCatchesUp(t *testing.T) {
	inWorld(t, func(w *world) {
		w.list("down", "slow", "busy", "a")
		w.answer("down", answer{code: http.StatusBadGateway})
		w.answer("slow", answer{delay: time.Hour})
		w.answer("busy", answer{code: http.StatusTooManyRequests, retryAfter: "1200"})
		w.start()
		w.fail("shop/web")
		w.pass(after + 5*time.Second)
		w.heard("a", "+web")
		w.mend("shop/web")
		w.fail("shop/db")
		w.pass(15 * time.Minute)
		w.heard("a", "-web; +db")
		w.locked(func() {
			if w.attempts["down"] < 10 || w.attempts["down"] > 20 || w.attempts["busy"] != 1 {
				w.Errorf("attempts: %v", w.attempts)
			}
			if got := fmt.Sprint(w.failing); got != "map[a:false busy:true down:true slow:true]" {
				w.Errorf("failing: %s", got)
			}
			clear(w.answers)
		})
		w.pass(6 * time.Minute)
		for _, name := range []string{"down", "slow", "busy"} {
			w.heard(name, "+db -web")
			if w.failing[name] {
				w.Errorf("%s still shows as failing", name)
			}
		}
	})
}

func TestLeadersInTurnTellEachThingOnce(t *testing.T) {
	for seed := range uint64(5) {
		inWorld(t, func(w *world) {
			random := rand.New(rand.NewPCG(seed, 0))
			w.answer("a", answer{delay: 2 * time.Second}) // so that a term may end during a delivery
			churn := func(period time.Duration) {
				for end := time.Now().Add(period); time.Now().Before(end); {
					stop := w.start()
					w.pass(time.Duration(random.IntN(6000)) * time.Millisecond)
					stop()
				}
			}
			w.fail("shop/web")
			w.pass(after)
			churn(2 * time.Minute)
			w.mend("shop/web")
			churn(3 * time.Minute)
			w.heard("a", "+web; -web")
		})
	}
}

func TestAnIncidentThatANewLeaderNeverSawEndsOnlyOnASoundWatch(t *testing.T) {
	inWorld(t, func(w *world) {
		stop := w.start()
		w.fail("shop/web")
		w.pass(after + time.Minute)
		w.heard("a", "+web")
		stop()

		w.restartStore()
		w.start()
		w.pass(10 * time.Minute)
		w.setWatch(watch.Failing)
		w.track()
		w.pass(10 * time.Minute)
		w.heard("a", "")
		w.setWatch(watch.OK)
		w.pass(10 * time.Minute)
		w.heard("a", "-web")
	})
}

func onNode(r *store.Record) { r.Subject, r.Cause = node.Ref(), new(node.Ref()) }

var node = store.Key{Kind: "Node", Name: "n1"}

func TestAnEndShowsNothingOutsideTheWebhooksNamespaces(t *testing.T) {
	inWorld(t, func(w *world) {
		w.list("a, namespaces: shop")
		w.start()
		w.fail("bank/vault", onNode, func(r *store.Record) { r.Reason, r.Since = "VaultSealed", r.Since.Add(-time.Minute) })
		w.fail("shop/web", onNode)
		w.pass(after + time.Minute)
		w.list("a, namespaces: checkout")
		w.pass(time.Minute)
		w.mend("shop/web")
		w.mend("bank/vault")
		w.pass(after)
		messages := w.take("a")
		if all := fmt.Sprint(messages); len(messages) != 2 || messages[1].Get("ended.0.subject.name").Str != "n1" || strings.Contains(strings.ToLower(all), "vault") {
			w.Errorf("got %s", all)
		}
	})
}

func TestADefaultNameThatPassesToAnotherTeamTakesNoIncidentAlong(t *testing.T) {
	inWorld(t, func(w *world) {
		const shop, bank = "- {format: json, url: 'http://shop/', namespaces: shop}\n", "- {format: json, url: 'http://bank/', namespaces: bank}\n"
		write(w.T, w.file, "webhooks:\n"+shop+bank)
		stop := w.start()
		w.fail("shop/web")
		w.pass(after + time.Minute)
		w.heard("shop", "+web")
		stop()
		write(w.T, w.file, "webhooks:\n"+bank)
		w.start()
		w.mend("shop/web")
		w.pass(after)
		w.heard("bank", "")
	})
}

func TestAnEndSaysWhy(t *testing.T) {
	web := deployment("shop/web")
	web.Cluster = "east"
	for want, end := range map[string]func(*world){
		"Recovered: Resolved:": func(w *world) { w.store.Put(store.Record{Key: web, Status: assess.Healthy}) },
		"Deleted: Resolved:":   func(w *world) { w.store.Delete(web) },
		"NotWatched: Closed:": func(w *world) {
			w.store.Delete(web)
			w.store.Watches.Delete(watch.Watch{Cluster: "east", Group: "apps", Kind: "Deployment"})
		},
		"ClusterRemoved: Closed:": func(w *world) {
			w.store.ClearCluster("east")
			w.store.Watches.Remove("east")
		},
	} {
		inWorld(t, func(w *world) {
			w.store.Watches.SetKindsKnown("east", true)
			w.store.Watches.Set(watch.Watch{Cluster: "east", Group: "apps", Kind: "Deployment", Namespaced: true, State: watch.OK})
			w.start("http://am")
			w.fail("shop/web", func(r *store.Record) { r.Key = web })
			w.alerts("am", after+time.Minute)
			w.heard("a", "+web")
			end(w)
			_, resolved := w.alerts("am", 2*incident.FlapWindow)
			messages := w.take("a")
			if len(messages) != 1 || len(resolved) != 1 {
				w.Fatalf("%s: got %v and %v", want, messages, resolved)
			}
			for _, got := range []string{
				messages[0].Get("ended.0.endReason").Str + ": " + messages[0].Get("summary").Str,
				resolved[0].Get("annotations.end_reason").Str + ": " + resolved[0].Get("annotations.summary").Str,
			} {
				if !strings.HasPrefix(got, want) {
					w.Errorf("got %q, want %q", got, want)
				}
			}
		})
	}
}

// A quiet notifier's allocations stand for its work, which a test may not time.
func TestOpenIncidentsCostNothingWhileTheyStayAsTheyAre(t *testing.T) {
	inWorld(t, func(w *world) {
		w.list("a", "b")
		w.start()
		quietMinute := func() float64 {
			w.pass(2 * after)
			return testing.AllocsPerRun(1, func() { w.pass(time.Minute) })
		}
		empty := quietMinute()
		for i := range 300 {
			w.fail(fmt.Sprint("shop/", i))
		}
		if full := quietMinute(); full > 2*empty {
			w.Errorf("a minute takes %v allocations with 300 incidents, and %v with none", full, empty)
		}
	})
}
