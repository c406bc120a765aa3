package incident

import (
	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
)

// Headline is an incident's message without its hosts. Where the first object's own message does not
// say so, it leads with the culprit, or with the outage that makes the incident critical.
func Headline(i *client.Incident) string {
	if len(i.Affected) == 0 {
		return ""
	}
	first := &i.Affected[0]
	if len(i.Affected) > 1 && first.Severity != assess.Critical && i.Affected[1].Severity == assess.Critical {
		return assess.Join(assess.NameOf(i.Affected[1].Ref)+" is down", first.Message)
	}
	return assess.Sentences(assess.CulpritFault(i.Subject), first.Message)
}
