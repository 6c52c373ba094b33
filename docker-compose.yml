# Needs three secrets in the environment or in .env; docs/deployment.md says how to make them.
name: genonym

x-genonym: &genonym
  image: genonym
  build: { context: ., dockerfile: deploy/Dockerfile }
  read_only: true
  volumes: [/tmp]
  cap_drop: [ALL]
  environment: &environment
    GENONYM_DB: postgresql://genonym:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}@postgres/genonym
    GENONYM_BROKER: redis://:${REDIS_PASSWORD:?set REDIS_PASSWORD}@redis/0

x-service: &service
  <<: *genonym
  restart: unless-stopped
  stop_grace_period: 60s
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
  healthcheck:
    test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 30s
    start_period: 30s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: genonym
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, genonym]
      interval: 5s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set REDIS_PASSWORD}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      retries: 20

  migrate:
    <<: *genonym
    command: [migrate]
    depends_on:
      postgres: { condition: service_healthy }

  ingest:
    <<: *service
    command: [ingest]
    environment:
      <<: *environment
      GENONYM_TOKEN: ${GENONYM_TOKEN:?set GENONYM_TOKEN}
    ports: ["127.0.0.1:8000:8000"]

  api:
    <<: *service
    command: [serve, --port, "8000"]
    environment:
      <<: *environment
      GENONYM_TOKEN: ${GENONYM_TOKEN:?set GENONYM_TOKEN}
    ports: ["127.0.0.1:8080:8000"]

  tagger: { <<: *service, command: [worker, tagger] }
  disambiguator: { <<: *service, command: [worker, disambiguator] }
  extractor: { <<: *service, command: [worker, extractor] }
  combiner: { <<: *service, command: [worker, combiner] }
  sweeper: { <<: *service, command: [worker, sweeper] }
  follow: { <<: *service, command: [follow] }
  learn: { <<: *service, command: [learn, --every-hours, "168"], healthcheck: { disable: true } }

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    ports: ["127.0.0.1:9090:9090"]

volumes:
  postgres:
  prometheus:
