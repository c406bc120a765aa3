package mcp

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/text"
)

// Sizes of JSON. An answer is about 8,000 tokens at most.
const (
	answerBytes = 32 << 10
	notesBytes  = 1 << 10 // for saying what was cut
	pageBytes   = 20 << 10
	itemBytes   = 3 << 10
)

// A bound is the most bytes in any text, and the most items in any list.
type bound struct{ text, list int }

// bounds are tried in turn. All but the last leave Kubernetes' longest name whole.
var bounds = []bound{{2000, 50}, {1000, 20}, {500, 10}, {500, 5}, {253, 3}, {253, 1}, {253, 0}, {40, 0}}

// cuts records what was taken out of an answer, by the names of its fields.
type cuts struct {
	texts map[string]int
	items map[string]int
}

func count(counts *map[string]int, field string, more int) {
	if *counts == nil {
		*counts = map[string]int{}
	}
	(*counts)[field] += more
}

// fit makes the texts that a pointer leads to printable, and cuts texts and lists until its JSON is within a size,
// which it gives. It leaves alone the fields with the tag fit:"-".
func (c *cuts) fit(pointer any, field string, most int) (size int) {
	for _, b := range bounds {
		c.cut(reflect.ValueOf(pointer), field, b)
		data, _ := json.Marshal(pointer) // the whole answer is marshalled again, with its error
		if size = len(data); size <= most {
			break
		}
	}
	return size
}

func (c *cuts) cut(value reflect.Value, field string, b bound) {
	switch value.Kind() {
	case reflect.Pointer:
		c.cut(value.Elem(), field, b)
	case reflect.Struct:
		for f, part := range value.Fields() {
			if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); (f.IsExported() || f.Anonymous) && f.Tag.Get("fit") != "-" {
				c.cut(part, name, b)
			}
		}
	case reflect.Slice:
		if steps, areSteps := reflect.TypeAssert[*[]client.Step](value.Addr()); areSteps { // part of a command may do something else
			whole := slices.DeleteFunc(*steps, func(s client.Step) bool { return len(s.Command) > b.text || printable(s.Command) != s.Command })
			c.dropped(field, len(*steps)-len(whole))
			*steps = whole
		}
		c.dropped(field, value.Len()-b.list)
		value.SetLen(min(value.Len(), b.list))
		for i := range value.Len() {
			c.cut(value.Index(i), field, b)
		}
	case reflect.String:
		whole := printable(value.String())
		if len(whole) > b.text {
			count(&c.texts, field, 1)
		}
		value.SetString(text.Shorten(whole, b.text))
	}
}

// printable also replaces Unicode's tag characters, in which a model reads text that no person sees.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if r >= '\U000E0000' && r <= '\U000E007F' {
			return unicode.ReplacementChar
		}
		return r
	}, text.Printable(s))
}

func (c *cuts) dropped(field string, items int) {
	if items > 0 {
		count(&c.items, field, items)
	}
}

func firstOf[T any](items []T, most int, field string, c *cuts) []T {
	c.dropped(field, len(items)-most)
	return items[:min(len(items), most)]
}

// fill gives as many of the items as fit a page, each cut to size, and at least one.
func fill[T any](items []T, c *cuts) []T {
	room := pageBytes
	for i := range items {
		var own cuts
		if room -= own.fit(&items[i], "items", itemBytes) + len(","); room < 0 && i > 0 {
			return items[:i]
		}
		for field := range own.texts {
			count(&c.texts, field, 1)
		}
		for field, more := range own.items {
			c.dropped(field, more)
		}
	}
	return append([]T{}, items...)
}

func (c *cuts) notes() (notes []string) {
	if len(c.texts) > 0 {
		notes = append(notes, "The ends of long texts, marked with …, in: "+strings.Join(slices.Sorted(maps.Keys(c.texts)), ", "))
	}
	for _, field := range slices.Sorted(maps.Keys(c.items)) {
		notes = append(notes, fmt.Sprintf("%d more in %s", c.items[field], field))
	}
	return notes
}
