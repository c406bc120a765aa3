package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/mute"
	"github.com/vitals/vitals/internal/terminal"
	"github.com/vitals/vitals/server/kube"
)

func newMuteCommand() *cobra.Command {
	var (
		f              targetFlags
		length, reason string
	)
	cmd := &cobra.Command{
		Use:   "mute KIND/NAME --for DURATION",
		Short: "Stop the alerts and notifications about an object for a time",
		Long: `Mute an object and what it owns. Name the subject of an incident to mute all of that incident, or a
Namespace to mute everything in it.

It writes the annotations vitals.dev/mute-until and vitals.dev/mute-reason, with your own right to patch
the object. They replace any earlier mute and its reason.`,
		Example: `  vitals mute deploy/web -n shop --for 2h --reason 'Restoring the database'
  vitals mute Deployment shop/web --for 90m
  vitals mute node/worker-3 --for 1d`,
		RunE: func(cmd *cobra.Command, args []string) error {
			duration, err := clock.ParseDuration(length)
			switch {
			case length == "":
				return errors.New("say how long to mute it with --for, such as --for 90m, 2h or 1d")
			case err != nil || duration <= 0:
				return fmt.Errorf("--for must be a length of time above zero, such as 90m, 2h or 1d, not %q", length)
			}
			return f.run(cmd, args, func(target mute.Target) ([]string, error) {
				return target.Mute(cmd.Context(), time.Now(), duration, strings.TrimSpace(reason))
			})
		},
	}
	cmd.Flags().StringVar(&length, "for", "", "how long to mute it: a `duration` such as 90m, 2h or 1d")
	cmd.Flags().StringVar(&reason, "reason", "", "`text` that tells others why")
	f.register(cmd)
	return cmd
}

func newUnmuteCommand() *cobra.Command {
	var f targetFlags
	cmd := &cobra.Command{
		Use:   "unmute KIND/NAME",
		Short: "End an object's mute",
		Long: `Remove the annotations that "vitals mute" writes, with your own right to patch the object.

It says so if the object stays muted through an owner, its Namespace or Argo CD's annotation.`,
		Example: `  vitals unmute deploy/web -n shop`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return f.run(cmd, args, func(target mute.Target) ([]string, error) { return target.Unmute(cmd.Context(), time.Now()) })
		},
	}
	f.register(cmd)
	return cmd
}

// targetFlags say where the object of mute or unmute is.
type targetFlags struct{ kubeconfig, context, namespace string }

func (f *targetFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	addNamespaceFlag(flags, &f.namespace)
	addClusterFlags(flags, &f.kubeconfig, &f.context)

	// People carry these over from status, so they get a reason and not "unknown flag".
	refused := []string{"from", "server", "cluster"}
	for _, name := range refused {
		flags.String(name, "", "")
		flags.Lookup(name).Hidden = true
	}
	// This runs before the environment is read, so a VITALS_SERVER that is meant for status does no harm.
	cmd.Args = func(*cobra.Command, []string) error {
		for _, name := range refused {
			if flags.Changed(name) {
				return fmt.Errorf("--%s cannot go with %s: a mute is an annotation on the live object, written with your own rights; choose its cluster with --context", name, cmd.Name())
			}
		}
		return nil
	}
}

// run finds the object, acts on it and prints the outcome.
func (f *targetFlags) run(cmd *cobra.Command, args []string, act func(mute.Target) ([]string, error)) error {
	silenceLog(cmd)
	name, err := inspect.ParseName(args)
	if err != nil {
		return err
	}
	if name.Namespace != "" && f.namespace != "" && name.Namespace != f.namespace {
		return fmt.Errorf("the name says the namespace %s, but -n says %s", name.Namespace, f.namespace)
	}
	config, err := kube.Connect(f.kubeconfig, f.context)
	if err != nil {
		return err
	}
	namespace, err := kube.DefaultNamespace(f.kubeconfig, f.context)
	if err != nil {
		return err
	}
	cluster, err := inspect.NewLookup(config)
	if err != nil {
		return err
	}
	target, err := mute.Resolve(cmd.Context(), cluster, name, cmp.Or(f.namespace, namespace))
	if err != nil {
		return err
	}
	lines, err := act(target)
	for _, line := range lines {
		terminal.For(cmd.OutOrStdout()).Line("", "  ", terminal.Plain.Of(line))
	}
	return err
}
