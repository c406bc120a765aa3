package state

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/probe"
	"github.com/vitals/vitals/server/store"
)

func (r *replica) breakDown(namespace string, count int) {
	verdicts := r.store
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
		shop := next.options.Incidents.List(incident.Filter{Filter: store.Filter{Namespaces: []string{"shop"}}})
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

func savedIncidents(count int, namespace func(int) string, change func(*incident.Saved)) []incident.Saved {
	incidents := make([]incident.Saved, count)
	for i := range incidents {
		subject := assess.Ref{Kind: "Pod", Namespace: namespace(i), Name: fmt.Sprint(i)}
		incidents[i] = incident.Saved{Meta: incident.Meta{Subject: subject, Namespace: subject.Namespace, FirstReason: strings.Repeat("x", 500)}}
		change(&incidents[i])
	}
	return incidents
}

func TestNothingElseCrowdsOutATeamsOpenIncidents(t *testing.T) {
	const count = 400 // more than half of the room for incidents
	shortLived := func(i int) string { return fmt.Sprint("preview-", i) }
	var versions []probe.LastGood
	for i := range 100 {
		versions = append(versions, probe.LastGood{Owner: probe.Owner{Namespace: "noisy", Name: fmt.Sprint(i)}, Text: strings.Repeat("x", 10<<10)})
	}
	for name, all := range map[string]contents{
		"ended incidents":    {incidents: savedIncidents(1200, shortLived, func(i *incident.Saved) { i.Ended = true })},
		"muted incidents":    {incidents: savedIncidents(1200, shortLived, func(i *incident.Saved) { i.Muted = true })},
		"last good versions": {annotations: versions},
	} {
		all.incidents = append(savedIncidents(count, func(int) string { return "shop" }, func(*incident.Saved) {}), all.incidents...)
		data, _ := all.encode(nil)
		kept, err := decode(data)
		open := slices.DeleteFunc(kept.incidents, func(i incident.Saved) bool { return i.Namespace != "shop" })
		if size := len(data[incidentsKey]) + len(data[annotationsKey]); err != nil || len(open) != count || size > maxBytes {
			t.Errorf("%s leave %d of %d, in %d bytes: %v", name, len(open), count, size, err)
		}
	}
}

func TestDiagnosesAreKeptInTheRoomThatIncidentsLeave(t *testing.T) {
	diagnosis := &client.Diagnosis{Findings: []client.Finding{{Text: strings.Repeat("x", 600)}}, Next: []client.Step{}}
	bare := contents{incidents: savedIncidents(2000, func(int) string { return "shop" }, func(s *incident.Saved) { s.Ended = true })}
	diagnosed := contents{incidents: slices.Clone(bare.incidents)}
	for i := range diagnosed.incidents {
		diagnosed.incidents[i].Diagnosis = diagnosis
	}
	without, _ := bare.encode(nil)
	with, _ := diagnosed.encode(nil)
	if with[incidentsKey] != without[incidentsKey] || len(with[diagnosesKey]) > maxDiagnosisBytes || with[versionKey] != "1" {
		t.Errorf("diagnoses took %d bytes, and left incidents %d of %d", len(with[diagnosesKey]), len(with[incidentsKey]), len(without[incidentsKey]))
	}
	read, err := decode(with)
	latest := slices.IndexFunc(read.incidents, func(s incident.Saved) bool { return s.Subject.Name == "0" })
	if err != nil || latest < 0 || !reflect.DeepEqual(read.incidents[latest].Diagnosis, diagnosis) {
		t.Errorf("the latest incident lost its diagnosis: %v", err)
	}
}
