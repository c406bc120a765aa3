package graph

import "slices"

// few is a list that costs no allocation while it has one item, as most objects' owners and selectors do.
type few[T any] struct {
	one  [1]*T
	many *[]*T // has them all, once there are several
}

// all is valid until the list changes.
func (f *few[T]) all() []*T {
	switch {
	case f.many != nil:
		return *f.many
	case f.one[0] != nil:
		return f.one[:]
	}
	return nil
}

func (f *few[T]) isEmpty() bool { return len(f.all()) == 0 }

func (f *few[T]) add(item *T) {
	if f.isEmpty() {
		*f = few[T]{one: [1]*T{item}}
	} else {
		*f = few[T]{many: new(append(f.all(), item))}
	}
}

func (f *few[T]) remove(item *T) {
	if f.many != nil {
		*f.many = slices.DeleteFunc(*f.many, func(other *T) bool { return other == item })
	} else if f.one[0] == item {
		f.one[0] = nil
	}
}
