// Package dump knows the folders that kubectl cluster-info dump, must-gather and troubleshoot.sh write.
package dump

// A Folder is a path that a user gave.
type Folder struct{ path string }

// Open reads no object yet.
func Open(path string) Folder { return Folder{path} }
