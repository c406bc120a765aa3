package graph

import (
	"reflect"
	"testing"
)

// One byte more costs 16 for each object, or 4 MB in the largest cluster.
func TestAVertexFitsItsSizeClass(t *testing.T) {
	if size := reflect.TypeFor[Vertex]().Size(); size > 160 {
		t.Errorf("a Vertex has %d bytes", size)
	}
}
