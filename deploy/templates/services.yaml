apiVersion: v1
kind: Service
metadata:
  name: {{ include "webhooks.name" . }}
  labels: {{- include "webhooks.labels" . | nindent 4 }}
  annotations: {{- toYaml .Values.service.annotations | nindent 4 }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "webhooks.selector" . | nindent 4 }}
    pdfrelay-webhooks/api: 'true'
  ports:
    - { name: http, port: {{ .Values.service.port }}, targetPort: http }
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "webhooks.name" . }}-metrics
  labels: {{- include "webhooks.labels" . | nindent 4 }}
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  # The metrics of a pod that is not ready say why it is not.
  publishNotReadyAddresses: true
  selector: {{- include "webhooks.selector" . | nindent 4 }}
    pdfrelay-webhooks/metrics: 'true'
  ports:
    - { name: metrics, port: 9464, targetPort: metrics }
