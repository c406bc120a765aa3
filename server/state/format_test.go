package state

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

// version1 is a state as 0.2.0 wrote it, with every field in use. It must open in every later release, so never edit it.
var version1 = map[string]string{
	"version":          "1",
	"told.revision":    "1772445600000",
	"rules.json":       `[{"source":"configmap","ref":"shop/rules","key":"a.io/Db","cluster":"east","dataKey":"resource.customizations","scope":"shop","script":"return {}"}]`,
	"annotations.json": `[{"kind":"Service","namespace":"shop","name":"web","uid":"7f3c","text":"readinessProbe: {grpc: {}}"}]`,
	"told.json":        `[{"cluster":"east","subject":{"group":"","kind":"Node","namespace":"","name":"n1"},"to":["ops"]}]`,
	"incidents.json": `[{"cluster":"east","subject":{"group":"","kind":"Node","namespace":"","name":"n1"},"began":"2026-03-02T10:00:00Z",` +
		`"firstReason":"NotReady","namespace":"shop","since":"2026-03-02T10:01:00Z","clearedAt":"2026-03-02T10:20:00Z","ended":true,` +
		`"affected":[{"group":"apps","kind":"Deployment","namespace":"shop","name":"web","status":"Progressing","reason":"NotReady","message":"gone",` +
		`"cause":{"group":"","kind":"Node","namespace":"","name":"n1"},"since":"2026-03-02T10:01:00Z","stuck":true,"labels":{"app":"web"}}],` +
		`"total":2,"muted":true,"mutedUntil":"2026-03-02T11:00:00Z","muteReason":"replacing it"}]`,
}

func TestAReleasedStateOpensWhole(t *testing.T) {
	saved, err := decode(version1)
	if err != nil {
		t.Fatal(err)
	}
	again, _ := saved.encode(nil)
	if diff := cmp.Diff(version1, again); diff != "" {
		t.Errorf("-stored +written again:\n%s", diff)
	}
}
