package rules

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/manifest"
)

// Files names the rules that are given as files. They apply to the whole cluster.
type Files struct {
	// ConfigMaps are files, or folders of them, with ConfigMaps or the argo-cd chart's values. The ConfigMaps need no label.
	ConfigMaps []string
	// ScriptDirs are Argo CD-style trees.
	ScriptDirs []string
	// Note, if set, is told of the files in a folder that were passed over.
	Note func(string)
}

// rulePath is one file, folder or tree of rules.
type rulePath struct{ source, path string }

func (f Files) paths() (paths []rulePath) {
	for _, path := range slices.Compact(slices.Sorted(slices.Values(f.ConfigMaps))) {
		paths = append(paths, rulePath{customizations.SourceConfigMap, path})
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(f.ScriptDirs))) {
		paths = append(paths, rulePath{customizations.SourceDirectory, filepath.Clean(path)})
	}
	return paths
}

func (f Files) load(p rulePath) ([]*customizations.Rule, error) {
	if p.source == customizations.SourceDirectory {
		return treeRules(p.path)
	}
	return f.configMapRules(p.path, everywhere, func(*assess.Object) {})
}

// Load reads the rules. A broken rule is no error here, but a file that cannot be read is.
func (f Files) Load() (rules []*customizations.Rule, err error) {
	for _, p := range f.paths() {
		found, bad := f.load(p)
		rules, err = append(rules, found...), errors.Join(err, bad)
	}
	return rules, err
}

// At reads a script tree, or else a file or folder of ConfigMaps. A labelled ConfigMap gets the
// scope that it would have in a cluster. Each object of another kind is passed to other.
func (f Files) At(path string, trust customizations.Trust, other func(*assess.Object)) ([]*customizations.Rule, error) {
	scripts, treeErr := treeRules(filepath.Clean(path))
	if errors.Is(treeErr, errOneScript) || slices.ContainsFunc(scripts, func(rule *customizations.Rule) bool { return rule.Err == nil }) {
		return scripts, treeErr
	}
	rules, err := f.configMapRules(path, func(configMap *assess.Object) []*customizations.Rule {
		if rules := trust.Rules(configMap); rules != nil {
			return rules
		}
		return everywhere(configMap)
	}, other)
	if len(rules) == 0 && len(scripts) > 0 { // a tree whose scripts are all misplaced
		return scripts, treeErr
	}
	return rules, err
}

var errOneScript = errors.New("is one script; give the root of its tree, which holds <group>/<Kind>/health.lua")

func treeRules(root string) ([]*customizations.Rule, error) {
	rules, err := customizations.FromDirectory(os.DirFS(root), root)
	if _, absent := os.Stat(filepath.Join(root, "health.lua")); len(rules) == 0 && (absent == nil || filepath.Ext(root) == ".lua") {
		return nil, fmt.Errorf("%s %w", root, errOneScript)
	}
	return rules, err
}

// ErrNoConfigMap is for a path that holds only objects of other kinds.
var ErrNoConfigMap = errors.New("it holds no ConfigMap, and no values of the argo-cd chart with configs.cm")

func everywhere(configMap *assess.Object) []*customizations.Rule {
	return customizations.FromConfigMap(configMap, "")
}

// configMapRules reads ConfigMaps, and the chart values that would become one.
func (f Files) configMapRules(path string, read func(*assess.Object) []*customizations.Rule, other func(*assess.Object)) ([]*customizations.Rule, error) {
	input, err := manifest.Loader{}.Load(path)
	objects := slices.Collect(manifest.Each(input.Objects))
	var rules []*customizations.Rule
	var passedOver []manifest.File
	found := false
	for _, file := range input.Others {
		inValues, isValues := chartRules(file)
		rules, found = append(rules, inValues...), found || isValues
		switch {
		case file.Path == path && isValues:
			err = nil
		case file.Path == path && !errors.Is(err, manifest.ErrEmpty):
			err = errors.Join(err, manifest.In(path, ErrNoConfigMap))
		case file.Path != path && !isValues:
			passedOver = append(passedOver, file)
		}
	}
	if len(passedOver) > 0 && f.Note != nil {
		f.Note(manifest.PassedOver(passedOver))
	}
	for _, obj := range objects {
		if customizations.IsConfigMap(obj) {
			rules, found = append(rules, read(obj)...), true
		} else {
			other(obj)
		}
	}
	if err = errors.Join(err, operatorRules(path, objects, found)); err == nil && !found {
		err = manifest.In(path, ErrNoConfigMap)
	}
	return rules, err
}

func chartRules(file manifest.File) (rules []*customizations.Rule, isValues bool) {
	for _, document := range file.Documents {
		found, ok := customizations.FromChartValues(document.JSON, file.Path)
		rules, isValues = append(rules, found...), isValues || ok
	}
	return rules, isValues
}

// operatorRules refuses an ArgoCD resource that seems to be given for its rules, unless the ConfigMap
// that its operator makes of them is there too.
func operatorRules(path string, objects []*assess.Object, hasOtherRules bool) error {
	if slices.ContainsFunc(objects, func(obj *assess.Object) bool {
		return customizations.IsConfigMap(obj) && obj.Name == customizations.ArgoConfigMap
	}) {
		return nil
	}
	for _, obj := range objects {
		hasRules := obj.Spec.Get("resourceHealthChecks").Exists() || strings.Contains(obj.Spec.Raw, "health.lua") ||
			strings.Contains(obj.Spec.Raw, "customizations.health")
		if obj.Group == "argoproj.io" && obj.Kind == "ArgoCD" && (hasRules || !hasOtherRules) {
			return fmt.Errorf("%s: the rules of an ArgoCD resource (resourceHealthChecks) are read from the ConfigMap that its operator writes; "+
				"give the output of kubectl get configmap %s -n %s -o yaml", path, customizations.ArgoConfigMap, cmp.Or(obj.Namespace, "argocd"))
		}
	}
	return nil
}
