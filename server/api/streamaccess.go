package api

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"
)

// accessRecheck is how often an open stream's token and rights are looked up again.
const accessRecheck = time.Second

var errAccessEnded = errors.New("access ended")

// streamAccess is what one stream may show. It follows the clock, so that its cost does not grow with
// the number of changes.
type streamAccess struct {
	server *server
	caller *caller
	// named and namedClusters are what the stream asked for, or nil for whatever the caller sees.
	named, namedClusters []string

	// others says of each other cluster that has been asked about whether the caller sees it. Losing one ends the stream.
	others map[string]bool
	// gainedCluster says that the caller has come to see one whose changes may have been kept from it.
	gainedCluster bool

	// granted holds the own cluster's namespaces, or clusterWide for all. Losing any of them ends the stream.
	granted   map[string]bool
	refreshed time.Time
	// seesAll says that the caller has the right cluster-wide, whatever the stream asked for.
	seesAll bool
	// withheld are the namespaces in which a change was not shown.
	withheld map[string]bool
}

// refresh fails if the caller's token is no longer valid, or it has lost a namespace or a cluster.
func (a *streamAccess) refresh(ctx context.Context) error {
	if err := a.caller.authenticate(ctx); err != nil {
		return err
	}
	if err := a.refreshOthers(ctx); err != nil {
		return err
	}
	seen, err := a.lookUp(ctx)
	if err != nil {
		return err
	}
	granted := map[string]bool{}
	for _, namespace := range seen {
		granted[namespace] = true
	}
	had := a.granted
	a.granted, a.refreshed = granted, time.Now()
	for namespace := range had {
		if !a.covers(namespace) {
			return errAccessEnded
		}
	}
	return nil
}

func (a *streamAccess) refreshOthers(ctx context.Context) error {
	names, seen, err := a.server.othersSeen(ctx, a.caller, a.namedClusters)
	if err != nil {
		return err
	}
	had := a.others
	a.others = map[string]bool{}
	for _, name := range names {
		a.others[name] = slices.Contains(seen, name)
		switch saw, asked := had[name]; {
		case saw && !a.others[name]:
			return errAccessEnded
		case asked && !saw && a.others[name]:
			a.gainedCluster = true
		}
	}
	return nil
}

func (a *streamAccess) seesOther() bool {
	return slices.Contains(slices.Collect(maps.Values(a.others)), true)
}

func (a *streamAccess) seesNothing() bool { return len(a.granted) == 0 && !a.seesOther() }

// lookUp gives what the stream may show of the own cluster.
func (a *streamAccess) lookUp(ctx context.Context) ([]string, error) {
	if !includes(a.namedClusters, a.server.own()) {
		return nil, nil
	}
	all, err := a.caller.sees(ctx, clusterWide)
	switch a.seesAll = all; {
	case err != nil:
		return nil, err
	case all && a.named == nil:
		return []string{clusterWide}, nil
	case all:
		return a.named, nil
	case a.named != nil && a.namedClusters == nil && a.seesOther():
		return a.caller.among(ctx, a.named)
	case a.named != nil:
		return a.named, a.caller.require(ctx, a.named)
	}
	if err := a.caller.searchOn(ctx); err != nil {
		return nil, err
	}
	return a.caller.among(ctx, slices.AppendSeq(a.caller.likely(), maps.Keys(a.granted)))
}

func (a *streamAccess) covers(namespace string) bool {
	return a.granted[clusterWide] || a.granted[namespace]
}

// sees reports whether a change in a namespace may be shown.
func (a *streamAccess) sees(ctx context.Context, cluster, namespace string) (bool, error) {
	// A slow reader can keep the stream from its regular recheck.
	if time.Since(a.refreshed) > accessRecheck {
		if err := a.refresh(ctx); err != nil {
			return false, err
		}
	}
	if cluster != a.server.own() {
		if _, asked := a.others[cluster]; !asked {
			seen, err := a.caller.clustersAmong(ctx, []string{cluster})
			if err != nil {
				return false, err
			}
			a.others[cluster] = len(seen) > 0
		}
		return a.others[cluster], nil
	}
	if a.covers(namespace) {
		return true, nil
	}
	// A new namespace often comes with its grant and its objects, all between two rechecks.
	if namespace != clusterWide && !a.withheld[namespace] && slices.Contains(a.caller.likely(namespace), namespace) {
		allowed, err := a.caller.mayList(ctx, namespace)
		if allowed {
			a.granted[namespace] = true
		}
		if allowed || err != nil {
			return allowed, err
		}
	}
	a.withheld[namespace] = true
	return false, nil
}

// takeMissed reports, once, whether the caller has come to see a namespace or a cluster in which it missed a change.
func (a *streamAccess) takeMissed() bool {
	before, gained := len(a.withheld), a.gainedCluster
	a.gainedCluster = false
	maps.DeleteFunc(a.withheld, func(namespace string, _ bool) bool { return a.covers(namespace) })
	return gained || len(a.withheld) < before
}
