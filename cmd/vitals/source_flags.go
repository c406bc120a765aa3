package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/cli"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/terminal"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/server/cluster/rules"
	"github.com/vitals/vitals/server/kube"
)

// sourceFlags are those that status, wait and mcp share: where verdicts come from, and of which objects.
type sourceFlags struct {
	kubeconfig string
	contexts   []string
	// serverCluster is the one to ask --server about.
	serverCluster string
	server        inspect.Address
	files         rules.Files
	trusted       []string
	stuckAfter    time.Duration

	namespace string
	all       bool
	selector  labels.Selector

	// wait sets none of these.
	from           []string
	complete, once bool
	asOf           *time.Time
	now            func() time.Time

	source      inspect.Source // set by open
	objectsRead atomic.Int64
}

func (f *sourceFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	addNamespaceFlag(flags, &f.namespace)
	flags.BoolVarP(&f.all, "all-namespaces", "A", false, "look in the whole cluster")
	flags.FuncP("selector", "l", "label `selector`, such as app=web,tier!=cache", func(value string) (err error) {
		if f.selector, err = labels.Parse(value); err == nil && f.selector.Empty() {
			f.selector = nil
		}
		return err
	})
	addKubeconfigFlag(flags, &f.kubeconfig)
	flags.StringArrayVar(&f.contexts, "context", nil, "`name` of the kubeconfig context; status and mcp take several")
	addRuleFlags(flags, &f.files, &f.trusted)
	addStuckFlag(flags, &f.stuckAfter)
	flags.StringVar(&f.server.URL, "server", "", "ask the Vitals at this `URL`, with its rules and probes, in place of reading the cluster")
	flags.StringVar(&f.serverCluster, "cluster", "", "`name` of one of the clusters of --server (default: its own for objects, and all for an overview)")
	flags.StringVar(&f.server.Token, "token", "", "bearer `token` for --server (default: the kubeconfig's, over HTTPS only)")
	flags.StringVar(&f.server.CAFile, "certificate-authority", "", "`file` of the CA that signed the certificate of --server")
	flags.StringVar(&f.server.ServerName, "tls-server-name", "", "`name` in the certificate of --server, if not that of its URL")
}

// registerFiles adds the flags that read files in place of a cluster. paths says what --from takes.
func (f *sourceFlags) registerFiles(cmd *cobra.Command, paths string) {
	cmd.Flags().StringArrayVar(&f.from, "from", nil, "read this "+paths+" (`path`) in place of a cluster, in all its namespaces unless -n is given; repeatable")
	cli.Exclude(cmd.Flags(), "from", "context", "server", "cluster", "token", "certificate-authority", "tls-server-name")
	addCompleteFlag(cmd.Flags(), &f.complete)
	f.asOf = addNowFlag(cmd.Flags(), orCaptured)
}

// open makes no request yet. With oneCluster, the command is about objects, which are in one.
func (f *sourceFlags) open(cmd *cobra.Command, oneCluster bool) error {
	silenceLog(cmd)
	if cmd.Flags().Changed("now") {
		f.now = func() time.Time { return *f.asOf }
	}
	remote := f.server.URL != ""
	switch {
	case remote && len(f.files.ConfigMaps)+len(f.files.ScriptDirs) > 0:
		return errors.New("--rules and --scripts-dir cannot go with --server, which has its own rules")
	case len(f.from) > 0 && (remote || len(f.contexts) > 0):
		return errors.New("--from reads files in place of any cluster, so it cannot go with --server or --context")
	case len(f.from) == 0 && f.complete:
		return errors.New("--complete describes files, so it needs --from")
	case f.now != nil && remote:
		return errors.New("--now is for a cluster or files, so it cannot go with --server")
	case len(f.contexts) > 1 && oneCluster:
		return errors.New("an object is in one cluster, so give one --context")
	case len(f.contexts) > 1 && remote:
		return errors.New("--server has its own clusters, so give one --context at most, and choose with --cluster")
	case !remote && (f.server != inspect.Address{} || f.serverCluster != ""):
		return errors.New("--cluster, --token, --certificate-authority and --tls-server-name are for --server")
	}

	f.files.Note = noteTo(cmd)
	given, err := f.files.Load()
	if err != nil {
		return err
	}
	configs, err := f.clusterConfigs()
	switch noCluster := errors.Is(err, kube.ErrNoCluster); {
	case noCluster && !remote:
		return errors.New("found no cluster: give --kubeconfig, set KUBECONFIG, or ask a running Vitals with --server")
	case err != nil && !noCluster:
		return err
	case remote:
		err = f.openServer(configs, oneCluster)
	default:
		err = f.openLocal(configs, given)
	}
	return cmp.Or(err, inspect.CheckNamespace(f.defaultNamespace()))
}

// clusterConfigs gives the files, or each context. The first context gives the default namespace.
func (f *sourceFlags) clusterConfigs() (configs []cluster.Config, err error) {
	if len(f.from) > 0 {
		return []cluster.Config{{Files: f.from, Complete: f.complete}}, nil
	}
	if len(f.contexts) == 0 {
		f.contexts = []string{""}
	}
	for _, name := range f.contexts {
		config := cluster.Config{Name: name, Context: name}
		config.REST, err = kube.Connect(f.kubeconfig, name)
		if err == nil && f.namespace == "" {
			f.namespace, err = kube.DefaultNamespace(f.kubeconfig, name)
		}
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(configs, func(c cluster.Config) bool { return c.Name == name }) {
			configs = append(configs, config)
		}
	}
	if len(configs) == 1 {
		configs[0].Name = ""
	}
	return configs, nil
}

func (f *sourceFlags) openLocal(configs []cluster.Config, given []*customizations.Rule) (err error) {
	f.source, err = inspect.NewLocal(configs, cluster.Options{
		Trust: f.trusted, StuckAfter: f.stuckAfter, Once: f.once, Now: f.now, ObjectRead: func() { f.objectsRead.Add(1) },
	}, given)
	return err
}

// openServer takes one config, or none if there is no kubeconfig.
func (f *sourceFlags) openServer(configs []cluster.Config, oneCluster bool) error {
	var config *rest.Config
	if len(configs) > 0 {
		config = configs[0].REST
	}
	server, err := inspect.NewServer(f.server, config)
	if err != nil {
		return err
	}
	if oneCluster {
		f.serverCluster = cmp.Or(f.serverCluster, client.OwnCluster)
	}
	server.AskAbout(f.serverCluster)
	f.source = server
	if config != nil {
		server.Cluster, err = inspect.NewLookup(config)
	}
	return err
}

// defaultNamespace is that of an object that names none.
func (f *sourceFlags) defaultNamespace() string { return cmp.Or(f.namespace, metav1.NamespaceDefault) }

// searched is the namespace to look in, or "" for all.
func (f *sourceFlags) searched() string {
	if f.all {
		return ""
	}
	return f.defaultNamespace()
}

// showProgress shows on a terminal how far a long read has come.
func (f *sourceFlags) showProgress(out io.Writer) (stop func()) {
	return terminal.For(out).Progress(func() string {
		if f.server.URL != "" {
			return "Asking Vitals..."
		}
		if len(f.from) > 0 {
			return "Reading the files..."
		}
		return fmt.Sprintf("Reading the cluster: %d objects so far...", f.objectsRead.Load())
	})
}
