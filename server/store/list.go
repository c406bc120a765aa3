package store

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"iter"
	"slices"
)

// maxPageBytes ends a page early when its messages are very long.
const maxPageBytes = 4 << 20

// ErrBadCursor says that a cursor did not come from [Store.List].
var ErrBadCursor = errors.New("not a token from an earlier page")

// Page is one part of a list.
type Page struct {
	Records []Record
	// Total is the number of matching objects on all pages.
	Total int
	// Counts are of the objects that would match if the filter named no status.
	Counts Counts
	// Next is the cursor of the next page, or "" on the last.
	Next string
	// Position is where a subscriber starts in order to hear all that happened since the first page.
	Position Position
	// Incomplete says that a kind that the filter covers is not being listed just now.
	Incomplete bool
}

// A cursor holds no state in the store, so any replica can carry on from it.
type cursor struct {
	Rank  rank `json:"Severity"` // as in the tokens of replicas that are yet to be upgraded
	Key   Key
	Began Position
}

func (c cursor) String() string {
	data, _ := json.Marshal(c) // plain fields cannot fail
	return base64.RawURLEncoding.EncodeToString(data)
}

func parseCursor(text string) (cursor, error) {
	var c cursor
	data, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || json.Unmarshal(data, &c) != nil || c.Rank >= ranks || c.Key.Kind == "" {
		return c, ErrBadCursor
	}
	return c, nil
}

// List gives up to limit matching records, worst first and then by key. after is "" or a page's Next.
//
// An object whose status changes between pages keeps the place that it had at the first page, so it
// is neither missed nor repeated. That holds as long as the log remembers the change.
func (s *Store) List(filter Filter, after string, limit int) (Page, error) {
	if after == "" {
		return s.ListFrom(filter, 0, limit), nil
	}
	from, err := parseCursor(after)
	if err != nil {
		return Page{}, err
	}
	return s.page(filter, from, 0, limit), nil
}

// Each ranges over all that [Store.List] would give. It unpacks each record as it is reached.
func (s *Store) Each(filter Filter) iter.Seq[Record] {
	s.mu.Lock()
	spans := s.snapshot(&filter, false)
	s.mu.Unlock()
	return func(yield func(Record) bool) {
		for e := range spans.entries(&filter, beginning) {
			if !yield(e.Record()) {
				return
			}
		}
	}
}

// ListFrom gives a part of the list as it stands now, for a view that follows changes.
func (s *Store) ListFrom(filter Filter, offset, limit int) Page {
	return s.page(filter, cursor{Rank: beginning.rank}, offset, limit)
}

func (s *Store) page(filter Filter, from cursor, offset, limit int) Page {
	incomplete := s.Incomplete(&filter)
	s.mu.Lock()
	if from.Key == (Key{}) {
		from.Began = s.log.position()
	}
	spans, moved := s.snapshot(&filter, false), s.movedSince(from.Began)
	s.mu.Unlock()

	page := Page{Counts: spans.counts(filter), Position: from.Began, Incomplete: incomplete}
	page.Total = filter.only(page.Counts).Total()
	found := spans.following(&filter, place{from.Rank, from.Key}, moved, offset+limit+1)
	found = found[min(offset, len(found)):]
	page.Records = make([]Record, 0, min(len(found), limit))
	bytes := 0
	for _, next := range found {
		if len(page.Records) == limit || bytes > maxPageBytes {
			page.Next = from.String()
			break
		}
		page.Records = append(page.Records, next.entry.Record())
		bytes += len(next.entry.message)
		from.Rank, from.Key = next.rank, next.entry.key()
	}
	return page
}

// A placed entry is listed under the rank that it had at the first page, which may have changed since.
type placed struct {
	entry *Entry
	rank  rank
}

func (p placed) place() place { return place{p.rank, p.entry.key()} }

// movedSince gives the current entries whose status has changed since a position, with the rank they had.
func (s *Store) movedSince(position Position) map[*Entry]rank {
	if !s.log.remembers(position) {
		return nil
	}
	moved := map[*Entry]rank{}
	// Newest first, so that the oldest status is the one that stays.
	for sequence := s.log.last; sequence > position.Sequence; sequence-- {
		change := s.log.at(sequence)
		if change.before == nil || change.after != nil && change.after.rank == change.before.rank {
			continue
		}
		if current := s.find(change.before.key()); current != nil {
			moved[current] = change.before.rank
		}
	}
	return moved
}

// following gives the first n matching entries after a place, with the moved ones in their old places.
func (s snapshot) following(filter *Filter, after place, moved map[*Entry]rank, n int) []placed {
	var found []placed
	for e := range s.entries(filter, after) {
		if _, elsewhere := moved[e]; elsewhere {
			continue
		}
		found = append(found, placed{e, e.rank})
		if len(found) == n {
			break
		}
	}
	if len(moved) == 0 {
		return found
	}
	for e, had := range moved {
		if old := (placed{e, had}); filter.matches(e) && old.place().compare(after) > 0 {
			found = append(found, old)
		}
	}
	slices.SortFunc(found, func(a, b placed) int { return a.place().compare(b.place()) })
	return found[:min(len(found), n)]
}
