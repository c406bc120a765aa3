package graph

import (
	"hash/maphash"
	"log/slog"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/labelset"
	"github.com/vitals/vitals/internal/memory"
	"github.com/vitals/vitals/server/cluster/watch"
)

// A Cache holds the objects of one watch. One goroutine at a time may use it.
type Cache struct {
	graph  *Graph
	kind   kind
	roles  builtin.Role
	packer packer

	watch   watch.Watch
	buckets map[string]*bucket
	// listID numbers the lists, so that EndList can tell which objects the last one lacked.
	listID uint16
	// listed stays set after the first complete list. live is set while the watch is up to date.
	listed, live bool
	// awaited counts the listed objects that have yet to get a verdict. The cache is OK once it is live and there are none.
	awaited    int
	withStatus int
	singles    *singles // nil for a cache that has a list
	verdicts   memory.Recent[SharedVerdict]
}

// Open starts a cache, in the state Syncing.
func (g *Graph) Open(w watch.Watch) *Cache {
	g.mu.Lock()
	defer g.mu.Unlock()
	c := &Cache{graph: g, kind: kind{w.Group, w.Kind}, roles: builtin.Lookup(w.Group, w.Kind).Roles, watch: w, buckets: map[string]*bucket{}}
	g.caches.set(c.kind, w.Namespace, c)
	g.setState(&c.watch, watch.Syncing, "")
	return c
}

// Retarget says that the kind now comes from another version or resource. Its verdicts stay.
func (c *Cache) Retarget(w watch.Watch) {
	c.graph.mu.Lock()
	defer c.graph.mu.Unlock()
	c.watch.Version, c.watch.Resource, c.watch.Namespaced, c.watch.HasStatus = w.Version, w.Resource, w.Namespaced, w.HasStatus
	c.graph.options.Watches.Set(c.watch)
}

// BeginList says that every object is about to be Put.
func (c *Cache) BeginList() {
	c.graph.mu.Lock()
	defer c.graph.mu.Unlock()
	c.listID++
	c.live = false
}

// A version is what the graph reads of an object before it takes the lock.
type version struct {
	content
	uid                   string
	digest                uint64
	owners                []assess.Owner
	labels                labelset.Set
	selectable, hasStatus bool
	selector              labels.Selector
	definition            *assess.Definition
	backends              []assess.Ref
	node                  nodeHash
}

var digestSeed = maphash.MakeSeed()

// Put adds or updates an object.
func (c *Cache) Put(obj *assess.Object) {
	g := c.graph
	next := version{uid: obj.UID(), digest: maphash.String(digestSeed, obj.JSON()), owners: obj.Owners()}
	like, changed := c.compare(obj, next)
	if !changed {
		return
	}
	next.content = content{c.packer.pack(obj.JSON(), like, obj.Name, next.uid), clock.Unix32(obj.LastWrite), clock.Unix32(obj.LastEdit)}
	next.selector, next.hasStatus = builtin.Selector(obj), obj.HasStatus()
	if given, ok := builtin.SelectableLabels(obj, next.owners); ok {
		next.labels, next.selectable = labelset.FromJSON(given), true
	}
	switch c.kind {
	case definitionKind:
		next.definition = assess.ReadDefinition(obj)
	case podKind:
		next.node = hashNode(obj.Spec.Get("nodeName").Str)
	default:
		next.backends = builtin.NamedServices(obj)
	}

	g.mu.Lock()
	defer g.mu.Unlock()
	v := c.findOrAdd(obj.Namespace, obj.Name, next.uid)
	g.update(v, next)
	if c.kind == podKind && g.holdsFiles() { // now too, or a pod that changes would leave its Deployment's incident for a moment
		g.linkToDeployment(v)
	}
	v.listID = c.listID
	if !c.live && c.singles == nil && !v.is(awaited) {
		v.mark(awaited, true)
		c.awaited++
	}
	if g.observer != nil && c.isObserved() {
		g.mu.Unlock()
		g.observer.Observe(obj)
		g.mu.Lock()
	}
	g.requeue(v)
}

// compare reports whether an object has changed, and what to pack it against if so.
func (c *Cache) compare(obj *assess.Object, next version) (like packHints, changed bool) {
	g := c.graph
	g.mu.Lock()
	defer g.mu.Unlock()
	if v := c.find(obj.Namespace, obj.Name); v != nil {
		if v.digest == next.digest {
			v.listID = c.listID
			return like, false
		}
		like.earlier = v.content.packed.key
	}
	if len(next.owners) > 0 {
		if siblings := g.findSiblings(next.owners[0]); siblings != nil {
			like.sibling = siblings.key
		}
		if owner := g.find(next.owners[0].Ref); owner != nil {
			like.owner = owner.content.packed.key
		}
	}
	return like, true
}

// update gives a vertex a new version. The zero version removes all its edges.
func (g *Graph) update(v *Vertex, next version) {
	v.content, v.digest = next.content, next.digest
	g.setOwners(v, next.owners)
	if !v.owners.isEmpty() {
		v.owners.all()[0].key = next.packed.key
	}
	g.setLabels(v, next.labels, next.selectable)
	g.setSelector(v, next.selector)
	g.setBackends(v, next.backends)
	g.setNode(v, next.node)
	g.setHasStatus(v, next.hasStatus)
	g.setDefinition(v, next.definition)
	g.requeueReaders(v.Ref(), readsObject)
}

// Delete removes an object.
func (c *Cache) Delete(namespace, name string) {
	g := c.graph
	g.mu.Lock()
	v := c.find(namespace, name)
	if v != nil {
		c.remove(v)
		g.listener.Removed(v)
	}
	g.mu.Unlock()
	if v != nil && g.observer != nil && c.isObserved() {
		g.observer.Forget(v.Ref())
	}
}

// EndList removes the objects that were not Put since BeginList.
func (c *Cache) EndList() {
	var absent []*Vertex
	c.graph.mu.Lock()
	for v := range c.vertices {
		if v.listID != c.listID {
			absent = append(absent, v)
		}
	}
	c.graph.mu.Unlock()
	for _, v := range absent {
		c.Delete(v.bucket.namespace, v.name())
	}
}

// Live says that the cache is up to date and will hear of every change.
func (c *Cache) Live() {
	g := c.graph
	g.mu.Lock()
	defer g.mu.Unlock()
	if c.singles != nil {
		g.setState(&c.watch, watch.OK, "")
	}
	if c.live || c.singles != nil {
		return
	}
	wasForbidden := c.isForbidden()
	c.listed, c.live = true, true
	g.coverageChanged(c, wasForbidden)
	c.reportIfSynced()
	g.watchChanged()
}

// Fail says that the cache is broken. Its verdicts stay, as stale.
func (c *Cache) Fail(state watch.State, cause string) {
	g := c.graph
	g.mu.Lock()
	defer g.mu.Unlock()
	wasForbidden := c.isForbidden()
	c.live = false
	g.fail(&c.watch, state, cause)
	if wasForbidden != c.isForbidden() {
		g.coverageChanged(c, true)
	}
}

// Close removes the cache and its objects.
func (c *Cache) Close() {
	c.BeginList()
	c.EndList()
	g := c.graph
	g.mu.Lock()
	defer g.mu.Unlock()
	g.caches.remove(c.kind, c.watch.Namespace)
	g.options.Watches.Delete(c.watch)
	g.coverageChanged(c, false)
	g.watchChanged()
}

func (c *Cache) covers(namespace string) bool {
	return c.watch.Namespace == "" || c.watch.Namespace == namespace
}

func (c *Cache) isObserved() bool { return c.kind == podKind || c.kind == serviceKind }
func (c *Cache) isForbidden() bool {
	return c.watch.State == watch.Forbidden && !c.live && c.singles == nil
}

func (c *Cache) vertices(yield func(*Vertex) bool) {
	for _, b := range c.buckets {
		for _, v := range b.vertices {
			if !yield(v) {
				return
			}
		}
	}
}

func (c *Cache) find(namespace, name string) *Vertex {
	if b := c.buckets[namespace]; b != nil {
		return b.vertices[name]
	}
	return nil
}

// findOrAdd makes a new vertex if the UID has changed. The old verdict is served until the new one is in.
func (c *Cache) findOrAdd(namespace, name, uid string) *Vertex {
	v := c.find(namespace, name)
	if v != nil && v.uid() == uid {
		return v
	}
	if v != nil {
		c.remove(v)
	}
	b := c.buckets[namespace]
	if b == nil {
		b = &bucket{cache: c, namespace: strings.Clone(namespace), vertices: map[string]*Vertex{}}
		c.buckets[b.namespace] = b
	}
	// Unlike +, Join copies even when the UID is empty, so the object's JSON is not kept.
	v = &Vertex{bucket: b, nameAndUID: strings.Join([]string{name, uid}, ""), nameLength: uint32(len(name))}
	b.vertices[v.name()] = v
	c.graph.updateOwned(v)
	c.graph.updateOrphans(v)
	c.graph.requeueReaders(v.Ref(), readsObject|readsVerdict)
	return v
}

func (c *Cache) remove(v *Vertex) {
	g := c.graph
	v.mark(gone, true)
	g.update(v, version{})
	delete(v.bucket.vertices, v.name())
	if len(v.bucket.vertices) == 0 {
		delete(c.buckets, v.bucket.namespace)
	}
	g.keepReferences(v, nil)
	g.setMakes(v, v.verdict, nil)
	g.requeueReaders(v.Ref(), readsObject|readsVerdict)
	g.clearRollup(v)
	g.requeue(v) // so that the engine drops its timer
	c.stopAwaiting(v)
}

func (c *Cache) stopAwaiting(v *Vertex) {
	if v.is(awaited) {
		v.mark(awaited, false)
		c.awaited--
		c.reportIfSynced()
		if len(c.graph.warnings.byObject[v.Ref()]) > 0 { // they were kept only until its first verdict
			c.graph.warningsChanged()
		}
	}
}

func (c *Cache) reportIfSynced() {
	if c.live && c.awaited == 0 {
		c.graph.setState(&c.watch, watch.OK, "")
	}
}

func (g *Graph) fail(w *watch.Watch, state watch.State, cause string) {
	g.setState(w, state, cause)
	if g.options.Failed != nil {
		g.options.Failed(*w)
	}
}

func (g *Graph) setState(w *watch.Watch, state watch.State, cause string) {
	if w.State == state && w.Cause == cause {
		return
	}
	// The failure of a whole cluster is logged once, and not for each of its watches.
	cluster, _ := g.options.Watches.Cluster(g.options.Cluster)
	clusterIsBroken := cluster.Name != "" && cluster.State.Broken()
	if state != w.State && (state.Broken() || w.State.Broken()) && !clusterIsBroken {
		kind, namespace := assess.GroupKind(w.Group, w.Kind), w.Namespace
		g.mu.afterUnlock(func() {
			slog.Warn("a watch changed state", "cluster", g.options.Cluster, "kind", kind, "namespace", namespace, "state", state, "cause", cause)
		})
	}
	w.Cluster, w.State, w.Cause = g.options.Cluster, state, cause
	g.options.Watches.Set(*w)
	g.watchChanged()
}
