package text

import (
	"bytes"
	"io"
)

// Tail reads to the end, and gives the last whole lines that fit in maxBytes. It holds at most twice that.
func Tail(in io.Reader, maxBytes int) (string, error) {
	var kept bytes.Buffer
	for cut := false; ; {
		read, err := kept.ReadFrom(io.LimitReader(in, int64(maxBytes)))
		if err != nil {
			return "", err
		}
		if over := kept.Len() - maxBytes; over > 0 {
			kept.Next(over)
			cut = true
		}
		if read > 0 {
			continue
		}
		tail := kept.Bytes()
		if cut {
			_, tail, _ = bytes.Cut(tail, []byte("\n"))
		}
		return string(tail), nil
	}
}
