package main

import (
	"cmp"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/server/cluster/rules"
)

func addKubeconfigFlag(flags *pflag.FlagSet, kubeconfig *string) {
	flags.StringVar(kubeconfig, "kubeconfig", "", "kubeconfig `file` (default: as kubectl, or else the cluster that Vitals runs in)")
}

func addClusterFlags(flags *pflag.FlagSet, kubeconfig, context *string) {
	addKubeconfigFlag(flags, kubeconfig)
	flags.StringVar(context, "context", "", "`name` of the kubeconfig context")
}

func addNamespaceFlag(flags *pflag.FlagSet, namespace *string) {
	flags.StringVarP(namespace, "namespace", "n", "", "`name` of the namespace (default: that of the context)")
}

func addRuleFlags(flags *pflag.FlagSet, files *rules.Files, trusted *[]string) {
	flags.StringArrayVar(&files.ConfigMaps, "rules", nil, "`file` or folder of rule ConfigMaps, or of the argo-cd chart's values, that apply everywhere; repeatable")
	flags.StringArrayVar(&files.ScriptDirs, "scripts-dir", nil, "`folder` of <group>/<Kind>/health.lua scripts; repeatable")
	flags.StringSliceVar(trusted, "trusted-namespaces", []string{ownNamespace(), "argocd"}, "`namespaces` whose rule ConfigMaps apply to the whole cluster")
}

func addCompleteFlag(flags *pflag.FlagSet, complete *bool) {
	flags.BoolVar(complete, "complete", false, "the files hold every watched object of their namespaces, so what they lack is missing")
}

func addSeverityFlag(flags *pflag.FlagSet, severities *[]assess.Severity) {
	flags.Func("severity", "list only the incidents of these `severities`: critical, warning or info, separated by commas", func(value string) error {
		more, err := inspect.ParseSeverities(value)
		*severities = append(*severities, more...)
		return err
	})
}

func addStuckFlag(flags *pflag.FlagSet, after *time.Duration) {
	flags.DurationVar(after, "stuck-after", 15*time.Minute, "flag an object that is Progressing for longer; 0 flags none")
}

// orCaptured is the default of --now in the commands that read dumps.
const orCaptured = "the present, or when a dump was captured"

// addNowFlag returns the time at which objects are to be judged.
func addNowFlag(flags *pflag.FlagSet, byDefault string) *time.Time {
	now := time.Now()
	flags.Func("now", "assess as at this RFC 3339 `time` (default: "+byDefault+")", func(value string) (err error) {
		now, err = time.Parse(time.RFC3339, value)
		return err
	})
	return &now
}

// list is a repeatable flag that also splits at commas, except for those in a glob's {a,b}.
type list []string

func (l *list) Type() string   { return "list" }
func (l *list) String() string { return strings.Join(*l, ",") }

func (l *list) Set(value string) error {
	depth := 0
	for _, item := range strings.FieldsFunc(value, func(c rune) bool {
		switch c {
		case '{':
			depth++
		case '}':
			depth--
		}
		return c == ',' && depth <= 0
	}) {
		*l = append(*l, strings.TrimSpace(item))
	}
	return nil
}

func inPod() bool { return os.Getenv("KUBERNETES_SERVICE_HOST") != "" }

func ownNamespace() string {
	mounted, _ := os.ReadFile("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
	return cmp.Or(os.Getenv("POD_NAMESPACE"), strings.TrimSpace(string(mounted)), "vitals")
}
