// Package incident groups the store's unhealthy objects into incidents, and follows each from its
// opening to its end.
//
// An incident is named by its subject. An occurrence is one stretch of it, from opening to end, and has
// one impact for each namespace that it touched. A lifecycle replaces an impact as the verdicts
// change, and readers see the impacts of the namespaces that they may see as one [client.Incident].
// An impact's tallies add up its time broken, across occurrences, and [Timed] says from them when to tell people.
package incident

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strconv"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/order"
	"github.com/vitals/vitals/server/store"
)

// ID is the id of a subject's incident, in every occurrence.
func ID(subject store.Key) string {
	text := append(make([]byte, 0, 256), '[') // as %q writes a list, but with no garbage
	for _, part := range []string{subject.Cluster, subject.Group, subject.Kind, subject.Namespace, subject.Name} {
		text = append(strconv.AppendQuote(text, part), ' ')
	}
	text[len(text)-1] = ']'
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:8])
}

// Compare orders incidents as lists do. The open ones have the highest severity first and then the
// newest, with the muted ones and then those of info apart. The ended ones follow, latest first.
func Compare(a, b client.Incident) int {
	return cmp.Or(order.TrueFirst(a.EndedAt.IsZero(), b.EndedAt.IsZero()), b.EndedAt.Compare(a.EndedAt),
		order.TrueFirst(a.ClearedAt.IsZero(), b.ClearedAt.IsZero()),
		order.TrueFirst(a.Severity != assess.Info, b.Severity != assess.Info), order.TrueFirst(!a.Muted, !b.Muted),
		cmp.Compare(b.Severity.Rank(), a.Severity.Rank()), b.Since.Compare(a.Since), cmp.Compare(a.ID, b.ID))
}
