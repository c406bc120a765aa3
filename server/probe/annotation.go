package probe

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/utils/lru"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/prober"
	"github.com/vitals/vitals/server/kube/events"
)

// Annotation holds a Pod's probes, or a Service's probes for the pods that it selects.
const Annotation = "vitals.dev/probes"

// An annotation is one object's probes annotation, through all its edits. Fleet.mu guards it.
type annotation struct {
	Owner
	// workload is what made the pod. It is zero for a Service, and for a pod with no controller.
	workload Owner
	version
	// written is when this version was first seen to be an edit, or else when its object was created.
	written time.Time
	// fault is what is wrong with this version on any pod.
	fault error
	// validOn counts the live pods that it is valid for, and invalidOn the others, by fault.
	validOn   int
	invalidOn map[string]int
	// reported is the last fault found in this version, on whichever pod.
	reported string
	// earlier is the newest earlier version that worked.
	earlier version
}

// A version is an annotation's text, parsed.
type version struct {
	text  string
	specs *prober.Specs
	err   error
}

// readAnnotation gives nil for an object that asks for no probe.
func readAnnotation(obj *assess.Object, parsed versions) *annotation {
	v := parsed.of(obj.Annotation(Annotation))
	if v.specs == nil && v.err == nil {
		return nil
	}
	return &annotation{
		Owner: ownerOf(obj), workload: workloadOf(obj), version: v,
		written: time.UnixMilli(unixMilli(obj.Metadata.Get("creationTimestamp"))),
	}
}

// versions holds recent versions by their text, which a workload's pods share.
type versions struct{ cache *lru.Cache }

func newVersions() versions { return versions{lru.New(256)} }

func (c versions) of(text string) version {
	if text == "" {
		return version{}
	}
	// One byte past the limit is enough for Parse to refuse it.
	text = text[:min(len(text), prober.MaxBytes+1)]
	cached, _ := c.cache.Get(text)
	v, found := cached.(version)
	if !found {
		v.text = strings.Clone(text)
		v.specs, v.err = prober.Parse(v.text)
		c.cache.Add(v.text, v)
	}
	return v
}

// source names the object that carries the annotation, as "Service/web".
func (a *annotation) source() string { return a.Kind + "/" + a.Name }

// faultMessage describes a fault for a verdict or an Event.
func (a *annotation) faultMessage(fault error) string {
	return fmt.Sprintf("Invalid %s annotation on %s: %v", Annotation, a.source(), prober.Plain(fault))
}

// problem says what is wrong with the annotation now, on any pod or on some, or gives "". Of
// several faults, every replica picks the same.
func (a *annotation) problem() string {
	if a.fault != nil {
		return a.faultMessage(a.fault)
	}
	if len(a.invalidOn) == 0 {
		return ""
	}
	return slices.Max(slices.Collect(maps.Keys(a.invalidOn)))
}

// works says whether this version is fit to fall back on: it runs on a pod, or has none to run on.
func (a *annotation) works() bool { return a.fault == nil && (len(a.invalidOn) == 0 || a.validOn > 0) }

// count adds by, which is 1 or -1, to the pods that have a problem, or with "" to those that have none.
func (a *annotation) count(problem string, by int) {
	if problem == "" {
		a.validOn += by
		return
	}
	if a.invalidOn == nil {
		a.invalidOn = map[string]int{}
	}
	a.invalidOn[problem] += by
	if a.invalidOn[problem] == 0 {
		delete(a.invalidOn, problem)
	}
}

// updateAnnotationLocked applies a newly read annotation to the current one, and reports whether it changed.
// Either may be nil. An edit keeps the pointer, since suites refer to their annotation by it.
func (f *Fleet) updateAnnotationLocked(current, next *annotation) (*annotation, bool) {
	switch {
	case next == nil:
		if current != nil {
			delete(f.saved, current.Owner)
		}
		return nil, current != nil
	case current == nil:
		current = next
	case current.text == next.text:
		current.workload = next.workload
		return current, false
	default:
		if current.works() {
			current.earlier = current.version
		}
		current.version, current.workload, current.written = next.version, next.workload, time.Now()
	}
	f.validateLocked(current)
	return current, true
}

// validateLocked finds the faults that do not depend on a pod.
func (f *Fleet) validateLocked(a *annotation) {
	a.fault, a.reported = a.err, ""
	if a.fault == nil {
		a.fault = a.specs.CheckProfiles(f.profiles)
	}
	if a.fault != nil {
		f.reportLocked(a, a.fault)
	}
}

func (f *Fleet) reportLocked(a *annotation, fault error) {
	if message := a.faultMessage(fault); message != a.reported {
		a.reported = message
		problem := events.Problem{Kind: a.Kind, Namespace: a.Namespace, Name: a.Name, UID: a.UID, Reason: assess.ReasonInvalidProbes, Message: message}
		f.notify(func() { f.options.Problem(problem) })
	}
}
