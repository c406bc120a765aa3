package customizations

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
)

const (
	// RulesLabel marks a ConfigMap as holding rules, when it is "true".
	RulesLabel = "vitals.dev/rules"
	// ArgoConfigMap holds rules with no label, in a trusted namespace.
	ArgoConfigMap = "argocd-cm"

	blobKey        = "resource.customizations"
	splitKeyPrefix = "resource.customizations.health."
	scriptField    = "health.lua"
)

// Trust lists the namespaces whose rules apply to the whole cluster.
type Trust []string

// IsConfigMap reports whether an object is a ConfigMap.
func IsConfigMap(obj *assess.Object) bool { return obj.Group == "" && obj.Kind == "ConfigMap" }

// Rules gives the rules that an object brings to its cluster: none, unless it is a labelled
// ConfigMap or a trusted argocd-cm. A ConfigMap from a file that names no namespace is trusted.
// Under a mistyped label, the rules are all broken.
func (t Trust) Rules(obj *assess.Object) []*Rule {
	if !IsConfigMap(obj) {
		return nil
	}
	scope := obj.Namespace
	if slices.Contains(t, scope) {
		scope = ""
	}
	if obj.Label(RulesLabel) == "true" || scope == "" && obj.Name == ArgoConfigMap {
		return FromConfigMap(obj, scope)
	}
	if !hasMistypedLabel(obj) {
		return nil
	}
	rules := FromConfigMap(obj, scope)
	for _, rule := range rules {
		rule.Err = errMistypedLabel
	}
	return rules
}

var errMistypedLabel = fmt.Errorf(`the ConfigMap's label must be exactly %s: "true", under metadata.labels`, RulesLabel)

func hasMistypedLabel(configMap *assess.Object) bool {
	places := []gjson.Result{configMap.Metadata, gjson.Get(configMap.JSON(), "labels")}
	for _, place := range configMap.Metadata.ForEach {
		places = append(places, place)
	}
	for _, place := range places {
		for key, value := range place.ForEach {
			isOff := slices.Contains([]string{"false", "no", "off", "0", "disabled"}, fold(value.String()))
			if !isOff && (near(key.Str, RulesLabel, 3) || near(key.Str, "vitals/rules", 1)) {
				return true
			}
		}
	}
	return false
}

// FromConfigMap reads a ConfigMap in argocd-cm's format. Whatever is wrong with a key comes back
// as a rule with an error.
func FromConfigMap(configMap *assess.Object, scope string) []*Rule {
	d := document{dataField: "data", isDataField: func(path string) bool { return path == ".data" }}
	d.walk(gjson.Parse(configMap.JSON()), "")
	return d.finish(strings.TrimPrefix(configMap.Namespace+"/"+configMap.Name, "/"), scope)
}

// FromChartValues reads the rules among the values of the argo-cd Helm chart, or of a chart that
// depends on it, given as JSON. It reports whether they are such values at all.
func FromChartValues(values, ref string) (rules []*Rule, ok bool) {
	d := document{dataField: "configs.cm", isDataField: func(path string) bool {
		return strings.HasSuffix(path, ".configs.cm") || strings.HasSuffix(path, ".server.config")
	}}
	d.walk(gjson.Parse(values), "")
	return d.finish(ref, ""), d.hasDataField || len(d.rules) > 0
}

func splitKeyPattern(name string) string {
	if name == "all" {
		return "*/*"
	}
	return strings.Replace(strings.TrimPrefix(name, "_"), "_", "/", 1)
}

// scriptRule is the rule for one script, or none if the script is empty.
func scriptRule(key string, script gjson.Result) []*Rule {
	switch text := strings.TrimSpace(script.Str); {
	case script.Type != gjson.String && script.Type != gjson.Null:
		return []*Rule{brokenRule(key, errors.New("the script must be a string; start it with |")).withWritten(textOf(script))}
	case text == "":
		return nil
	case isFoldedIntoComment(text):
		return []*Rule{brokenRule(key, errors.New("the script is one line, and a comment hides its return; start it with |")).withWritten(script.Str)}
	default:
		return []*Rule{{Origin: Origin{Key: key}, Script: script.Str}}
	}
}

var luaStringOrComment = regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|--\[\[.*?\]\]|--.*`)

// isFoldedIntoComment spots a script whose lines YAML has joined, for want of a |.
func isFoldedIntoComment(script string) bool {
	return !strings.Contains(script, "\n") && returnWord.MatchString(script) &&
		!returnWord.MatchString(luaStringOrComment.ReplaceAllString(script, " "))
}

func brokenRule(key string, err error) *Rule { return &Rule{Origin: Origin{Key: key}, Err: err} }

// withWritten gives a broken rule the text that was meant as its script, so that its author can try it.
func (r *Rule) withWritten(script string) *Rule {
	if strings.TrimSpace(script) != "" {
		r.written = script
	}
	return r
}
