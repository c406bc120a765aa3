package dump

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/text"
)

// Log gives the last maxBytes of a container's log. Any of the given folders may also keep it as kubectl does.
func (s Set) Log(ctx context.Context, roots []string, pod assess.Ref, container string, previous bool, maxBytes int) (string, error) {
	isPath := func(name string) bool {
		return !filepath.IsLocal(name) || name == "." || strings.ContainsAny(name, `/\`)
	}
	if slices.ContainsFunc([]string{pod.Namespace, pod.Name, container}, isPath) {
		return "", fs.ErrNotExist
	}
	places := slices.DeleteFunc(slices.Clone(s), func(d dump) bool { return d.logs == nil })
	for _, root := range roots {
		places = append(places, dump{besideManifests, root, "."})
	}
	for _, d := range places {
		for _, name := range d.logs(pod.Namespace, pod.Name, container, previous) {
			if log, err := d.readLog(ctx, name, pod, container, maxBytes); err == nil && log != "" {
				return log, nil
			}
		}
	}
	return "", fs.ErrNotExist
}

var besideManifests = &layout{logs: func(namespace, pod, _ string, previous bool) []string { return joinedLogs(namespace+"/"+pod, previous) }}

func (d dump) readLog(ctx context.Context, name string, pod assess.Ref, container string, maxBytes int) (string, error) {
	file, err := openIn(d.root, path.Join(d.dir, name))
	if err != nil {
		return "", err
	}
	defer file.Close()
	if strings.HasSuffix(name, joinedLogFile) {
		return section(ctx, file, pod, container, maxBytes)
	}
	// One byte more than fits tells Tail that the first line is not whole.
	_, _ = file.Seek(-int64(maxBytes)-1, io.SeekEnd) // it fails for a shorter file, which is read whole
	return text.Tail(file, maxBytes)
}

// openIn opens a regular file, by no link that leads out of the folder.
func openIn(folder, name string) (*os.File, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if info, err := root.Stat(name); err != nil || !info.Mode().IsRegular() { // to open a pipe would hang
		return nil, os.ErrNotExist
	}
	return root.Open(name)
}

// section gives the end of one container's part of a file in which kubectl has joined a pod's logs.
func section(ctx context.Context, file io.Reader, pod assess.Ref, container string, maxBytes int) (string, error) {
	about := " logs for container " + container + " of pod " + pod.Namespace + "/" + pod.Name + " ====\n"
	start, end := []byte("==== START"+about), []byte("==== END"+about)
	var kept []byte
	inside := false
	for lines := bufio.NewReaderSize(file, 64<<10); ctx.Err() == nil; {
		line, err := lines.ReadSlice('\n')
		if bytes.HasSuffix(line, []byte("\r\n")) {
			line = append(line[:len(line)-2], '\n')
		}
		if !inside {
			inside = bytes.HasSuffix(line, start)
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
