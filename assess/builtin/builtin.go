// Package builtin holds the table of Kubernetes' own kinds, their checks, and the causes that reach
// an object from those around it.
//
// Causes only move upwards: from Nodes and claims to pods, and from pods to their owners and
// Services, and from Services to Ingresses. So no verdict can depend on itself. Any other dependency is
// only named, and decides which incident an object joins.
package builtin

import (
	"fmt"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
)

// Kinds as [assess.GroupKind] spells them.
const (
	kindPod         = "Pod"
	kindService     = "Service"
	kindAPIService  = "apiregistration.k8s.io/APIService"
	kindNode        = "Node"
	kindClaim       = "PersistentVolumeClaim"
	kindSecret      = "Secret"
	kindQuota       = "ResourceQuota"
	kindDeployment  = "apps/Deployment"
	kindStatefulSet = "apps/StatefulSet"
	kindDaemonSet   = "apps/DaemonSet"
	kindReplicaSet  = "apps/ReplicaSet"
	kindJob         = "batch/Job"
	kindCronJob     = "batch/CronJob"
	kindRollout     = "argoproj.io/Rollout"
)

// The reasons of a Service and of a disruption budget that lack pods, where no one pod is the cause.
const (
	ReasonNoReadyPods      = "NoReadyPods"
	ReasonInsufficientPods = "InsufficientPods"
)

// typed is a check for a kind with a known schema. Whatever it concludes, a field that it read and
// found to be of the wrong type makes the result Unknown.
type typed func(o *object) assess.Health

// Assess implements [assess.Check].
func (check typed) Assess(obj *assess.Object, env assess.Env) assess.Health {
	o := newObject(obj, env)
	health := check(o)
	if o.err != nil {
		return assess.Failed(o.err)
	}
	return health
}

// UnlessMisspelt is a check for the kinds that no rule matches. One of Kubernetes' own with the wrong
// capitals, as in a file that a person typed, is Unknown, since its own check would not run.
func UnlessMisspelt(check assess.Check) assess.Check {
	return assess.CheckFunc(func(obj *assess.Object, env assess.Env) assess.Health {
		for i := range kinds {
			if meant := &kinds[i]; meant.Group == obj.Group && meant.Kind != obj.Kind && strings.EqualFold(meant.Kind, obj.Kind) {
				return assess.Failed(fmt.Errorf("the kind %s is spelled %s", obj.Kind, meant.Kind))
			}
		}
		return check.Assess(obj, env)
	})
}

// deletable is a check that also knows what blocks its kind's deletion.
type deletable struct {
	typed
	deletion func(o *object, pending assess.Health) assess.Health
}

// AssessDeletion implements [assess.DeletionCheck].
func (check deletable) AssessDeletion(obj *assess.Object, env assess.Env, pending assess.Health) assess.Health {
	return check.deletion(newObject(obj, env), pending)
}

func verdict(status assess.Status, format string, args ...any) assess.Health {
	return assess.Health{Status: status, Message: fmt.Sprintf(format, args...)}
}

// failure is Degraded for a reason. Its DegradedAfter method adds a grace period.
func failure(reason, format string, args ...any) assess.Health {
	return assess.Health{Status: assess.Degraded, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// since dates a verdict by the latest of the given times.
func since(health assess.Health, dates ...time.Time) assess.Health {
	health.Since = clock.Latest(health.Since, clock.Latest(dates...))
	return health
}
