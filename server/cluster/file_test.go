package cluster

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/vitals/vitals/internal/manifest"
)

func TestAFileThatIsBeingWrittenLosesNoObject(t *testing.T) {
	const (
		a     = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\n"
		whole = a + "status: {phase: Failed}\n---\napiVersion: v1\nkind: Pod\nmetadata: {name: b}\nstatus: {phase: Failed}\n"
	)
	path, now := filepath.Join(t.TempDir(), "dump.yaml"), time.Now()
	var read *file
	write := func(path, content string) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(step string, after time.Duration, objects, stale int) {
		t.Helper()
		now = now.Add(after)
		if read = read.follow(path, true, manifest.Hint{}, now); len(read.objects) != objects || len(read.kept) != stale || (read.err != nil) != (stale > 0) {
			t.Fatalf("%s: got %d objects, %d of them stale, and %v", step, len(read.objects), len(read.kept), read.err)
		}
	}
	write(path, "replicas: 2\n")
	expect("some other file", 0, 0, 0)
	write(path, whole)
	expect("whole", 0, 2, 0)

	for size := range len(whole) {
		write(path, whole[:size])
		expect("still growing", writeTime, 2, 2)
	}
	write(path, whole)
	expect("whole again", 0, 2, 0)

	write(path, "")
	expect("truncated", 0, 2, 2)
	expect("left empty", time.Hour, 2, 2)
	write(path, a)
	expect("one removed", 0, 2, 2)
	expect("soon after", writeTime/2, 2, 2)
	expect("at rest", writeTime, 1, 0)

	write(path+".new", `{"kind": "List", "items": []}`)
	if err := os.Rename(path+".new", path); err != nil {
		t.Fatal(err)
	}
	expect("replaced by an empty List", 0, 0, 0)
}
