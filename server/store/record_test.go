package store

import (
	"reflect"
	"testing"
)

// One byte more costs 16 for each object, or 4 MB in the largest cluster.
func TestAnEntryFitsItsSizeClass(t *testing.T) {
	if size := reflect.TypeFor[Entry]().Size(); size > 112 {
		t.Errorf("an Entry has %d bytes", size)
	}
}
