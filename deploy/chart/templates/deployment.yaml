{{- if eq (toString .Values.enabled) "false" }}
{{- fail "enabled=false switches Vitals off only through a parent chart: give the dependency \"condition: vitals.enabled\"" }}
{{- end }}
{{- $secure := include "vitals.secure" . }}
{{- $lbScheme := ternary "http" "https" (empty .Values.lb.tlsSecret) }}
{{- $resources := include "vitals.withoutNulls" (.Values.resources | default dict) | fromYaml }}
{{- $webhooks := (.Values.notifications | default dict).webhooks }}
{{- /* Secrets to mount, by their folder under /etc/vitals. */}}
{{- $secrets := dict }}
{{- if $secure }}{{ with .Values.secureAPI.tlsSecret }}{{ $_ := set $secrets "secure" . }}{{ end }}{{ end }}
{{- with .Values.lb.tlsSecret }}{{ $_ := set $secrets "lb" . }}{{ end }}
{{- with .Values.clustersSecret }}{{ $_ := set $secrets "clusters" . }}{{ end }}
{{- range $profile, $secret := .Values.tlsProfiles }}{{ $_ := set $secrets (print "profiles/" $profile) $secret }}{{ end -}}
apiVersion: apps/v1
kind: Deployment
{{ include "vitals.metadata" (dict "root" .) }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  selector:
    matchLabels: {{- include "vitals.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "vitals.labels" . | nindent 8 }}
        {{- with .Values.podLabels }}{{ toYaml . | nindent 8 }}{{ end }}
      {{- with .Values.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "vitals.serviceAccount" . | quote }}
      # Service links would fill the VITALS_ variables, which are flags.
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ .Values.terminationGracePeriodSeconds }}
      containers:
        - name: vitals
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - serve
            - --listen=127.0.0.1:8080
            - --lb-listen=:8081
            - --metrics-listen=:8082
            {{- if $secure }}
            - --secure-listen=:8443
            {{- end }}
            {{- range $listener := list "secure" "lb" }}
            {{- if hasKey $secrets $listener }}
            - --{{ $listener }}-cert=/etc/vitals/{{ $listener }}/tls.crt
            - --{{ $listener }}-key=/etc/vitals/{{ $listener }}/tls.key
            {{- end }}
            {{- end }}
            - --lb-url={{ .Values.lb.url | default (printf "%s://%s-lb.%s.svc:8081" $lbScheme (include "vitals.name" .) .Release.Namespace) }}
            {{- with .Values.clusterName }}
            - {{ print "--cluster-name=" . | quote }}
            {{- end }}
            {{- if .Values.clustersSecret }}
            - --clusters=/etc/vitals/clusters
            {{- end }}
            {{- with .Values.namespaces }}
            - --namespaces={{ join "," . }}
            {{- end }}
            - --trusted-namespaces={{ include "vitals.trustedNamespaces" . }}
            {{- range $group, $names := omit (.Values.rbac.extraResources | default dict) "" }}
            {{- range without $names "*" }}
            - --opt-in={{ $group }}/{{ . }}
            {{- end }}
            {{- end }}
            {{- if .Values.tlsProfiles }}
            - --tls-profiles=/etc/vitals/profiles
            {{- end }}
            {{- if (.Values.logs).enabled }}
            - --logs
            {{- end }}
            {{- if .Values.gate.enabled }}
            - --gate
            {{- end }}
            {{- if include "vitals.state" . }}
            - --state
            {{- end }}
            - --log-level={{ .Values.log.level }}
            - --log-format={{ .Values.log.format }}
            {{- with .Values.extraArgs }}{{ toYaml . | nindent 12 }}{{ end }}
          env:
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            {{- with dig "limits" "memory" "" $resources }}
            - name: GOMEMLIMIT
              value: {{ include "vitals.goMemLimit" . }}
            {{- end }}
            {{- with include "vitals.notifyEnv" . }}{{ trim . | nindent 12 }}{{ end }}
            {{- with .Values.extraEnv }}{{ toYaml . | nindent 12 }}{{ end }}
          ports:
            - {name: lb, containerPort: 8081}
            - {name: metrics, containerPort: 8082}
            {{- if $secure }}
            - {name: https, containerPort: 8443}
            {{- end }}
          # On a starved node Vitals is slow, and a restart only adds the work of listing everything again.
          startupProbe:
            httpGet: {path: /livez, port: lb, scheme: {{ upper $lbScheme }}}
            periodSeconds: 2
            timeoutSeconds: 10
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /readyz, port: lb, scheme: {{ upper $lbScheme }}}
            periodSeconds: 5
            timeoutSeconds: 10
          livenessProbe:
            httpGet: {path: /livez, port: lb, scheme: {{ upper $lbScheme }}}
            periodSeconds: 30
            timeoutSeconds: 30
            failureThreshold: 10
          {{- with $resources }}
          resources: {{- toYaml . | nindent 12 }}
          {{- end }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          terminationMessagePolicy: FallbackToLogsOnError
      {{- if or $secrets $webhooks .Values.extraVolumes .Values.extraVolumeMounts }}
          volumeMounts:
            {{- range $folder, $_ := $secrets }}
            - {name: {{ replace "/" "-" $folder }}, mountPath: /etc/vitals/{{ $folder }}, readOnly: true}
            {{- end }}
            {{- if $webhooks }}
            - {name: notify, mountPath: /etc/vitals/notify, readOnly: true}
            {{- end }}
            {{- with .Values.extraVolumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        {{- /* Other clusters never keep Vitals from starting, so their Secret may come later. */}}
        {{- range $folder, $secret := $secrets }}
        - {name: {{ replace "/" "-" $folder }}, secret: {secretName: {{ quote $secret }}{{ if eq $folder "clusters" }}, optional: true{{ end }}}}
        {{- end }}
        {{- if $webhooks }}{{ include "vitals.notifyVolume" . | nindent 8 }}{{ end }}
        {{- with .Values.extraVolumes }}{{ toYaml . | nindent 8 }}{{ end }}
      {{- end }}
      topologySpreadConstraints:
        {{- with .Values.topologySpreadConstraints }}
        {{- toYaml . | nindent 8 }}
        {{- else }}
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "vitals.selector" . | nindent 14 }}
          matchLabelKeys: [pod-template-hash]
        {{- end }}
      {{- with .Values.podSecurityContext }}
      securityContext: {{- include "vitals.withoutNulls" . | nindent 8 }}
      {{- end }}
      {{- range $field := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $field }}
      {{- dict $field . | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
