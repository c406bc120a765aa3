package diagnosis

import (
	"strings"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/labelset"
)

func isPod(ref assess.Ref) bool { return ref.Group == "" && ref.Kind == "Pod" }

func isService(ref assess.Ref) bool { return ref.Group == "" && ref.Kind == "Service" }

func isRollout(obj *assess.Object) bool { return obj.Group == "argoproj.io" && obj.Kind == "Rollout" }

func hasEnded(pod *assess.Object) bool {
	phase := pod.Status.Get("phase").Str
	return phase == "Succeeded" || phase == "Failed"
}

func byCreation(a, b *assess.Object) int { return a.Created().Compare(b.Created()) }

// titleOf is as in "Deployment web".
func titleOf(ref assess.Ref) string { return ref.Kind + " " + ref.Name }

func labelSetOf(given gjson.Result) labels.Set { return labelset.FromJSON(given).Map() }

func labelsOfObject(obj *assess.Object) labels.Set { return labelSetOf(obj.Metadata.Get("labels")) }

func conditionOf(obj *assess.Object, conditionType string) assess.Condition {
	return assess.FindCondition(obj.Status.Get("conditions"), conditionType)
}

// podSpecPath is where an object has a pod's spec, or "".
func podSpecPath(obj *assess.Object) string {
	for _, path := range []string{"template.spec.", "jobTemplate.spec.template.spec.", ""} {
		if obj.Spec.Get(path + "containers").IsArray() {
			return strings.TrimSuffix("spec."+path, ".")
		}
	}
	return ""
}

// podSpecOf gives a pod's spec, or that in a workload's template.
func podSpecOf(obj *assess.Object) gjson.Result {
	if isPod(obj.Ref()) { // which spares a review the search
		return obj.Spec
	}
	if path, nested := strings.CutPrefix(podSpecPath(obj), "spec."); nested {
		return obj.Spec.Get(path)
	}
	return obj.Spec
}

// editableOf gives the object in which a person would edit a pod's spec: its workload if that has a template. Either may be nil.
func editableOf(pod, workload *assess.Object) *assess.Object {
	if workload != nil && podSpecPath(workload) != "" {
		return workload
	}
	return pod
}

// itemNamed finds an item of a list by its name.
func itemNamed(list gjson.Result, name string) gjson.Result {
	for _, item := range list.ForEach {
		if item.Get("name").Str == name {
			return item
		}
	}
	return gjson.Result{}
}

// pathWhere gives the path of the first value below a root that matches, or "". It names a list's
// items by their name, or else by their index. matches is given the path so far.
func pathWhere(root gjson.Result, path string, matches func(path string, value gjson.Result) bool) string {
	if matches(path, root) {
		return path
	}
	if root.Type != gjson.JSON {
		return ""
	}
	for key, value := range root.ForEach {
		step := "." + key.Str
		if name := value.Get("name").Str; root.IsArray() && name != "" {
			step = "[" + name + "]"
		} else if root.IsArray() {
			step = "[" + key.String() + "]"
		}
		if found := pathWhere(value, path+step, matches); found != "" {
			return found
		}
	}
	return ""
}
