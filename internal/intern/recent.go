package intern

// Recent lets a run of like values share a few copies. It is for one goroutine at a time.
type Recent[T comparable] struct {
	// copies has the one that was last used first.
	copies [4]*T
}

// Share gives a copy of a value, which must not be changed.
func (r *Recent[T]) Share(value T) *T {
	at := 0
	for at < len(r.copies)-1 && (r.copies[at] == nil || *r.copies[at] != value) {
		at++
	}
	shared := r.copies[at]
	if shared == nil || *shared != value {
		shared = new(value)
	}
	copy(r.copies[1:], r.copies[:at])
	r.copies[0] = shared
	return shared
}
