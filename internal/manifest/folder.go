package manifest

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Files gives the path itself or, for a folder, the YAML and JSON files below it in name order.
// Hidden entries are left out, and with them a mounted ConfigMap's second copy of each file.
// It also gives the folders that it looked in.
func Files(root string) (files, folders []string, err error) { return walk(root, true) }

func walk(root string, deep bool) (files, folders []string, err error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{root}, nil, nil //nolint:nilerr // reading the path reports the same error
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		hidden := path != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", root, err)
		case entry.IsDir() && (hidden || !deep && path != "."):
			return fs.SkipDir
		case entry.IsDir():
			folders = append(folders, filepath.Join(root, path))
		case !hidden && slices.Contains(extensions, strings.ToLower(filepath.Ext(path))):
			files = append(files, filepath.Join(root, path))
		}
		return nil
	})
	return files, folders, err
}

var extensions = []string{".yaml", ".yml", ".json", ".jsonl", ".ndjson"}
