package cluster

import (
	"slices"
	"strings"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/customizations"
)

// An InstalledKind is one that a cluster has, whether or not it is watched.
type InstalledKind struct {
	customizations.Kind
	Namespaced bool
	// Unselected is why the selection leaves it out, as in [client.OutOfReach], or "" if it does not.
	Unselected string
}

// InstalledKinds lists, in order, the kinds that the API server serves or the files hold. It gives nil
// until they are known.
func (c *Cluster) InstalledKinds() (kinds []InstalledKind) {
	namespaced := c.installed.Load()
	if namespaced == nil {
		return nil
	}
	for kind, isNamespaced := range *namespaced {
		kinds = append(kinds, InstalledKind{kind, isNamespaced, c.options.Selection.whyUnselected(kind, isNamespaced)})
	}
	slices.SortFunc(kinds, func(a, b InstalledKind) int { return strings.Compare(a.String(), b.String()) })
	return kinds
}

// setInstalled takes whether each kind is namespaced, and keeps the map.
func (c *Cluster) setInstalled(namespaced map[customizations.Kind]bool) {
	namespaced[secretKind] = true
	c.installed.Store(&namespaced)
}

func (s Selection) whyUnselected(kind customizations.Kind, namespaced bool) string {
	switch {
	case kind == secretKind:
		return client.Secret
	case !s.HasKind(kind):
		return client.Excluded
	case len(s.watchedNamespaces(namespaced)) == 0:
		return client.OutsideNamespaces
	}
	return ""
}

// installed gives whether each known kind is namespaced.
func (t *kindTable) installed() map[customizations.Kind]bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	namespaced := map[customizations.Kind]bool{}
	for _, kinds := range []map[customizations.Kind]servedKind{t.discovered, t.defined} {
		for kind, served := range kinds {
			namespaced[kind] = served.namespaced
		}
	}
	return namespaced
}
