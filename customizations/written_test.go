package customizations_test

import (
	"strings"
	"testing"

	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/manifest"
)

func TestABrokenRuleKeepsItsScriptAsWritten(t *testing.T) {
	const script = "if obj.spec then\n  return {}\nend"
	// In each, $ stands for the script, at the indentation that $ has.
	for name, data := range map[string]string{
		"a misspelt data key":      "  resource.customisations.health.a.io_B: |\n    $",
		"a data key outside data":  "resource.customizations.health.a.io_B: |\n  $",
		"a data key indented more": "  other: |\n    text\n    resource.customizations.health.a.io_B: |\n      $",
		"a misspelt field":         "  resource.customizations: |\n    a.io/B:\n      heath.lua: |\n        $",
		"no field":                 "  resource.customizations: |\n    a.io/B: |\n      $",
		"a field indented less":    "  resource.customizations: |\n    a.io/B:\n    health.lua: |\n      $",
		"an entry outside a blob":  "  a.io/B:\n    health.lua: |\n      $",
		"a blob that is no YAML":   "  resource.customizations: |\n    a.io/B:\n      health.lua: |\n        $\n      actions: x\n    */*:\n      health.lua: return 1",
		"a misspelt blob":          "  resource.customisations: |\n    a.io/B:\n      health.lua: |\n        $\n    a.io/C:\n      health.lua: return 1",
	} {
		before, after, _ := strings.Cut(data, "$")
		indent := before[strings.LastIndex(before, "\n"):]
		objects, err := manifest.Decode([]byte("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n" + before + strings.ReplaceAll(script, "\n", indent) + after))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		rule := customizations.NewSet(customizations.FromConfigMap(objects[0], "")...).Resolve("a.io", "B", "")
		if rule.Err == nil || strings.TrimSpace(rule.Written()) != script {
			t.Errorf("%s: got %q and the error %v", name, rule.Written(), rule.Err)
		}
	}
}
