package status

import (
	"context"
	"fmt"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/terminal"
)

// Tree is an object, the unwell objects that it owns, and its cause.
type Tree struct {
	client.Verdict
	Awaiting string  `json:"awaiting,omitempty"`
	Children []*Tree `json:"children,omitempty"`
	// More is how many further unwell objects it owns.
	More int `json:"more,omitempty"`
	// Diagnosis is the root's alone.
	Diagnosis *client.Diagnosis `json:"diagnosis,omitempty"`
}

// TreeOf follows an object down to its cause.
func TreeOf(ctx context.Context, view inspect.View, ref assess.Ref) (*Tree, error) {
	resource, err := view.Resource(ctx, ref)
	if err != nil {
		return nil, err
	}
	tree := &Tree{Verdict: resource.Verdict, Awaiting: resource.Awaiting}
	tree.Diagnosis = view.Diagnosis(ctx, ref)
	if resource.OwnedTotal == 0 && resource.Cause == nil {
		return tree, nil
	}
	root, err := view.Context(ctx, ref)
	if err != nil {
		return nil, err
	}
	p := pruner{related: map[assess.Ref]client.Context{}, shown: map[assess.Ref]bool{}}
	p.index(root)
	p.fill(tree)
	return tree, nil
}

// A pruner cuts an object's context down to what is unwell.
type pruner struct {
	related map[assess.Ref]client.Context
	shown   map[assess.Ref]bool
}

// index keeps each object's first appearance, which is the one with its children.
func (p pruner) index(c client.Context) {
	if _, seen := p.related[c.Ref]; !seen {
		p.related[c.Ref] = c
	}
	for _, child := range c.Children {
		p.index(child)
	}
}

func (p pruner) fill(tree *Tree) {
	p.shown[tree.Ref] = true
	p.addOwned(tree, p.related[tree.Ref])
	if cause := tree.Cause; cause != nil && !p.shown[*cause] {
		verdict := p.related[*cause].Verdict
		verdict.Ref = *cause // a team may not see the Node that it suffers from
		p.addChild(tree, verdict)
	}
}

// addOwned looks through healthy objects too: a ReplicaSet may be content while one of its Pods is not.
func (p pruner) addOwned(tree *Tree, owner client.Context) {
	for _, child := range owner.Children {
		switch {
		case child.Relation != client.Owned || p.shown[child.Ref]:
		case isUnwell(child.Status):
			p.addChild(tree, child.Verdict)
		default:
			p.addOwned(tree, child)
		}
	}
	for status, count := range owner.More {
		if isUnwell(status) {
			tree.More += count
		}
	}
}

func (p pruner) addChild(tree *Tree, verdict client.Verdict) {
	child := &Tree{Verdict: verdict}
	tree.Children = append(tree.Children, child)
	p.fill(child)
}

func isUnwell(status assess.Status) bool { return status.Rank() > assess.Healthy.Rank() }

// Print draws the tree. Ages are as of now, and left out if that is zero.
func (t *Tree) Print(screen terminal.Screen, now time.Time) {
	p := printer{screen, now, "", t.Namespace}
	t.print(p, "", "", true)
	p.diagnosis("   ", t.Diagnosis, t.Ref, true)
}

func (t *Tree) print(p printer, branch, stem string, isRoot bool) {
	heading := p.heading(t.Verdict)
	if isRoot {
		heading = append(heading, severityWord(t.Severity))
	}
	p.Line(branch, stem+"  ", heading...)
	p.cluster = t.Cluster
	body := stem + "   "
	if len(t.Children) > 0 {
		body = stem + "│  "
	}
	// An object in between only repeats what its cause says.
	if isRoot || t.Cause == nil {
		p.paragraph(body, terminal.Plain, t.Message)
	}
	if isRoot {
		p.hosts(body, t.Hosts)
		p.paragraph(body, terminal.Yellow, t.Awaiting)
		p.paragraph(body, terminal.Faint, t.MuteNote())
	}
	for i, child := range t.Children {
		if i == len(t.Children)-1 && t.More == 0 {
			child.print(p, stem+"└─ ", stem+"   ", false)
		} else {
			child.print(p, stem+"├─ ", stem+"│  ", false)
		}
	}
	if t.More > 0 {
		p.Line(stem+"└─ ", stem+"   ", terminal.Faint.Of(fmt.Sprintf("and %d more", t.More)))
	}
}
