package incident

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
)

func TestALaneIsBoundedAndHidesNoOccurrence(t *testing.T) {
	from := time.Date(2030, 1, 2, 18, 7, 0, 0, time.UTC)
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		count := 1 + random.IntN([]int{slots, 1400}[seed%2])
		period := 24 * time.Hour / time.Duration(count)
		var occurrences []*Outline
		for i := range count {
			since := from.Add(time.Duration(i) * period)
			occurrences = append(occurrences, &Outline{Incident: client.Incident{
				Since: since, ClearedAt: since.Add(time.Duration(random.Int64N(int64(period)))), Severity: assess.Severities[random.IntN(len(assess.Severities))],
			}})
		}
		open := occurrences[count-1]
		open.ClearedAt = time.Time{}

		lane := laneOf(slices.Clone(occurrences)).Draw(from, from.Add(24*time.Hour))
		if len(lane.Bars) > slots+2 || count <= slots && len(lane.Bars) != count {
			t.Fatalf("seed %d: %d occurrences have %d bars", seed, count, len(lane.Bars))
		}
		if first := lane.Bars[0]; !lane.Latest.Since.Equal(open.Since) || first.Count != 1 || !first.ClearedAt.IsZero() {
			t.Fatalf("seed %d: the open occurrence is not first and alone: %+v", seed, first)
		}
		for _, bar := range slices.Backward(lane.Bars) {
			joined := occurrences[:bar.Count]
			occurrences = occurrences[bar.Count:]
			worst := slices.MaxFunc(joined, func(a, b *Outline) int { return a.Severity.Rank() - b.Severity.Rank() }).Severity
			leadsToWorst := slices.ContainsFunc(joined, func(o *Outline) bool { return o.Since.Equal(bar.At) && o.Severity == worst })
			if !bar.Since.Equal(joined[0].Since) || !bar.ClearedAt.Equal(joined[bar.Count-1].ClearedAt) || bar.Severity != worst || !leadsToWorst {
				t.Fatalf("seed %d: %+v does not stand for its occurrences", seed, bar)
			}
		}
		if len(occurrences) > 0 {
			t.Fatalf("seed %d: %d occurrences are in no bar", seed, len(occurrences))
		}
	}
}
