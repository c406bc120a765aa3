package store

import (
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
)

func TestAStatusKeepsItsWholeReasonAsAtItsWorst(t *testing.T) {
	long := strings.Repeat("a long story, ", 200) + "OOMKilled"
	for name, test := range map[string]struct {
		messages []string // each after its reason and a colon, if it has one
		pods     []int
		worst    int
	}{
		"most pods":     {[]string{"Crash: app (1 of 3 pods)", "Crash: app of 3 of 3 new pods", "Crash: app (2 of 3 pods)"}, []int{1, 3, 2}, 1},
		"a named cause": {[]string{"", "waiting", "NoDisk: the volume is gone", "waiting"}, nil, 2},
		"the last":      {[]string{"waiting", "NoDisk: the volume is gone"}, nil, 1},
		"the first":     {[]string{long, "recovering"}, nil, 0},
	} {
		s, record := New(""), object("Deployment", "web", assess.Degraded)
		for i, message := range test.messages {
			record.Message = message
			if test.pods != nil {
				record.PodsAffected = test.pods[i]
			}
			record.Reason = record.Message[:max(0, strings.Index(record.Message, ":"))]
			s.Put(record)
		}
		if now, _, _ := s.Transitions(record.Key); now.Transitioned || now.Message != record.Message {
			t.Errorf("%s: the verdict became %+v", name, now)
		}
		record.Status, record.Reason, record.Message = assess.Healthy, "", "well"
		s.Put(record)
		if _, transitions, _ := s.Transitions(record.Key); transitions[1].Message != test.messages[test.worst] || transitions[0].Message != "well" {
			t.Errorf("%s: %+v", name, transitions)
		}
	}
}

func TestABackdatedStatusLeavesThePreviousOneItsTime(t *testing.T) {
	at := func(minute int) time.Time { return time.Date(2030, 1, 2, 3, minute, 0, 0, time.UTC) }
	record := object("Pod", "web", assess.Progressing)
	record.Since = at(0)
	s := filled(record)
	record.Status, record.Entered = assess.Degraded, at(2)
	s.Put(record)
	record.Message, record.Entered = "worse", time.Time{}
	s.Put(record)
	record.Status, record.Since = assess.Healthy, at(1) // by a clock that is behind
	s.Put(record)
	_, history, _ := s.Transitions(record.Key)
	for i, minute := range []int{2, 2, 0} {
		if !history[i].At.Equal(at(minute)) {
			t.Errorf("%s began at %s, want minute %d", history[i].Status, history[i].At, minute)
		}
	}
}

func TestHugeMessagesCostTheOldestStatusesAndAreNotCut(t *testing.T) {
	s, record := New(""), object("Pod", "web", assess.Healthy)
	record.Message = strings.Repeat("x", assess.MaxMessageBytes)
	for i := range maxTransitions {
		record.Status = []assess.Status{assess.Healthy, assess.Degraded}[i%2]
		s.Put(record)
	}
	if _, transitions, _ := s.Transitions(record.Key); len(transitions) != 3 || transitions[2].Message != record.Message {
		t.Errorf("%d transitions", len(transitions))
	}
}
