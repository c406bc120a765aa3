package customizations

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"sigs.k8s.io/yaml"

	"github.com/vitals/vitals/internal/manifest"
)

// blobRules reads the value of resource.customizations.
func blobRules(blob gjson.Result) []*Rule {
	if blob.Type != gjson.String && blob.Type != gjson.Null {
		return unreadableBlob(errors.New("it must be a string; start it with |"), textOf(blob))
	}
	documents, err := manifest.Documents([]byte(blob.Str))
	if err != nil {
		if strings.Contains("\n"+blob.Str, "\n*") {
			err = fmt.Errorf("%w (a key that starts with * needs quotes)", err)
		} else if key := keyWithNoColon(blob.Str); key != "" {
			err = fmt.Errorf("%w (%s needs a colon after it)", err, key)
		}
		return unreadableBlob(err, blob.Str)
	}
	var rules []*Rule
	// hasField says, by each entry's corrected key, whether the entry has a health.lua field.
	hasField := map[string]bool{}
	for _, document := range documents {
		entries := gjson.Parse(document.JSON)
		if !entries.IsObject() {
			return unreadableBlob(errors.New("it must be a map from group/Kind to health.lua, with no dash before a key"), blob.Str)
		}
		for key, entry := range entries.ForEach {
			found, has := entryRule(key.Str, entry)
			meant := correctKey(key.Str)
			rules, hasField[meant] = append(rules, found...), hasField[meant] || has
		}
		if entries.Get(gjson.Escape(scriptField)).Exists() {
			rules = append(rules, brokenRule("", errMisplacedScript))
		}
	}
	return withMisplaced(rules, hasField, outline(blob.Str))
}

var errMisplacedScript = errors.New("health.lua must be indented directly under its group/Kind, which is not indented and is given once")

// withMisplaced marks as broken the rules that wrong indentation has lost or mixed up, though the YAML is valid.
func withMisplaced(rules []*Rule, hasField map[string]bool, headings []*heading) []*Rule {
	doubled, borrowed := map[string]bool{}, map[string]bool{}
	for _, h := range headings {
		has, isEntry := hasField[h.key]
		doubled[h.key] = doubled[h.key] || h.ownFields > 1
		borrowed[h.key] = h.ownFields > 0 && !h.hasField
		if !has && (h.hasField || h.hasHint && h.hasColon && !isEntry) {
			rules, hasField[h.key] = append(rules, brokenRule(h.key, errMisplacedScript).withWritten(h.script())), true
		}
	}
	// An entry with no script of its own has been given that of the misplaced key below it.
	rules = slices.DeleteFunc(rules, func(rule *Rule) bool { return borrowed[rule.Key] })
	for _, rule := range rules {
		if doubled[rule.Key] && rule.Err == nil {
			rule.Err = errors.New("health.lua is given twice; is the group/Kind of the second one missing or indented?")
		}
	}
	return rules
}

// entryRule gives an entry's rule, and whether the entry has a health.lua field, even an empty or misspelt one.
func entryRule(key string, entry gjson.Result) (rules []*Rule, hasField bool) {
	if entry.IsObject() {
		for field, value := range entry.ForEach {
			if strings.EqualFold(field.Str, scriptField) {
				return scriptRule(key, value), true
			}
			if meansScript(field.Str) {
				rules = []*Rule{brokenRule(key, fmt.Errorf("the field %.80q must be spelled %s", field.Str, scriptField)).withWritten(value.Str)}
			}
		}
		return rules, rules != nil
	}
	// Text under a key that names no kind is only there to carry an anchor.
	if entry.Type == gjson.Null || correctKey(key) == "" {
		return nil, false
	}
	return []*Rule{brokenRule(key, errors.New("the entry must be a map with a health.lua field")).withWritten(entry.Str)}, true
}

func unreadableBlob(cause error, text string) []*Rule {
	return brokenBlob(fmt.Errorf("%s: %w", blobKey, cause), text)
}

// brokenBlob gives a broken rule for each key that the text seems to hold, so that no broader rule
// judges those objects. It adds one with no key, which [withUnreadable] expands to the blob's previous rules.
func brokenBlob(err error, text string) []*Rule {
	scripts := map[string]string{"": ""} // by key
	for _, h := range outline(text) {
		if h.hasField || h.hasHint {
			scripts[h.key] = cmp.Or(scripts[h.key], h.script())
		}
	}
	var rules []*Rule
	for _, key := range slices.Sorted(maps.Keys(scripts)) {
		rules = append(rules, brokenRule(key, err).withWritten(scripts[key]))
	}
	return rules
}

// textOf gives a string, or the YAML that would have been one after a |.
func textOf(value gjson.Result) string {
	if value.Type != gjson.JSON {
		return value.Str
	}
	text, _ := yaml.JSONToYAML([]byte(value.Raw)) // it is valid JSON
	return string(text)
}

func keyWithNoColon(text string) string {
	for _, h := range outline(text) {
		if h.hasField && !h.hasColon {
			return h.key
		}
	}
	return ""
}
