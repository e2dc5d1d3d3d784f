# Wenqu on Postgres, Elasticsearch and Redis. See docs/deployment.md.
name: wenqu

x-wenqu: &wenqu
  build: .
  image: wenqu
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://wenqu:${POSTGRES_PASSWORD:?set it in .env}@postgres/wenqu
    CELERY_BROKER_URL: redis://redis:6379/0
    ELASTICSEARCH_URL: http://elasticsearch:9200
    WENQU_SECRET_KEY: ${WENQU_SECRET_KEY:?set it in .env}
    WENQU_FILES: /uploads
    WENQU_HOSTS: ${WENQU_HOSTS:-localhost}
    WENQU_PATH: ${WENQU_PATH:-}
    WENQU_PROXIES: ${WENQU_PROXIES:-0}
    WENQU_HTTPS: ${WENQU_HTTPS:-0}
    WENQU_METRICS_TOKEN: ${WENQU_METRICS_TOKEN:-}
    HF_ENDPOINT: ${HF_ENDPOINT:-https://huggingface.co}
  volumes:
    - uploads:/uploads
    - models:/models
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
    elasticsearch: {condition: service_healthy}

services:
  web:
    <<: *wenqu
    command: [start, --host, 0.0.0.0, --only, web]
    ports: ["127.0.0.1:8000:8000"]

  worker:
    <<: *wenqu
    command: [start, --only, default, gpu]
    healthcheck: {disable: true}

  gpu-worker:
    <<: *wenqu
    profiles: [gpu]
    build: {context: ., args: {EXTRAS: "[gpu]"}}
    image: wenqu-gpu
    command: [start, --only, gpu]
    healthcheck: {disable: true}
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    environment:
      POSTGRES_USER: wenqu
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck: &often
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, wenqu]
      interval: 5s
      retries: 60

  # It holds only what the database can make again, so it keeps nothing on disk.
  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      <<: *often
      test: [CMD, redis-cli, ping]

  # Without passwords, so its port must stay unpublished.
  elasticsearch:
    image: elasticsearch:8.19.3
    restart: unless-stopped
    environment:
      discovery.type: single-node
      xpack.security.enabled: "false"
      ingest.geoip.downloader.enabled: "false"
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    volumes: ["elasticsearch:/usr/share/elasticsearch/data"]
    healthcheck:
      <<: *often
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow"]

volumes:
  uploads:
  models:
  postgres:
  elasticsearch:
