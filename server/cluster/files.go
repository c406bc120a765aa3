package cluster

import (
	"context"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/follow"
	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/server/graph"
)

const (
	filesInterval = 500 * time.Millisecond
	// A look at a file takes a few microseconds, so with this long for each, looking costs under 1% of a core.
	intervalPerFile = time.Millisecond
)

// A fileSource serves manifests as if they were a cluster, rule ConfigMaps and all, and follows their changes.
type fileSource struct {
	*Cluster
	files    map[string]*file
	loader   *graph.Loader
	hints    changeHints
	warnings follow.Warnings
	unread   atomic.Pointer[[]Gap]
	// halfWritten is set while a file waits to be read again.
	halfWritten bool
	scanned     time.Time
}

func newFileSource(c *Cluster) (*fileSource, error) {
	for _, path := range c.config.Files {
		if _, err := os.Stat(path); err != nil {
			return nil, err
		}
	}
	return &fileSource{Cluster: c, loader: graph.NewLoader(c.Graph)}, nil
}

func (f *fileSource) run(ctx context.Context) {
	defer f.hints.close()
	files := follow.Files[string, *file]{
		Period: filesInterval, Equal: func(a, b *file) bool { return a == b },
		Due:  func() bool { return f.hints.take() || time.Since(f.scanned) >= f.scanInterval() },
		Read: func(map[string]*file) (map[string]*file, error) { return f.scan(time.Now()), nil },
	}
	_ = files.Load() // each file has its own error
	f.publish()
	if !f.options.Once {
		files.Run(ctx, func([]string) { f.publish() })
	}
}

func (f *fileSource) gaps() []Gap { return *f.unread.Load() }

// scanInterval is how long a change may go unseen if no hint tells of it, as on a network mount.
func (f *fileSource) scanInterval() time.Duration {
	if f.halfWritten {
		return 0
	}
	return time.Duration(len(f.files)) * intervalPerFile
}

// scan reads the files that changed, and gives them all.
func (f *fileSource) scan(now time.Time) map[string]*file {
	files := make(map[string]*file, len(f.files))
	var folders []string
	f.scanned, f.halfWritten = now, false
	for _, root := range f.config.Files {
		paths, inside, err := manifest.Files(root)
		folders = append(folders, inside...)
		if len(inside) == 0 {
			folders = append(folders, filepath.Dir(root))
		}
		if err != nil {
			slog.Warn("cannot read a folder", "error", err)
			for path := range f.files { // what it could not see is not therefore gone
				if below, _ := filepath.Rel(root, path); filepath.IsLocal(below) {
					paths = append(paths, path)
				}
			}
		}
		for _, path := range paths {
			inDump := f.dumps.Hint(path)
			if inDump.Foreign {
				continue
			}
			if next := f.files[path].follow(path, path != root, inDump, now); next != nil {
				files[path], f.halfWritten = next, f.halfWritten || !next.shrank.IsZero()
			}
		}
	}
	f.logOthers(files)
	f.files = files
	if f.scanInterval() > filesInterval {
		if err := f.hints.watch(folders); err != nil {
			f.warnings.Log("cannot watch a folder, so its changes will be seen late", "error", err.Error())
		}
	}
	return files
}

// logOthers says which of the files that were just read hold no object.
func (f *fileSource) logOthers(files map[string]*file) {
	var others []manifest.File
	for path, file := range files {
		if file.passedOver && file != f.files[path] && !f.dumps.Hint(path).InDump {
			others = append(others, manifest.File{Path: path})
		}
	}
	if len(others) > 0 {
		slices.SortFunc(others, func(a, b manifest.File) int { return strings.Compare(a.Path, b.Path) })
		slog.Info("reading a folder", "note", manifest.PassedOver(others))
	}
}

// publish gives the graph every object. It passes over those that did not change.
func (f *fileSource) publish() {
	objects, broken := f.merge()
	f.noteCapture(objects)
	var rules []*customizations.Rule
	for obj := range manifest.ConfigMaps(objects) {
		rules = append(rules, f.options.Trust.Rules(obj)...)
	}
	namespaced := map[customizations.Kind]bool{}
	for _, obj := range objects {
		kind := customizations.Kind{Group: obj.Group, Kind: obj.Kind}
		namespaced[kind] = namespaced[kind] || obj.Namespace != ""
	}
	f.setInstalled(namespaced)
	selected := slices.DeleteFunc(objects, func(obj manifest.Packed) bool {
		return !f.options.Selection.HasKind(customizations.Kind{Group: obj.Group, Kind: obj.Kind}) || !f.options.Selection.hasNamespace(obj.Namespace)
	})
	f.Rules.Replace(f, rules)
	// A file that cannot be read may hold any kind. The doubt is raised first and lifted last.
	var unread []Gap
	for _, path := range slices.Sorted(maps.Keys(f.files)) {
		for _, err := range manifest.Split(f.files[path].err) {
			unread = append(unread, Gap{Err: err})
		}
	}
	f.unread.Store(&unread)
	f.publishWriters()
	inDoubt := len(unread) > 0
	if inDoubt {
		f.options.Store.Watches.SetKindsKnown(f.Graph.Cluster(), false)
	}
	f.loader.Load(manifest.Each(selected), func(group, kind string) error { return broken[customizations.Kind{Group: group, Kind: kind}] })
	f.options.Store.Watches.SetKindsKnown(f.Graph.Cluster(), !inDoubt)
	f.Graph.Started() // last, since a command reports as soon as the verdicts are in
}

// merge joins the files' objects. Of two with one name the later file's wins, as with kubectl apply.
func (f *fileSource) merge() (objects []manifest.Packed, broken map[customizations.Kind]error) {
	broken = map[customizations.Kind]error{}
	pathOf := map[assess.Ref]string{}
	for _, path := range slices.Backward(slices.Sorted(maps.Keys(f.files))) {
		file := f.files[path]
		for _, obj := range slices.Backward(file.objects) {
			if later, replaced := pathOf[obj.Ref]; !replaced {
				pathOf[obj.Ref], objects = path, append(objects, obj)
			} else if later != path && !f.dumps.Hint(path).InDump { // a must-gather has each pod twice
				slog.Warn("an object replaces one of the same name", "file", later, "kind", obj.Kind, "namespace", obj.Namespace, "name", obj.Name)
			}
		}
		for _, obj := range file.kept {
			broken[customizations.Kind{Group: obj.Group, Kind: obj.Kind}] = file.err
		}
	}
	slices.Reverse(objects)
	return objects, broken
}
