# Postgres, Apache Kafka and the service on one host. docs/deploying.md shows how to make the keys in .env.
#
#   docker compose up --build --wait
#   docker compose up --wait --scale dispatch=3
name: pdfrelay-webhooks

x-settings: &settings
  HOST: 0.0.0.0
  PORT: '3000'
  # Not published: only the other containers of this project can read the metrics without a key.
  METRICS_PORT: '9464'
  DATABASE_URL: postgres://pdfrelay@postgres:5432/pdfrelay
  PGPASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 24}
  KAFKA_BROKERS: kafka:19092
  ADMIN_API_KEY: ${ADMIN_API_KEY:?make one with openssl rand -hex 24}
  ENCRYPTION_KEY: ${ENCRYPTION_KEY:?make one with openssl rand -base64 32}
  AUDIT_SIGNING_KEY: ${AUDIT_SIGNING_KEY:?make one with openssl rand -base64 32}

x-service: &service
  build: .
  # Any other setting.
  env_file:
    - path: .env
      required: false
  depends_on:
    postgres:
      condition: service_healthy
    kafka:
      condition: service_healthy
  restart: unless-stopped
  # Longer than REQUEST_TIMEOUT, so that attempts in flight can end.
  stop_grace_period: 45s

services:
  api:
    <<: *service
    environment:
      <<: *settings
      ROLES: api,ingest
    ports:
      - 127.0.0.1:3000:3000

  dispatch:
    <<: *service
    environment:
      <<: *settings
      ROLES: dispatch

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: pdfrelay
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 24}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the temporary server of the first start answers on the socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, pdfrelay]
      interval: 5s
      retries: 12
    restart: unless-stopped

  kafka:
    image: apache/kafka:4.1.2
    environment:
      KAFKA_NODE_ID: '1'
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_LISTENERS: HOST://:9092,INTERNAL://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,INTERNAL://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      # A topic is made when it is first written to.
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'true'
      KAFKA_NUM_PARTITIONS: '3'
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: '1'
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: '1'
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: '1'
    ports:
      - 127.0.0.1:9092:9092
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, 'kafka:19092']
      interval: 30s
      timeout: 20s
      start_period: 60s
      start_interval: 5s
    restart: unless-stopped

volumes:
  postgres:
  kafka:
