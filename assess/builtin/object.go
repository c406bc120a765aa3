package builtin

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
)

// object reads an object whose schema is known. It keeps the first type error, so that a check can
// read on without testing for one at each step.
type object struct {
	*assess.Object
	env                    assess.Env
	metadata, spec, status field
	err                    error
}

func newObject(obj *assess.Object, env assess.Env) *object {
	o := &object{Object: obj, env: env}
	o.metadata, o.spec, o.status = field{obj.Metadata, o}, field{obj.Spec, o}, field{obj.Status, o}
	o.spec.expect(obj.Spec.IsObject(), "a map")
	o.status.expect(obj.Status.IsObject(), "a map")
	return o
}

// is takes one of this package's constants for kinds.
func (o *object) is(kind string) bool {
	group, name, grouped := strings.Cut(kind, "/")
	return grouped && o.Group == group && o.Kind == name || o.Group == "" && o.Kind == kind
}

// edited is when the spec last changed, as far as is known. Where no record tells, it errs late.
func (o *object) edited() time.Time {
	return clock.Latest(o.Created(), cmp.Or(o.LastEdit, o.LastWrite))
}

func (o *object) conditions() assess.Conditions { return o.status.get("conditions").conditions() }

func (o *object) isOwned() bool { return o.Metadata.Get("ownerReferences.0").Exists() }

// owner gives the object's owner of one kind, if Vitals has it.
func (o *object) owner(kind string) (*assess.Object, bool) {
	for _, ref := range o.Owners() {
		if ref.Kind == kind {
			owner, presence := o.env.Object(ref.Ref)
			return owner, presence == assess.Present && owner.UID() == ref.UID
		}
	}
	return nil, false
}

// unobserved says why the status does not describe the current spec, if it does not.
func (o *object) unobserved() (assess.Health, bool) {
	generation := o.metadata.get("generation").number()
	o.status.get("observedGeneration").number() // only to check its type
	observed, _ := o.ObservedGeneration()
	var health assess.Health
	switch {
	case observed < generation:
		health = since(verdict(assess.Progressing, "Waiting for the controller to observe generation %d", generation), cmp.Or(o.LastEdit, o.LastWrite))
	case !o.HasStatus():
		health = verdict(assess.Progressing, "Waiting for the controller to report a status")
	}
	health.Unanswered = health.Status != assess.None
	return health, health.Unanswered
}

// field is one value of an object. An absent or null field reads as the zero value of any type.
type field struct {
	value  gjson.Result
	object *object
}

func (f field) present() bool { return f.value.Type != gjson.Null }

func (f field) expect(ok bool, want string) bool {
	if !ok && f.present() && f.object.err == nil {
		f.object.err = fmt.Errorf("%s must be %s", f.value.Path(f.object.JSON()), want)
	}
	return ok
}

func (f field) get(key string) field {
	if !f.expect(f.value.IsObject(), "a map") {
		return field{object: f.object}
	}
	return field{f.value.Get(key), f.object}
}

func (f field) text() string {
	f.expect(f.value.Type == gjson.String, "a string")
	return f.value.Str
}

func (f field) flag() bool {
	f.expect(f.value.IsBool(), "true or false")
	return f.value.Type == gjson.True
}

func (f field) number() int64 {
	f.expect(f.value.Type == gjson.Number && f.value.Num == math.Trunc(f.value.Num), "an integer")
	return f.value.Int()
}

// count reads a number of things, which has the given default when it is absent.
func (f field) count(absent int64) int64 {
	if !f.present() {
		return absent
	}
	n := f.number()
	f.expect(n >= 0 && f.value.Num <= math.MaxInt32, "a count")
	return n
}

// seconds reads a duration, which has the given default when it is absent.
func (f field) seconds(absent int64) time.Duration {
	return time.Duration(f.count(absent)) * time.Second
}

func (f field) time() time.Time {
	if !f.present() {
		return time.Time{}
	}
	t, isTime := assess.LookupTime(f.value.Str)
	f.expect(isTime, "an RFC 3339 time")
	return t
}

func (f field) conditions() assess.Conditions {
	f.expect(f.value.IsArray(), "a list")
	list := assess.ReadConditions(f.value)
	if len(list) == 0 {
		for item := range f.items {
			item.expect(item.value.IsObject(), "a map")
		}
	}
	return list
}

// items ranges over a list.
func (f field) items(yield func(field) bool) {
	if f.expect(f.value.IsArray(), "a list") {
		f.value.ForEach(func(_, item gjson.Result) bool { return yield(field{item, f.object}) })
	}
}
