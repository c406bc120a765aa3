package assess

import (
	"strings"
	"time"
)

// Presence says whether an object exists.
type Presence int

// What can be known of an object. Only a complete view of its kind proves it Absent.
const (
	Unverified Presence = iota
	Absent
	Present
)

// Related answers a check's questions about what surrounds one object. Whoever keeps verdicts up to
// date notes each question, and assesses the object again when its answer changes.
type Related interface {
	// Object gives another object, for any change of which this one is assessed again.
	Object(ref Ref) (*Object, Presence)
	// Verdict gives another object's verdict. This one is assessed again only when that changes.
	Verdict(ref Ref) (Relative, Presence)
	// Dependency is Verdict for a script, which may ask about anything, even about what asks about it. A
	// cluster-scoped object may be named with a namespace, and a namespaced one is not told its message.
	Dependency(ref Ref) (Relative, bool)
	// Owned gives the objects that this one owns, of the given kinds or else of all, spelled as by
	// [GroupKind]. Pods, Nodes and claims are where causes start, and own nothing here.
	Owned(kinds ...string) []Tally
	// EachOwned gives them one by one, by kind and name.
	EachOwned() []Relative
	// Selected gives the Pods, and the workloads' pod templates, that this object's selector
	// matches. It is complete if no other Pod does.
	Selected() (tallies []Tally, complete bool)
	// NearMisses gives the Pods and pod templates that this Service's selector misses by one label.
	NearMisses() []NearMiss
	// Frontends gives what sends traffic to this object: the Services that select a Pod, or the
	// Ingresses, routes, webhooks and APIServices that name a Service.
	Frontends() []Ref
	// DownNode gives the verdict of this Pod's Node, which has the given name, unless it is ready or unknown.
	DownNode(name string) (Relative, bool)
	// Maker gives the object in this namespace that makes a Secret or a ConfigMap, if one says so.
	Maker(ref Ref) (Relative, bool)
	// Previous gives what is kept of this object's own last verdict.
	Previous() Previous
	// Warnings gives the latest few Warning Events, newest first.
	Warnings() []Event
	// FormerWarnings gives those about earlier objects of this name, such as a StatefulSet's replaced pods.
	FormerWarnings() []Event
	// Probes gives what Vitals' own probes say of a Pod or Service.
	Probes() Probing
	// Definition gives what the CRD of this object's kind says, or nil.
	Definition() *Definition
	// KindHasStatus reports whether any object of this one's kind has a status.
	KindHasStatus() bool
}

// Traits are facts about an object that those around it need, whatever rule judges it.
type Traits uint16

// The traits.
const (
	// Finished is a Pod, Job or other task that has ended.
	Finished Traits = 1 << iota
	// History is an evicted pod, a superseded revision, or a finished task that has an owner. It affects no other verdict.
	History
	// Terminating is an object that is being deleted.
	Terminating
	// Ready is a Pod or Node whose Ready condition is True, or a claim that is bound.
	Ready
	// Starting is a Pod that has yet to be ready for the first time.
	Starting
	// Idle is a workload that wants no pod just now.
	Idle
	// Waiting is Progressing on purpose, and so not stuck: a task that runs, a pod that starts or stops in
	// the time that its spec allows, or what waits only for such.
	Waiting
	// Serving is a Pod that can take traffic, or an object that has such a pod.
	Serving
	// HadPods is a Service that has had a serving pod while Vitals watched.
	HadPods
	// Evicted is a pod that its kubelet evicted or refused in the last hour.
	Evicted
	// Unreachable is a Node whose kubelet has stopped reporting.
	Unreachable
	// External is trouble that may start outside the workload: with a Node, a claim, a registry or a Secret's maker.
	External
)

// Has reports whether t has any of the given traits.
func (t Traits) Has(traits Traits) bool { return t&traits != 0 }

// Relative is another object's verdict.
type Relative struct {
	Ref
	Status          Status
	Reason, Message string
	Cause           Ref
	Since           time.Time
	Traits          Traits
	// Severity is what the trouble would have, annotations aside. It is empty for an object that is well.
	Severity Severity
	// Ports are a Pod's named ports, such as "http/TCP", separated by spaces.
	Ports string
	// PodsAffected and InsertAt are as in [Health].
	PodsAffected, InsertAt int
}

// A Tally stands for related objects that have one kind, status, reason and set of traits, so that
// a check's cost does not grow with their number.
type Tally struct {
	// Relative is the one that has been in this state for longest.
	Relative
	// Newest is the one that came into it last.
	Newest Relative
	Count  int
}

// Previous is what an assessment knows of the one before.
type Previous struct {
	// Exists is false in the first.
	Exists  bool
	Traits  Traits
	Failure Failure
}

// A NearMiss is a Pod or a pod template that has all but one of the labels in a Service's selector.
type NearMiss struct {
	Ref
	Traits Traits
	// Key is that of the label which differs. It is "" for a template that matches, but that
	// [Related.Selected] hides from a Service that has an owner.
	Key string
	// Value is its own for that key, if HasKey.
	Value  string
	HasKey bool
	// HasService says that some Service does select it.
	HasService bool
}

// Probing is what Vitals' own probes say of a Pod or Service.
type Probing struct {
	// Finding has a message if they have something to say, and a status if that bears on health.
	Finding Health
	// NonePass is set for a Service whose load balancer endpoint finds no pod that passes.
	NonePass bool
}

// The reasons of a [Probing]'s finding.
const (
	ReasonProbeFailed   = "ProbeFailed"
	ReasonInvalidProbes = "InvalidProbes"
)

// Over combines the finding with a health. A probe changes only a status that is otherwise Healthy,
// since it is normal for a starting pod to fail its probes.
func (p Probing) Over(health Health) Health {
	switch found := p.Finding; {
	case found.Status != None && health.Status.Rank() <= Healthy.Rank():
		return found.RecheckBy(health.RecheckAt)
	case found.Reason == ReasonInvalidProbes && health.Status.Rank() < Degraded.Rank():
		found.Message = Sentences(found.Message, health.Message)
		if health.InsertAt > 0 {
			found.InsertAt = len(found.Message) - len(health.Message) + health.InsertAt
		}
		return found.clipped().RecheckBy(health.RecheckAt)
	case !strings.Contains(health.Message, strings.TrimSuffix(found.Message, ".")):
		health.Message = Clip(Sentences(health.Message, found.Message))
	}
	return health
}

// ForRelatives gives the health that an object's owners and Services see, from its health with and
// without [Probing.Over]. They ignore an invalid probes annotation, so it must not hide that a pod is Progressing.
func ForRelatives(obj *Object, probed, unprobed Health) Health {
	if probed.Reason == ReasonInvalidProbes && unprobed.Status == Progressing {
		probed.Status, probed.Reason, probed.Since = unprobed.Status, unprobed.Reason, Began(obj, unprobed)
	}
	return probed
}

// Unrelated is the [Related] of an object on its own. It knows nothing, and proves nothing absent.
type Unrelated struct{}

// Object implements [Related].
func (Unrelated) Object(Ref) (*Object, Presence) { return nil, Unverified }

// Verdict implements [Related].
func (Unrelated) Verdict(Ref) (Relative, Presence) { return Relative{}, Unverified }

// Dependency implements [Related].
func (Unrelated) Dependency(Ref) (Relative, bool) { return Relative{}, false }

// Owned implements [Related].
func (Unrelated) Owned(...string) []Tally { return nil }

// EachOwned implements [Related].
func (Unrelated) EachOwned() []Relative { return nil }

// Selected implements [Related].
func (Unrelated) Selected() ([]Tally, bool) { return nil, false }

// NearMisses implements [Related].
func (Unrelated) NearMisses() []NearMiss { return nil }

// Frontends implements [Related].
func (Unrelated) Frontends() []Ref { return nil }

// DownNode implements [Related].
func (Unrelated) DownNode(string) (Relative, bool) { return Relative{}, false }

// Previous implements [Related].
func (Unrelated) Previous() Previous { return Previous{} }

// Maker implements [Related].
func (Unrelated) Maker(Ref) (Relative, bool) { return Relative{}, false }

// FormerWarnings implements [Related].
func (Unrelated) FormerWarnings() []Event { return nil }

// Warnings implements [Related].
func (Unrelated) Warnings() []Event { return nil }

// Probes implements [Related].
func (Unrelated) Probes() Probing { return Probing{} }

// Definition implements [Related].
func (Unrelated) Definition() *Definition { return nil }

// KindHasStatus implements [Related].
func (Unrelated) KindHasStatus() bool { return false }
