// Package healthtest runs the health_test.yaml files of an Argo CD-style script tree.
package healthtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/manifest"
)

const fileName = "health_test.yaml"

// Result is the outcome of one test, or of a test file that could not be read.
type Result struct {
	// Input is the path of the object, or of that test file.
	Input string
	// Err is nil if the test passed.
	Err error
}

// testCase takes its keys in any letter case, as encoding/json does.
type testCase struct {
	InputPath    string
	Now          time.Time
	HealthStatus struct {
		Status  assess.Status
		Message string
	}
	// Cause is checked if it is given, even as an empty list.
	Cause []assess.Ref
}

type runner struct {
	root string
	now  time.Time
	sets map[string]*customizations.Set // by the root of a tree
}

// Run runs every test below dir, with scripts seeing the given time unless a test names its own.
func Run(dir string, now time.Time) ([]Result, error) {
	r := runner{root: dir, now: now, sets: map[string]*customizations.Set{}}
	var results []Result
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", dir, err)
		case entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.Name() == fileName:
			results = append(results, r.runFile(filepath.Join(dir, path))...)
		}
		return nil
	})
	if err == nil && len(results) == 0 {
		err = fmt.Errorf("%s holds no %s", dir, fileName)
	}
	return results, err
}

func (r *runner) runFile(path string) []Result {
	cases, err := readCases(path)
	if err != nil {
		return []Result{{Input: path, Err: err}}
	}
	results := make([]Result, len(cases))
	for i, test := range cases {
		input := filepath.Join(filepath.Dir(path), test.InputPath)
		results[i] = Result{Input: input, Err: r.run(test, input, filepath.Dir(path))}
	}
	return results
}

func readCases(path string) ([]testCase, error) {
	data, err := manifest.ReadFile(path)
	if err != nil {
		return nil, err
	}
	documents, err := manifest.Documents(data)
	var cases []testCase
	for _, document := range documents {
		var file struct{ Tests []testCase }
		err = errors.Join(err, json.Unmarshal([]byte(document.JSON), &file))
		cases = append(cases, file.Tests...)
	}
	if err == nil && len(cases) == 0 {
		err = errors.New("it lists no tests")
	}
	return cases, err
}

func (r *runner) run(test testCase, input, folder string) error {
	if test.InputPath == "" {
		return errors.New("a test has no inputPath")
	}
	objects, err := manifest.DecodeFile(input)
	if err != nil {
		return err
	}
	if len(objects) == 0 {
		return errors.New("the input holds no object")
	}
	rule, err := r.resolve(objects[0], folder)
	if err != nil {
		return err
	}
	// The check is called directly, so that it runs for an object that is being deleted too.
	got, want := rule.Check.Assess(objects[0], assess.At(cmp.Or(test.Now, r.now))), test.HealthStatus
	if got.Status != want.Status || got.Message != want.Message {
		return fmt.Errorf("want %q %q, got %q %q from %s", want.Status, want.Message, got.Status, assess.Clip(got.Message), rule)
	}
	if test.Cause == nil {
		return nil
	}
	for i, ref := range test.Cause {
		test.Cause[i].Namespace = cmp.Or(ref.Namespace, objects[0].Namespace)
	}
	if named := slices.Collect(got.DependsOn.All); !slices.Equal(named, test.Cause) {
		return fmt.Errorf("want the cause %+q, got %+q from %s", test.Cause, named, rule)
	}
	return nil
}

// resolve goes by the object's own group and kind. The folder that was given may be only a part of
// the tree, whose root is then two levels above the test.
func (r *runner) resolve(obj *assess.Object, folder string) (rule *customizations.Rule, err error) {
	roots := []string{r.root}
	if _, err := os.Stat(filepath.Join(folder, "health.lua")); err == nil {
		roots = append(roots, filepath.Join(folder, "..", ".."))
	}
	for _, root := range roots {
		if r.sets[root] == nil {
			rules, err := customizations.FromDirectory(os.DirFS(root), root)
			if err != nil {
				return nil, err
			}
			r.sets[root] = customizations.NewSet(rules...)
		}
		// Seen from above its tree, a script is misplaced and so broken; the next root may do better.
		found := r.sets[root].Resolve(obj.Group, obj.Kind, "")
		if rule == nil || found.Source == customizations.SourceDirectory {
			rule = found
		}
		if rule.Source == customizations.SourceDirectory && rule.Err == nil {
			break
		}
	}
	return rule, nil
}
