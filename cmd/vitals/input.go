package main

import (
	"errors"
	"fmt"
	"maps"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/vitals/vitals/internal/dump"
	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/internal/terminal"
)

// input reads the files, folders and standard input that a command is given.
type input struct {
	cmd *cobra.Command
	// flat leaves out the folders inside a folder, and urls takes addresses too.
	flat, urls bool
}

// read returns the good objects along with an error for each bad input.
func (in input) read(paths []string) (all dump.Input, err error) {
	all.Listed = dump.Listed{}
	for _, path := range paths {
		found, bad := in.load(path)
		if len(found.Others) > 0 && found.Others[0].Path != path {
			noteTo(in.cmd)(manifest.PassedOver(found.Others))
			if bad == nil && len(found.Objects) == 0 {
				bad = fmt.Errorf("%s: it holds no Kubernetes object", path)
			}
		}
		all.Objects, all.Dumps, err = append(all.Objects, found.Objects...), append(all.Dumps, found.Dumps...), errors.Join(err, bad)
		maps.Copy(all.Listed, found.Listed)
	}
	return all, err
}

func (in input) load(path string) (dump.Input, error) {
	progress := &readProgress{screen: terminal.For(in.cmd.ErrOrStderr())}
	defer progress.end()
	loader := manifest.Loader{Flat: in.flat, Progress: progress}
	switch {
	case path == "-":
		objects, err := loader.Read(in.cmd.InOrStdin())
		return dump.Input{Input: manifest.Input{Objects: objects}}, manifest.In("standard input", err)
	case in.urls && manifest.IsURL(path):
		downloaded, err := manifest.Download(in.cmd.Context(), path)
		return dump.Input{Input: downloaded}, err
	}
	return dump.Load(loader, path)
}

// readProgress shows how much is written to it. It keeps quiet at first, so as to spoil neither a
// prompt of kubectl's nor what a person pastes.
type readProgress struct {
	screen terminal.Screen
	bytes  atomic.Int64
	stop   func()
}

func (p *readProgress) Write(data []byte) (int, error) {
	const megabyte = 1e6
	if p.bytes.Add(int64(len(data))) >= megabyte && p.stop == nil {
		p.stop = p.screen.Progress(func() string { return fmt.Sprintf("Reading: %d MB", p.bytes.Load()/megabyte) })
	}
	return len(data), nil
}

func (p *readProgress) end() {
	if p.stop != nil {
		p.stop()
	}
}
