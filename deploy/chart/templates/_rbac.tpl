{{/* What Vitals may do wherever it watches. */}}
{{- define "vitals.watchRules" -}}
- apiGroups: [""]
  resources: [configmaps, events, persistentvolumeclaims, pods, services]
  verbs: [list, watch]
- apiGroups: [apps]
  resources: [daemonsets, deployments, replicasets, statefulsets]
  verbs: [list, watch]
- apiGroups: [autoscaling]
  resources: [horizontalpodautoscalers]
  verbs: [list, watch]
- apiGroups: [batch]
  resources: [cronjobs, jobs]
  verbs: [list, watch]
- apiGroups: [networking.k8s.io]
  resources: [ingresses]
  verbs: [list, watch]
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [list, watch]
{{- /* A diagnosis reads these on request. */}}
- apiGroups: [""]
  resources: [limitranges, resourcequotas, serviceaccounts]
  verbs: [list]
- apiGroups: [apps]
  resources: [controllerrevisions]
  verbs: [list]
{{- if (.Values.logs).enabled }}
- apiGroups: [""]
  resources: [pods/log]
  verbs: [get]
{{- end }}
{{- if .Values.rbac.knownOperators }}
{{- range $group, $resources := .Files.Get "files/operator-resources.yaml" | fromYaml }}
- apiGroups: [{{ $group }}]
  resources: [{{ join ", " $resources }}]
  verbs: [list, watch]
{{- end }}
{{- end }}
{{- range $group, $resources := .Values.rbac.extraResources }}
{{- if and (eq $group "") (or (has "secrets" $resources) (has "*" $resources)) }}
{{- fail "rbac.extraResources would let Vitals read Secrets: name the core resources that it needs" }}
{{- end }}
- apiGroups: [{{ quote $group }}]
  resources: {{ toJson $resources }}
  verbs: [list, watch]
{{- end }}
- apiGroups: [""]
  resources: [events]
  verbs: [create]
{{- if .Values.gate.enabled }}
- apiGroups: [""]
  resources: [pods/status]
  verbs: [patch]
{{- end }}
{{- end }}

{{/* Binds Vitals' service account to the role that has the same "vitals.metadata". */}}
{{- define "vitals.binding" -}}
{{- $kind := ternary "ClusterRole" "Role" (empty .namespace) -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
{{ include "vitals.metadata" . }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ include "vitals.name" .root }}{{ with .suffix }}-{{ . }}{{ end }}
subjects:
  - kind: ServiceAccount
    name: {{ include "vitals.serviceAccount" .root | quote }}
    namespace: {{ quote .root.Release.Namespace }}
{{- end }}
