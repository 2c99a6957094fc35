# `docker compose up` needs nothing else: `init` makes the secrets. docs/operating.md has the rest.
name: countersign

x-image: &image
  image: countersign:local
  # Built once, for `init`, and never looked for in a registry.
  pull_policy: never
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  logging: &logging { driver: local }

x-connections: &connections
  DATABASE_URL_FILE: /var/lib/countersign/database.url
  NATS_URL_FILE: /var/lib/countersign/nats.url
  COUNTERSIGN_SECRET_KEY_FILE: /var/lib/countersign/secret.key

x-settings: &settings
  <<: *connections
  COUNTERSIGN_HEALTH_HOST: 0.0.0.0
  COUNTERSIGN_HEALTH_PORT: '9464'
  COUNTERSIGN_PUBLIC_URL: ${COUNTERSIGN_PUBLIC_URL:-http://127.0.0.1:${COUNTERSIGN_PORT:-7420}}
  COUNTERSIGN_LOG_LEVEL: ${COUNTERSIGN_LOG_LEVEL:-info}
  OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-http://jaeger:4318}

x-service: &service
  <<: *image
  restart: unless-stopped
  stop_grace_period: 20s
  environment: *settings
  volumes: ['data:/var/lib/countersign:ro']
  depends_on: &servers
    postgres: { condition: service_healthy }
    nats: { condition: service_healthy }
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:9464/readyz').then((answer) => process.exit(answer.ok ? 0 : 1))"]
    interval: 10s
    timeout: 10s
    start_period: 5m

services:
  init:
    <<: *image
    build: { context: ., dockerfile: deploy/Dockerfile }
    command:
      - compose
      - init
      - --data-dir=/var/lib/countersign
      - --postgres-setup=/var/lib/postgres-setup
      - --postgres=postgres:5432
      - --nats=nats:4222
      - --published-url=http://127.0.0.1:${COUNTERSIGN_PORT:-7420}
      - --published-postgres=127.0.0.1:${POSTGRES_PORT:-7432}
      - --published-nats=127.0.0.1:${NATS_PORT:-7422}
    volumes: ['data:/var/lib/countersign', 'postgres-setup:/var/lib/postgres-setup']

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    logging: *logging
    command: [postgres, -c, max_connections=150, -c, jit=off]
    shm_size: 256mb
    environment:
      POSTGRES_PASSWORD_FILE: /docker-entrypoint-initdb.d/superuser.password
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --lc-ctype=C.UTF-8
    volumes:
      - postgres:/var/lib/postgresql/data
      # Without nocopy, the empty volume would take this image's owner, and `init` could not write in it.
      - {
          type: volume,
          source: postgres-setup,
          target: /docker-entrypoint-initdb.d,
          read_only: true,
          volume: { nocopy: true },
        }
    ports: ['127.0.0.1:${POSTGRES_PORT:-7432}:5432']
    depends_on: &secrets
      init: { condition: service_completed_successfully }
    healthcheck:
      # Over TCP, which stays closed until the first set-up has ended.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 5s
      start_period: 5m

  nats:
    <<: *image
    restart: unless-stopped
    stop_grace_period: 20s
    command:
      - compose
      - broker
      - --data-dir=/var/lib/countersign
      - --host=0.0.0.0
      - --published=${NATS_PUBLIC_HOST:-127.0.0.1}:${NATS_PORT:-7422}
    environment: *connections
    volumes: ['data:/var/lib/countersign']
    ports: ['${NATS_BIND:-127.0.0.1}:${NATS_PORT:-7422}:4222']
    depends_on: *secrets
    healthcheck:
      test: [CMD, node, -e, "net.connect(4222, '127.0.0.1').on('data', () => process.exit(0))"]
      interval: 10s
      timeout: 10s
      start_period: 5m

  task-service:
    <<: *service
    command: [serve, task-service]
    environment:
      <<: *settings
      COUNTERSIGN_ADMIN_TOKEN_FILE: /var/lib/countersign/admin.token
      KAFKA_BROKERS: ${KAFKA_BROKERS:-}

  scheduler:
    <<: *service
    command: [serve, scheduler]

  generator:
    <<: *service
    command: [serve, generator]

  dispatcher:
    <<: *service
    command: [serve, dispatcher]

  confirmer:
    <<: *service
    command: [serve, confirmer]
    environment:
      <<: *settings
      COUNTERSIGN_HEARTBEAT_URL: ${COUNTERSIGN_HEARTBEAT_URL:-}

  gateway:
    <<: *service
    command: [serve, gateway]
    environment:
      <<: *settings
      COUNTERSIGN_HOST: 0.0.0.0
      # The same port inside and out, so that what `env` prints works in both places.
      COUNTERSIGN_PORT: ${COUNTERSIGN_PORT:-7420}
      COUNTERSIGN_ACCESS_FILE: /var/lib/countersign/admin-access.json
      COUNTERSIGN_TRACE_URL: http://127.0.0.1:16686/trace/{trace_id}
    ports: ['127.0.0.1:${COUNTERSIGN_PORT:-7420}:${COUNTERSIGN_PORT:-7420}']

  jaeger:
    image: jaegertracing/all-in-one:1.62.0
    restart: unless-stopped
    logging: *logging
    command: [--memory.max-traces=50000]
    environment:
      COLLECTOR_OTLP_HTTP_HOST_PORT: 0.0.0.0:4318
    ports: ['127.0.0.1:16686:16686']
    healthcheck:
      test: [CMD, wget, -q, --spider, 'http://127.0.0.1:14269/']

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    logging: *logging
    volumes:
      - ./deploy/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/prometheus-rules.yml:/etc/prometheus/prometheus-rules.yml:ro
      - prometheus:/prometheus
    ports: ['127.0.0.1:9090:9090']
    healthcheck:
      test: [CMD, wget, -q, --spider, 'http://127.0.0.1:9090/-/ready']

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    logging: *logging
    environment:
      # Anyone on this machine may look, and there is no default password to forget.
      GF_AUTH_ANONYMOUS_ENABLED: 'true'
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: 'true'
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/countersign.json
    volumes:
      - ./deploy/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
    ports: ['127.0.0.1:3000:3000']
    healthcheck:
      test: [CMD, wget, -q, --spider, 'http://127.0.0.1:3000/api/health']

  # docker compose -p countersign-demo --profile demo up
  demo:
    <<: *image
    profiles: [demo]
    command: [compose, demo, '--url=http://gateway:${COUNTERSIGN_PORT:-7420}', --host=demo]
    environment:
      NATS_URL_FILE: /var/lib/countersign/nats.url
      COUNTERSIGN_ADMIN_TOKEN_FILE: /var/lib/countersign/admin.token
    volumes: ['data:/var/lib/countersign:ro']
    depends_on:
      task-service: &healthy { condition: service_healthy }
      scheduler: *healthy
      generator: *healthy
      dispatcher: *healthy
      confirmer: *healthy
      gateway: *healthy

  # KAFKA_BROKERS=kafka:9092 docker compose --profile kafka up
  kafka:
    image: apache/kafka:3.9.1
    profiles: [kafka]
    restart: unless-stopped
    logging: *logging
    environment:
      KAFKA_NODE_ID: '1'
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:9092,HOST://:9094,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:9092,HOST://127.0.0.1:9094
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: '1'
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: ['kafka:/var/lib/kafka/data']
    ports: ['127.0.0.1:9094:9094']
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, '9092']
      start_period: 2m

  # docker compose run --rm archive backup /backups/NAME
  archive:
    <<: *image
    profiles: [archive]
    entrypoint: [sh, -c, 'exec countersign "$$@" --own-servers --data-dir=/var/lib/countersign', archive]
    command: [backup, --help]
    environment: *connections
    volumes: ['data:/var/lib/countersign', './backups:/backups']
    depends_on: *servers

volumes:
  data:
  postgres:
  postgres-setup:
  prometheus:
  kafka:
