// Package links checks the links in the project's Markdown.
package links

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

var (
	codeBlock   = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	codeSpan    = regexp.MustCompile("`[^`]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.+)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestEveryRelativeLinkResolves(t *testing.T) {
	for _, problem := range brokenLinks(t, os.DirFS("../..")) {
		t.Error(problem)
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	got := brokenLinks(t, fstest.MapFS{
		"README.md": {Data: []byte("# Top\n[a](docs/a.md#whats---new) [b](docs/a.md#whats---new-1) [c](docs) [d](https://example.com/x) `t[1](x)`\n" +
			"[e](docs/b.md) [f](docs/a.md#comment) [g](#bottom)")},
		"docs/a.md": {Data: []byte("## What's `--new`?\n```sh\n# comment\n[h](x)\n```\n## What's `--new`?\n[i](../README.md#top)")},
	})
	want := []string{"README.md: docs/b.md: no such file", "README.md: docs/a.md#comment: no such heading", "README.md: #bottom: no such heading"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func brokenLinks(t *testing.T, tree fs.FS) (problems []string) {
	t.Helper()
	pages := readPages(t, tree)
	for name, text := range pages {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(text, ""), -1) {
			target, err := url.Parse(match[1])
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if target.IsAbs() {
				continue
			}
			file := name
			if target.Path != "" {
				file = path.Join(path.Dir(name), target.Path)
			}
			if _, err := fs.Stat(tree, file); err != nil {
				problems = append(problems, fmt.Sprintf("%s: %s: no such file", name, match[1]))
			} else if target.Fragment != "" && !slices.Contains(anchors(pages[file]), target.Fragment) {
				problems = append(problems, fmt.Sprintf("%s: %s: no such heading", name, match[1]))
			}
		}
	}
	return problems
}

// readPages gives the text of each Markdown file, without its code blocks.
func readPages(t *testing.T, tree fs.FS) map[string]string {
	t.Helper()
	pages := map[string]string{}
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case path.Ext(name) != ".md":
			return nil
		}
		text, err := fs.ReadFile(tree, name)
		pages[name] = codeBlock.ReplaceAllString(string(text), "")
		return err
	})
	if err != nil || pages["README.md"] == "" {
		t.Fatalf("found no README.md among %d pages: %v", len(pages), err)
	}
	return pages
}

// anchors names a page's headings as GitHub does.
func anchors(text string) (names []string) {
	seen := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		name := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprintf("%s-%d", name, seen[name]-1)
		}
		names = append(names, name)
	}
	return names
}
