package state

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/store"
)

func (r *replica) breakDown(namespace string, count int) {
	verdicts := r.options.Incidents
	verdicts.Watches.SetKindsKnown("", true)
	for i := range count {
		key := store.Key{Kind: "Pod", Namespace: namespace, Name: fmt.Sprint(i)}
		verdicts.Put(store.Record{Key: key, Subject: key.Ref(), Status: assess.Degraded, Message: strings.Repeat("x", 2000), Since: time.Now()})
	}
}

func TestIncidentsAreSavedAtOnceAndShareTheRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &cluster{}
		leader := c.start(t).see(good, broken)
		go leader.Lead(t.Context())
		synctest.Wait()
		began := time.Now()
		leader.breakDown("noisy", 1000)
		leader.breakDown("shop", 3)
		leader.options.Incidents.Advance(began)
		synctest.Wait()

		next := c.start(t).see(broken)
		next.expect(true, true)
		time.Sleep(time.Second)
		next.breakDown("shop", 3)
		next.options.Incidents.Advance(time.Now())
		shop := next.options.Incidents.Incidents(store.IncidentFilter{Filter: store.Filter{Namespaces: []string{"shop"}}})
		for _, incident := range shop {
			if !incident.Since.Equal(began) {
				t.Errorf("%s began at %s", incident.Subject.Name, incident.Since)
			}
		}
		if size := len(c.data[incidentsKey]); len(shop) != 3 || size > maxIncidentBytes || size < maxIncidentBytes*9/10 {
			t.Errorf("%d incidents of the shop, in %d bytes", len(shop), size)
		}
	})
}
