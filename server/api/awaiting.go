package api

import (
	"cmp"
	"context"
	"time"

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
	graph    Graph
	// writtenAt is when a Secret's or a ConfigMap's data was last written, or zero. It asks the API server.
	writtenAt func(assess.Ref) time.Time
}

// kubeletRetry outlasts the kubelet's longest backoff for a container's configuration or a volume, which is two minutes.
const kubeletRetry = 150 * time.Second

func (s *server) rolloutsIn(ctx context.Context, cluster string) rollouts {
	verdict := func(ref assess.Ref) rollout.Verdict {
		record, _ := s.Store.Get(store.KeyOf(cluster, ref))
		return engine.RolloutVerdict(record.Verdict())
	}
	written := map[assess.Ref]time.Time{}
	writtenAt := func(ref assess.Ref) time.Time {
		if _, asked := written[ref]; !asked {
			written[ref] = time.Time{}
			if writers := s.Diagnosed(cluster).Reader.Writers(ctx, ref); len(writers) > 0 {
				written[ref] = writers[0].Time
			}
		}
		return written[ref]
	}
	g := s.Graph(cluster)
	return rollouts{rollout.Objects{Graph: g, Now: s.Now(), Verdict: verdict}, s.Store, map[string]rollout.Declared{}, g, writtenAt}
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
	if why = r.Awaiting(verdict, r.declared[kind]); why == "" {
		why = r.awaitingKubelet(record)
	}
	return why, r.IsRetrying(verdict)
}

// awaitingKubelet is for a failure whose pod lacked a Secret or a ConfigMap that has just been written.
func (r rollouts) awaitingKubelet(record store.Record) string {
	pod := *cmp.Or(record.Cause, new(record.Ref()))
	if record.Status != assess.Degraded || pod.Group != "" || pod.Kind != "Pod" {
		return ""
	}
	for lacked := range r.graph.DependsOn(pod).All {
		if lacked.Group != "" || lacked.Kind != "Secret" && lacked.Kind != "ConfigMap" {
			continue
		}
		if at := r.writtenAt(lacked); at.After(r.graph.Relative(pod).Since) && r.Now.Sub(at) < kubeletRetry {
			return "The " + lacked.Kind + " " + lacked.Name + " has just been written, and the kubelet has yet to try again"
		}
	}
	return ""
}
