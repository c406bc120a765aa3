package e2e

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/test/harness"
)

// grantedResources gives every resource in a manifest's roles, by group.
func grantedResources(t *testing.T, manifest string) map[string][]string {
	t.Helper()
	granted := map[string][]string{}
	for _, role := range manifestObjects[rbacv1.Role](t, manifest, "Role", "ClusterRole") {
		for _, rule := range role.Rules {
			for _, group := range rule.APIGroups {
				granted[group] = append(granted[group], rule.Resources...)
			}
		}
	}
	return granted
}

// pluralsOf gives each name that a kind's resource might have, since only its CRD knows for sure.
func pluralsOf(kind string) []string {
	kind = strings.ToLower(kind)
	return []string{kind, kind + "s", kind + "es", strings.TrimSuffix(kind, "y") + "ies"}
}

// expandBraces turns a.{b,c}.io into a.b.io and a.c.io.
func expandBraces(pattern string) []string {
	before, rest, found := strings.Cut(pattern, "{")
	if !found {
		return []string{pattern}
	}
	choices, after, _ := strings.Cut(rest, "}")
	var all []string
	for choice := range strings.SplitSeq(choices, ",") {
		all = append(all, expandBraces(before+choice+after)...)
	}
	return all
}

func TestChartGrantsNoWildcardAndNoKindThatIsLeftOut(t *testing.T) {
	forbidden := []string{`\*/*`, `*/\*`}
	for key := range cluster.OmittedKeys() {
		for _, spelling := range expandBraces(key) {
			forbidden = append(forbidden, pluralsOf(spelling)...)
		}
	}
	for _, values := range []string{"", "namespaces: [shop]"} {
		for group, resources := range grantedResources(t, renderChart(t, values)) {
			for _, resource := range resources {
				for _, pattern := range forbidden {
					if matches, err := path.Match(pattern, group+"/"+resource); matches || err != nil {
						t.Errorf("values %q: %s/%s is granted, though it matches %s (%v)", values, group, resource, pattern, err)
					}
				}
			}
		}
	}
}

// catalogKindsWithHealth gives the kind of each catalog fixture that has a status.
func catalogKindsWithHealth(t *testing.T) map[customizations.Kind]bool {
	t.Helper()
	kinds := map[customizations.Kind]bool{}
	err := filepath.WalkDir(harness.Path(t, "customizations/catalog"), func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() != "health_test.yaml" {
			return err
		}
		var suite struct {
			Tests []struct {
				InputPath    string
				HealthStatus struct{ Status string }
			}
		}
		if err := yaml.Unmarshal([]byte(harness.ReadFile(t, file)), &suite); err != nil {
			return err
		}
		for _, test := range suite.Tests {
			objects, err := manifest.DecodeFile(filepath.Join(filepath.Dir(file), test.InputPath))
			if err != nil {
				return err
			}
			if test.HealthStatus.Status != "" {
				kinds[customizations.Kind{Group: objects[0].Group, Kind: objects[0].Kind}] = true
			}
		}
		return nil
	})
	if err != nil || len(kinds) == 0 {
		t.Fatalf("found %d kinds: %v", len(kinds), err)
	}
	return kinds
}

func TestInstallRoleCoversTheCatalog(t *testing.T) {
	granted := grantedResources(t, installManifest(t))
	for kind := range catalogKindsWithHealth(t) {
		isGranted := slices.ContainsFunc(pluralsOf(kind.Kind), func(resource string) bool { return slices.Contains(granted[kind.Group], resource) })
		if !isGranted && (cluster.Selection{}).Omits(kind, "") == "" {
			t.Errorf("add the resource of %s to deploy/chart/files/operator-resources.yaml, and run make manifests", kind)
		}
	}
}

func TestInstallingPageListsEveryKindThatIsLeftOut(t *testing.T) {
	page := harness.ReadFile(t, "docs/reference/installing.md")
	for key := range cluster.OmittedKeys() {
		if !strings.Contains(page, "`"+key+"`") {
			t.Errorf("docs/reference/installing.md does not list %s", key)
		}
	}
}
