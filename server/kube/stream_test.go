package kube

import (
	"slices"
	"strings"
	"testing"
)

func TestAListThatIsCutShortIsAnError(t *testing.T) {
	const list = `{"kind":"XList","items":[{"a":"]}\""},{"b":[1,{}]}], "metadata":{"resourceVersion":"7","continue":"c"}}`
	var items []string
	metadata, err := readList(strings.NewReader(list), func(item []byte) error {
		items = append(items, string(item))
		return nil
	})
	if err != nil || metadata != (listMetadata{"7", "c"}) || !slices.Equal(items, []string{`{"a":"]}\""}`, `{"b":[1,{}]}`}) {
		t.Fatalf("got %v, %v, %v", items, metadata, err)
	}
	others := []string{`<html>`, `{}`, `[]`, `{"kind":"Status"}`}
	for cut := range len(list) {
		others = append(others, list[:cut])
	}
	for _, other := range others {
		if _, err := readList(strings.NewReader(other), func([]byte) error { return nil }); err == nil {
			t.Errorf("%s was read as a list", other)
		}
	}
}
