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
	// Of the live pods that it covers, sound counts those on which nothing is wrong with it, and faulty
	// the others by what is.
	sound  int
	faulty map[string]int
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
	// Past the limit, one more byte is all that it takes to say so.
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

// complaint words a fault for a verdict or an Event.
func (a *annotation) complaint(fault error) string {
	return fmt.Sprintf("Invalid %s annotation on %s: %v", Annotation, a.source(), prober.Plain(fault))
}

// problem words what is wrong with the annotation now, on any pod or on some, or gives "". Of
// several faults, every replica picks the same.
func (a *annotation) problem() string {
	if a.fault != nil {
		return a.complaint(a.fault)
	}
	if len(a.faulty) == 0 {
		return ""
	}
	return slices.Max(slices.Collect(maps.Keys(a.faulty)))
}

// works says whether this version is fit to fall back on: it runs on a pod, or has none to run on.
func (a *annotation) works() bool { return a.fault == nil && (len(a.faulty) == 0 || a.sound > 0) }

// count adds a pod to those with a problem, or with by = -1 takes one away.
func (a *annotation) count(problem string, by int) {
	if problem == "" {
		a.sound += by
		return
	}
	if a.faulty == nil {
		a.faulty = map[string]int{}
	}
	if a.faulty[problem] += by; a.faulty[problem] == 0 {
		delete(a.faulty, problem)
	}
}

// reviseLocked gives what an object's annotation becomes when next is read from it, and whether
// that is a change. Either may be nil. An edit keeps the pointer, by which suites know their source.
func (f *Fleet) reviseLocked(current, next *annotation) (*annotation, bool) {
	switch {
	case next == nil:
		if current != nil {
			delete(f.memory, current.Owner)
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
	f.vetLocked(current)
	return current, true
}

// vetLocked finds the faults that do not depend on a pod.
func (f *Fleet) vetLocked(a *annotation) {
	a.fault, a.reported = a.err, ""
	if a.fault == nil {
		a.fault = a.specs.CheckProfiles(f.profiles)
	}
	if a.fault != nil {
		f.reportLocked(a, a.fault)
	}
}

func (f *Fleet) reportLocked(a *annotation, fault error) {
	if message := a.complaint(fault); message != a.reported {
		a.reported = message
		f.notify(func() { f.options.Problem(a.Kind, a.Namespace, a.Name, a.UID, "InvalidProbes", message) })
	}
}
