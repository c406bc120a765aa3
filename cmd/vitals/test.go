package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/vitals/vitals/customizations/healthtest"
	"github.com/vitals/vitals/internal/cli"
	"github.com/vitals/vitals/internal/text"
)

func newTestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test DIR",
		Short: "Run every health_test.yaml of an Argo CD-style script tree",
		Long: `Run every health_test.yaml below DIR. Each input is judged by the tree's script for its
own group and kind, and both status and message must match.

Exits 1 if a test fails.`,
		Example: "  vitals test resource_customizations/",
		Args:    cobra.ExactArgs(1),
	}
	now := addNowFlag(cmd.Flags(), "the present")
	verbose := cmd.Flags().BoolP("verbose", "v", false, "list the tests that pass too")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		results, err := healthtest.Run(args[0], *now)
		if err != nil {
			return err
		}
		out, failed := cmd.OutOrStdout(), 0
		for _, result := range results {
			if result.Err != nil {
				failed++
				fmt.Fprintln(out, text.Printable(fmt.Sprintf("FAIL %s: %v", result.Input, result.Err)))
			} else if *verbose {
				fmt.Fprintln(out, "ok  ", text.Printable(result.Input))
			}
		}
		fmt.Fprintf(out, "%d passed, %d failed\n", len(results)-failed, failed)
		if failed > 0 {
			return cli.Exit(exitFailed, nil)
		}
		return nil
	}
	return cmd
}
