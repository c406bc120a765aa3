package engine_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/server/engine"
	"github.com/vitals/vitals/test/scene"
)

func TestABorrowedObjectGivesTheVerdictOfACopy(t *testing.T) {
	now, rules, random := time.Now(), customizations.NewSet(), rand.New(rand.NewPCG(1, 1))
	var choices [][]*assess.Object
	for _, versions := range variants() {
		muted := versions[0].With(`metadata: {annotations: {vitals.dev/mute-until: "2999-01-01T00:00:00Z", vitals.dev/mute-reason: known}}`)
		mistaken := versions[0].With(`metadata: {annotations: {vitals.dev/mute-until: soon}}, status: {conditions: wrong}`)
		choices = append(choices, scene.At(now, append(versions, muted, mistaken)...))
	}
	describe := func(r engine.Result) string {
		r.Rule = nil
		cause := r.Cause // which would be printed as an address
		r.Cause = nil
		return fmt.Sprintf("%+v %v %v", r.Verdict(), cause, []any{r.UID, r.Labels, r.Subject, r.TopLevel, r.Err})
	}
	for range 100 {
		borrowing := engine.Snapshot{Complete: true, Now: now, Rule: rules.Resolve}
		for _, versions := range choices {
			borrowing.Objects = append(borrowing.Objects, versions[random.IntN(len(versions))])
		}
		copying := borrowing
		copying.Rule = func(group, kind, namespace string) *customizations.Rule {
			return &customizations.Rule{Check: rules.Resolve(group, kind, namespace).Check}
		}
		want := copying.Evaluate()
		for i, got := range borrowing.Evaluate() {
			if describe(got) != describe(want[i]) {
				t.Fatalf("borrowed:\n%q\ncopied:\n%q", describe(got), describe(want[i]))
			}
		}
	}
}
