package store

import "github.com/vitals/vitals/assess"

// Moves counts how a list has changed.
type Moves struct {
	// Total is how many objects have entered or left it, or have another status.
	Total int
	// Broken is how many of those are in it, and have got worse and are now Missing, Degraded or Unknown.
	Broken int
}

// MovesSince compares a list with what it was at a position. known is false if the log does not go back that far.
func (s *Store) MovesSince(filter Filter, position Position) (moves Moves, known bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if !s.log.remembers(position) {
		return moves, false
	}
	earlier := map[Key]*Entry{} // nil for an object that was not there
	// Newest first, so that the oldest entry is the one that stays.
	for sequence := s.log.last; sequence > position.Sequence; sequence-- {
		switch change := s.log.at(sequence); {
		case change.before == nil && change.after != nil:
			earlier[change.after.key()] = nil
		case change.before != nil && (change.after == nil || change.after.rank != change.before.rank):
			earlier[change.before.key()] = change.before
		}
	}
	for key, before := range earlier {
		now := s.find(key)
		was, is := filter.matches(before), filter.matches(now)
		if was != is || is && now.rank != before.rank {
			moves.Total++
		}
		if is && now.rank >= rankOf(assess.Missing) && (before == nil || now.rank > before.rank) {
			moves.Broken++
		}
	}
	return moves, true
}
