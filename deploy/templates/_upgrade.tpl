{{- define "webhooks.storageFormat" -}}
{{ index .Chart.Annotations "storage-format" }}
{{- end -}}

{{/*
Refuses an upgrade while a Deployment of another storage format exists. Its pods would go on through the migration, and
fail every request from then until they were replaced.
*/}}
{{- define "webhooks.requireOldPodsStopped" -}}
{{- $format := include "webhooks.storageFormat" . -}}
{{- $old := list -}}
{{- range $suffix := list "" "-api" "-ingest" "-dispatch" -}}
{{- with lookup "apps/v1" "Deployment" $.Release.Namespace (print (include "webhooks.name" $) $suffix) -}}
{{- if ne (dig "metadata" "labels" "pdfrelay-webhooks/storage-format" "" .) $format }}{{ $old = append $old .metadata.name }}{{ end -}}
{{- end -}}
{{- end -}}
{{- if $old -}}
{{- $stop := printf "kubectl --namespace %s delete deployment %s --cascade=foreground" .Release.Namespace (join " " $old) -}}
{{- fail (printf "This version has storage format %s, so the old pods must stop first. Take a backup, run \"%s\", and upgrade again" $format $stop) -}}
{{- end -}}
{{- end -}}
