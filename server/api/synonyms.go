package api

import (
	"slices"
	"strings"
	"sync"

	"github.com/vitals/vitals/assess/builtin"
)

// synonyms spells out the kinds in a search, so that "deploy/web" and "deployments.apps/web" find "deployment/web".
func (s *server) synonyms(words []string) map[string][]string {
	found, watches := map[string][]string{}, sync.OnceValue(s.Store.Watches.All)
	for _, word := range words {
		qualified, name, hasKind := strings.Cut(word, "/")
		if !hasKind {
			continue
		}
		asked, group, _ := strings.Cut(qualified, ".")
		for _, w := range watches() {
			kind, known := strings.ToLower(w.Kind), builtin.Lookup(w.Group, w.Kind)
			names := append([]string{kind, kind + "s", w.Resource, known.Resource}, known.ShortNames...)
			synonym := kind + "/" + name
			if asked != "" && slices.Contains(names, asked) && strings.HasPrefix(w.Group, group) && !slices.Contains(found[word], synonym) {
				found[word] = append(found[word], synonym)
			}
		}
	}
	return found
}
