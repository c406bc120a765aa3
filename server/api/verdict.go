package api

import (
	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/store"
)

func verdictsOf(records []store.Record) []client.Verdict {
	verdicts := make([]client.Verdict, len(records))
	for i, record := range records {
		verdicts[i] = record.Verdict()
	}
	return verdicts
}

const doesNotExist = "The object does not exist"

func missing(key store.Key, message string) client.Verdict {
	return client.Verdict{Cluster: key.Cluster, Ref: key.Ref(), Status: assess.Missing, Message: message}
}

// countsOf names every status, so that a client finds zeros too.
func countsOf(counts store.Counts) client.Counts {
	named := make(client.Counts, len(counts))
	for _, status := range assess.Statuses {
		named[status] = counts.Of(status)
	}
	if count := counts.Of(assess.None); count > 0 {
		named[client.NoHealth] = count
	}
	return named
}
