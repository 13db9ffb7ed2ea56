# Build the repository's Dockerfile and push it to a registry of yours: there is no public image.
image:
  repository: pdfrelay-webhooks
  # Default: the chart's appVersion.
  tag: ''
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Any setting of docs/settings.md that is no secret. The chart itself sets ROLES, HOST, PORT and METRICS_PORT.
settings:
  # A pod that is told to stop gets this long, and 20 s more.
  REQUEST_TIMEOUT: 30s
  # KAFKA_BROKERS: kafka-1:9092,kafka-2:9092
  # PUBLIC_URL: https://pdfrelay.example/webhooks

# The chart makes no Secret. This one must be in the namespace before the install.
existingSecret: pdfrelay-webhooks

# Each setting here is mounted as a file, and read through NAME_FILE. `{}` takes the key of the same name in
# existingSecret; `secret` and `key` name another. `null` leaves a setting out.
secrets:
  DATABASE_URL: {}
  ADMIN_API_KEY: {}
  ENCRYPTION_KEY: {}
  AUDIT_SIGNING_KEY: {}
  # KAFKA_SASL_PASSWORD: { secret: kafka-user, key: password }

# false: one Deployment whose pods take every role. true: one Deployment for each of `roles`.
splitRoles: false

# A pod uses about one core at most.
replicas: 2
resources:
  requests: { cpu: 250m, memory: 512Mi }
  limits: { memory: 1Gi }

# With splitRoles, each may have its own `replicas` and `resources`, in place of those above.
roles:
  api: {}
  ingest: {}
  dispatch: {}

# A Job that migrates before each install and upgrade. Without it, the pods migrate as they start.
migration:
  enabled: true
  # In place of those in `secrets`: for instance the DATABASE_URL of the role that owns the tables.
  secrets: {}
  # For instance, to keep out a service mesh's sidecar, with which a Job never ends.
  podAnnotations: {}

# One for each Deployment.
disruptionBudget:
  enabled: true
  maxUnavailable: 1

# Leads to the pods with the api role. Metrics are on port 9464 of a second, headless Service.
service:
  type: ClusterIP
  port: 80
  annotations: {}

# Takes its host and path from settings.PUBLIC_URL.
ingress:
  enabled: false
  className: ''
  annotations: {}
  tlsSecret: ''

# These two need the Prometheus Operator. Give them the labels by which your Prometheus selects.
serviceMonitor:
  enabled: false
  labels: {}
  interval: 15s
# The rules of alerts.yml.
prometheusRule:
  enabled: false
  labels: {}

# grafana-dashboard.json in a ConfigMap, for Grafana's sidecar.
grafanaDashboard:
  enabled: false
  labels:
    grafana_dashboard: '1'

# An existing one, for instance with access to the archive's bucket. The service never calls the Kubernetes API.
serviceAccountName: ''

# 1000 is the image's user `node`.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  seccompProfile: { type: RuntimeDefault }
securityContext:
  readOnlyRootFilesystem: true
  allowPrivilegeEscalation: false
  capabilities: { drop: [ALL] }

# These are passed to Kubernetes as they are. Volumes are the way to give certificates.
extraEnv: []
extraVolumes: []
extraVolumeMounts: []
podLabels: {}
podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
