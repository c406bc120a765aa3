package main

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/server/diagnosis"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/state"
	"github.com/vitals/vitals/server/store"
	"github.com/vitals/vitals/test/scene"
)

// vitalsNamespace is where the shop's Vitals keeps its state.
const vitalsNamespace = "vitals"

// lastNight gives the ConfigMap that a Vitals with --state would have saved. Vitals' own code makes it, from
// the cart as it was during the outage and at its end.
func lastNight(ctx context.Context, start time.Time) (configMap scene.Object, err error) {
	var saved []incident.Saved
	for _, before := range []time.Duration{outageBegan - 10*time.Minute, outageEnded} {
		if saved, err = observe(ctx, cart(before), start.Add(-before), saved); err != nil {
			return nil, err
		}
	}
	data, err := json.Marshal(state.EncodeIncidents(saved))
	ref := state.Ref(vitalsNamespace)
	return object("v1", ref.Kind, ref.Namespace, ref.Name).With("data: %s", data), err
}

// observe carries incidents on, as a replica would that saw these objects for a minute from a time.
func observe(ctx context.Context, objects []scene.Object, at time.Time, saved []incident.Saved) ([]incident.Saved, error) {
	dir, err := os.MkdirTemp("", "vitals-demo-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := folder(dir).writeObjects("objects.yaml", at, objects...); err != nil {
		return nil, err
	}
	verdicts := store.New("")
	incidents := incident.NewTracker(verdicts)
	incidents.Restore(saved)
	c, err := cluster.New(cluster.Config{Files: []string{dir}}, cluster.Options{Store: verdicts, Now: func() time.Time { return at }})
	if err != nil {
		return nil, err
	}

	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	running.Go(func() { _ = c.Run(ctx) }) // it ends only with ctx
	await(ctx, c.Settled)
	incidents.Advance(at)
	incidents.Advance(at.Add(incident.FlapWindow))
	running.Go(func() {
		incidents.KeepDiagnoses(ctx, func(ctx context.Context, key store.Key) client.Diagnosis {
			return diagnosis.Cluster{Graph: c.Graph, Reader: c}.Diagnose(ctx, key.Ref(), diagnosis.Access{}, at)
		})
	})
	await(ctx, func() bool {
		return !slices.ContainsFunc(incidents.Save(), func(s incident.Saved) bool { return s.Diagnosis == nil })
	})
	return incidents.Save(), ctx.Err()
}

// await reports false if ctx ends before the condition holds.
func await(ctx context.Context, condition func() bool) bool {
	for !condition() && clock.Sleep(ctx, 20*time.Millisecond) {
		continue
	}
	return ctx.Err() == nil
}
