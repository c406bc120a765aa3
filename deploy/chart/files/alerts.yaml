# Prometheus alert rules for Vitals. Every replica exports the same objects, so each rule folds them
# into one alert. docs/reference/metrics.md describes the series.
groups:
  - name: vitals.objects
    rules:
      # The incidents that need a person and are broken just now.
      - record: vitals:incident_broken
        expr: |
          max by (cluster, id, severity) (
            vitals_incident{muted="false", severity!="info"} unless on (instance, cluster, id) vitals_incident_cleared
          )
      # The incidents that have come back within an hour. They stay so until a whole hour has been quiet.
      - record: vitals:incident_flapping
        expr: |
          max by (cluster, id) (vitals:incident_flapping or (vitals:incident_broken unless on (cluster, id) vitals:incident_broken offset 1m))
            and on (cluster, id) count_over_time(vitals:incident_broken[1h] offset 1m)
      # The incidents to alert on. A new label would start a second alert, so one that is firing keeps the reason that
      # it has. It lasts while the incident does, between the occurrences of one that flaps, and while the cap may be
      # what took its series. A new one needs ten broken minutes in the last hour: "for" would start again at each gap
      # and at each change of severity.
      - record: vitals:incident_alerting
        expr: |
          (
            max by (cluster, id, group, kind, namespace, name, reason) (ALERTS{alertname="VitalsIncident", alertstate="firing"})
              and on (cluster, id) (
                vitals_incident{muted="false", severity!="info"} or (vitals:incident_flapping unless on (cluster, id) vitals_incident)
              )
          )
          or on (cluster, id)
          (
            max by (cluster, id, group, kind, namespace, name, reason) (ALERTS{alertname="VitalsIncident", alertstate="firing"})
              and on (cluster, namespace) vitals_incident_omitted{muted="false", severity!="info"} > 0
              unless on (cluster, id) vitals_incident
          )
          or on (cluster, id)
          (
            topk by (cluster, id) (1, max by (cluster, id, group, kind, namespace, name, reason) (vitals_incident{muted="false"}))
              and on (cluster, id) vitals:incident_broken
              and on (cluster, id) count_over_time((max by (cluster, id) (vitals:incident_broken))[1h:1m]) > 10
          )
      # A rise replaces the warning at once. A fall waits until it has not been critical for 15 minutes, so that
      # a pod that comes and goes does not page at each turn.
      - alert: VitalsIncident
        expr: |
          label_replace(
            vitals:incident_alerting and on (cluster, id) (
              vitals:incident_broken{severity="critical"}
              or (
                ALERTS{alertname="VitalsIncident", severity="critical"}
                  unless on (cluster, id) (vitals:incident_broken unless on (cluster, id) count_over_time(vitals:incident_broken{severity="critical"}[15m]))
              )
            ),
            "severity", "critical", "", ""
          )
          or on (cluster, id) label_replace(vitals:incident_alerting, "severity", "warning", "", "")
        annotations:
          summary: '{{ $labels.kind }} {{ with $labels.namespace }}{{ . }}/{{ end }}{{ $labels.name }}{{ if and $labels.cluster (ne $labels.group "vitals.dev") }} in {{ $labels.cluster }}{{ end }} is broken{{ with $labels.reason }}: {{ . }}{{ end }}'
          description: Its page in the Vitals dashboard gives the cause and the message.
      - alert: VitalsTooManyUnhealthy
        expr: max by (cluster, namespace) (sum without (severity) (vitals_incident_omitted{muted="false", severity!="info"})) > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: '{{ $value }} incidents{{ with $labels.namespace }} in {{ . }}{{ end }} have no series'
          description: They are past the cap, so no other alert can name them.
      - alert: VitalsProbesFailing
        expr: |
          sum(rate(vitals_probes_total{role!="startup", result="failure"}[5m]))
            / sum(rate(vitals_probes_total{role!="startup"}[5m])) > 0.5
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: Most readiness and liveness probes fail
          description: Load balancers are draining those pods. Check that Vitals can still reach them.

  - name: vitals.service
    rules:
      - alert: VitalsDown
        expr: absent(vitals_build_info)
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: No replica of Vitals is being scraped
          description: None of its other alerts can fire.
      # A named cluster that cannot be read has one incident, in place of an alert for each kind.
      - alert: VitalsWatchFailing
        expr: |
          max by (cluster, group, kind) (vitals_watch_state{state=~"failing|syncing"}) == 1
            unless on (cluster) vitals_cluster_state{state=~"failing|forbidden"} == 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: 'Vitals cannot list {{ $labels.kind }}{{ with $labels.cluster }} in {{ . }}{{ end }}'
          description: Its verdicts are stale or absent. /api/v1/kinds gives the cause.
      - alert: VitalsKindForbidden
        expr: |
          max by (cluster, group, kind) (vitals_watch_state{state="forbidden"}) == 1
            unless on (cluster) vitals_cluster_state{state="forbidden"} == 1
        for: 30m
        labels:
          severity: info
        annotations:
          summary: 'Vitals may not list {{ $labels.kind }}{{ with $labels.cluster }} in {{ . }}{{ end }}'
          description: Apply the output of "vitals rbac", or leave the kind out with --exclude.
      - alert: VitalsRuleBroken
        expr: max by (cluster, source, ref) (vitals_rule_source_broken) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.ref }}{{ with $labels.cluster }} in {{ . }}{{ end }} holds a broken rule'
          description: /api/v1/rules gives the error, and says whether the last good version still runs.
      - alert: VitalsNotificationsFailing
        expr: max by (receiver) (vitals_notifications_failing) == 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: 'Vitals cannot notify {{ $labels.receiver }}'
          description: Its log gives the cause, and so does "vitals notify test".
      - alert: VitalsNotifyFileBroken
        expr: max(vitals_notify_file_broken) == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Vitals cannot read its file of webhooks
          description: The last good version is in use, but a new replica will not start. Its log gives the cause.
