package dump

import (
	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/manifest"
)

// Input is what a file or folder holds, with the dumps in it and the kinds that they hold whole.
type Input struct {
	manifest.Input
	Dumps  Set
	Listed Listed
}

// Load is [manifest.Loader.Load] for a folder that may hold dumps.
func Load(loader manifest.Loader, path string) (input Input, err error) {
	if !loader.Flat {
		input.Dumps = Find(path)
	}
	input.Listed, loader.Hint = Listed{}, input.Dumps.Hint
	input.Input, err = loader.Load(path)
	for _, file := range input.Hints {
		input.Listed.Add(file)
	}
	if len(input.Dumps) > 0 { // a must-gather has each pod twice
		input.Objects = lastOfEach(input.Objects)
	}
	return input, err
}

func lastOfEach(objects []manifest.Packed) (kept []manifest.Packed) {
	last := make(map[assess.Ref]int, len(objects))
	for i, obj := range objects {
		last[obj.Ref] = i
	}
	for i, obj := range objects {
		if last[obj.Ref] == i || obj.Name == "" {
			kept = append(kept, obj)
		}
	}
	return kept
}
