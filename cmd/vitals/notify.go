package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/vitals/vitals/internal/cli"
	"github.com/vitals/vitals/server/notify"
)

func addReceiverFlags(flags *pflag.FlagSet, config *notify.Config) {
	flags.Var((*list)(&config.Alertmanagers), "alertmanager", "post each warning or critical incident to the Alertmanager at this `URL`; repeatable")
	flags.StringVar(&config.File, "notify", "", "`file` of webhooks to tell of incidents: Slack, Teams or JSON")
	flags.StringVar(&config.DashboardURL, "dashboard-url", "", "`URL` at which people reach the dashboard, for links in notifications")
}

func newNotifyCommand() *cobra.Command {
	var config notify.Config
	test := &cobra.Command{
		Use:   "test",
		Short: "Send a sample incident to each webhook and Alertmanager",
		Long: `Send a sample incident to each webhook and Alertmanager, whatever its filters, and
report how each took it. It needs no cluster.

Exits 1 if a receiver fails.`,
		Example: `  vitals notify test --notify webhooks.yaml --alertmanager http://localhost:9093
  kubectl -n vitals exec deploy/vitals -- /vitals notify test`,
		Args: noURLArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			results, err := notify.SendSample(cmd.Context(), config)
			if err == nil && len(results) == 0 {
				return errors.New("there is no receiver: give --alertmanager, or --notify with a file that lists one")
			}
			for _, result := range results {
				if result.Err == nil {
					fmt.Fprintln(cmd.OutOrStdout(), "ok  ", result.Receiver)
					continue
				}
				fmt.Fprintf(cmd.OutOrStdout(), "FAIL %s: %v\n", result.Receiver, result.Err)
				err = cli.Exit(exitFailed, nil)
			}
			return err
		},
	}
	addReceiverFlags(test.Flags(), &config)
	cmd := &cobra.Command{Use: "notify", Short: "Check the receivers of notifications", Args: noURLArguments}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	cmd.AddCommand(test)
	return cmd
}

// noURLArguments refuses arguments without quoting them as cobra would, since one may be a secret URL.
func noURLArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("unexpected argument; see %s --help", cmd.CommandPath())
	}
	return nil
}
