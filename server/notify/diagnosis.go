package notify

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/store"
)

const (
	// maxChangedFields is how many fields of a change a notification has.
	maxChangedFields = 3
	// logWait is how long a message waits for its log lines.
	logWait = time.Second
)

// brief keeps a diagnosis's first finding, its change and its first step. It is nil for nil.
func brief(kept *client.Diagnosis) *client.Diagnosis {
	if kept == nil {
		return nil
	}
	d := &client.Diagnosis{Findings: kept.Findings[:min(len(kept.Findings), 1)], ManagedBy: kept.ManagedBy, Next: kept.Next[:min(len(kept.Next), 1)]}
	if kept.Change != nil {
		d.Change = new(*kept.Change)
		d.Change.Fields = d.Change.Fields[:min(len(d.Change.Fields), maxChangedFields)]
		d.Change.More += len(kept.Change.Fields) - len(d.Change.Fields)
	}
	return d
}

// addLogLines adds a log line to the diagnosis of each of the first few incidents, if it is read within logWait.
func (n *Notifier) addLogLines(ctx context.Context, incidents []client.Incident) {
	ctx, cancel := context.WithTimeout(ctx, logWait)
	defer cancel()
	var reading sync.WaitGroup
	for i := range min(len(incidents), maxInFull) {
		incident := &incidents[i]
		reading.Go(func() {
			log := n.options.Log(ctx, store.KeyOf(incident.Cluster, incident.Affected[0].Ref))
			if log == nil {
				return
			}
			incident.Diagnosis = cmp.Or(incident.Diagnosis, client.EmptyDiagnosis())
			log.Lines, incident.Diagnosis.Log = []string{}, log
		})
	}
	reading.Wait()
}

// An advice is a brief diagnosis in words. Any part may be empty.
type advice struct{ finding, change, log, next string }

func adviceOf(d *client.Diagnosis) (a advice) {
	if d == nil {
		return a
	}
	for _, finding := range d.Findings {
		a.finding = finding.Text
	}
	if d.Change != nil {
		var fields []string
		for _, field := range d.Change.Fields {
			fields = append(fields, field.Summary())
		}
		if d.Change.More > 0 {
			fields = append(fields, "and "+text.Plural(d.Change.More, "more field"))
		}
		a.change = strings.TrimSuffix(d.Change.Summary()+". "+strings.Join(fields, "; "), ". ")
	}
	if d.Log != nil {
		a.log = d.Log.Line
	}
	for _, step := range d.Next {
		a.next = step.Why + ": " + step.Command
	}
	return a
}

func (a advice) lines() (lines []string) {
	for _, part := range [][2]string{{"Finding", a.finding}, {"Change", a.change}, {"Log", a.log}, {"Next", a.next}} {
		if part[1] != "" {
			lines = append(lines, part[0]+": "+part[1])
		}
	}
	return lines
}
