package manifest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// DocumentError is what is wrong with one document of a stream.
type DocumentError struct {
	// Number and Line, both from 1, say where the document starts.
	Number, Line int
	Err          error
}

func (e *DocumentError) Error() string {
	return fmt.Sprintf("document %d (line %d): %v", e.Number, e.Line, e.Err)
}

func (e *DocumentError) Unwrap() error { return e.Err }

// SyntaxError is a mistake on one line, which is counted from the start of the stream.
type SyntaxError struct {
	// Format is YAML or JSON.
	Format string
	Line   int
	// OrLater says that the text was too long to search, so Line is where the enclosing block starts.
	OrLater bool
	Err     error
}

func (e *SyntaxError) Error() string {
	if e.OrLater {
		return fmt.Sprintf("invalid %s at line %d or later: %v", e.Format, e.Line, e.Err)
	}
	return fmt.Sprintf("invalid %s at line %d: %v", e.Format, e.Line, e.Err)
}

func (e *SyntaxError) Unwrap() error { return e.Err }

// startsAsJSON tells JSON from YAML's flow style, whose keys need no quotes.
var startsAsJSON = regexp.MustCompile(`^[\s\[]*\{\s*"`)

// jsonError places the decoder's error in a text that starts on the given line.
func jsonError(err error, text string, firstLine int) error {
	text = strings.TrimRight(text, " \t\n")
	// A decoder's offsets leave out what it has skipped, so the text is checked afresh.
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		text = text[:max(bad.Offset-1, 0)]
	}
	return &SyntaxError{Format: "JSON", Line: firstLine + strings.Count(text, "\n"), Err: err}
}

// maxSearchBytes bounds the text that is parsed again and again to find a mistake.
const maxSearchBytes = 256 << 10

// yamlError places the parser's error in a text. The parser itself names the start of the enclosing
// block, or no line, so the mistake is on the first line that brings that error.
func yamlError(err error, text string) error {
	line, problem := splitYAMLError(err.Error())
	if len(text) <= maxSearchBytes {
		lines := slices.Collect(strings.Lines(text))
		upTo := func(line int) string {
			_, err := parseYAML("\n" + strings.Join(lines[:line], "")) // the parser takes its first line for no line
			return fmt.Sprint(err)
		}
		whole := upTo(len(lines))
		line = sort.Search(len(lines), func(line int) bool { return upTo(line) == whole })
		// A quote that is left open does no harm until the next one.
		if opened, before := splitYAMLError(upTo(max(line-1, 0))); before == openQuote {
			line, problem = opened-1, openQuote
		}
	}
	if problem == openQuote {
		problem = "a quote is not closed"
	}
	return &SyntaxError{Format: "YAML", Line: max(line, 1), OrLater: len(text) > maxSearchBytes, Err: errors.New(problem)}
}

const openQuote = "found unexpected end of stream"

var yamlErrorParts = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

func splitYAMLError(message string) (line int, problem string) {
	parts := yamlErrorParts.FindStringSubmatch(message)
	line, _ = strconv.Atoi(parts[1])
	return line, parts[2]
}

// parseYAML reads the one document of a text. It gives io.EOF if there is none.
func parseYAML(text string) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var root, extra yaml.Node
	if err := decoder.Decode(&root); err != nil {
		return nil, err
	}
	// Only an error can follow, since the text has no document marker.
	switch err := decoder.Decode(&extra); {
	case err == nil:
		return nil, errors.New("a document marker must start a line of its own")
	case !errors.Is(err, io.EOF):
		return nil, err
	}
	return root.Content[0], nil
}
