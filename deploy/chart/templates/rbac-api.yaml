{{- if and .Values.rbac.create (include "vitals.secure" .) }}
{{- $role := dict "root" . "namespace" "" "suffix" "reviewer" }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "vitals.metadata" $role }}
rules:
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
  {{- if not .Values.namespaces }}
  # These tell which namespaces to review for a caller. Without them, it is every one.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, clusterroles, rolebindings]
    verbs: [list, watch]
  {{- end }}
---
{{ include "vitals.binding" $role }}
---
# Bind this to those who may use the API, in one namespace or across the cluster.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "vitals.metadata" (dict "root" . "namespace" "" "suffix" "viewer") }}
rules:
  - apiGroups: [vitals.dev]
    resources: [resources]
    verbs: [list]
{{- if .Values.clustersSecret }}
---
# Bind this, with a ClusterRoleBinding, to those who may see every other cluster.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "vitals.metadata" (dict "root" . "namespace" "" "suffix" "clusters-viewer") }}
rules:
  - apiGroups: [vitals.dev]
    resources: [clusters]
    verbs: [get]
{{- end }}
{{- end }}
