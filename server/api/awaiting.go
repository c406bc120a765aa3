package api

import (
	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/rollout"
	"github.com/vitals/vitals/server/engine"
	"github.com/vitals/vitals/server/store"
)

// rollouts tells, for one request, whether verdicts are of their objects' present specs.
type rollouts struct {
	rollout.Objects
	store *store.Store
	// declared spares reading a CRD, which may be large, for each object of its kind.
	declared map[string]rollout.Declared
}

func (s *server) rolloutsIn(cluster string) rollouts {
	verdict := func(ref assess.Ref) rollout.Verdict {
		record, _ := s.Store.Get(store.KeyOf(cluster, ref))
		return engine.RolloutVerdict(record.Verdict())
	}
	return rollouts{rollout.Objects{Graph: s.Graph(cluster), Now: s.Now(), Verdict: verdict}, s.Store, map[string]rollout.Declared{}}
}

func (r rollouts) awaiting(record store.Record) (why string, retrying bool) {
	kind := assess.GroupKind(record.Group, record.Kind)
	if _, known := r.declared[kind]; !known {
		w, _ := r.store.WatchOf(record.Key)
		declared, hasCRD := r.DeclaredStatus(w.Group, w.Version, w.Resource)
		if !hasCRD && w.HasStatus {
			declared = rollout.Subresource
		}
		r.declared[kind] = declared
	}
	verdict := engine.RolloutVerdict(record.Verdict())
	return r.Awaiting(verdict, r.declared[kind]), r.IsRetrying(verdict)
}
