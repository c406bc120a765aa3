package inspect

import (
	"context"
	"regexp"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/workqueue"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/kube"
)

const (
	// rightsTimeout keeps a cluster that is out of reach from holding back the others.
	rightsTimeout = 5 * time.Second
	// mostTried is how many of a cluster's namespaces are tried, since each refusal is a line in its audit log.
	mostTried     = 500
	parallelTries = 16
)

// serviceAccount finds the user's own namespace in a refusal.
var serviceAccount = regexp.MustCompile(`system:serviceaccount:([-a-z0-9]+):`)

func podsIn(namespace string) kube.Collection {
	return kube.Collection{Version: "v1", Resource: "pods", Namespace: namespace}
}

// readableNamespaces gives, in order, some namespaces whose pods the user may list. It gives nil if the user may
// list all, or none that it could find. Kubernetes cannot be asked, so it tries the candidates, a service
// account's own namespace, and the cluster's if the user may list those.
func (l *Lookup) readableNamespaces(ctx context.Context, candidates []string) (readable []string) {
	ctx, cancel := context.WithTimeout(ctx, rightsTimeout)
	defer cancel()
	refusal := l.client.TryList(ctx, podsIn(""))
	if !apierrors.IsForbidden(refusal) {
		return nil
	}
	names := slices.Clone(candidates)
	if found := serviceAccount.FindStringSubmatch(refusal.Error()); found != nil {
		names = append(names, found[1])
	}
	guessed := len(names)
	if all := (kube.Collection{Version: "v1", Resource: "namespaces", Kind: "Namespace"}); l.client.MayList(ctx, all) {
		_ = l.client.List(ctx, all, kube.OnChange(func(namespace *assess.Object) { // without it, there are still the guesses
			if namespace != nil && len(names) < guessed+mostTried {
				names = append(names, namespace.Name)
			}
		}))
	}
	allowed := make([]bool, len(names))
	workqueue.ParallelizeUntil(ctx, parallelTries, len(names), func(i int) { allowed[i] = l.client.TryList(ctx, podsIn(names[i])) == nil })
	for i, name := range names {
		// Each namespace costs a watch on every kind, so the rest wait until a question names them.
		if allowed[i] && !slices.Contains(readable, name) && (i < guessed || len(readable) < mostFollowedApart) {
			readable = append(readable, name)
		}
	}
	slices.Sort(readable)
	return readable
}
