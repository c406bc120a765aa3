package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/vitals/vitals/internal/cli"
	"github.com/vitals/vitals/server"
)

func newServeCommand() *cobra.Command {
	config := server.Config{Version: version(), OwnNamespace: ownNamespace()}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Watch a cluster and serve every object's health",
		Example: `  vitals serve --context staging
  vitals serve --cluster-name hub --clusters /etc/vitals/clusters
  vitals serve --namespaces shop,payments --exclude 'apps/ReplicaSet'
  vitals serve --from manifests/ --rules argocd-cm.yaml`,
		Args: noURLArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := cli.UntilSignalled(cmd.Context())
			defer stop()
			// A pod that is pointed at another cluster, or at files, shares no network with those pods.
			if !cmd.Flags().Changed("probe-all") {
				config.ProbeAll = inPod() && config.Kubeconfig == "" && os.Getenv("KUBECONFIG") == "" && len(config.From) == 0
			}
			return server.Run(ctx, config)
		},
	}

	flags := cmd.Flags()
	flags.SortFlags = false
	addKubeconfigFlag(flags, &config.Kubeconfig)
	flags.StringArrayVar(&config.Contexts, "context", nil, "`name` of the kubeconfig context; each further one adds a cluster, which is only read")
	flags.StringVar(&config.ClusterName, "cluster-name", "", "`name` of Vitals' own cluster in verdicts, incidents, alerts and metrics")
	flags.StringVar(&config.Clusters, "clusters", "", "also read a cluster for each kubeconfig in this `folder`, named after its file, and follow the folder")
	flags.StringArrayVar(&config.From, "from", nil, "serve this file or folder (`path`) in place of a cluster, and follow its changes; repeatable")
	addCompleteFlag(flags, &config.Complete)
	flags.Var((*list)(&config.Namespaces), "namespaces", "watch only these `namespaces`, and nothing cluster-scoped")
	flags.Var((*list)(&config.Include), "include", "watch only the kinds that match these group/Kind `globs`")
	flags.Var((*list)(&config.Exclude), "exclude", "leave out the kinds that match these group/Kind `globs`")
	flags.Var((*list)(&config.OptIn), "opt-in", "also watch these `kinds` that are left out by default, each as group/Kind or group/resource")
	addRuleFlags(flags, &config.RuleFiles, &config.TrustedNamespaces)
	addStuckFlag(flags, &config.StuckAfter)

	flags.StringVar(&config.Listen, "listen", "127.0.0.1:8080", "`address` of the API and dashboard, with no login")
	flags.BoolVar(&config.AllowAnonymous, "allow-anonymous", false, "let --listen be an address other than loopback")
	flags.StringVar(&config.SecureListen, "secure-listen", "", "`address` of the API and dashboard over HTTPS, for Kubernetes bearer tokens")
	flags.StringVar(&config.SecureTLS.Cert, "secure-cert", "", "certificate `file` for --secure-listen (default: a self-signed one)")
	flags.StringVar(&config.SecureTLS.Key, "secure-key", "", "key `file` for --secure-cert")
	flags.Var((*list)(&config.CORSOrigins), "cors-origins", "`origins` of outside dashboards that may call the API")
	flags.StringVar(&config.LBListen, "lb-listen", "127.0.0.1:8081", "`address` of /lb/..., /livez and /readyz")
	flags.StringVar(&config.LBTLS.Cert, "lb-cert", "", "certificate `file` that makes --lb-listen serve HTTPS")
	flags.StringVar(&config.LBTLS.Key, "lb-key", "", "key `file` for --lb-cert")
	flags.StringVar(&config.LBURL, "lb-url", "", "`URL` at which load balancers reach --lb-listen, for the dashboard to show")
	flags.StringVar(&config.MetricsListen, "metrics-listen", "127.0.0.1:8082", "`address` of /metrics")

	flags.StringVar(&config.TLSProfiles, "tls-profiles", "", "`folder` of probes' TLS profiles, each a folder of ca.crt, tls.crt and tls.key")
	flags.BoolVar(&config.ProbeAll, "probe-all", false, "probe pods at any address, not only loopback (the default inside the cluster)")
	flags.BoolVar(&config.Gate, "gate", false, "set the readiness gate vitals.dev/ready on the pods that list it")
	flags.BoolVar(&config.Logs, "logs", false, "put the log line in a diagnosis, for a caller who may read pods/log and a webhook with logs: true")
	flags.BoolVar(&config.State, "state", false, "keep incidents, what webhooks were told, and last good rules and probes in the ConfigMap vitals-state; with --from, read its incidents from the files")
	addReceiverFlags(flags, &config.Notify)
	flags.DurationVar(&config.Notify.After, "notify-after", 5*time.Minute, "how long an incident must have been broken, in all, before anyone is told")
	var drain time.Duration
	if inPod() {
		drain = 5 * time.Second
	}
	flags.DurationVar(&config.Drain, "drain", drain, "how long to go on answering, unready, after SIGTERM (5s in a pod)")
	return cmd
}
