package manifest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
)

// Document is one YAML or JSON value, as compact JSON with sorted keys.
type Document struct {
	JSON string
	// Number and Line, both from 1, say where it starts.
	Number, Line int
	// Repeated lists the top-level YAML keys that were given twice. The last value counts.
	Repeated []string
}

func (d Document) errorf(format string, args ...any) error {
	return &DocumentError{Number: d.Number, Line: d.Line, Err: fmt.Errorf(format, args...)}
}

// Documents reads a stream of YAML documents or JSON values, and leaves out the empty ones. A bad
// document costs only itself: the others are returned along with an error that says where it is.
func Documents(data []byte) ([]Document, error) {
	if len(data) > MaxFileBytes {
		return nil, errFileTooLarge
	}
	text, err := Text(data)
	if err != nil {
		return nil, err
	}
	r := reader{yaml: converter{aliasRoom: MaxAliasBytes}}
	for line, section := range sections(text) {
		r.section(section, line)
	}
	return r.documents, errors.Join(r.errs...)
}

// sections splits text at YAML's document markers, and gives each part with its first line.
func sections(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start, startLine, offset, number := 0, 1, 0, 0
		for line := range strings.Lines(text) {
			number++
			// Files that were joined with cat keep their byte-order marks.
			if skip := markerLength(strings.TrimPrefix(line, "\uFEFF")); skip > 0 {
				if !yield(startLine, text[start:offset]) {
					return
				}
				start, startLine = offset+strings.IndexAny(line, "-.%")+skip, number
			}
			offset += len(line)
		}
		yield(startLine, text[start:])
	}
}

// markerLength is how much of a line is a document marker or directive.
func markerLength(line string) int {
	if strings.HasPrefix(line, "%YAML ") {
		return len(strings.TrimRight(line, "\n"))
	}
	isMarker := strings.HasPrefix(line, "---") || strings.HasPrefix(line, "...")
	if isMarker && (len(line) == 3 || strings.ContainsAny(line[3:4], " \t\n")) {
		return 3
	}
	return 0
}

type reader struct {
	yaml      converter
	seen      int
	documents []Document
	errs      []error
}

func (r *reader) section(text string, line int) {
	text = strings.Replace(text, "\n\uFEFF", "\n", 1)
	values, jsonErr := jsonStream(text, line)
	if jsonErr != nil {
		// YAML's flow style starts as JSON does.
		switch one := r.yaml.document(text, line); {
		case one.err != nil && errors.Is(jsonErr.err, io.ErrUnexpectedEOF):
			jsonErr.err = fmt.Errorf("%w: the JSON is truncated, as if %s", jsonErr.err, cutShort)
			values = append(values, *jsonErr)
		case one.err == nil || len(values) == 0 && !startsAsJSON.MatchString(text):
			values = []parsed{one}
		default:
			values = append(values, *jsonErr)
		}
	}
	for _, value := range values {
		r.add(value)
	}
}

// parsed is a document as Go values, or the reason that it could not be read.
type parsed struct {
	value    any
	line     int
	repeated []string
	err      error
}

func (r *reader) add(p parsed) {
	if p.value == nil && p.err == nil {
		return
	}
	r.seen++
	document := Document{Number: r.seen, Line: p.line, Repeated: p.repeated}
	var encoded strings.Builder
	if p.err == nil {
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		p.err = encoder.Encode(p.value)
	}
	if p.err != nil {
		r.errs = append(r.errs, document.errorf("%w", p.err))
		return
	}
	document.JSON = strings.TrimSuffix(encoded.String(), "\n")
	r.documents = append(r.documents, document)
}

// jsonStream reads values until the text ends or stops being JSON.
func jsonStream(text string, line int) (values []parsed, failed *parsed) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	for counted := 0; ; {
		rest := strings.TrimLeft(text[decoder.InputOffset():], " \t\n")
		start := len(text) - len(rest)
		line += strings.Count(text[counted:start], "\n")
		counted = start

		next := parsed{line: line}
		if rest != "" && rest[0] != '{' && rest[0] != '[' {
			next.err = errors.New("expected a JSON object")
			return values, &next
		}
		if next.err = decoder.Decode(&next.value); errors.Is(next.err, io.EOF) {
			return values, nil
		} else if next.err != nil {
			next.err = jsonError(next.err, rest, line)
			return values, &next
		}
		if deeperThan(next.value, MaxNesting) {
			next.err = errTooDeep
		}
		values = append(values, next)
	}
}

var errTooDeep = fmt.Errorf("nested deeper than the limit of %d levels", MaxNesting)

func deeperThan(value any, levels int) bool {
	switch v := value.(type) {
	case map[string]any:
		for _, child := range v {
			if deeperThan(child, levels-1) {
				return true
			}
		}
	case []any:
		for _, child := range v {
			if deeperThan(child, levels-1) {
				return true
			}
		}
	}
	return levels < 0
}
