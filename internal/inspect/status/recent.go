package status

import (
	"context"
	"slices"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/inspect"
)

// diagnosisLifetime is how long a report that is watched keeps a diagnosis of what has not changed.
const diagnosisLifetime = 30 * time.Second

// recentDiagnoses is a view that does not read logs and review every Service again each second.
type recentDiagnoses struct {
	inspect.View
	since time.Time
	// diagnoses are by the incident or the object, and its message.
	diagnoses map[[2]string]*client.Diagnosis
	findings  *client.FindingList
}

func (r *recentDiagnoses) over(view inspect.View) inspect.View {
	if time.Since(r.since) > diagnosisLifetime {
		*r = recentDiagnoses{since: time.Now(), diagnoses: map[[2]string]*client.Diagnosis{}}
	}
	r.View = view
	return r
}

func (r *recentDiagnoses) Diagnosis(ctx context.Context, ref assess.Ref) *client.Diagnosis {
	resource, _ := r.Resource(ctx, ref)
	key := [2]string{ref.Name, resource.Message}
	if r.diagnoses[key] == nil {
		r.diagnoses[key] = r.View.Diagnosis(ctx, ref)
	}
	return r.diagnoses[key]
}

func (r *recentDiagnoses) Diagnose(ctx context.Context, incidents []client.Incident) {
	keyOf := func(i client.Incident) [2]string { return [2]string{i.ID, i.Message} }
	fresh := slices.DeleteFunc(slices.Clone(incidents), func(i client.Incident) bool { return r.diagnoses[keyOf(i)] != nil })
	r.View.Diagnose(ctx, fresh)
	for _, i := range fresh {
		r.diagnoses[keyOf(i)] = i.Diagnosis
	}
	for i := range incidents {
		incidents[i].Diagnosis = r.diagnoses[keyOf(incidents[i])]
	}
}

func (r *recentDiagnoses) Findings(ctx context.Context, filter inspect.Filter) (client.FindingList, error) {
	if r.findings == nil {
		findings, err := r.View.Findings(ctx, filter)
		if err != nil {
			return findings, err
		}
		r.findings = &findings
	}
	return *r.findings, nil
}
