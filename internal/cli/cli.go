// Package cli is what the programs' command lines have in common.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/internal/memory"
	"github.com/vitals/vitals/internal/text"
)

// BadInput is the exit code for any error that does not come from [Exit].
const BadInput = 2

type exitError struct {
	code int
	err  error
}

func (e exitError) Error() string { return fmt.Sprint(e.err) }

// Exit gives an error that ends the program with a code of its own, and prints err if there is one.
func Exit(code int, err error) error { return exitError{code, err} }

// Main runs a program's root command, and exits if it fails.
func Main(root *cobra.Command, args []string) {
	memory.Tune()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.SetArgs(args)
	err, code := root.Execute(), BadInput
	if err == nil {
		return
	}
	if exit, ok := errors.AsType[exitError](err); ok {
		err, code = exit.err, exit.code
	}
	for _, one := range manifest.Split(err) {
		fmt.Fprintf(os.Stderr, "%s: %s\n", root.Name(), text.Printable(one.Error()))
	}
	os.Exit(code)
}

// excludes is the annotation in which a flag names the others that it cannot go with.
const excludes = "vitals.dev/excludes"

// Exclude has a flag, when it is typed, win over the variables of others that it cannot go with.
func Exclude(flags *pflag.FlagSet, name string, others ...string) {
	_ = flags.SetAnnotation(name, excludes, others) // which fails only for an unknown flag
}

// SetFromEnvironment gives each flag that was not typed the value of its VITALS_ variable, if set.
func SetFromEnvironment(flags *pflag.FlagSet) (err error) {
	ignored := []string{"help", "version"}
	flags.Visit(func(typed *pflag.Flag) { ignored = append(append(ignored, typed.Name), typed.Annotations[excludes]...) })
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "VITALS_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		value, set := os.LookupEnv(name)
		if !set || slices.Contains(ignored, flag.Name) || value == "" && flag.Value.Type() != "string" {
			return
		}
		if bad := flags.Set(flag.Name, value); bad != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", name, bad))
		}
	})
	return err
}

// UntilSignalled ends at the first SIGTERM or interrupt. A second one kills the process.
func UntilSignalled(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(parent, syscall.SIGTERM, os.Interrupt)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// Version is the release that the linker set, or else what Go recorded: a module version or one made from the commit.
func Version(release string) string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}
