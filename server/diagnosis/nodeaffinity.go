package diagnosis

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
)

const requiredTerms = "requiredDuringSchedulingIgnoredDuringExecution"

var nodeOperators = map[corev1.NodeSelectorOperator]selection.Operator{
	corev1.NodeSelectorOpIn: selection.In, corev1.NodeSelectorOpNotIn: selection.NotIn, corev1.NodeSelectorOpExists: selection.Exists,
	corev1.NodeSelectorOpDoesNotExist: selection.DoesNotExist, corev1.NodeSelectorOpGt: selection.GreaterThan, corev1.NodeSelectorOpLt: selection.LessThan,
}

// nodeSelection has a constraint for each key of the nodeSelector, and each expression of the required affinity.
func (p *placement) nodeSelection() (all []constraint) {
	for _, key := range slices.Sorted(maps.Keys(p.spec.NodeSelector)) {
		value := p.spec.NodeSelector[key]
		c := p.labelConstraint(corev1.NodeSelectorRequirement{Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{value}})
		c.field, c.ask = "nodeSelector."+key, "nodeSelector "+key+"="+value
		all = append(all, c)
	}
	if affinity := p.spec.Affinity; affinity != nil && affinity.NodeAffinity != nil && affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		for _, c := range p.termConstraints(affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms) {
			c.field, c.ask = "affinity.nodeAffinity."+requiredTerms, "required nodeAffinity "+c.ask
			all = append(all, c)
		}
	}
	for i := range all {
		all[i].blame, all[i].failure = selectorMismatch, "rules out"
	}
	return all
}

// termConstraints has one for each expression of a single term. Several terms are alternatives, and make one together.
func (p *placement) termConstraints(terms []corev1.NodeSelectorTerm) []constraint {
	var alternatives []constraint
	for _, term := range terms {
		var parts []constraint
		for _, expression := range term.MatchExpressions {
			parts = append(parts, p.labelConstraint(expression))
		}
		for _, name := range term.MatchFields {
			parts = append(parts, p.nameConstraint(name))
		}
		if len(terms) == 1 {
			return parts
		}
		if len(parts) > 0 { // an empty term matches nothing
			alternatives = append(alternatives, combined(parts, " and ", func(rejections int) bool { return rejections > 0 }))
		}
	}
	if len(alternatives) == 0 {
		return nil
	}
	return []constraint{anyOf(alternatives)}
}

func anyOf(parts []constraint) constraint {
	return combined(parts, ", or ", func(rejections int) bool { return rejections == len(parts) })
}

// combined makes one constraint of several. fails decides by how many of them reject a Node.
func combined(parts []constraint, conjunction string, fails func(rejections int) bool) (all constraint) {
	var asks []string
	for _, part := range parts {
		asks, all.namesPool = append(asks, part.ask), all.namesPool || part.namesPool
	}
	all.ask = strings.Join(asks, conjunction)
	all.rejects = func(node *candidate) bool {
		rejections := 0
		for _, part := range parts {
			if part.rejects != nil && part.rejects(node) {
				rejections++
			}
		}
		return fails(rejections)
	}
	all.detail = func(nodes []*candidate) string {
		var details []string
		for _, part := range parts {
			if part.detail != nil && len(rejectedBy(part, nodes)) == len(nodes) {
				details = append(details, part.detail(nodes))
			}
		}
		return strings.Join(slices.Compact(details), "; ")
	}
	return all
}

func (p *placement) labelConstraint(expression corev1.NodeSelectorRequirement) constraint {
	key := expression.Key
	c := constraint{ask: key + " " + string(expression.Operator), detail: func(nodes []*candidate) string { return p.valuesOf(key, nodes) }}
	if len(expression.Values) > 0 {
		c.ask += " [" + strings.Join(expression.Values, ", ") + "]"
	}
	if requirement, err := labels.NewRequirement(key, nodeOperators[expression.Operator], expression.Values); err == nil {
		c.rejects = func(node *candidate) bool { return !requirement.Matches(&node.Labels) }
	}
	c.namesPool = builtin.IsPoolLabel(key) || strings.HasPrefix(key, "karpenter.")
	return c
}

// nameConstraint is how a DaemonSet pins each pod to its Node.
func (p *placement) nameConstraint(name corev1.NodeSelectorRequirement) constraint {
	c := constraint{ask: "for the Node's name", rejects: func(node *candidate) bool {
		return slices.Contains(name.Values, node.Name) != (name.Operator == corev1.NodeSelectorOpIn)
	}}
	if p.access.Nodes {
		c.ask = fmt.Sprintf("%s %s [%s]", name.Key, name.Operator, strings.Join(name.Values, ", "))
	}
	return c
}

// valuesOf says what some Nodes have for a label.
func (p *placement) valuesOf(key string, nodes []*candidate) string {
	if !p.access.Nodes {
		return ""
	}
	values := map[string]string{}
	for _, node := range nodes {
		if value, found := node.Labels.Lookup(key); found && values[value] == "" {
			values[value] = key + "=" + value
		}
	}
	if len(values) == 0 {
		return "none has the label " + key
	}
	return "they have " + someOf(slices.Collect(maps.Values(values)))
}

// topologyKeys has the labels that the pod's spread rules need a Node to have.
func (p *placement) topologyKeys() (all []constraint) {
	for i, rule := range p.spec.TopologySpreadConstraints {
		if rule.WhenUnsatisfiable == corev1.DoNotSchedule {
			c := p.labelConstraint(corev1.NodeSelectorRequirement{Key: rule.TopologyKey, Operator: corev1.NodeSelectorOpExists})
			c.field, c.ask = fmt.Sprintf("topologySpreadConstraints[%d].topologyKey", i), "topologySpreadConstraints topologyKey "+rule.TopologyKey
			c.blame, c.failure = "missing required label", "is missing from the labels of"
			all = append(all, c)
		}
	}
	return all
}

// volumeSelection has a constraint for each claim whose volume, or all that fit it, only some Nodes can reach.
func (p *placement) volumeSelection(ctx context.Context) (all []constraint) {
	for _, mount := range claimsOfPod(p.pod) {
		claim, _ := p.Reader.Get(ctx, mount.claim)
		if claim == nil {
			continue
		}
		var reach []constraint
		for _, volume := range p.volumesFor(ctx, claim) {
			var required corev1.NodeSelector
			_ = json.Unmarshal([]byte(volume.Spec.Get("nodeAffinity.required").Raw), &required) // without one, it rejects no Node
			c := combined(p.termConstraints(required.NodeSelectorTerms), " and ", func(rejections int) bool { return rejections > 0 })
			c.ask = "PersistentVolume " + volume.Name + " with nodeAffinity " + c.ask
			reach = append(reach, c)
		}
		if len(reach) == 0 {
			continue
		}
		c := anyOf(reach)
		if c.ask = "claim " + claim.Name + " (" + c.ask + ")"; !p.sees("") || !p.access.Nodes {
			c.ask, c.detail = "claim "+claim.Name+" (by its volume's nodeAffinity)", nil
		}
		c.field, c.blame, c.failure = mount.field(), volumeConflict, "is out of reach of"
		all = append(all, c)
	}
	return all
}

// volumesFor gives the volume that a claim is bound to or, if none will be made for it, all that fit it.
func (q *inquiry) volumesFor(ctx context.Context, claim *assess.Object) (volumes []*assess.Object) {
	if name := claim.Spec.Get("volumeName").Str; name != "" {
		if volume, _ := q.Reader.Get(ctx, assess.Ref{Kind: kindVolume, Name: name}); volume != nil {
			volumes = append(volumes, volume)
		}
		return volumes
	}
	if class, _ := q.Reader.Get(ctx, classRef(classOf(claim))); class == nil || provisionerOf(class) != noProvisioner {
		return nil
	}
	offers, complete := q.offersFor(ctx, claim)
	for _, offer := range offers {
		if complete && len(offer.misfits) == 0 {
			volumes = append(volumes, offer.volume)
		}
	}
	return volumes
}
