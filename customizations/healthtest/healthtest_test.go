package healthtest_test

import (
	"os"
	"testing"
	"testing/fstest"
	"time"

	"github.com/vitals/vitals/customizations/healthtest"
)

func TestATestMayNameItsTime(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"example.com/Widget/health.lua":  {Data: []byte(`return {status = "Healthy", message = os.date("%Y")}`)},
		"example.com/Widget/widget.yaml": {Data: []byte(`{apiVersion: example.com/v1, kind: Widget}`)},
		"example.com/Widget/health_test.yaml": {Data: []byte(`tests:
- {inputPath: widget.yaml, healthStatus: {status: Healthy, message: "2020"}, now: 2020-06-01T00:00:00Z}
- {inputPath: widget.yaml, healthStatus: {status: Healthy, message: "2030"}}
`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	results, err := healthtest.Run(dir, time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC))
	if err != nil || len(results) != 2 || results[0].Err != nil || results[1].Err != nil {
		t.Errorf("got %v: %v", results, err)
	}
}

func TestATestMayNameTheCause(t *testing.T) {
	for cause, passes := range map[string]bool{
		`null`: true,
		`[{group: example.com, kind: Pool, name: main}]`:                   true,
		`[{group: example.com, kind: Pool, name: main, namespace: shop}]`:  true,
		`[{group: example.com, kind: Pool, name: main, namespace: other}]`: false,
		`[{kind: Pool, name: main}]`:                                       false,
		`[]`:                                                               false,
	} {
		dir := t.TempDir()
		err := os.CopyFS(dir, fstest.MapFS{
			"example.com/Widget/health.lua":       {Data: []byte(`return {status = "Degraded", cause = {group = "example.com", kind = "Pool", name = "main"}}`)},
			"example.com/Widget/widget.yaml":      {Data: []byte(`{apiVersion: example.com/v1, kind: Widget, metadata: {namespace: shop}}`)},
			"example.com/Widget/health_test.yaml": {Data: []byte(`tests: [{inputPath: widget.yaml, healthStatus: {status: Degraded}, cause: ` + cause + `}]`)},
		})
		if err != nil {
			t.Fatal(err)
		}
		results, err := healthtest.Run(dir, time.Time{})
		if err != nil || len(results) != 1 || (results[0].Err == nil) != passes {
			t.Errorf("with the cause %s, got %v: %v", cause, results, err)
		}
	}
}
