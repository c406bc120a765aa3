package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/cli"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/mcp"
	"github.com/vitals/vitals/server/kube"
)

type mcpFlags struct {
	sourceFlags
	severities []assess.Severity
}

func newMCPCommand() *cobra.Command {
	var f mcpFlags
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Give an AI agent the incidents and their diagnoses, over the Model Context Protocol",
		Long: `Serve the Model Context Protocol on standard input and output, for a client that starts this command.
Its tools are list_incidents, diagnose, find_objects and wait.

It reads what status reads, with the same rights, and writes nothing. The tools cover all that you may
see, or only the namespace of -n.

Exits 0 when standard input closes, and 2 on bad flags.`,
		Example: `  vitals mcp
  vitals mcp -n shop --context staging
  vitals mcp --server http://127.0.0.1:8080
  vitals mcp --from dump/`,
		Args: cobra.NoArgs,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	f.register(cmd)
	f.registerFiles(cmd, "file or folder")
	addSeverityFlag(flags, &f.severities)
	flags.Lookup("namespace").Usage = "`name` of the only namespace that the tools cover (default: all that you may see)"
	flags.Lookup("all-namespaces").Usage = "cover all that you may see, even with -n"
	return cmd
}

func (f *mcpFlags) run(cmd *cobra.Command, _ []string) error {
	for _, path := range f.from {
		if isStdin(path) {
			return errors.New("standard input carries the protocol, so --from cannot read it; save the objects to a file")
		}
		f.once = f.once || isPipe(path)
	}
	// A credential plugin would inherit these two, and any library may print.
	in, out := os.Stdin, os.Stdout
	nothing, err := os.Open(os.DevNull)
	if err != nil {
		return err
	}
	os.Stdin, os.Stdout = nothing, os.Stderr

	options := mcp.Options{Version: version(), Selector: f.selector, Severities: f.severities, FromFiles: len(f.from) > 0, FromServer: f.server.URL != ""}
	if !f.all {
		options.Namespace = f.namespace // before open puts the context's there
	}
	if err := f.open(cmd, false); err != nil {
		return err
	}
	ctx, stop := cli.UntilSignalled(cmd.Context())
	defer stop()
	options.DefaultNamespace = f.defaultNamespace()
	if options.Session, err = f.session(ctx, options.Namespace); err != nil {
		return err
	}
	return mcp.Serve(ctx, in, out, options)
}

func (f *mcpFlags) session(ctx context.Context, only string) (inspect.Session, error) {
	local, isLocal := f.source.(*inspect.Local)
	if !isLocal {
		return f.source.(*inspect.Server), nil
	}
	var hints []string
	for _, name := range f.contexts {
		if namespace, err := kube.DefaultNamespace(f.kubeconfig, name); err == nil {
			hints = append(hints, namespace)
		}
	}
	return local.Reside(ctx, only, hints)
}

// isPipe is true of a path that can be read only once, as from <(kubectl get ...).
func isPipe(path string) bool {
	file, err := os.Stat(path)
	return err == nil && !file.IsDir() && !file.Mode().IsRegular()
}

func isStdin(path string) bool {
	file, _ := os.Stat(path)
	stdin, _ := os.Stdin.Stat()
	return path == "-" || os.SameFile(file, stdin)
}
