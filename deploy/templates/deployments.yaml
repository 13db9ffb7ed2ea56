{{- include "webhooks.requireOldPodsStopped" . }}
{{- range $component := ternary (list "api" "ingest" "dispatch") (list "all") .Values.splitRoles }}
{{- $single := eq $component "all" }}
{{- $name := ternary (include "webhooks.name" $) (printf "%s-%s" (include "webhooks.name" $) $component) $single }}
{{- $own := get $.Values.roles $component | default dict }}
{{- $servesApi := or $single (eq $component "api") }}
{{- $settings := dict "ROLES" (ternary "api,ingest,dispatch" $component $single) "HOST" "0.0.0.0" "PORT" 3000 "METRICS_PORT" 9464 }}
{{- if $.Values.migration.enabled }}{{ $_ := set $settings "MIGRATE_ON_START" "false" }}{{ end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  labels: {{- include "webhooks.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $component }}
    pdfrelay-webhooks/storage-format: {{ include "webhooks.storageFormat" $ | quote }}
spec:
  replicas: {{ dig "replicas" $.Values.replicas $own }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "webhooks.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $component }}
  template:
    metadata:
      labels: {{- include "webhooks.labels" $ | nindent 8 }}
        app.kubernetes.io/component: {{ $component }}
        pdfrelay-webhooks/metrics: 'true'
        {{- if $servesApi }}
        pdfrelay-webhooks/api: 'true'
        {{- end }}
        {{- with $.Values.podLabels }}{{ toYaml . | nindent 8 }}{{ end }}
      annotations: {{- toYaml $.Values.podAnnotations | nindent 8 }}
    spec:
      terminationGracePeriodSeconds: {{ include "webhooks.gracePeriod" $ }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "webhooks.selector" $ | nindent 14 }}
              app.kubernetes.io/component: {{ $component }}
      {{- $pod := dict "root" $ "command" "serve" "settings" $settings "secrets" $.Values.secrets "resources" ($own.resources | default $.Values.resources) }}
      {{- include "webhooks.podSpec" $pod | trim | nindent 6 }}
          ports:
            - { name: http, containerPort: {{ $settings.PORT }} }
            - { name: metrics, containerPort: {{ $settings.METRICS_PORT }} }
          # Liveness does not depend on Postgres or Kafka, since a restart cures no outage of theirs.
          startupProbe:
            httpGet: { path: /health/live, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: { path: /health/live, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /health/ready, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          {{- if $servesApi }}
          # Requests keep coming until every proxy has heard that the pod is stopping.
          lifecycle:
            preStop:
              exec: { command: [sleep, '5'] }
          {{- end }}
{{- if $.Values.disruptionBudget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}
  labels: {{- include "webhooks.labels" $ | nindent 4 }}
spec:
  maxUnavailable: {{ $.Values.disruptionBudget.maxUnavailable }}
  # No pod is ready while Postgres is away, and that must not keep a node from being drained.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "webhooks.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $component }}
{{- end }}
{{- end }}
