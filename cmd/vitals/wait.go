package main

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/vitals/vitals/internal/cli"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/inspect/wait"
	"github.com/vitals/vitals/internal/labelset"
	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/internal/terminal"
)

type waitFlags struct {
	sourceFlags
	waiter    wait.Waiter
	output    *format
	paths     []string
	recursive bool
}

func newWaitCommand() *cobra.Command {
	var f waitFlags
	cmd := &cobra.Command{
		Use:   "wait (-f FILE | KIND/NAME... | [KIND] -l SELECTOR)",
		Short: "Wait until a deploy is healthy, and fail as soon as it is broken",
		Long: `Wait until objects are Healthy for their present spec, and print each change meanwhile.

What they apply, as a Kustomization or an Application does, is waited for too. What the previous rollout
left neither passes nor fails them. An object with no health passes once it exists, and a Suspended one
is named and not waited for. The probes of vitals.dev/probes are not run without --server.

Exits 0 once all are Healthy, 1 once one has failed, 2 on bad input and 3 at --timeout.`,
		Example: `  kubectl apply -f manifests/ && vitals wait -f manifests/
  helm get manifest web -n shop | vitals wait -n shop -f -
  vitals wait deploy/web sts/db --timeout 5m
  vitals wait -l app.kubernetes.io/instance=web`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringSliceVarP(&f.paths, "filename", "f", nil, "file, folder, URL or - (`path`) that holds the objects, as for kubectl apply; repeatable")
	flags.BoolVarP(&f.recursive, "recursive", "R", false, "also read the folders inside a folder")
	flags.DurationVar(&f.waiter.Timeout, "timeout", 10*time.Minute, "how long to wait")
	flags.DurationVar(&f.waiter.Settle, "settle", wait.DefaultSettle, "how long a pass or a failure must hold")
	f.output = addFormatFlag(cmd)
	f.register(cmd)
	return cmd
}

func (f *waitFlags) run(cmd *cobra.Command, args []string) error {
	if f.waiter.Timeout <= 0 || f.waiter.Settle < 0 {
		return errors.New("--timeout must be above zero, and --settle cannot be negative")
	}
	if err := f.open(cmd, true); err != nil {
		return err
	}
	if err := f.choose(cmd, args); err != nil {
		return err
	}
	if server, remote := f.source.(*inspect.Server); remote {
		if server.Verify = server.Cluster != nil; !server.Verify {
			noteTo(cmd)("found no kubeconfig, so only --settle guards against a verdict that lags the deploy")
		}
	}

	out := cmd.OutOrStdout()
	if *f.output != "table" {
		out = cmd.ErrOrStderr()
	}
	printer := &wait.Printer{Screen: terminal.For(out), Namespace: f.searched(), Start: time.Now()}
	f.waiter.Source, f.waiter.Listener = f.source, printer
	result, err := f.waiter.Run(cmd.Context())
	if err != nil {
		return err
	}
	if printer.End(result); *f.output != "table" {
		err = printValue(cmd.OutOrStdout(), *f.output, result)
	}
	switch result.State {
	case wait.Failed:
		return cli.Exit(exitFailed, err)
	case wait.TimedOut:
		return cli.Exit(exitTimeout, err)
	}
	return err
}

// choose tells the waiter which objects to wait for.
func (f *waitFlags) choose(cmd *cobra.Command, args []string) (err error) {
	w := &f.waiter
	if w.Names, err = inspect.ParseNames(args, f.defaultNamespace()); err != nil {
		return err
	}
	named := slices.ContainsFunc(w.Names, func(n inspect.Name) bool { return n.Name != "" })
	switch {
	case len(f.paths) > 0 && len(args) == 0:
		return f.readManifests(cmd)
	case len(f.paths) > 0 || named == (f.selector != nil):
		return errors.New("say what to wait for with one of -f FILE, KIND/NAME and -l SELECTOR")
	case named && f.all:
		return errors.New("an object cannot be found by name in all namespaces; give -n")
	}
	w.Selector, w.Namespace = f.selector, f.searched()
	return nil
}

func (f *waitFlags) readManifests(cmd *cobra.Command) error {
	read, err := input{cmd: cmd, flat: !f.recursive, urls: true}.read(f.paths)
	w := &f.waiter
	for obj := range manifest.Each(read.Objects) {
		if f.selector == nil || f.selector.Matches(new(labelset.FromJSON(obj.Metadata.Get("labels")))) {
			name, bad := inspect.NameOf(obj, f.defaultNamespace())
			w.Names, err = append(w.Names, name), cmp.Or(err, bad)
		}
		w.KindsMayCome = w.KindsMayCome || obj.Kind == "CustomResourceDefinition"
	}
	if err == nil && len(w.Names) == 0 {
		err = errors.New("the input holds no object to wait for")
	}
	return err
}
