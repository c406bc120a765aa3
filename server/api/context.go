package api

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/auth"
	"github.com/vitals/vitals/server/graph"
	"github.com/vitals/vitals/server/store"
)

// In a context, an object has at most maxChildren in each relation, and the whole tree at most maxContextSize
// objects. The object that was asked for, its cause and their owners are shown whatever these limits.
const (
	maxChildren    = 6
	maxContextSize = 150
	// maxAffected takes the place of maxChildren for one relation, since nothing else lists all that a Node has taken down.
	maxAffected = 100
)

func (s *server) getContext(c *gin.Context) error {
	focus, err := s.visibleRecord(c)
	if err != nil {
		return err
	}
	t := tree{store: s.Store, graph: s.Graph(focus.Cluster), focus: focus, seesAll: true, shown: sets.New[assess.Ref]()}
	// Relations stay within a namespace, or lead to cluster-scoped objects. Another cluster is seen whole.
	if focus.Cluster == s.own() {
		t.seesAll, err = callerOf(c).Sees(c.Request.Context(), auth.ClusterWide)
		if err != nil {
			return err
		}
	}
	c.JSON(http.StatusOK, t.build())
	return nil
}

// A tree gathers one object's context, as one caller may see it.
type tree struct {
	store   *store.Store
	graph   Graph
	focus   store.Record
	seesAll bool

	// pinned holds the focus, its cause and their owners, which are shown whatever the bounds.
	pinned    []assess.Ref
	shown     sets.Set[assess.Ref]
	selecting []assess.Ref
}

func (t *tree) build() client.Context {
	top, cause := t.focus, t.focus.Cause
	owners := t.graph.Edges(top.Ref()).Owners
	t.pinned = append([]assess.Ref{top.Ref()}, owners...)
	for _, ref := range owners {
		owner, visible := t.record(ref)
		if !visible {
			break
		}
		top = owner
	}
	if cause != nil {
		t.pinned = append(append(t.pinned, *cause), t.graph.Edges(*cause).Owners...)
	}

	root := t.subtree(top, "")
	t.addChildren(&root, client.Selecting, t.selecting)
	if cause != nil && !t.shown.Has(*cause) {
		t.addChildren(&root, client.Causing, []assess.Ref{*cause})
		if !t.sees(*cause) {
			named := client.Verdict{Cluster: t.focus.Cluster, Ref: *cause}
			root.Children = append(root.Children, client.Context{Verdict: named, Relation: client.Causing, Hidden: true})
		}
	}
	return root
}

func (t *tree) sees(ref assess.Ref) bool { return t.seesAll || ref.Namespace == t.focus.Namespace }

func (t *tree) record(ref assess.Ref) (store.Record, bool) {
	if !t.sees(ref) {
		return store.Record{}, false
	}
	return t.store.Get(store.KeyOf(t.focus.Cluster, ref))
}

func (t *tree) subtree(record store.Record, relation client.Relation) client.Context {
	ref, node := record.Ref(), client.Context{Verdict: record.Verdict(), Relation: relation}
	if t.shown.Has(ref) { // the Node or claim of another pod too
		return node
	}
	t.shown.Insert(ref)
	edges := t.graph.Edges(ref)
	for _, event := range edges.Warnings {
		node.Warnings = append(node.Warnings, client.Warning{Reason: event.Reason, Message: event.Message, Count: max(event.Count, 1), Last: store.WireTime(event.Last)})
	}
	if relation == client.Selecting || relation == client.Affected || relation == client.Used && !isUnwell(record) && !slices.Contains(t.pinned, ref) {
		return node
	}

	t.selecting = append(t.selecting, edges.SelectedBy...)
	t.addChildren(&node, client.Owned, edges.Owned)
	t.addChildren(&node, client.Selected, edges.Selected)
	// A check may read what is in the tree already, as a ReplicaSet's reads its Deployment.
	t.addChildren(&node, client.Used, append(namedInSpec(t.graph, ref), slices.DeleteFunc(edges.References, t.shown.Has)...))
	t.addAbsent(&node, edges)
	if ref == t.focus.Ref() {
		t.addChildren(&node, client.Affected, slices.DeleteFunc(edges.Affected, func(other assess.Ref) bool {
			affected, _ := t.record(other)
			return !affected.TopLevel || slices.Contains(t.selecting, other)
		}))
	}
	return node
}

func isUnwell(record store.Record) bool { return record.Status.Rank() > assess.Healthy.Rank() }

// addChildren gives a node the worst of some objects as children, and counts the rest.
func (t *tree) addChildren(parent *client.Context, relation client.Relation, refs []assess.Ref) {
	var pinned, others []store.Record
	for ref := range sets.New(refs...) {
		record, visible := t.record(ref)
		switch {
		case !visible || t.shown.Has(ref) && relation != client.Used:
		case slices.Contains(t.pinned, ref):
			pinned = append(pinned, record)
		default:
			others = append(others, record)
		}
	}
	slices.SortFunc(pinned, store.WorstFirst)
	// Of those that are alike the latest come first, so that a ReplicaSet with pods goes before those without.
	slices.SortFunc(others, func(a, b store.Record) int {
		return cmp.Or(cmp.Compare(b.Status.Rank(), a.Status.Rank()), b.Since.Compare(a.Since), store.WorstFirst(a, b))
	})
	room := maxChildren
	if relation == client.Affected {
		room = maxAffected
	}
	for i, record := range slices.Concat(pinned, others) {
		if i < len(pinned) || i < room && (len(t.shown) < maxContextSize || relation == client.Selecting) {
			parent.Children = append(parent.Children, t.subtree(record, relation))
			continue
		}
		if parent.More == nil {
			parent.More = client.Counts{}
		}
		parent.More[cmp.Or(record.Status, client.NoHealth)]++
	}
}

// addAbsent shows the objects that one refers to, but that do not exist.
func (t *tree) addAbsent(parent *client.Context, edges graph.Edges) {
	var absent []store.Record
	for _, ref := range edges.Absent {
		if t.sees(ref) {
			absent = append(absent, store.Record{Key: store.KeyOf(t.focus.Cluster, ref)})
		}
	}
	slices.SortFunc(absent, store.WorstFirst)
	for _, record := range absent[:min(len(absent), maxChildren)] {
		parent.Children = append(parent.Children, client.Context{Verdict: missing(record.Key, doesNotExist), Relation: client.Used})
	}
}

// namedInSpec gives a pod's Node and claims, or a claim's volume, whether or not its verdict rests on them.
func namedInSpec(related Graph, ref assess.Ref) (used []assess.Ref) {
	if ref.Group != "" || ref.Kind != "Pod" && ref.Kind != "PersistentVolumeClaim" {
		return nil
	}
	obj := related.Object(ref)
	if obj == nil {
		return nil
	}
	used = []assess.Ref{{Kind: "Node", Name: obj.Spec.Get("nodeName").Str}, {Kind: "PersistentVolume", Name: obj.Spec.Get("volumeName").Str}}
	for _, claim := range obj.Spec.Get("volumes.#.persistentVolumeClaim.claimName").ForEach {
		used = append(used, assess.Ref{Kind: "PersistentVolumeClaim", Namespace: ref.Namespace, Name: claim.Str})
	}
	return used
}
