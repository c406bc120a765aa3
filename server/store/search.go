package store

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vitals/vitals/assess"
)

// matchesWords looks in what a row shows: the names of the object and of its cause, and the message.
func (f *Filter) matchesWords(key Key, cause *assess.Ref, message string) bool {
	if len(f.Words) == 0 {
		return true
	}
	var room [768]byte // spares an allocation for each object of a search
	text := appendNames(room[:0], key.Ref())
	if cause != nil {
		text = appendNames(text, *cause)
	}
	text = lower(append(text, message...))
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	for i, word := range f.Words {
		switch {
		case has(word) || slices.ContainsFunc(f.Synonyms[word], has):
		case i > 0 && word == "in": // as in "Deployment/web in shop", or "Deployment shop/web in east"
		case i > 1 && f.Words[i-1] == "in" && strings.EqualFold(word, key.Cluster):
		default:
			return false
		}
	}
	return true
}

func appendNames(text []byte, ref assess.Ref) []byte {
	for _, part := range [...]string{ref.Group, "/", ref.Kind, "/", ref.Namespace, "/", ref.Name, "\n", ref.Kind, "/", ref.Name, "\n"} {
		text = append(text, part...)
	}
	return text
}

// lower works in place as long as text is ASCII.
func lower(text []byte) []byte {
	for i, c := range text {
		if c >= utf8.RuneSelf {
			return bytes.ToLower(text)
		}
		if 'A' <= c && c <= 'Z' {
			text[i] += 'a' - 'A'
		}
	}
	return text
}
