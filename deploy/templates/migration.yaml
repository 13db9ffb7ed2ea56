{{- if .Values.migration.enabled }}
{{- $secrets := deepCopy .Values.secrets }}
{{- range $name, $source := .Values.migration.secrets }}{{ $_ := set $secrets $name $source }}{{ end }}
# A hook runs before the release's other objects exist, so this Job refers to none of them.
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "webhooks.name" . }}-migrate
  labels: {{- include "webhooks.labels" . | nindent 4 }}
    app.kubernetes.io/component: migrate
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 2
  template:
    metadata:
      labels: {{- include "webhooks.labels" . | nindent 8 }}
        app.kubernetes.io/component: migrate
        {{- with .Values.podLabels }}{{ toYaml . | nindent 8 }}{{ end }}
      annotations: {{- merge (dict) .Values.migration.podAnnotations .Values.podAnnotations | toYaml | nindent 8 }}
    spec:
      restartPolicy: Never
      {{- $pod := dict "root" . "command" "migrate" "settings" (dict) "secrets" $secrets "resources" .Values.resources }}
      {{- include "webhooks.podSpec" $pod | trim | nindent 6 }}
{{- end }}
