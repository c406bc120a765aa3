package inspect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/kube"
)

// answerLifetime keeps a burst of views from asking for the same object again.
const answerLifetime = idlePeriod / 2

// Lookup asks a cluster, with the user's own rights, for what takes no verdict: a kind's names, and
// single objects.
type Lookup struct {
	client    *kube.Client
	discovery *atomic.Pointer[kube.Discovery]

	mu      sync.Mutex // guards answers
	answers map[assess.Ref]answer
}

// An answer is what a cluster said of one object.
type answer struct {
	// object is nil for one that does not exist, and for a Secret.
	object *assess.Object
	exists bool
	err    error
	at     time.Time
}

// NewLookup makes no request yet.
func NewLookup(config *rest.Config) (*Lookup, error) {
	client, err := kube.NewClient(config)
	return &Lookup{client: client, discovery: new(atomic.Pointer[kube.Discovery]), answers: map[assess.Ref]answer{}}, err
}

// anew gives a lookup that knows the same kinds and remembers no object. It gives nil for nil.
func (l *Lookup) anew() *Lookup {
	if l == nil {
		return nil
	}
	return &Lookup{client: l.client, discovery: l.discovery, answers: map[assess.Ref]answer{}}
}

// Resolve finds kinds by a name. After one that is unknown, the next call asks the cluster again.
func (l *Lookup) Resolve(ctx context.Context, name string) ([]Kind, error) {
	discovery, err := l.discover(ctx)
	if err != nil {
		return nil, err
	}
	kinds, err := resolve(discovery, name)
	if errors.Is(err, kube.ErrUnknownKind) {
		l.discovery.Store(nil)
	}
	return kinds, err
}

func (l *Lookup) discover(ctx context.Context) (kube.Discovery, error) {
	if known := l.discovery.Load(); known != nil {
		return *known, nil
	}
	found, err := l.client.DiscoverPatiently(ctx)
	if err != nil {
		return found, unreachable(err)
	}
	l.discovery.Store(&found)
	return found, nil
}

func unreachable(err error) error { return fmt.Errorf("cannot read the cluster: %w", err) }

func (l *Lookup) get(ctx context.Context, ref assess.Ref) answer {
	l.mu.Lock()
	a := l.answers[ref]
	l.mu.Unlock()
	if time.Since(a.at) < answerLifetime {
		return a
	}

	a = answer{at: time.Now()}
	a.object, a.err = l.Get(ctx, ref)
	a.exists = a.err == nil
	if apierrors.IsNotFound(a.err) {
		a.err = nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.answers[ref] = a
	return a
}

// Get reads one object. Of a Secret it only finds out whether it exists, and gives nil.
func (l *Lookup) Get(ctx context.Context, ref assess.Ref) (*assess.Object, error) {
	collection, err := l.collectionOf(ctx, ref)
	if err != nil {
		return nil, err
	}
	if ref.Group == "" && ref.Kind == "Secret" {
		return nil, l.client.Find(ctx, collection, ref.Name)
	}
	return l.client.Get(ctx, collection, ref.Name)
}

// Annotate sets some annotations of an object, removes those that are nil, and gives the result.
func (l *Lookup) Annotate(ctx context.Context, ref assess.Ref, annotations map[string]*string) (*assess.Object, error) {
	collection, err := l.collectionOf(ctx, ref)
	if err != nil {
		return nil, err
	}
	return l.client.Annotate(ctx, collection, ref.Name, annotations)
}

func (l *Lookup) collectionOf(ctx context.Context, ref assess.Ref) (kube.Collection, error) {
	discovery, err := l.discover(ctx)
	if err != nil {
		return kube.Collection{}, err
	}
	i := slices.IndexFunc(discovery.Resources, func(k Kind) bool { return k.Group == ref.Group && k.Kind == ref.Kind })
	if i < 0 {
		return kube.Collection{}, fmt.Errorf("%s: %w", ref.Kind, kube.ErrUnknownKind)
	}
	kind := discovery.Resources[i]
	collection := kube.Collection{Group: kind.Group, Version: kind.Version, Resource: kind.Name, Kind: kind.Kind}
	if kind.Namespaced { // a reference to an owner does not tell
		collection.Namespace = ref.Namespace
	}
	return collection, nil
}

// presence answers for an object with no health, which only has to exist.
func (a answer) presence(ref assess.Ref) (client.Resource, error) {
	switch {
	case apierrors.IsForbidden(a.err):
		return healthless(ref, "You may not read it, so it is taken to exist"), nil
	case a.err != nil:
		return client.Resource{}, a.err
	case !a.exists:
		return missing(ref), nil
	}
	return healthless(ref, ""), nil
}
