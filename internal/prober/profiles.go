package prober

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/vitals/vitals/internal/certs"
)

// Profiles are the folders under --tls-profiles at one moment, by name. An annotation's profile is
// only ever looked up here, so it can name no other path.
type Profiles map[string]profile

type profile struct {
	certs *certs.Source
	err   error
}

// Rescan gives the profiles now in dir, and whether they differ from p. What is in a profile's
// files is its Source's to follow.
func (p Profiles) Rescan(dir string) (Profiles, bool) {
	entries, err := os.ReadDir(dir)
	if err != nil && p == nil && dir != "" {
		slog.Warn("cannot read the TLS profiles", "error", err)
	}
	found := Profiles{}
	for _, entry := range entries {
		folder := filepath.Join(dir, entry.Name())
		// A mounted volume keeps its versions in folders whose names start with dots.
		if info, err := os.Stat(folder); err == nil && info.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			found[entry.Name()] = p[entry.Name()].reopen(folder)
		}
	}
	return found, !maps.EqualFunc(p, found, func(a, b profile) bool {
		return a.certs == b.certs && fmt.Sprint(a.err) == fmt.Sprint(b.err)
	})
}

func (p profile) reopen(folder string) profile {
	present := func(name string) string {
		path := filepath.Join(folder, name)
		if _, err := os.Stat(path); err != nil {
			return ""
		}
		return path
	}
	files := certs.Files{CA: present("ca.crt"), Cert: present("tls.crt"), Key: present("tls.key")}
	if p.certs != nil && p.certs.Files() == files {
		return p
	}
	if files == (certs.Files{}) {
		return profile{err: errors.New("its folder has no ca.crt, tls.crt or tls.key")}
	}
	source, err := certs.Open(files)
	return profile{certs: source, err: err}
}

// lookup gives the certificates that a probe uses, which may be none.
func (p Profiles) lookup(s *spec) (*certs.Source, error) {
	if s.TLS == nil || s.TLS.Profile == "" {
		return nil, nil
	}
	found, ok := p[s.TLS.Profile]
	switch {
	case !ok:
		return nil, fmt.Errorf("unknown TLS profile %q: --tls-profiles has no such folder", s.TLS.Profile)
	case found.err != nil:
		return nil, fmt.Errorf("TLS profile %q: %w", s.TLS.Profile, found.err)
	case s.TLS.InsecureSkipVerify:
		return nil, nil // a client certificate goes only to a verified server
	}
	return found.certs, nil
}
