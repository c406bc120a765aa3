package rbac_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/server/auth/rbac"
	"github.com/vitals/vitals/server/cluster/watch"
)

func refused(user, resource, namespace string) watch.Watch {
	return watch.Watch{Resource: resource, Namespace: namespace, Cause: fmt.Sprintf("%s is forbidden: User %q cannot list resource %[1]q", resource, user)}
}

// granted gives the text of a grant, and what a gjson path finds in each of its objects.
func granted(t *testing.T, path string, forbidden ...watch.Watch) (text string, found []string) {
	t.Helper()
	text, _, err := rbac.Grant(forbidden)
	if err != nil {
		t.Fatal(err)
	}
	objects, err := manifest.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, obj := range objects {
		found = append(found, gjson.Get(obj.JSON(), path).Raw)
	}
	return text, found
}

func TestAGrantHoldsJustWhatWasRefused(t *testing.T) {
	_, got := granted(t, "[kind,metadata.namespace,rules.0.resources,subjects.0.name]",
		refused("me", "configmaps", "argocd"), refused("me", "configmaps", ""), refused("me", "pods", "shop"),
		watch.Watch{Resource: "services", Cause: "the server answered 403: <html>"})
	want := []string{`["ClusterRole",["configmaps"]]`, `["ClusterRoleBinding","me"]`, `["Role","shop",["pods"]]`, `["RoleBinding","shop","me"]`}
	if !slices.Equal(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestALaterGrantReplacesNoEarlierOne(t *testing.T) {
	_, first := granted(t, "metadata.name", refused("me", "pods", ""))
	for _, later := range []watch.Watch{refused("me", "services", ""), refused("you", "pods", "")} {
		if _, names := granted(t, "metadata.name", later); names[0] == first[0] {
			t.Errorf("%+v is named %s too", later, names[0])
		}
	}
}

func TestAnOddUserStaysInsideTheGrant(t *testing.T) {
	const user = "a \"b\"\nEND\n---\nc"
	text, got := granted(t, "subjects.0.name", refused(user, "pods", ""))
	if len(got) != 2 || gjson.Parse(got[1]).Str != user || strings.Contains(text, "\nEND") {
		t.Errorf("got %s", text)
	}
}
