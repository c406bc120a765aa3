package store

import (
	"log/slog"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/customizations"
)

// SetRules publishes the rules in force in a cluster.
func (s *Store) SetRules(cluster string, rules *customizations.Set) { s.rules.Store(cluster, rules) }

// Rules gives the rules in force in a cluster. Until some are set, those are the built-in ones.
func (s *Store) Rules(cluster string) *customizations.Set {
	if rules, found := s.rules.Load(cluster); found {
		return rules.(*customizations.Set)
	}
	return customizations.NewSet()
}

// ClusterKey names the verdict on a cluster as a whole.
func ClusterKey(name string) Key { return KeyOf(name, client.ClusterRef(name)) }

func (k Key) isCluster() bool { return k.kind() == ClusterKey(k.Cluster).kind() }

// judgeClusterLocked gives a cluster a verdict, and so an incident, for as long as it is broken. One
// with no name has nothing to be called by.
func (s *Store) judgeClusterLocked(name string) {
	key := ClusterKey(name)
	c, _ := s.Watches.Cluster(name)
	if name == "" || !c.State.Broken() {
		s.deleteLocked(key)
		return
	}
	if previous := s.find(key); previous == nil || previous.record().Reason != c.Reason {
		slog.Warn("cannot read a cluster", "cluster", name, "reason", c.Reason, "cause", c.Cause)
	}
	s.putLocked(Record{
		Key: key, Status: assess.Unknown, Reason: c.Reason, Message: assess.Clip(c.Cause), Since: WireTime(c.Since),
		TopLevel: true, Subject: key.Ref(),
	})
}

// ClearCluster forgets a cluster's watches, verdicts and rules. Its incidents are held for as long
// as it stays on the board. Nothing may be writing to it.
func (s *Store) ClearCluster(name string) {
	s.Watches.Reset(name)
	s.rules.Delete(name)
	all := Filter{Clusters: []string{name}}
	s.mu.Lock()
	spans := s.snapshot(&all, false)
	s.mu.Unlock()
	for e := range spans.entries(&all, beginning) {
		s.Delete(e.key())
	}
}
