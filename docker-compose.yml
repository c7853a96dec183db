# FOURUP_API_KEY=... POSTGRES_PASSWORD=... docker compose up --scale worker=2
name: fourup

x-fourup: &fourup
  build: .
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # A stop lets the renders in hand finish, which takes FOURUP_DEADLINE at most.
  stop_grace_period: 30s
  depends_on:
    redis:
      condition: service_healthy

services:
  api:
    <<: *fourup
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      FOURUP_REDIS_URL: redis://redis:6379/0
      FOURUP_API_KEY: ${FOURUP_API_KEY:?set it to a long random string, which callers send as a bearer token}
      FOURUP_PUBLIC_URL: ${FOURUP_PUBLIC_URL:-}
      FOURUP_ALLOWED_HOSTS: ${FOURUP_ALLOWED_HOSTS:-}
      FOURUP_CORS_ORIGINS: ${FOURUP_CORS_ORIGINS:-}
      FOURUP_DATABASE_URL: ${FOURUP_DATABASE_URL:-postgresql://fourup@postgres:5432/fourup}
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it to a long random string, and keep it for later starts}
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["home:/data"]
    networks: [default, fleet, database]
    depends_on:
      redis:
        condition: service_healthy
      postgres:
        condition: service_healthy

  worker:
    <<: *fourup
    command: [worker]
    environment:
      FOURUP_REDIS_URL: redis://redis:6379/0
    shm_size: 1gb
    networks: [fleet]
    healthcheck:
      test: [CMD, fourup, worker, --check]
      interval: 30s
      timeout: 15s
      start_period: 30s

  redis:
    image: redis:7-alpine
    user: redis
    # It holds nothing that cannot be lost. Only keys that expire can be evicted, and the queues do not.
    command: [redis-server, --save, "", --maxmemory, 2200mb, --maxmemory-policy, volatile-lru]
    init: true
    restart: unless-stopped
    cap_drop: [ALL]
    networks: [fleet]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      timeout: 3s

  postgres:
    image: postgres:18-alpine
    user: postgres
    environment:
      POSTGRES_USER: fourup
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a long random string, and keep it for later starts}
    init: true
    restart: unless-stopped
    cap_drop: [ALL]
    shm_size: 256mb
    volumes: ["database:/var/lib/postgresql"]
    networks: [database]
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, fourup]
      interval: 5s
      timeout: 3s
      start_period: 60s

networks:
  # Workers run untrusted bundles, so their network has no route out.
  fleet:
    internal: true
  # Nor can they reach the stored data.
  database:
    internal: true

volumes:
  home:
  database:
