package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/vitals/vitals/test/harness"
)

// Most of an idle process's memory is its mapped binary, so one import can undo a program's size.
func TestHeavyPackagesStayOut(t *testing.T) {
	t.Parallel()
	const module = "github.com/vitals/vitals/"
	const grpcClient = "google.golang.org/grpc/internal/transport"
	for program, heavy := range map[string][]string{
		"vitals-proxy": {
			"k8s.io/", "github.com/yuin/gopher-lua", "github.com/gin-gonic/gin", grpcClient,
			module + "server", module + "customizations", module + "assess/", module + "web",
		},
		// Any typed client of client-go's, its discovery client or its leader elector brings these.
		"vitals": {"k8s.io/client-go/kubernetes", "k8s.io/api/core/", "github.com/google/gnostic-models", grpcClient},
	} {
		out := harness.Command{Program: "go", Args: []string{"list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module + "cmd/" + program}}.Output(t)
		isHeavy := func(path string) bool {
			return slices.ContainsFunc(heavy, func(prefix string) bool { return strings.HasPrefix(path, prefix) })
		}
		for line := range strings.Lines(out) {
			paths := strings.Fields(line)
			if at := slices.IndexFunc(paths, isHeavy); at > 0 {
				t.Errorf("%s links %s, through %s", program, paths[at], paths[0])
			}
		}
	}
}
