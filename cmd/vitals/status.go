package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/cli"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/inspect/status"
	"github.com/vitals/vitals/internal/terminal"
)

type statusFlags struct {
	sourceFlags
	output     *format
	watch      bool
	failOn     assess.Status
	severities []assess.Severity
}

func newStatusCommand() *cobra.Command {
	var f statusFlags
	cmd := &cobra.Command{
		Use:   "status [KIND | KIND/NAME]",
		Short: "Show what is broken and why, or one object down to its cause",
		Long: `Show the incidents of a namespace or the cluster, critical first, or one object as a tree down to its cause.
With more than a few incidents each gets one line, and -o wide gives them all in full.

It needs nothing installed, only reads, and says what your rights kept from it. The probes of
vitals.dev/probes are not run without --server.

Exits 0 once it has reported, 1 if --fail-on is met, and 2 on bad input or if nothing could be read.`,
		Example: `  vitals status -n shop
  vitals status deploy/web
  vitals status -A --watch
  vitals status -A --severity critical -o wide
  vitals status -A --context east --context west
  vitals status --from dump/
  vitals status -l team=payments --fail-on Degraded -o json`,
		RunE: f.run,
	}
	cmd.Flags().SortFlags = false
	f.output = addFormatFlag(cmd, "wide")
	addSeverityFlag(cmd.Flags(), &f.severities)
	cmd.Flags().BoolVarP(&f.watch, "watch", "w", false, "go on, and show each change")
	cmd.Flags().Func("fail-on", "exit 1 if anything that is not muted has this `status` or a worse one", func(value string) (err error) {
		f.failOn, err = assess.ParseStatus(value)
		return err
	})
	cmd.MarkFlagsMutuallyExclusive("watch", "fail-on")
	f.register(cmd)
	f.registerFiles(cmd, "file, folder or -")
	return cmd
}

func (f *statusFlags) query(args []string) (status.Query, error) {
	query := status.Query{
		Namespace: f.searched(), Selector: f.selector, Search: len(f.from) > 0 && f.namespace == "",
		Severities: f.severities, Wide: *f.output == "wide", ForProgram: !f.forPeople(),
	}
	names, err := inspect.ParseNames(args, query.Namespace)
	if len(names) > 0 {
		query.Name = &names[0]
	}
	switch named := query.Name != nil && query.Name.Name != ""; {
	case err != nil:
	case len(names) > 1:
		err = errors.New("give one kind or one object, or choose several with -l")
	case named && f.selector != nil:
		err = errors.New("give a name or -l, not both")
	case named && f.severities != nil:
		err = errors.New("--severity chooses among incidents, so it cannot go with the name of one object")
	case !named && f.namespace == "": // there is no context to give one
		query.Namespace = ""
	}
	return query, err
}

func (f *statusFlags) run(cmd *cobra.Command, args []string) error {
	f.once = !f.watch
	if f.watch && cmd.Flags().Changed("now") {
		return errors.New("--now is for one report, so it cannot go with --watch")
	}
	if i := slices.Index(f.from, "-"); i >= 0 {
		f.from[i] = os.Stdin.Name()
	}
	names, _ := inspect.ParseNames(args, "") // the query tells of a bad one
	if err := f.open(cmd, len(names) > 0 && names[0].Name != ""); err != nil {
		return err
	}
	query, err := f.query(args)
	if err != nil {
		return err
	}
	stopProgress := sync.OnceFunc(f.showProgress(cmd.ErrOrStderr()))
	defer stopProgress()
	if f.watch {
		ctx, stop := cli.UntilSignalled(cmd.Context())
		defer stop()
		return status.Watch(ctx, f.source, query, func(report *status.Report, err error) {
			stopProgress()
			f.printChange(cmd, report, err)
		})
	}

	report, err := status.Read(cmd.Context(), f.source, query)
	if stopProgress(); err == nil {
		err = f.print(cmd, report)
	}
	switch {
	case err != nil:
		return err
	case report.BadInput():
		return cli.Exit(cli.BadInput, nil) // the report has said why
	case f.failOn != assess.None && report.Reaches(f.failOn):
		return cli.Exit(exitFailed, nil)
	case report.Tree != nil && report.Status == assess.Missing && report.Rule == nil:
		return cli.Exit(cli.BadInput, nil) // the report has said that it does not exist
	case f.failOn != assess.None && report.Doubt() != nil:
		return fmt.Errorf("%w, so --fail-on cannot pass", report.Doubt())
	}
	return nil
}

func (f *statusFlags) forPeople() bool { return *f.output == "table" || *f.output == "wide" }

func (f *statusFlags) print(cmd *cobra.Command, report *status.Report) error {
	if !f.forPeople() {
		return printValue(cmd.OutOrStdout(), *f.output, report)
	}
	screen, now := terminal.For(cmd.OutOrStdout()), time.Now()
	if local, isLocal := f.source.(*inspect.Local); f.now != nil {
		now = f.now()
	} else if isLocal && !local.CapturedAt().IsZero() {
		now = local.CapturedAt()
		screen.Line("", "", terminal.Faint.Of("As of "+now.Format(time.DateTime+" MST")+", when the dump was captured"))
	}
	report.Print(screen, now)
	return nil
}

func (f *statusFlags) printChange(cmd *cobra.Command, report *status.Report, err error) {
	switch screen := terminal.For(cmd.OutOrStdout()); {
	case f.forPeople():
		screen.Clear()
		screen.Line("", "", terminal.Faint.Of("--- "+time.Now().Format(time.TimeOnly)))
	case *f.output == "yaml" && err == nil:
		fmt.Fprintln(screen.Out, "---")
	}
	if err == nil {
		err = f.print(cmd, report)
	}
	if err != nil {
		noteTo(cmd)(err.Error())
	}
}
