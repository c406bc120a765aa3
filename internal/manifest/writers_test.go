package manifest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/vitals/vitals/assess"
)

func TestOnlyWritersOfTemplatesAndDataAreKept(t *testing.T) {
	const object = `{"apiVersion": "v1", "kind": %q, "metadata": {"name": "a", "managedFields": [
		{"manager": "first", "time": "2026-03-02T08:00:00Z", "fieldsV1": {"f:data": {}}},
		{"manager": "labeller", "time": "2026-03-02T10:00:00Z", "fieldsV1": {"f:metadata": {}}},
		{"manager": "second", "time": "2026-03-02T09:00:00Z", "fieldsV1": {"f:data": {}}}]}}`
	file := read(strings.NewReader("["+fmt.Sprintf(object, "Secret")+","+fmt.Sprintf(object, "Pod")+"]"), batchBytes)
	writers := file.Writers[assess.Ref{Kind: "Secret", Name: "a"}]
	if len(file.Writers) != 1 || len(writers) != 2 || writers[0].Manager != "second" || writers[0].Time.Hour() != 9 {
		t.Errorf("got %v, %v", file.Writers, file.Err)
	}
}
