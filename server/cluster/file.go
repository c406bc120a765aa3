package cluster

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/manifest"
)

// writeTime is how long a file that has lost something is taken to be half-written. Most beginnings
// of a YAML file are valid YAML, so nothing else shows it.
const writeTime = 2 * time.Second

var errBeingWritten = errors.New("it has shrunk, and may still be being written")

// file is one reading of a file. It is immutable.
type file struct {
	stamp string // changes whenever the file does
	// info is from the reading that gave the objects.
	info    os.FileInfo
	objects []manifest.Packed
	writers map[assess.Ref][]manifest.Writer
	// While the file is bad or half-written, the objects that it no longer gives are kept, as stale.
	kept []manifest.Packed
	err  error
	// shrank is when the file began to look half-written, if it does.
	shrank     time.Time
	passedOver bool
}

// follow gives the reading that follows f, which may be nil: f itself if there is nothing new, and nil
// if the file is gone.
func (f *file) follow(path string, inFolder bool, inDump manifest.Hint, now time.Time) *file {
	info, err := os.Stat(path)
	if os.IsNotExist(err) {
		return nil
	}
	stamp := fmt.Sprint(err)
	if err == nil {
		stamp = fmt.Sprint(info.Size(), info.ModTime().UnixNano(), uint32(info.Mode()))
	}
	if f == nil {
		f = &file{}
	}
	unchanged := stamp == f.stamp
	if unchanged && (f.shrank.IsZero() || now.Sub(f.shrank) < writeTime) {
		return f
	}
	next := readManifests(path, inFolder && len(f.objects) == 0, inDump)
	next.stamp, next.info = stamp, info
	lost := without(f.objects, next.objects)

	// A file that was renamed into place is whole.
	if !unchanged && len(f.objects) > 0 && os.SameFile(info, f.info) && (len(lost) > 0 || info.Size() < f.info.Size()) {
		held := *f
		held.stamp, held.kept, held.err = stamp, f.objects, manifest.In(path, errBeingWritten)
		if held.shrank.IsZero() {
			held.shrank = now
		}
		return &held
	}
	for _, bad := range manifest.Split(next.err) {
		slog.Error("bad input", "error", bad)
	}
	if next.err != nil {
		next.kept, next.objects = lost, append(next.objects, lost...)
	}
	return next
}

func without(objects, others []manifest.Packed) []manifest.Packed {
	names := make(map[assess.Ref]bool, len(others))
	for _, obj := range others {
		names[obj.Ref] = true
	}
	return slices.DeleteFunc(slices.Clone(objects), func(obj manifest.Packed) bool { return names[obj.Ref] })
}

func readManifests(path string, mayPassOver bool, inDump manifest.Hint) *file {
	read := manifest.OpenInDump(path, inDump)
	if read.Other && mayPassOver {
		return &file{passedOver: true}
	}
	for i := range read.Objects {
		if obj := &read.Objects[i]; obj.Name == "" {
			obj.Name = fmt.Sprintf("%s-%d", strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), i+1)
		}
	}
	return &file{objects: read.Objects, writers: read.Writers, err: read.Err}
}
