package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/cli"
	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/cluster/rules"
	"github.com/vitals/vitals/server/kube"
	"github.com/vitals/vitals/server/probe"
)

func newRulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "List, lint and pack rules",
		// Without these, cobra answers a mistyped subcommand with help and success.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newRulesListCommand(), newRulesLintCommand(), newRulesPackCommand())
	return cmd
}

// ruleInputs are where list and lint find rules.
type ruleInputs struct {
	files               rules.Files
	trusted             []string
	cluster             bool
	kubeconfig, context string
	// probes is shown the other objects in the paths.
	probes *probe.Linter
	// client is set by load, if the cluster is read.
	client *kube.Client
}

func (in *ruleInputs) register(cmd *cobra.Command) {
	in.probes = probe.NewLinter()
	addRuleFlags(cmd.Flags(), &in.files, &in.trusted)
	cmd.Flags().BoolVar(&in.cluster, "cluster", false, "read the cluster too; --kubeconfig and --context imply it")
	addClusterFlags(cmd.Flags(), &in.kubeconfig, &in.context)
}

func (in *ruleInputs) load(cmd *cobra.Command, paths []string) (rules.Contents, error) {
	in.files.Note = noteTo(cmd)
	all, err := in.files.Read()
	for _, path := range paths {
		before := in.probes.Annotations()
		found, bad := in.files.At(path, in.trusted, in.probes.Add)
		all.Add(found)
		if !errors.Is(bad, rules.ErrNoConfigMap) || in.probes.Annotations() == before {
			err = errors.Join(err, bad)
		}
	}
	readsCluster := in.cluster || in.kubeconfig != "" || in.context != ""
	if err != nil || !readsCluster {
		return all, err
	}
	config, err := kube.Connect(in.kubeconfig, in.context)
	if err != nil {
		return all, err
	}
	in.client, err = kube.NewClient(config)
	if err != nil {
		return all, err
	}
	found, err := rules.FromCluster(cmd.Context(), in.client, in.trusted)
	all.Add(rules.Contents{Rules: found})
	return all, err
}

type listedRule struct {
	customizations.Origin
	Scope    string   `json:"scope"`
	Problems []string `json:"problems,omitempty"`
}

func newRulesListCommand() *cobra.Command {
	var inputs ruleInputs
	cmd := &cobra.Command{
		Use:     "list [PATH...]",
		Short:   "List the rules in force, best first",
		Long:    "List the rules in force, best first. Each PATH is a script tree, or a file or folder of ConfigMaps.",
		Example: "  vitals rules list --cluster\n  vitals rules list argocd-cm.yaml scripts/",
	}
	inputs.register(cmd)
	output := addFormatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		all, err := inputs.load(cmd, paths)
		inputs.files.Warn(all)
		if err != nil {
			return err
		}
		var listed []listedRule
		for _, report := range customizations.NewSet(all.Rules...).Report(nil) {
			listed = append(listed, listedRule{Origin: report.Origin, Scope: report.Scope, Problems: report.Problems()})
		}
		return printList(cmd.OutOrStdout(), *output, slices.Values(listed), []string{"KEY", "SOURCE", "REF", "NAMESPACE", "PROBLEM"}, func(r listedRule) []string {
			return []string{r.Key, r.Source, r.Ref, r.Scope, strings.Join(r.Problems, "; ")}
		})
	}
	return cmd
}

func newRulesLintCommand() *cobra.Command {
	var inputs ruleInputs
	cmd := &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Report syntax errors, shadowed rules and keys that can never match",
		Long: `Report syntax errors, shadowed rules and keys that can never match. Each PATH is a script
tree, or a file or folder of ConfigMaps or of the argo-cd chart's values. Bad vitals.dev/probes
annotations in the paths or the cluster are reported too.

Exits 1 if it finds a problem, and 2 on bad input, which includes health rules in a form that
Vitals does not read, such as a kustomize patch. It also warns of a group that is nearly a known
one, and notes which built-in checks a rule replaces; neither is a problem.`,
		Example: "  vitals rules lint argocd-cm.yaml scripts/\n  vitals rules lint --cluster",
	}
	inputs.register(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		all, err := inputs.load(cmd, paths)
		var unread []error
		for _, message := range all.Unread() {
			unread = append(unread, errors.New(message))
		}
		if err != nil {
			return errors.Join(append(unread, err)...)
		}
		if len(all.Rules) == 0 && len(paths) == 0 && cmd.Flags().NFlag() == 0 {
			return errors.New("nothing to lint: give a path, --rules, --scripts-dir or --cluster")
		}
		problems, err := inputs.lintProbes(cmd)
		if err != nil {
			return err
		}
		for _, report := range customizations.NewSet(all.Rules...).Report(nil) {
			if report.Source == customizations.SourceBuiltin {
				continue // overriding these is what rules are for
			}
			for _, problem := range report.Problems() {
				problems++
				fmt.Fprintln(cmd.OutOrStdout(), text.Printable(report.String()+": "+problem))
			}
			for _, remark := range remarks(report) {
				fmt.Fprintln(cmd.OutOrStdout(), text.Printable(report.String()+": "+remark))
			}
		}
		if checked := inputs.probes.Annotations(); checked > 0 {
			fmt.Fprintf(cmd.OutOrStdout(), "probe annotations: %d\n", checked)
		}
		fmt.Fprintf(cmd.OutOrStdout(), "rules: %d, problems: %d\n", len(all.Rules), problems+len(unread))
		if len(unread) > 0 {
			return errors.Join(unread...)
		}
		if problems > 0 {
			return cli.Exit(exitFailed, nil)
		}
		return nil
	}
	return cmd
}

// remarks are worth a look, but do not fail the lint.
func remarks(report customizations.Report) (all []string) {
	const mostNamed = 3
	if warning := report.Warning(); warning != "" {
		all = append(all, "warning: "+warning)
	}
	if keys := report.Replaces(); len(keys) > 0 {
		named := text.Some(keys[:min(len(keys), mostNamed)], len(keys))
		all = append(all, "note: replaces a built-in check, for "+named)
	}
	return all
}

func newRulesPackCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "pack DIR",
		Short:   "Turn a script tree into labelled ConfigMaps",
		Example: "  vitals rules pack resource_customizations/ | kubectl apply -f -",
		Args:    cobra.ExactArgs(1),
	}
	namespace := cmd.Flags().StringP("namespace", "n", ownNamespace(), "`namespace` of the ConfigMaps; a trusted one makes them apply everywhere")
	name := cmd.Flags().String("name", "vitals-rules", "`prefix` of the ConfigMaps' names")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		all, err := customizations.FromDirectory(os.DirFS(args[0]), args[0])
		if err != nil {
			return err
		}
		if len(all) == 0 {
			return fmt.Errorf("%s holds no <group>/<Kind>/health.lua", args[0])
		}
		packed, err := customizations.Pack(all, *namespace, *name)
		if err == nil {
			_, err = cmd.OutOrStdout().Write(packed)
		}
		return err
	}
	return cmd
}
