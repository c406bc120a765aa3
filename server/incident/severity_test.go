package incident

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/store"
)

func (l *timeline) put(ref, subject assess.Ref, status assess.Status, severity assess.Severity, hosts string) {
	l.store.Put(store.Record{
		Key: store.KeyOf("", ref), Subject: subject, Status: status, Stuck: status == assess.Progressing, Severity: severity,
		Message: "Of " + ref.Name, Hosts: hosts, Since: l.now,
	})
}

func TestTheSubjectLeadsIfItFailsAndTheMostSevereIsShown(t *testing.T) {
	for _, c := range []struct {
		status   assess.Status
		severity assess.Severity
		want     string
	}{
		{assess.Degraded, assess.Warning, "Deployment shop/z is down: Of web"},
		{assess.Degraded, assess.Info, "Of z"},
		{assess.Unknown, assess.Warning, "Of z"},
		{assess.Progressing, assess.Warning, "Of z"},
	} {
		l := newTimeline(t)
		for i := range 2 * MaxAffected {
			l.put(in("shop", fmt.Sprint(i)), webRef, assess.Unknown, assess.Warning, "")
		}
		l.put(webRef, webRef, c.status, c.severity, "")
		l.put(in("shop", "z"), webRef, assess.Degraded, assess.Critical, "")
		l.pass(0)
		got := l.List(Filter{Filter: store.Filter{Severities: []assess.Severity{assess.Critical}}})
		if len(got) != 1 || got[0].Message != c.want || got[0].Affected[0].Name != "z" && got[0].Affected[1].Name != "z" {
			t.Errorf("%+v gives %+v", c, got)
		}
	}
}

func TestListsGoBySeverityAndHistoryKeepsTheHighest(t *testing.T) {
	l := newTimeline(t)
	for i, severity := range []assess.Severity{assess.Critical, assess.Warning, assess.Warning, assess.Info} {
		ref := in("shop", fmt.Sprint(severity, i))
		l.put(ref, ref, []assess.Status{assess.Degraded, assess.Unknown}[i%2], severity, "")
		l.pass(time.Second)
	}
	l.shows(Filter{}, "critical0  ×1 00:00; warning2  ×1 00:02; warning1  ×1 00:01; info3  ×1 00:03")
	first := in("shop", "critical0")
	l.put(first, first, assess.Unknown, assess.Info, "")
	l.pass(time.Second)
	l.mend(first)
	l.pass(2 * FlapWindow)
	if ended := l.List(allTime)[3]; ended.EndedAt.IsZero() || ended.Severity != assess.Critical {
		t.Errorf("%+v", ended)
	}
}

func TestHostsAreNamedOnceAndOnlyToWhoMaySeeThem(t *testing.T) {
	l := newTimeline(t)
	for i := range 2 * MaxAffected {
		l.put(in("shop", fmt.Sprint(i)), nodeRef, assess.Degraded, assess.Warning, "")
	}
	l.put(in("shop", "z"), nodeRef, assess.Degraded, assess.Warning, "shop.example www.example")
	l.put(in("bank", "bank.example"), nodeRef, assess.Degraded, assess.Warning, "bank.example")
	l.put(in("blog", "many"), nodeRef, assess.Degraded, assess.Warning, "a b c d e f g h i j k l")
	l.pass(0)
	for namespace, want := range map[string]string{
		"shop": "Of 0. It affects shop.example, www.example [shop.example www.example]",
		"bank": "Of bank.example [bank.example]",
		"blog": "Of many. It affects a, b, c and other hosts [a b c d e f g h i j]",
	} {
		i := l.List(Filter{Filter: store.Filter{Namespaces: []string{namespace}}})[0]
		if got := fmt.Sprint(i.Message, " ", i.Hosts); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// restart gives a new replica that has this one's state and verdicts.
func (l *timeline) restart() *timeline {
	var saved []Saved
	if data, err := json.Marshal(l.Save()); err != nil || json.Unmarshal(data, &saved) != nil {
		l.t.Fatal(err)
	}
	next := newTimeline(l.t)
	next.now = l.now
	next.Restore(saved)
	if record, found := l.store.Get(store.KeyOf("", webRef)); found {
		next.store.Put(record)
	}
	next.pass(0)
	return next
}

func TestTimeBrokenAddsUpWhateverTheGapsAndRestarts(t *testing.T) {
	const after = 10 * time.Minute
	for seed := range uint64(5) {
		random, l := rand.New(rand.NewPCG(seed, 0)), newTimeline(t)
		pass := func(period time.Duration) {
			l.pass(period)
			if random.IntN(2) == 0 {
				l = l.restart()
			}
		}
		broken := map[assess.Severity]time.Duration{}
		for occurrence := 1; occurrence <= 20; occurrence++ {
			rank, spell := random.IntN(3), minEpisode+time.Duration(random.IntN(200))*time.Second
			l.put(webRef, webRef, assess.Degraded, assess.Severities[rank], "")
			pass(spell)
			var want assess.Severity
			for _, severity := range assess.Severities[:rank+1] {
				if broken[severity] += spell; broken[severity] >= after {
					want = severity
				}
			}
			latest, _ := l.Latest(store.KeyOf("", webRef), store.Filter{})
			due, next := latest.Due(after, l.now)
			if waits := due == "" && next.Sub(l.now) <= riseWait; due != want && !waits || latest.Occurrences != occurrence {
				t.Fatalf("seed %d: %q is due in occurrence %d, want %q in %d after %v", seed, due, latest.Occurrences, want, occurrence, broken)
			}
			l.mend(webRef)
			pass(time.Duration(2+random.IntN(120)) * time.Second)
		}
	}
}

func TestAnOldLeftoverThatJoinsAnOutageDoesNotHastenItsPage(t *testing.T) {
	l := newTimeline(t)
	l.put(webRef, webRef, assess.Degraded, assess.Info, "")
	l.pass(10 * time.Minute)
	record, _ := l.store.Get(store.KeyOf("", webRef))
	record.Subject, record.Severity = nodeRef, assess.Critical
	l.store.Put(record)
	l.pass(10 * time.Second)
	latest, _ := l.Latest(store.KeyOf("", nodeRef), store.Filter{})
	if due, next := latest.Due(time.Minute, l.now); due != assess.Info || next.Sub(l.now) != 50*time.Second {
		t.Errorf("%q is due, and more at %s", due, next)
	}
}

func TestAnEarlierReleasesIncidentRisesOnlyOnceItHasBeenCritical(t *testing.T) {
	l := newTimeline(t)
	began := l.now.Add(-time.Hour)
	l.Restore([]Saved{{
		Meta: Meta{Subject: webRef, Namespace: "shop", Began: began, Since: began}, Total: 1,
		Affected: []savedObject{{Ref: webRef, Status: assess.Degraded, Since: began}},
	}})
	l.store.Put(store.Record{Key: store.KeyOf("", webRef), Subject: webRef, Status: assess.Degraded, Severity: assess.Critical, Since: began})
	var dues []assess.Severity
	for range 2 {
		l.pass(4 * time.Minute)
		latest, _ := l.Latest(store.KeyOf("", webRef), store.Filter{})
		due, _ := latest.Due(5*time.Minute, l.now)
		dues = append(dues, due)
	}
	if !slices.Equal(dues, []assess.Severity{assess.Warning, assess.Critical}) {
		t.Error(dues)
	}
}
