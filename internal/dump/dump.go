// Package dump knows the folders that kubectl cluster-info dump, must-gather and troubleshoot.sh write:
// which files hold objects, which kinds they hold whole, when they were captured, and where their logs are.
package dump

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vitals/vitals/internal/manifest"
)

// maxDepth is how far below a given folder a dump may start. A must-gather has a folder for itself, for each Node and for each image.
const maxDepth = 3

// Set is the dumps in some folders, each before those inside it. It is empty for plain manifests.
type Set []dump

type dump struct {
	*layout
	// root is the folder that the user gave, and dir the dump's path in it, with slashes.
	root, dir string
}

// Find looks for dumps at and below each path. It reads no object.
func Find(roots ...string) (set Set) {
	for _, root := range roots {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			continue
		}
		folder := os.DirFS(root)
		_ = fs.WalkDir(folder, ".", func(dir string, entry fs.DirEntry, err error) error { // whoever reads the files reports errors
			if err != nil || !entry.IsDir() {
				return nil //nolint:nilerr // as above
			}
			inside, _ := fs.Sub(folder, dir)
			if i := slices.IndexFunc(layouts, func(l *layout) bool { return l.isIn(inside) }); i >= 0 {
				if set = append(set, dump{layouts[i], root, dir}); !layouts[i].holdsDumps {
					return fs.SkipDir
				}
			}
			if dir != "." && (strings.Count(dir, "/") >= maxDepth-1 || strings.HasPrefix(entry.Name(), ".")) {
				return fs.SkipDir
			}
			return nil
		})
	}
	return set
}

func (d dump) path() string { return filepath.Join(d.root, d.dir) }

// Hint says what is in a file below one of the folders.
func (s Set) Hint(name string) manifest.Hint {
	for _, d := range slices.Backward(s) {
		below, err := filepath.Rel(d.path(), name)
		if err != nil || !filepath.IsLocal(below) {
			continue
		}
		parts := strings.Split(strings.TrimSuffix(filepath.ToSlash(below), filepath.Ext(below)), "/")
		folder, _ := filepath.Abs(d.path())
		file := d.file(filepath.Base(folder), parts, path.Ext(below))
		file.InDump = true
		return file
	}
	return manifest.Hint{}
}

// Listed records the kinds that dumps hold whole, so that an object which is not there does not exist.
type Listed map[listing]bool

type listing struct{ group, kind, namespace string }

// Add takes a file that was read with no error.
func (l Listed) Add(file manifest.Hint) {
	if file.Lists.Kind != "" {
		l[listing{file.Lists.Group, file.Lists.Kind, file.Namespace}] = true
	}
}

// Has reports whether a kind is listed in a namespace, or with "" in the cluster.
func (l Listed) Has(group, kind, namespace string) bool { return l[listing{group, kind, namespace}] }
