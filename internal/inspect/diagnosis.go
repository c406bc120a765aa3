package inspect

import (
	"context"
	"errors"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
)

const (
	parallelDiagnoses = 8
	// After logsTime the rest of a report's incidents go without their logs, and after diagnosesTime without a diagnosis.
	logsTime      = 5 * time.Second
	diagnosesTime = 30 * time.Second
)

func (v *view) Incident(ctx context.Context, id string, depth Depth) (client.IncidentDetail, error) {
	query := v.scope.query()
	switch depth {
	case NoDiagnosis:
		query.Set("diagnosis", "false")
	case WithoutLog:
		query.Set("log", "false")
	}
	return v.api.Incident(ctx, id, query)
}

func (v *view) Diagnosis(ctx context.Context, ref assess.Ref) *client.Diagnosis {
	diagnosis, err := v.api.Diagnosis(ctx, ref)
	if err != nil { // as from an older Vitals. The verdict is enough without it
		return nil
	}
	return &diagnosis
}

func (v *view) Diagnose(ctx context.Context, incidents []client.Incident) {
	ctx, cancel := context.WithTimeout(ctx, diagnosesTime)
	defer cancel()
	started := time.Now()
	var running errgroup.Group
	running.SetLimit(parallelDiagnoses)
	for i := range incidents {
		running.Go(func() error {
			depth := WithLog
			if time.Since(started) > logsTime {
				depth = WithoutLog
			}
			detail, _ := v.Incident(ctx, incidents[i].ID, depth)
			incidents[i].Diagnosis = detail.Diagnosis
			return nil
		})
	}
	_ = running.Wait()
}

func (v *view) Findings(ctx context.Context, filter Filter) (client.FindingList, error) {
	list, err := v.api.Findings(ctx, v.query(filter))
	if problem, ok := errors.AsType[*client.Problem](err); ok && problem.Status == http.StatusNotFound { // an older Vitals has none
		return client.FindingList{Items: []client.ClusterFinding{}}, nil
	}
	return list, err
}
