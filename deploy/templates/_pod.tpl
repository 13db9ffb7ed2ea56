{{/* The seconds that a pod gets to stop: 5 for the preStop pause, REQUEST_TIMEOUT for attempts in flight, 15 to save them. */}}
{{- define "webhooks.gracePeriod" -}}
{{- $timeout := .Values.settings.REQUEST_TIMEOUT | default "30s" | toString | trim -}}
{{- if not (regexMatch `^\d+(\.\d+)? ?(ms|s|m|h|d)$` $timeout) -}}
{{- fail "settings.REQUEST_TIMEOUT must be a duration with a unit, like 30s or 2m" -}}
{{- end -}}
{{- $unitMs := get (dict "ms" 1 "s" 1000 "m" 60000 "h" 3600000 "d" 86400000) (regexFind `[a-z]+$` $timeout) -}}
{{- divf (mulf (regexFind `^[\d.]+` $timeout) $unitMs) 1000 | ceil | int | add 20 -}}
{{- end -}}

{{/* A setting as the service reads it. toString alone would write a large number as 1e+06. */}}
{{- define "webhooks.settingText" -}}
{{- if kindIs "string" . }}{{ . }}{{ else if kindIs "slice" . }}{{ join "," . }}{{ else }}{{ toJson . }}{{ end -}}
{{- end -}}

{{/*
What the pods of the Deployments and of the migration Job share. It ends inside the container, so that the caller can go
on with it. Takes `root`, the `command` to run, the `settings` that the chart decides, `secrets` and `resources`.
*/}}
{{- define "webhooks.podSpec" -}}
{{- $values := .root.Values -}}
{{- $settings := merge (dict) .settings -}}
{{- range $name, $value := $values.settings -}}
{{- if has $name (list "ROLES" "HOST" "PORT" "METRICS_PORT") }}{{ fail (printf "The chart sets %s: take it out of settings" $name) }}{{ end -}}
{{- if not (kindIs "invalid" $value) }}{{ $_ := set $settings $name $value }}{{ end -}}
{{- end -}}
{{- range $name, $_ := .secrets -}}
{{- if hasKey $settings $name }}{{ fail (printf "%s is in both settings and secrets: keep one of them" $name) }}{{ end -}}
{{- $_ := set $settings (printf "%s_FILE" $name) (printf "/etc/pdfrelay/secrets/%s" $name) -}}
{{- end -}}
{{- range $values.extraEnv -}}
{{- if hasKey $settings .name }}{{ fail (printf "extraEnv must not set %s, which the chart or its settings already do" .name) }}{{ end -}}
{{- end -}}
{{- with $values.serviceAccountName }}
serviceAccountName: {{ . | quote }}
{{- end }}
automountServiceAccountToken: false
{{- /* Otherwise each Service of the namespace adds variables such as KAFKA_PORT and METRICS_PORT. */}}
enableServiceLinks: false
securityContext: {{- toYaml $values.podSecurityContext | nindent 2 }}
{{- range $field := list "imagePullSecrets" "nodeSelector" "tolerations" "affinity" }}
{{- with get $values $field }}
{{ $field }}: {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
volumes:
  - name: secrets
    projected:
      defaultMode: {{ 0440 }}
      sources:
        {{- range $name, $source := .secrets }}
        - secret:
            name: {{ $source.secret | default $values.existingSecret | required (printf "secrets.%s needs a secret, or existingSecret" $name) | quote }}
            items:
              - { key: {{ $source.key | default $name | quote }}, path: {{ $name }} }
        {{- end }}
  {{- with $values.extraVolumes }}{{ toYaml . | nindent 2 }}{{ end }}
containers:
  - name: {{ .command }}
    image: {{ printf "%s:%s" $values.image.repository ($values.image.tag | default .root.Chart.AppVersion) | quote }}
    imagePullPolicy: {{ $values.image.pullPolicy }}
    args: [{{ .command }}]
    securityContext: {{- toYaml $values.securityContext | nindent 6 }}
    resources: {{- toYaml .resources | nindent 6 }}
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
      - { name: secrets, mountPath: /etc/pdfrelay/secrets, readOnly: true }
      {{- with $values.extraVolumeMounts }}{{ toYaml . | nindent 6 }}{{ end }}
    env:
      {{- with $values.extraEnv }}{{ toYaml . | nindent 6 }}{{ end }}
      {{- range $name, $value := $settings }}
      - name: {{ $name | quote }}
        value: {{ include "webhooks.settingText" $value | quote }}
      {{- end }}
{{- end -}}
