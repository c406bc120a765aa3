package dump

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/text"
)

// Log gives the last maxBytes of a container's log.
func (f Folder) Log(ctx context.Context, pod assess.Ref, container string, previous bool, maxBytes int) (string, error) {
	if previous {
		return "", fs.ErrNotExist
	}
	file, err := os.OpenInRoot(f.path, pod.Namespace+"/"+pod.Name+"/logs.txt")
	if err != nil {
		return "", err
	}
	defer file.Close()
	return section(ctx, file, pod, container, maxBytes)
}

// section gives the end of one container's part of a file in which kubectl has joined a pod's logs.
func section(ctx context.Context, file io.Reader, pod assess.Ref, container string, maxBytes int) (string, error) {
	about := " logs for container " + container + " of pod " + pod.Namespace + "/" + pod.Name + " ====\n"
	start, end := []byte("==== START"+about), []byte("==== END"+about)
	var kept []byte
	inside := false
	for lines := bufio.NewReaderSize(file, 64<<10); ctx.Err() == nil; {
		line, err := lines.ReadSlice('\n')
		if !inside {
			inside = bytes.Equal(line, start)
		} else if kept = append(kept, line...); len(kept) > 2*maxBytes {
			kept = append(kept[:0], kept[len(kept)-maxBytes-len(end)-1:]...)
		}
		switch log, ended := bytes.CutSuffix(kept, end); { // the mark follows a last line that has no line break
		case ended, inside && errors.Is(err, io.EOF):
			return text.Tail(bytes.NewReader(log), maxBytes)
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return "", err
		}
	}
	return "", ctx.Err()
}
