{{- if .Values.ingress.enabled }}
{{- $url := .Values.settings.PUBLIC_URL | required "The ingress takes its host and path from settings.PUBLIC_URL: set it" | urlParse }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ include "webhooks.name" . }}
  labels: {{- include "webhooks.labels" . | nindent 4 }}
  annotations: {{- toYaml .Values.ingress.annotations | nindent 4 }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
  {{- with .Values.ingress.tlsSecret }}
  tls:
    - { hosts: [{{ lower $url.hostname | quote }}], secretName: {{ . | quote }} }
  {{- end }}
  rules:
    - host: {{ lower $url.hostname | quote }}
      http:
        paths:
          - path: {{ $url.path | trimSuffix "/" | default "/" | quote }}
            pathType: Prefix
            backend:
              service:
                name: {{ include "webhooks.name" . }}
                port: { name: http }
{{- end }}
