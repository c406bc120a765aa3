package main

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/cli"
	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/internal/terminal"
	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/cluster/rules"
	"github.com/vitals/vitals/server/engine"
)

func newAssessCommand() *cobra.Command {
	var (
		files    rules.Files
		trusted  []string
		failOn   assess.Status
		snapshot engine.Snapshot
	)
	cmd := &cobra.Command{
		Use:   "assess PATH...",
		Short: "Give verdicts for files, folders or standard input (-)",
		Long: `Give a verdict for each object in files, folders or standard input (-), in input order.
The objects explain one another, and rule ConfigMaps among them apply, as in a cluster.

Files in a folder that hold no Kubernetes object are passed over.

Exits 0 once all are assessed, 1 if --fail-on is met, and 2 on bad input. With --fail-on, a broken
rule is bad input, and so is having no object to assess.`,
		Example: `  kubectl get deployments,pods -A -o yaml | vitals assess -
  vitals assess --rules argocd-cm.yaml --fail-on Degraded -o json dump/`,
		Args: cobra.MinimumNArgs(1),
	}
	addRuleFlags(cmd.Flags(), &files, &trusted)
	addCompleteFlag(cmd.Flags(), &snapshot.Complete)
	addStuckFlag(cmd.Flags(), &snapshot.StuckAfter)
	output, now := addFormatFlag(cmd), addNowFlag(cmd.Flags(), orCaptured)
	cmd.Flags().Func("fail-on", "exit 1 if an object has this `status` or a worse one, unless it is muted or is history, such as an evicted pod", func(value string) (err error) {
		failOn, err = assess.ParseStatus(value)
		return err
	})

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		files.Note = noteTo(cmd)
		given, err := files.Load()
		if err != nil {
			return err
		}
		read, badInput := input{cmd: cmd}.read(paths)
		objects := read.Objects
		for obj := range manifest.ConfigMaps(objects) {
			given = append(given, customizations.Trust(trusted).Rules(obj)...)
		}
		set := customizations.NewSet(given...)
		for _, report := range set.Report(nil) {
			if report.Err != nil || report.NeverMatches != nil {
				cmd.PrintErrln("vitals: warning:", text.Printable(report.String()+": "+report.Problems()[0]))
			}
		}

		snapshot.Now, snapshot.Rule = *now, set.Resolve
		if len(read.Dumps) > 0 {
			snapshot.Listed = read.Listed.Has
			if !cmd.Flags().Changed("now") {
				snapshot.Now = cmp.Or(read.Dumps.CapturedAt(manifest.Each(objects)), *now)
			}
		}
		started := time.Now()
		stop := terminal.For(cmd.ErrOrStderr()).Progress(func() string {
			return fmt.Sprintf("Assessing %d objects: %v", len(objects), time.Since(started).Truncate(time.Second))
		})
		results := snapshot.EvaluatePacked(objects)
		stop()
		if len(results) > 0 || badInput == nil {
			err = printList(cmd.OutOrStdout(), *output, verdicts(results), []string{"KIND", "NAMESPACE", "NAME", "STATUS", "RULE", "MESSAGE"}, verdictRow)
		}
		if err = errors.Join(badInput, err); err != nil {
			return err
		}
		if failOn == assess.None {
			return nil
		}
		return outcome(results, set, failOn)
	}
	return cmd
}

// outcome is nil only if the results show that no object is as bad as failOn.
func outcome(results []engine.Result, set *customizations.Set, failOn assess.Status) error {
	switch {
	case slices.ContainsFunc(results, func(r engine.Result) bool { return !r.History && !r.Muted && r.Status.Rank() >= failOn.Rank() }):
		return cli.Exit(exitFailed, nil)
	case len(set.Broken()) > 0:
		return errors.New("a rule is broken, so --fail-on cannot pass")
	case len(results) == 0:
		return errors.New("the input is empty: it holds no objects, so --fail-on cannot pass; is the namespace or selector mistyped?")
	default:
		return nil
	}
}

func verdicts(results []engine.Result) iter.Seq[client.Verdict] {
	return func(yield func(client.Verdict) bool) {
		for i := range results {
			if !yield(results[i].Verdict()) {
				return
			}
		}
	}
}

func verdictRow(v client.Verdict) []string {
	rule := v.Rule.Source
	if v.Rule.Source == customizations.SourceConfigMap || v.Rule.Source == customizations.SourceDirectory {
		rule = v.Rule.Ref + ":" + v.Rule.Key
	}
	return []string{assess.GroupKind(v.Group, v.Kind), v.Namespace, v.Name, string(v.Status), rule, assess.Sentences(v.Message, v.MuteNote())}
}
