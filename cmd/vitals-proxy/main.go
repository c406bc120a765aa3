// Command vitals-proxy is "vitals proxy" alone, to run beside a gRPC server in every pod.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/vitals/vitals/internal/cli"
	"github.com/vitals/vitals/internal/sidecar"
)

// release is set by the linker, for archives and images.
var release string

func main() {
	var logging cli.Logging
	root := sidecar.NewCommand("vitals-proxy", &logging)
	root.Version = cli.Version(release)
	root.Flags().Bool("version", false, "print the version") // cobra's own would take -v, which is glog's
	root.CompletionOptions.DisableDefaultCmd = true
	logging.Register(root.Flags())
	root.PreRunE = func(cmd *cobra.Command, _ []string) error { return cli.SetFromEnvironment(cmd.Flags()) }

	args := os.Args[1:]
	if len(args) > 0 && args[0] == "proxy" { // in its image, it is /vitals too
		args = args[1:]
	}
	cli.Main(root, sidecar.WithTwoDashes(args))
}
