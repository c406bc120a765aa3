// Package byname finds items by a name that they hold themselves. That takes a third of the memory of a
// map, which would hold each name again, and gives it back as the items go.
package byname

import "hash/maphash"

// An Item is a pointer to something whose name never changes.
type Item interface {
	comparable
	Name() string
}

// Table is a hash table with linear probing. The zero value is empty.
type Table[T Item] struct {
	slots []T // their number is a power of two, and some are free
	count int
}

const fewestSlots = 4

var seed = maphash.MakeSeed()

// Len is the number of items.
func (t *Table[T]) Len() int { return t.count }

// Get gives the item with a name, or nil.
func (t *Table[T]) Get(name string) (item T) {
	if t.count == 0 {
		return item
	}
	return t.slots[t.find(name)]
}

// Set adds an item, or puts it in the place of the one with its name.
func (t *Table[T]) Set(item T) {
	if 4*(t.count+1) > 3*len(t.slots) {
		t.resize(max(fewestSlots, 2*len(t.slots)))
	}
	at := t.find(item.Name())
	if t.isFree(at) {
		t.count++
	}
	t.slots[at] = item
}

// Delete removes the item with a name, if there is one.
func (t *Table[T]) Delete(name string) {
	var none T
	if t.Get(name) == none {
		return
	}
	at := t.find(name)
	t.slots[at] = none
	t.count--
	// Those that follow may have been pushed past this slot, so each is placed again.
	for at = t.next(at); !t.isFree(at); at = t.next(at) {
		item := t.slots[at]
		t.slots[at] = none
		t.slots[t.find(item.Name())] = item
	}
	if len(t.slots) > fewestSlots && 8*t.count < len(t.slots) {
		t.resize(len(t.slots) / 2)
	}
}

// All ranges over the items in no order. The table must not change meanwhile.
func (t *Table[T]) All(yield func(T) bool) {
	for at, item := range t.slots {
		if !t.isFree(at) && !yield(item) {
			return
		}
	}
}

// find gives the slot that holds a name, or else the one that would.
func (t *Table[T]) find(name string) int {
	at := int(maphash.String(seed, name) & uint64(len(t.slots)-1))
	for !t.isFree(at) && t.slots[at].Name() != name {
		at = t.next(at)
	}
	return at
}

func (t *Table[T]) next(at int) int { return (at + 1) & (len(t.slots) - 1) }

func (t *Table[T]) isFree(at int) bool {
	var none T
	return t.slots[at] == none
}

func (t *Table[T]) resize(slots int) {
	old := *t
	t.slots = make([]T, slots)
	for item := range old.All {
		t.slots[t.find(item.Name())] = item
	}
}
