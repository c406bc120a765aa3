// Command vitals tells whether each thing in a Kubernetes cluster is healthy, and why.
package main

import (
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/klog/v2"

	"github.com/vitals/vitals/internal/cli"
	"github.com/vitals/vitals/internal/sidecar"
)

// Exit codes, beside cli.BadInput.
const (
	exitFailed  = 1
	exitTimeout = 3
)

func main() {
	root := newRootCommand()
	if strings.HasPrefix(filepath.Base(os.Args[0]), "kubectl-") {
		nameAsPlugin(root)
	}
	args := os.Args[1:]
	if len(args) > 0 && args[0] == "proxy" {
		args = sidecar.WithTwoDashes(args)
	}
	cli.Main(root, args)
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "vitals",
		Short: "Tell whether each thing in a Kubernetes cluster is healthy, and why",
		Long: `Vitals tells people, dashboards and load balancers whether each thing in a
Kubernetes cluster is healthy, and why.

Any flag can also be set in the environment: --lb-listen as VITALS_LB_LISTEN.`,
		Example: `  vitals status -A
  vitals serve
  kubectl get deployments,pods -A -o yaml | vitals assess -`,
	}
	addVersionFlag(root)
	var logging cli.Logging
	logging.Register(root.PersistentFlags())
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if err := cli.SetFromEnvironment(cmd.Flags()); err != nil {
			return err
		}
		err := logging.Apply(os.Stderr)
		klog.SetSlogLogger(slog.Default())
		return err
	}
	root.AddCommand(
		newStatusCommand(),
		newWaitCommand(),
		newMCPCommand(),
		newMuteCommand(),
		newUnmuteCommand(),
		newServeCommand(),
		newAssessCommand(),
		sidecar.NewCommand("vitals proxy", &logging),
		newTestCommand(),
		newRulesCommand(),
		newRBACCommand(),
		newNotifyCommand(),
		newVersionCommand(),
	)
	return root
}

// silenceLog is for the commands that say what went wrong in their own words.
func silenceLog(cmd *cobra.Command) {
	if !cmd.Flags().Changed("log-level") {
		slog.SetDefault(slog.New(slog.DiscardHandler))
		klog.SetSlogLogger(slog.Default())
	}
}

// nameAsPlugin has the help say "kubectl vitals".
func nameAsPlugin(root *cobra.Command) {
	root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl vitals"}
	command := regexp.MustCompile(`(?m)(^ +|[|&] )vitals `)
	for queue := []*cobra.Command{root}; len(queue) > 0; queue = append(queue[1:], queue[0].Commands()...) {
		queue[0].Example = command.ReplaceAllString(queue[0].Example, "${1}kubectl vitals ")
	}
}
