//go:build !darwin

package cluster

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/vitals/vitals/test/harness"
)

func TestEveryKindOfChangeToALargeFolderGivesAHint(t *testing.T) {
	root := t.TempDir()
	write := func(name string, version int) error {
		return os.WriteFile(filepath.Join(root, name), fmt.Appendf(nil, "{apiVersion: v%d, kind: Pod}", version), 0o600)
	}
	for i := range 2 * filesInterval / intervalPerFile {
		if err := write(fmt.Sprintf("%d.yaml", i), 1); err != nil {
			t.Fatal(err)
		}
	}
	f := &fileSource{Cluster: &Cluster{config: Config{Files: []string{root}}}}
	defer f.hints.close()
	f.scan(time.Now())
	for step, change := range []func() error{
		func() error { return write("1.yaml", 10) },
		func() error { return os.Remove(filepath.Join(root, "2.yaml")) },
		func() error { return os.Mkdir(filepath.Join(root, "new"), 0o700) },
		func() error { return write("new/a.yaml", 1) },
	} {
		for f.hints.take() {
			f.scan(time.Now())
		}
		if err := change(); err != nil {
			t.Fatal(err)
		}
		harness.Eventually(t, func() error {
			if !f.hints.take() {
				return fmt.Errorf("no hint of change %d", step)
			}
			return nil
		})
		f.scan(time.Now())
	}
	if f.files[filepath.Join(root, "new/a.yaml")] == nil {
		t.Error("the new file was not read")
	}
}
