package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/test/scene"
)

const (
	checkoutFile = "shop/checkout.yaml"
	// versionFile stands in for the values of checkout's Helm release.
	versionFile = "checkout-version.txt"
)

// A folder holds the cluster's objects and logs.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

// checkUnused allows a folder that is new, empty or an earlier demo's.
func (f folder) checkUnused() error {
	entries, err := os.ReadDir(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if _, err := os.Stat(f.path(versionFile)); err != nil && len(entries) > 0 {
		return fmt.Errorf("-dir %s holds other files: give a new or empty folder", f)
	}
	return nil
}

// writeShop writes the whole story, as of a time.
func (f folder) writeShop(ctx context.Context, now time.Time, grpcPorts []int) error {
	history, err := lastNight(ctx, now)
	if err != nil {
		return fmt.Errorf("replaying last night: %w", err)
	}
	errs := []error{f.write(versionFile, badVersion+"\n"), f.writeObjects("vitals/state.yaml", now, history)}
	for name, objects := range shop(grpcPorts) {
		errs = append(errs, f.writeObjects(name, now, objects...))
	}
	failing := badCheckout()
	for i := range failing.pods {
		pod := failing.podName(i)
		errs = append(errs, f.write(filepath.Join(failing.namespace, pod, "logs.txt"), checkoutLog(pod, now)))
	}
	return errors.Join(errs...)
}

func (f folder) writeObjects(name string, now time.Time, objects ...scene.Object) error {
	var documents []string
	for _, obj := range objects {
		documents = append(documents, obj.YAML(now))
	}
	return f.write(name, strings.Join(documents, "---\n"))
}

// write renames the file into place, so that Vitals never reads half of it.
func (f folder) write(name, content string) error {
	path := f.path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", []byte(content), 0o644); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

// awaitRollback does what Helm and the controllers would, once the version file names the good version.
func (f folder) awaitRollback(ctx context.Context, start time.Time) {
	for last := badVersion; clock.Sleep(ctx, 250*time.Millisecond); {
		content, _ := os.ReadFile(f.path(versionFile)) // an editor may be replacing it
		switch version := strings.TrimSpace(string(content)); version {
		case "", last:
		case goodVersion:
			now := time.Now()
			if err := f.writeObjects(checkoutFile, now, checkoutObjects(rolledBackCheckout(now.Sub(start)))...); err != nil {
				say("cannot roll checkout back: %v", err)
			} else {
				say("checkout is back at %s. Its incident clears now, and ends in a minute.", goodVersion)
			}
			return
		default:
			say("checkout has no working version %q. Try %s.", version, goodVersion)
			last = version
		}
	}
}
