// Package e2e tests the built binary as its users meet it: against a real
// Kubernetes API server, real gRPC servers, load balancers and a browser.
package e2e

import (
	"testing"

	"github.com/vitals/vitals/test/chromium"
	"github.com/vitals/vitals/test/harness"
)

func TestMain(m *testing.M) {
	defer chromium.Stop()
	harness.Main(m)
}
