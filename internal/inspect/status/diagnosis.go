package status

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/terminal"
	"github.com/vitals/vitals/internal/text"
)

// mostInBrief is how many findings, changed fields and steps an overview gives for each incident.
const mostInBrief = 3

// diagnoseDetailed diagnoses only the incidents that an overview prints in full.
func diagnoseDetailed(ctx context.Context, view inspect.View, incidents []client.Incident) {
	detailed := sectionsOf(incidents).detailed()
	view.Diagnose(ctx, detailed)
	for _, diagnosed := range detailed {
		incidents[slices.IndexFunc(incidents, func(i client.Incident) bool { return i.ID == diagnosed.ID })] = diagnosed
	}
}

// diagnosis prints each part under a label. In full it has every item, and the lines around the log's.
func (p printer) diagnosis(indent string, d *client.Diagnosis, about assess.Ref, full bool) {
	if d == nil {
		return
	}
	const labelWidth = len("Finding: ")
	hanging := indent + strings.Repeat(" ", labelWidth)
	labelled := func(label string, spans ...terminal.Span) {
		p.Line(indent+fmt.Sprintf("%-*s", labelWidth, label+":"), hanging, spans...)
	}
	room := func(count int) int {
		if full {
			return count
		}
		return min(count, mostInBrief)
	}
	for _, finding := range d.Findings[:room(len(d.Findings))] {
		labelled("Finding", terminal.Plain.Of(finding.Text), terminal.Faint.Of(placeOf(finding, about)))
	}
	if change := d.Change; change != nil {
		labelled("Change", terminal.Plain.Of(change.Summary()))
		shown := change.Fields[:room(len(change.Fields))]
		for _, field := range shown {
			p.Line(hanging, hanging+"  ", terminal.Plain.Of(field.Summary()))
		}
		if more := len(change.Fields) - len(shown) + change.More; more > 0 {
			p.paragraph(hanging, terminal.Faint, "and "+text.Plural(more, "more field"))
		}
	}
	if log := d.Log; log != nil {
		labelled("Log", terminal.Bold.Of(log.Line), terminal.Faint.Of("("+log.Pod+", container "+log.Container+")"))
		for i := 0; full && len(log.Lines) > 1 && i < len(log.Lines); i++ {
			p.Unwrapped(hanging+"│ ", terminal.Faint.Of(log.Lines[i]))
		}
	}
	if manager := d.ManagedBy; manager != nil && (len(d.Findings) > 0 || len(d.Next) > 0) {
		name := NameIn(about.Namespace, manager.Ref)
		if manager.Group == "helm.sh" { // which is no object that kubectl could find
			name = "Helm release " + manager.Name
		}
		labelled("Manager", terminal.Plain.Of(name), terminal.Faint.Of(manager.Source))
	}
	for _, step := range d.Next[:room(len(d.Next))] {
		labelled("Next", terminal.Plain.Of(step.Why))
		p.Unwrapped(hanging, terminal.Cyan.Of(step.Command)) // a break would spoil it for pasting
	}
}

// placeOf says where a finding's setting is. The object goes without saying if it is the one that is being described.
func placeOf(finding client.Finding, about assess.Ref) string {
	place := finding.Field
	if finding.Object != about {
		place = strings.TrimSpace(NameIn(about.Namespace, finding.Object) + " " + place)
	}
	if place == "" {
		return ""
	}
	return "(" + place + ")"
}

func (r *Report) printFindings(p printer, crowded bool) {
	shown := r.Findings
	if len(shown) == 0 || r.query.Severities != nil {
		return
	}
	if crowded {
		p.paragraph("", terminal.Faint, "Healthy, but looking wrong: "+text.Plural(r.findingsTotal, "setting"))
		return
	}
	if !r.query.Wide {
		shown = shown[:min(len(shown), mostNamed)]
	}
	p.paragraph("", terminal.Bold, "Healthy, but looking wrong:")
	for _, finding := range shown {
		name := NameIn(p.namespace, finding.Object)
		if p.isElsewhere(finding.Cluster, finding.Object) {
			name = finding.Cluster + ": " + name
		}
		p.Line("", "  ", terminal.Bold.Of(name), terminal.Plain.Of(finding.Text), terminal.Faint.Of(placeOf(finding.Finding, finding.Object)))
	}
	if more := r.findingsTotal - len(shown); more > 0 {
		p.paragraph("", terminal.Faint, fmt.Sprintf("and %d more", more))
	}
	p.blank()
}
