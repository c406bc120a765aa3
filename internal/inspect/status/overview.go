package status

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/terminal"
	"github.com/vitals/vitals/internal/text"
)

// Bounds that keep an overview on one screen, unless it is wide.
const (
	mostDetailed    = 4
	mostProgressing = 10
)

// sections are a report's incidents, as they are listed and counted.
type sections struct{ paging, info, muted []client.Incident }

func sectionsOf(incidents []client.Incident) (s sections) {
	for _, i := range incidents {
		switch {
		case i.Muted:
			s.muted = append(s.muted, i)
		case i.Severity == assess.Info:
			s.info = append(s.info, i)
		default:
			s.paging = append(s.paging, i)
		}
	}
	return s
}

// detailed gives the sections that have room for each incident in full.
func (s sections) detailed() []client.Incident {
	var all []client.Incident
	for _, section := range [][]client.Incident{s.paging, s.info, s.muted} {
		if len(all)+len(section) > mostDetailed {
			break
		}
		all = append(all, section...)
	}
	return all
}

// printOverview gives the room to what needs a person. With many such incidents each has a line, and
// every other section one line in all.
func (r *Report) printOverview(p printer) {
	if r.OwnNamespace != nil {
		p.verdict(*r.OwnNamespace)
		p.blank()
	}
	s := sectionsOf(r.Incidents)
	crowded := !r.query.Wide && len(s.paging) > mostDetailed
	shortened := crowded
	list := func(incidents []client.Incident, detailed bool) {
		if detailed || r.query.Wide {
			for _, i := range incidents {
				p.incident(i)
			}
		} else if len(incidents) > 0 {
			p.rows(incidents)
			p.blank()
			shortened = true
		}
	}
	section := func(title string, incidents []client.Incident, askedFor, detailed bool) {
		switch {
		case len(incidents) == 0:
		case !r.query.Wide && !askedFor && (crowded || len(incidents) > mostNamed):
			p.fold(title, incidents)
			shortened = true
		default:
			p.paragraph("", terminal.Bold, title+":")
			list(incidents, detailed)
		}
	}

	list(s.paging, !crowded)
	r.printProgressing(p, crowded)
	r.printFindings(p, crowded)
	inFull := len(s.detailed())
	section("Info, which notifies nobody", s.info, r.query.Severities != nil, inFull > len(s.paging))
	section("Muted", s.muted, false, inFull == len(r.Incidents))
	p.paragraph("", terminal.Plain, r.Summary())
	if shortened {
		p.paragraph("", terminal.Faint, "Add -o wide for every incident in full, or name one object for its cause.")
	}
}

// fold counts incidents on one line, with the first few subjects.
func (p printer) fold(title string, incidents []client.Incident) {
	var names []string
	for _, i := range incidents {
		names = append(names, p.subjectOf(i))
	}
	p.foldNames(title, names)
}

func (p printer) foldNames(title string, names []string) {
	line := func(named int) string { return text.Printable(title + ": " + text.Some(names[:named], len(names))) }
	named := min(len(names), mostNamed)
	for named > 1 && terminal.Cells(line(named)) > cmp.Or(p.Width, pipedWidth) {
		named--
	}
	p.paragraph("", terminal.Faint, line(named))
}

func (r *Report) printProgressing(p printer, crowded bool) {
	switch shown := r.Progressing; {
	case len(shown) == 0 || r.query.Severities != nil:
	case crowded:
		var names []string
		for _, v := range shown {
			names = append(names, NameIn(p.namespace, v.Ref))
		}
		p.foldNames("In progress", names)
	default:
		if !r.query.Wide {
			shown = shown[:min(len(shown), mostProgressing)]
		}
		for _, v := range shown {
			p.verdict(v)
		}
		if more := len(r.Progressing) - len(shown); more > 0 {
			p.paragraph("", terminal.Faint, fmt.Sprintf("and %d more in progress", more))
		}
		p.blank()
	}
}

func (p printer) verdict(v client.Verdict) {
	p.Line("", "  ", p.heading(v)...)
	p.paragraph("  ", terminal.Plain, clip(v.Message))
}

// incident leads with the severity, unless a mute has made that moot.
func (p printer) incident(i client.Incident) {
	v := client.Verdict{
		Cluster: i.Cluster, Ref: i.Subject, Status: i.Status, Since: i.Since, Stale: i.Stale, Stuck: i.Status == assess.Progressing,
		Muted: i.Muted, MutedUntil: i.MutedUntil, MuteReason: i.MuteReason,
	}
	if i.Muted {
		p.Line("", "  ", append(p.heading(v), severityWord(i.Severity))...)
	} else {
		p.Line("", "  ", slices.Insert(p.heading(v), 0, severityWord(i.Severity))...)
	}
	p.paragraph("  ", terminal.Plain, clip(i.Message))
	if slices.ContainsFunc(i.Hosts, func(host string) bool { return !strings.Contains(clip(i.Message), host) }) {
		p.hosts("  ", i.Hosts)
	}
	if i.Occurrences > 1 {
		p.paragraph("  ", terminal.Yellow, fmt.Sprintf("Occurrences: %d, each within an hour of the last", i.Occurrences))
	}
	nearby := cmp.Or(i.Subject.Namespace, p.namespace)
	if i.Cause != i.Subject {
		p.paragraph("  ", terminal.Faint, "Cause: "+NameIn(nearby, i.Cause))
	}
	var others []string
	total := i.AffectedTotal
	for _, v := range i.Affected {
		if v.Ref == i.Subject {
			total--
		} else {
			others = append(others, NameIn(nearby, v.Ref))
		}
	}
	if total > 0 {
		p.paragraph("  ", terminal.Faint, "Affects: "+some(others, total))
	}
	p.paragraph("  ", terminal.Faint, v.MuteNote())
	p.diagnosis("  ", i.Diagnosis, i.Subject, false)
	p.blank()
}

func (r *Report) where() string {
	where := "in all namespaces"
	if r.query.Namespace != "" {
		where = "in the namespace " + r.query.Namespace
	}
	if len(r.Clusters) > 0 {
		where += fmt.Sprintf(" of %d clusters", len(r.Clusters))
	}
	if r.query.Name != nil {
		where = "for " + r.query.Name.Kind + " " + where
	}
	if r.query.Words != "" {
		where = fmt.Sprintf("for %q %s", r.query.Words, where)
	}
	if r.query.Selector != nil {
		where = "for " + r.query.Selector.String() + " " + where
	}
	return where
}

// Summary counts the incidents that --severity hides too, so that no filter passes for good news.
func (r *Report) Summary() string {
	all, partial := sectionsOf(r.unfiltered), r.Confined || slices.ContainsFunc(r.Unread, HidesFaults)
	var line string
	switch {
	case r.Total == 0 && len(r.unfiltered) == 0 && !partial:
		return "Found no object " + r.where() + ". Is that what you meant?"
	case len(all.paging) > 0 && r.Confined:
		line = text.Plural(len(all.paging), "incident") + " in the part that could be read " + r.where()
	case len(all.paging) > 0:
		line = text.Plural(len(all.paging), "incident") + " " + r.where()
	case partial:
		line = "No incident in the part that could be read " + r.where()
	case len(all.info) > 0:
		line = "No incident that needs a person " + r.where()
	default:
		line = "No incident " + r.where()
	}
	if critical := r.Severities[assess.Critical]; critical > 0 && critical < len(all.paging) {
		line += fmt.Sprintf(" (%d critical, %d warning)", critical, len(all.paging)-critical)
	}
	if len(all.info) > 0 {
		line += fmt.Sprintf(", and %d info", len(all.info))
	}
	if len(all.muted) > 0 {
		line += fmt.Sprintf(", and %d muted", len(all.muted))
	}
	if hidden := len(r.unfiltered) - len(r.Incidents); hidden > 0 {
		line += fmt.Sprintf("; --severity hides %d", hidden)
	}
	var counts []string
	for _, status := range slices.Backward(assess.Statuses) {
		if count := r.Counts[status]; count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, status))
		}
	}
	return assess.Sentences(line, strings.Join(counts, ", ")) + "."
}
