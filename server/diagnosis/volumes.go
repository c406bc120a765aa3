package diagnosis

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/assess"
)

// maxVolumes bounds how many PersistentVolumes one claim is held against.
const maxVolumes = 1000

// An offer is a volume, and why a claim cannot have it.
type offer struct {
	volume  *assess.Object
	misfits []misfit
	// taken is set if another claim has it or had it.
	taken bool
}

// A misfit is one setting of a claim that a volume fails.
type misfit struct {
	// ask is the claim's value for field, and has the volume's.
	field, ask, has string
	// weight is how strongly it suggests that the volume was never meant for the claim.
	weight int
}

func (o offer) distance() (sum int) {
	for _, m := range o.misfits {
		sum += m.weight
	}
	return sum
}

func accessModesOf(obj *assess.Object) (modes []string) {
	for _, mode := range obj.Spec.Get("accessModes").ForEach {
		modes = append(modes, mode.Str)
	}
	return modes
}

// volumeSelectorOf gives nil for a claim that has none.
func volumeSelectorOf(claim *assess.Object) labels.Selector {
	var given metav1.LabelSelector
	if raw := claim.Spec.Get("selector"); !raw.IsObject() || json.Unmarshal([]byte(raw.Raw), &given) != nil {
		return nil
	}
	return selectorFrom(&given)
}

func askOf(claim *assess.Object) string {
	ask := claim.Spec.Get("resources.requests.storage").String() + ", " + strings.Join(accessModesOf(claim), ", ")
	if class := classOf(claim); class != "" {
		ask += ", storageClassName " + class
	}
	if selector := volumeSelectorOf(claim); selector != nil {
		ask += ", selector " + selector.String()
	}
	return ask
}

// newOffer compares as the volume controller does.
func (q *inquiry) newOffer(claim, volume *assess.Object) offer {
	o := offer{volume: volume}
	differs := func(weight int, field, ask, has string) {
		o.misfits = append(o.misfits, misfit{field, ask, has, weight})
	}
	if ask, has := classOf(claim), classOf(volume); ask != has {
		differs(4, "spec.storageClassName", "storageClassName "+cmp.Or(ask, `""`), "has storageClassName "+cmp.Or(has, `""`))
	}
	ask, has := claim.Spec.Get("resources.requests.storage").String(), volume.Spec.Get("capacity.storage").String()
	if size := quantityIn(ask); size.Cmp(quantityIn(has)) > 0 {
		differs(2, "spec.resources.requests.storage", ask+" of storage", "has a capacity of only "+has)
	}
	if ask, has := accessModesOf(claim), accessModesOf(volume); slices.ContainsFunc(ask, func(mode string) bool { return !slices.Contains(has, mode) }) {
		differs(2, "spec.accessModes", "accessModes "+strings.Join(ask, ", "), "offers only "+strings.Join(has, ", "))
	}
	if ask, has := cmp.Or(claim.Spec.Get("volumeMode").Str, "Filesystem"), cmp.Or(volume.Spec.Get("volumeMode").Str, "Filesystem"); ask != has {
		differs(2, "spec.volumeMode", "volumeMode "+ask, "has volumeMode "+has)
	}
	holder := volume.Spec.Get("claimRef")
	namespace, name, uid := holder.Get("namespace").Str, holder.Get("name").Str, holder.Get("uid").Str
	if selector := volumeSelectorOf(claim); selector != nil && name != claim.Name && !claim.Spec.Get("volumeName").Exists() && !selector.Matches(labelsOfObject(volume)) {
		differs(4, "spec.selector", "a volume that matches the selector "+selector.String(), "is labelled "+cmp.Or(labelsOfObject(volume).String(), "with nothing"))
	}
	if o.taken = name != "" && (namespace != claim.Namespace || name != claim.Name || uid != "" && uid != claim.UID()); o.taken {
		other := "another claim"
		if q.sees(namespace) {
			other = "claim " + namespace + "/" + name
		}
		state := "is already bound to " + other
		if phase := volume.Status.Get("phase").Str; phase == "Released" || phase == "Failed" {
			state = "is " + phase + ", and its claimRef still holds it for the deleted " + strings.TrimPrefix(other, "another ")
		} else if phase != "Bound" {
			state = "is reserved by its claimRef for " + other
		}
		differs(3, "spec", askOf(claim), state)
	}
	return o
}

// offersFor gives the volumes that may have been meant for a claim, the nearest first. It is complete if there is no other.
func (q *inquiry) offersFor(ctx context.Context, claim *assess.Object) (offers []offer, complete bool) {
	volumes, complete := q.Reader.List(ctx, "", kindVolume, "")
	read := 0
	for volume := range volumes {
		if read++; read > maxVolumes {
			complete = false
			break
		}
		if !madeForAnother(volume, claim) {
			offers = append(offers, q.newOffer(claim, volume))
		}
	}
	slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(a.distance(), b.distance()) })
	return offers, complete
}

func madeForAnother(volume, claim *assess.Object) bool {
	holder := volume.Spec.Get("claimRef.name").Str
	return holder != "" && holder != claim.Name && volume.Annotation("pv.kubernetes.io/provisioned-by") != ""
}

// checkVolumes is for a claim that can only have a volume which exists.
func (q *inquiry) checkVolumes(ctx context.Context, claim *assess.Object) {
	offers, complete := q.offersFor(ctx, claim)
	if !q.reportNearest(claim, offers) && (complete || q.isOlder(claim, noticedWithin)) {
		q.report(claim.Ref(), "spec", "Claim %s asks for %s, and no free PersistentVolume has been found or made for that", claim.Name, askOf(claim))
		q.suggestVolumes()
	}
}

// checkHandMade is for a claim that no provisioner serves. It is true if a volume of its class fits, or nearly does.
func (q *inquiry) checkHandMade(ctx context.Context, claim *assess.Object) bool {
	offers, _ := q.offersFor(ctx, claim)
	return q.reportNearest(claim, slices.DeleteFunc(offers, func(o offer) bool { return classOf(o.volume) != classOf(claim) }))
}

// reportNearest is true if a volume fits, or it has said why the nearest does not.
func (q *inquiry) reportNearest(claim *assess.Object, offers []offer) bool {
	// One that is taken, or of another class, matters only if nothing else is wrong with it.
	offers = slices.DeleteFunc(slices.Clone(offers), func(o offer) bool {
		return len(o.misfits) > 1 && (o.taken || classOf(o.volume) != classOf(claim))
	})
	if len(offers) == 0 {
		return false
	}
	q.reportOffer(claim, offers[0], "the nearest PersistentVolume")
	if free := slices.IndexFunc(offers, func(o offer) bool { return !o.taken }); free > 0 {
		q.reportOffer(claim, offers[free], "the nearest free PersistentVolume")
	}
	return true
}

func (q *inquiry) checkNamedVolume(ctx context.Context, claim *assess.Object, name string) {
	switch volume, presence := q.Reader.Get(ctx, assess.Ref{Kind: kindVolume, Name: name}); presence {
	case assess.Absent:
		q.report(claim.Ref(), "spec.volumeName", "Claim %s has volumeName %s, and no such PersistentVolume exists", claim.Name, name)
		q.suggestVolumes()
	case assess.Present:
		q.reportOffer(claim, q.newOffer(claim, volume), "the PersistentVolume in its volumeName")
	case assess.Unverified:
		if refusal := q.latestWarning(claim.Ref(), "FailedBinding", "VolumeMismatch"); refusal != "" {
			q.report(claim.Ref(), "spec.volumeName", "Claim %s has volumeName %s, and cannot be bound to it: %s", claim.Name, name, refusal)
		}
	}
}

func (q *inquiry) reportOffer(claim *assess.Object, o offer, which string) {
	for _, m := range o.misfits {
		words := fmt.Sprintf("%s, %s, %s", which, o.volume.Name, m.has)
		if !q.sees("") {
			if words = which + " does not offer that"; m.field == "spec" {
				words = which + " belongs to another claim"
			}
		}
		q.report(claim.Ref(), m.field, "Claim %s asks for %s, but %s", claim.Name, m.ask, words)
		q.suggestVolumes()
	}
}

func (q *inquiry) suggestVolumes() {
	if q.sees("") {
		q.suggest("List the volumes, with their classes, sizes, access modes and claims", "kubectl", "get", "pv", "--show-labels")
	}
}
