package labelset

import (
	"maps"
	"testing"

	"github.com/tidwall/gjson"
)

func TestLookups(t *testing.T) {
	want := map[string]string{"app": "web", "empty": "", "web": "app"}
	set := New(want)
	if !maps.Equal(set.Map(), want) || set != FromJSON(gjson.Parse(`{"web":"app","app":"web","empty":""}`)) {
		t.Errorf("packed %v as %q", want, set.packed)
	}
	if !set.Has("empty") || set.Has("") || set.Get("web") != "app" || New(nil) != (Set{}) || FromJSON(gjson.Parse(`["a"]`)) != (Set{}) {
		t.Errorf("wrong lookups in %q", set.packed)
	}
}

func TestCommonKeysComeBack(t *testing.T) {
	want := map[string]string{"A": escape + "A", "z": "app.kubernetes.io/name"}
	for _, key := range commonKeys {
		want[key] = key + "-value"
		if got := New(want).Map(); !maps.Equal(got, want) {
			t.Fatalf("%v came back as %v", want, got)
		}
	}
	odd := FromJSON(gjson.Parse(`{"\u0001~": "odd", "\u0000\u0001": "", "twice": "1", "twice": "2"}`))
	if odd.Get("~") != "odd" || odd.Get("twice") != "2" {
		t.Errorf("got %q", odd.Map())
	}
}
