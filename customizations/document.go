package customizations

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// document gathers the rules of a ConfigMap or a values file.
type document struct {
	// dataField names the field that rule keys belong under, and isDataField matches its path.
	dataField    string
	isDataField  func(path string) bool
	hasDataField bool
	rules        []*Rule
}

// walk reads the rule keys under the data field. Rules that are anywhere else are added as broken.
func (d *document) walk(node gjson.Result, path string) {
	const deepest = 5
	inDataField := d.isDataField(path)
	d.hasDataField = d.hasDataField || inDataField
	if inDataField && node.Type != gjson.Null && !node.IsObject() {
		err := fmt.Errorf("%s must be a map", d.dataField)
		d.add(blobKey, true, []*Rule{brokenRule("", err)})
		d.addOverIndented(textOf(node), err)
	}
	if !node.IsObject() || strings.Count(path, ".") > deepest {
		return
	}
	for key, value := range node.ForEach {
		add := d.addMisplaced
		if inDataField {
			add = d.addData
		}
		isRuleKey := add(key.Str, value)
		if isRuleKey || !value.IsObject() {
			continue
		}
		if found, hasField := entryRule(key.Str, value); hasField && correctKey(key.Str) != "" {
			rule := brokenRule(key.Str, fmt.Errorf("the entry must be indented under %s", blobKey))
			for _, entry := range found {
				rule.withWritten(entry.Written())
			}
			d.add(blobKey, true, []*Rule{rule})
		}
		d.walk(value, path+"."+strings.ReplaceAll(key.Str, ".", "_"))
	}
}

// addData reads a data key, and reports whether it is meant for health rules.
func (d *document) addData(dataKey string, value gjson.Result) (isRuleKey bool) {
	text := textOf(value)
	d.addOverIndented(text, fmt.Errorf("its key is indented too far, into the value of %.80q", dataKey))
	switch name, isSplit := strings.CutPrefix(dataKey, splitKeyPrefix); {
	case dataKey == blobKey:
		d.add(dataKey, true, blobRules(value))
	case isSplit && name != "" && !strings.HasPrefix(name, "lua."):
		d.add(dataKey, false, scriptRule(splitKeyPattern(name), value))
	default:
		return d.addBroken(dataKey, text, fmt.Errorf("the key %.80q is misspelt: it must be %s, or %s<group>_<Kind>", dataKey, blobKey, splitKeyPrefix))
	}
	return true
}

// addMisplaced adds as broken a key outside the data field, and reports whether it is meant for health
// rules. Outside that field, a bare word such as "customizations" is not.
func (d *document) addMisplaced(dataKey string, value gjson.Result) (isRuleKey bool) {
	err := fmt.Errorf("the key %.80q must be directly under %s", dataKey, d.dataField)
	if strings.HasPrefix(dataKey, "resource.") { // if it is indented too little, its value includes the keys that follow
		d.addOverIndented(value.Str, err)
	}
	return strings.Contains(dataKey, ".") && d.addBroken(dataKey, textOf(value), err)
}

func (d *document) add(dataKey string, inBlob bool, rules []*Rule) {
	for _, rule := range rules {
		rule.DataKey, rule.inBlob = dataKey, inBlob
	}
	d.rules = append(d.rules, rules...)
}

// addBroken adds as broken the rules of a data key that cannot be used, and reports whether it is meant for health rules.
func (d *document) addBroken(dataKey, value string, err error) bool {
	key, isRuleKey := correctDataKey(dataKey, value)
	if isRuleKey && key == "" {
		d.add(dataKey, true, brokenBlob(err, value))
	} else if isRuleKey {
		d.add(dataKey, false, []*Rule{brokenRule(key, err).withWritten(value)})
	}
	return isRuleKey
}

// overIndentedKey allows little indentation, since a ConfigMap may hold a whole YAML file that has such keys.
var overIndentedKey = regexp.MustCompile(`(?m)^[ -]{0,3}["']?(resource\.customizations(?:\.health\.[^\s"':]+)?)["']?:`)

// addOverIndented adds as broken the rules whose data key is indented into another key's text.
func (d *document) addOverIndented(text string, err error) {
	found := overIndentedKey.FindAllStringSubmatchIndex(text, MaxNamespaceRules)
	for i, at := range found {
		end := len(text)
		if i+1 < len(found) {
			end = found[i+1][0]
		}
		d.addBroken(text[at[2]:at[3]], scalarOf(slices.Collect(strings.Lines(text[at[1]:end]))), err)
	}
}

func (d *document) finish(ref, scope string) []*Rule {
	// One past the limit is enough for the set to refuse the rest.
	slices.SortStableFunc(d.rules, compareNames)
	rules := slices.Clone(d.rules[:min(len(d.rules), maxRules(scope)+1)])
	// Clone the strings so that the JSON can be freed, and share the scripts that YAML aliases have copied.
	scripts, scope := map[string]string{}, strings.Clone(scope)
	shared := func(script string) string {
		if _, seen := scripts[script]; !seen {
			scripts[script] = strings.Clone(script)
		}
		return scripts[script]
	}
	for _, rule := range rules {
		rule.Origin = Origin{Source: SourceConfigMap, Ref: ref, Key: strings.Clone(rule.Key)}
		rule.DataKey, rule.Scope, rule.Script, rule.written = strings.Clone(rule.DataKey), scope, shared(rule.Script), shared(rule.written)
	}
	return rules
}
