package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/klog/v2"

	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/rules"
)

// setFromEnvironment gives each flag that was not typed the value of its VITALS_ variable, if set.
func setFromEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "VITALS_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		value, set := os.LookupEnv(name)
		if !set || flag.Changed || flag.Name == "help" || flag.Name == "version" || value == "" && flag.Value.Type() != "string" {
			return
		}
		if bad := flags.Set(flag.Name, value); bad != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", name, bad))
		}
	})
	return err
}

type logFlags struct{ level, format string }

func (l *logFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&l.level, "log-level", "info", "least `level` to log: debug, info, warn or error")
	flags.StringVar(&l.format, "log-format", "text", "log `format`: text or json")
}

func (l *logFlags) apply(to io.Writer) error {
	var level slog.Level
	if level.UnmarshalText([]byte(l.level)) != nil {
		return fmt.Errorf("--log-level is debug, info, warn or error, not %q", l.level)
	}
	out, options := text.Escaping{Writer: to}, &slog.HandlerOptions{Level: level}
	switch l.format {
	case "text":
		slog.SetDefault(slog.New(slog.NewTextHandler(out, options)))
	case "json":
		slog.SetDefault(slog.New(slog.NewJSONHandler(out, options)))
	default:
		return fmt.Errorf("--log-format is text or json, not %q", l.format)
	}
	klog.SetSlogLogger(slog.Default())
	return nil
}

func addKubeconfigFlag(flags *pflag.FlagSet, kubeconfig *string) {
	flags.StringVar(kubeconfig, "kubeconfig", "", "kubeconfig `file` (default: as kubectl, or else the cluster that Vitals runs in)")
}

func addClusterFlags(flags *pflag.FlagSet, kubeconfig, context *string) {
	addKubeconfigFlag(flags, kubeconfig)
	flags.StringVar(context, "context", "", "`name` of the kubeconfig context")
}

func addRuleFlags(flags *pflag.FlagSet, files *rules.Files, trusted *[]string) {
	flags.StringArrayVar(&files.ConfigMaps, "rules", nil, "`file` or folder of rule ConfigMaps, or of the argo-cd chart's values, that apply everywhere; repeatable")
	flags.StringArrayVar(&files.ScriptDirs, "scripts-dir", nil, "`folder` of <group>/<Kind>/health.lua scripts; repeatable")
	flags.StringSliceVar(trusted, "trusted-namespaces", []string{ownNamespace(), "argocd"}, "`namespaces` whose rule ConfigMaps apply to the whole cluster")
}

func addCompleteFlag(flags *pflag.FlagSet, complete *bool) {
	flags.BoolVar(complete, "complete", false, "the files hold every watched object of their namespaces, so what they lack is missing")
}

func addStuckFlag(flags *pflag.FlagSet, after *time.Duration) {
	flags.DurationVar(after, "stuck-after", 15*time.Minute, "flag an object that is Progressing for longer; 0 flags none")
}

// addNowFlag returns the time that scripts are to see.
func addNowFlag(flags *pflag.FlagSet) *time.Time {
	now := time.Now()
	flags.Func("now", "assess as at this RFC 3339 `time` (default: the present)", func(value string) (err error) {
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
