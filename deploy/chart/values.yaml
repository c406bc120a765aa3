# As a dependency, the chart also takes "enabled", for the parent's "condition: vitals.enabled". It has no
# default, which would override the parent's tags.

image:
  # No image is published. "make push REGISTRY=..." pushes your own.
  repository: registry.example/vitals
  # The chart's appVersion if empty.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Every replica watches, probes and answers. Only the leader writes readiness gates and the state, and tells webhooks.
replicas: 2

# The name of this cluster in verdicts, incidents, alerts and metrics.
clusterName: ""
# A Secret with a kubeconfig for each other cluster to read, under the cluster's name. See docs/reference/clusters.md.
clustersSecret: ""

# Watch these namespaces alone, with Roles and nothing cluster-wide. Empty means the whole cluster.
namespaces: []
# Rule ConfigMaps in these namespaces, and in Vitals' own, apply everywhere.
# Empty means argocd, unless "namespaces" is set.
trustedNamespaces: []

# Rule ConfigMaps, by name. Each value is a ConfigMap's data in argocd-cm's format:
#   widgets:
#     resource.customizations.health.example.com_Widget: |
#       return {status = obj.status and obj.status.ready and "Healthy" or "Progressing"}
rules: {}

gate:
  # Set the vitals.dev/ready condition on pods that ask for it. Without this,
  # Vitals has no right to write pod status.
  enabled: true

logs:
  # Put the log line in a diagnosis. Without this, Vitals has no right to read pods' logs. A caller gets
  # the line only if it may read that pod's log itself, and a webhook only with "logs: true".
  enabled: false

state:
  # Keep the last good version of each broken rule and probes annotation, recent incidents and what
  # the webhooks were told in the ConfigMap vitals-state, so that a restart changes no answer.
  # Vitals may write no other ConfigMap.
  enabled: true

# TLS profiles for probes: a profile's name, and the Secret that holds its
# ca.crt, tls.crt and tls.key. The kubelet mounts it; Vitals cannot read Secrets.
tlsProfiles: {}

secureAPI:
  # The API and dashboard over HTTPS, for Kubernetes bearer tokens. Reviewing a
  # token takes a ClusterRole, so "auto" means on unless "namespaces" is set.
  enabled: auto
  # A kubernetes.io/tls Secret. Without one, each replica signs its own certificate.
  tlsSecret: ""
  service:
    type: ClusterIP
    annotations: {}

lb:
  # A kubernetes.io/tls Secret, to serve the load balancer endpoints over HTTPS.
  tlsSecret: ""
  # The address that the dashboard shows for them. The Service's if empty.
  url: ""
  service:
    type: ClusterIP
    annotations: {}

metrics:
  service:
    type: ClusterIP
    annotations: {}
  # These two need the Prometheus Operator's CRDs.
  serviceMonitor:
    enabled: false
    interval: 30s
    labels: {}
  alerts:
    enabled: false
    labels: {}
  # A ConfigMap of files/grafana.json, labelled for the sidecar of Grafana's chart.
  grafanaDashboard:
    enabled: false
    # Vitals' own if empty.
    namespace: ""
    # Besides grafana_dashboard: "1", which you can set to another value, or to null.
    labels: {}
    annotations: {}

# docs/reference/notifications.md describes these.
notifications:
  # How long an incident must have been broken, in all, before anyone is told.
  after: 5m
  # Where people reach the dashboard, for links. If empty, they work through a port-forward.
  dashboardURL: ""
  # List every instance, as {url: http://...} or, with a password, {urlSecret: {name: ..., key: ...}}.
  alertmanagers: []
  # Each has a name, a format (slack, teams or json), the Secret that holds its URL, and any filters:
  #   - name: shop
  #     format: slack
  #     urlSecret: {name: vitals-webhooks, key: shop}
  #     namespaces: [shop]
  #     minSeverity: critical # by default warning
  #     logs: true # with logs.enabled
  webhooks: []

networkPolicy:
  # Limit who may connect to Vitals. Each list holds NetworkPolicy peers that
  # are let in besides the pods of Vitals' own namespace.
  enabled: false
  apiFrom: []
  lbFrom: []
  metricsFrom: []

rbac:
  create: true
  # List and watch the resources in files/operator-resources.yaml.
  knownOperators: true
  # Take on the rights that operators add to Kubernetes' "view" role.
  aggregateView: true
  # Further kinds to list and watch, such as {example.com: ["*"], "": [resourcequotas]}.
  # A kind that is left out by default is watched if it is named here; "*" does not name it.
  extraResources: {}

serviceAccount:
  create: true
  # The release's name if empty.
  name: ""
  annotations: {}

log:
  level: info
  format: json

# Further flags of "vitals serve", such as --exclude=*.kyverno.io/*.
extraArgs: []
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

# The limit covers 150,000 pods, and docs/reference/performance.md has figures for smaller clusters.
# GOMEMLIMIT is set to 90% of the limit.
resources:
  requests:
    cpu: 100m
    memory: 128Mi
  limits:
    memory: 512Mi

podDisruptionBudget:
  enabled: true

podAnnotations: {}
podLabels: {}
# With no runAsUser, the user is the one that the platform picks, as OpenShift does, or else the image's, 65532.
podSecurityContext:
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault
terminationGracePeriodSeconds: 30
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
# If empty, replicas are spread over nodes where that is possible.
topologySpreadConstraints: []

# Render the Namespace too, for "helm template". "helm install" takes --create-namespace instead.
createNamespace: false
