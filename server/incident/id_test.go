package incident

import (
	"testing"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/store"
)

// Receivers and links keep ids, so a subject's must be the same in every release.
func TestAnIDNeverChanges(t *testing.T) {
	subject := store.KeyOf("", assess.Ref{Group: "apps", Kind: "Deployment", Namespace: "admin-1", Name: "photo-portal-289"})
	if got, want := ID(subject), "44b5552a92ac1af2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
