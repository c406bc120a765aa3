package notify

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/fair"
	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/incident"
)

const (
	maxMessageBytes = 2000
	// A message that has more than maxInFull incidents only lists their titles, and at most maxInList of them.
	maxInFull = 5
	maxInList = 20
	// maxAffected is how many objects a webhook's message names for each incident.
	maxAffected = 5
)

// news is what one message tells a webhook. Each list is most severe or latest first.
type news struct {
	opened, ended []client.Incident
	// rose has the opened incidents whose severity has risen, by id, each with the one that the webhook last heard.
	rose   map[string]assess.Severity
	sample bool
}

func (n news) size() int { return len(n.opened) + len(n.ended) }

// first gives at most count incidents: the most severe, of which each namespace has a fair share.
// Culprits are never left out for others, since each stands for many.
func (n news) first(count int) news {
	claim := func(i client.Incident) fair.Claim {
		claim := fair.Claim{Cluster: i.Cluster, Namespace: i.Subject.Namespace, Tier: assess.Critical.Rank() - i.Severity.Rank()}
		if assess.CulpritFault(i.Subject) != "" {
			claim.Tier = -1
		}
		return claim
	}
	n.opened, _ = fair.Share(n.opened, count, claim)
	n.ended, _ = fair.Share(n.ended, count-len(n.opened), claim)
	return n
}

func (n news) summary() string {
	switch {
	case n.size() == 1 && len(n.opened) == 1:
		return n.heading(&n.opened[0])
	case n.size() == 1:
		return title(&n.ended[0])
	case len(n.ended) == 0:
		return fmt.Sprintf("%d incidents opened%s", len(n.opened), n.criticalCount())
	case len(n.opened) == 0:
		return fmt.Sprintf("%d incidents ended", len(n.ended))
	}
	return fmt.Sprintf("%d incidents: %d opened%s, %d ended", n.size(), len(n.opened), n.criticalCount(), len(n.ended))
}

func (n news) criticalCount() string {
	count := 0
	for i := range n.opened {
		if n.opened[i].Severity == assess.Critical {
			count++
		}
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf(" (%d critical)", count)
}

var severityTitles = map[assess.Severity]string{assess.Info: "Info", assess.Warning: "Warning", assess.Critical: "Critical"}

// heading is a title that starts with the severity, unless the incident has ended.
func (n news) heading(incident *client.Incident) string {
	switch {
	case !incident.EndedAt.IsZero():
		return title(incident)
	case n.rose[incident.ID] != "":
		return fmt.Sprintf("Now %s: %s", incident.Severity, title(incident))
	}
	return assess.Join(severityTitles[incident.Severity], title(incident))
}

// A section is a part of a message for people. Its heading and lines hold objects' text as it is.
type section struct {
	heading string
	lines   []string
	link    string
}

func (n news) sections(dashboard dashboard) []section {
	shown := n.first(maxInList)
	incidents := slices.Concat(shown.opened, shown.ended)
	if n.size() > maxInFull {
		list := section{heading: n.summary(), link: dashboard.home()}
		for i := range incidents {
			line := n.heading(&incidents[i])
			if total := incidents[i].AffectedTotal; total > maxAffected && incidents[i].EndedAt.IsZero() {
				line += fmt.Sprintf(", and affects %d objects", total)
			}
			list.lines = append(list.lines, line)
		}
		if more := n.size() - len(incidents); more > 0 {
			list.lines = append(list.lines, fmt.Sprintf("and %d more", more))
		}
		return []section{list}
	}
	sections := make([]section, len(incidents))
	for i := range incidents {
		sections[i] = section{heading: n.heading(&incidents[i]), lines: details(&incidents[i]), link: dashboard.pageOf(&incidents[i])}
	}
	return sections
}

func title(incident *client.Incident) string {
	subject := assess.NameOf(incident.Subject)
	if incident.Cluster != "" && incident.Subject != client.ClusterRef(incident.Cluster) {
		subject += " in " + incident.Cluster
	}
	state := string(incident.Status)
	if incident.Status == assess.Progressing {
		state = "stuck"
	}
	if incident.Reason != "" {
		state += " (" + incident.Reason + ")"
	}
	switch {
	case incident.EndedAt.IsZero() && incident.Flapping:
		return fmt.Sprintf("%s is flapping: %s %d times", subject, state, incident.Occurrences)
	case incident.EndedAt.IsZero():
		return subject + " is " + state
	case incident.Flapping:
		subject += fmt.Sprintf(" was %s %d times", state, incident.Occurrences)
	case !incident.Since.IsZero():
		subject += fmt.Sprintf(" was %s for %s", state, duration.HumanDuration(incident.EndedAt.Sub(incident.Since)))
	}
	return fmt.Sprintf(cmp.Or(endTitles[incident.EndReason], "Resolved: %s"), subject)
}

// endTitles call an incident resolved only if its trouble is gone.
var endTitles = map[client.EndReason]string{
	client.EndDeleted:        "Resolved: %s. It was deleted",
	client.EndMerged:         "Closed: %s. It is now part of another incident",
	client.EndSplit:          "Closed: %s. What is still broken has an incident of its own",
	client.EndNotWatched:     "Closed: %s. Vitals no longer watches it, so it may still be broken",
	client.EndClusterRemoved: "Closed: %s. Its cluster was removed from Vitals, so it may still be broken",
	client.EndMuted:          "Muted: %s. It is still broken",
	client.EndLowered:        "Lowered: %s. It is less severe now, but not over",
}

func details(i *client.Incident) (lines []string) {
	// The hosts get a line of their own. At the end of a long message, they would be cut off.
	if headline := incident.Headline(i); headline != "" {
		lines = append(lines, headline)
	}
	lines = append(lines, adviceOf(i.Diagnosis).lines()...)
	if len(i.Hosts) > 0 {
		lines = append(lines, "Hosts: "+strings.Join(i.Hosts, ", "))
	}
	if i.Cause != i.Subject {
		lines = append(lines, "Cause: "+assess.NameOf(i.Cause))
	}
	if i.AffectedTotal > 0 {
		lines = append(lines, fmt.Sprintf("Since %s. Affects %s", i.Since.UTC().Format(time.DateTime+" MST"), affected(i, maxAffected)))
	}
	return lines
}

func affected(incident *client.Incident, most int) string {
	var names []string
	for _, verdict := range incident.Affected[:min(len(incident.Affected), most)] {
		names = append(names, assess.NameOf(verdict.Ref))
	}
	return text.Some(names, incident.AffectedTotal)
}

// A dashboard is its base URL, or "" for none.
type dashboard string

func (d dashboard) home() string {
	if d == "" {
		return ""
	}
	return string(d) + "/"
}

func (d dashboard) pageOf(incident *client.Incident) string {
	if d == "" {
		return ""
	}
	query := url.Values{}
	if incident.Cluster != "" {
		query.Set("cluster", incident.Cluster)
	}
	if !incident.Since.IsZero() { // so that it leads to this occurrence, after the next too
		query.Set("at", incident.Since.UTC().Format(time.RFC3339))
	}
	return strings.TrimSuffix(d.home()+"#/incidents/"+incident.ID+"?"+query.Encode(), "?")
}
