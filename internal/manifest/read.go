// Package manifest reads YAML and JSON as people save them, within stated limits.
package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on input.
const (
	// MaxTextBytes is the most text that is held at once: one document, one item of a List, or a
	// file that is read whole.
	MaxTextBytes   = 128 << 20
	MaxObjectBytes = 8 << 20
	// MaxAliasBytes is how much the YAML aliases of one file may add to it.
	MaxAliasBytes = 8 << 20
	MaxNesting    = 256
)

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxTextBytes>>20)

// ReadFile reads a file, up to MaxTextBytes. Errors name the file.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > MaxTextBytes {
		return nil, In(path, errTooLarge)
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxTextBytes+1))
	if len(data) > MaxTextBytes {
		return nil, In(path, errTooLarge)
	}
	return data, err
}

// Text decodes UTF-8, or UTF-16 with a byte-order mark, and ends its lines with LF.
func Text(data []byte) (string, error) {
	decoded, _, err := transform.Bytes(decoding(), data)
	if err != nil {
		return "", errNotUTF8
	}
	return string(decoded), nil
}

var errNotUTF8 = errors.New("the text is not UTF-8; save it as UTF-8")

func decoding() transform.Transformer {
	return transform.Chain(unicode.BOMOverride(encoding.UTF8Validator), lineEnds{})
}

// lineEnds turns CRLF and CR into LF.
type lineEnds struct{ transform.NopResetter }

func (lineEnds) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		run, after, found := bytes.Cut(src[read:], []byte("\r"))
		copied := copy(dst[written:], run)
		written, read = written+copied, read+copied
		switch {
		case copied < len(run) || found && written == len(dst):
			return written, read, transform.ErrShortDst
		case !found:
		case len(after) == 0 && !atEOF:
			return written, read, transform.ErrShortSrc
		case len(after) > 0 && after[0] == '\n':
			read++
		default:
			dst[written] = '\n'
			written, read = written+1, read+1
		}
	}
	return written, read, nil
}
