# Two servers on one PostgreSQL, behind Caddy. docs/hosting.md has the steps.
name: conjury

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Containerfile
  command: [conjury, serve, --host, 0.0.0.0, --public-url, "${CONJURY_URL:?set it in .env}"]
  environment:
    CONJURY_DATABASE: postgresql://conjury@postgres/conjury
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    CONJURY_PASSPHRASE: ${CONJURY_PASSPHRASE:-}
    FORWARDED_ALLOW_IPS: "*" # only Caddy can reach these servers
  depends_on:
    postgres:
      condition: service_healthy
  init: true
  restart: unless-stopped

services:
  one: *server
  two: *server

  postgres:
    image: docker.io/library/postgres:15
    environment:
      POSTGRES_USER: conjury
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, conjury]
      interval: 2s
      retries: 30
    restart: unless-stopped

  caddy:
    image: docker.io/library/caddy:2
    environment:
      CONJURY_URL: ${CONJURY_URL:?set it in .env}
      CONJURY_SERVERS: one:8000 two:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  games:
  certificates:
