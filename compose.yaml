# Two replicas on one Redis, behind a proxy at http://localhost:8080.
# Start with: docker compose up --build
name: periscope

x-replica: &replica
  build: .
  environment:
    PERISCOPE_STORE: redis://redis:6379
    # Only the proxy reaches a replica, and it replaces a client's X-Forwarded-For.
    PERISCOPE_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    PERISCOPE_ALLOWED_HOST: ${PERISCOPE_ALLOWED_HOST:-localhost}
    # Ordinary games reach this limit before Redis is full, and one visitor's
    # largest games fill about a third of it. See "Sizing Redis" in docs/replicas.md.
    PERISCOPE_MAX_GAMES: ${PERISCOPE_MAX_GAMES:-40000}
    PERISCOPE_MAX_NEW_GAMES_PER_HOUR: ${PERISCOPE_MAX_NEW_GAMES_PER_HOUR:-600}
    # These are passed on if they are set.
    PERISCOPE_API_KEY:
    PERISCOPE_MAX_MODEL_TOKENS_PER_CLIENT:
    PERISCOPE_LLM_MODEL:
    OPENAI_BASE_URL:
    OPENAI_API_KEY:
  depends_on: [redis]
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped

services:
  replica1: *replica
  replica2: *replica

  redis:
    image: redis:8-alpine
    # A move is on disk before it is acknowledged, and no game is ever evicted.
    command: redis-server --appendonly yes --appendfsync always --maxmemory 1gb --maxmemory-policy noeviction
    volumes: [games:/data]
    restart: unless-stopped

  proxy:
    image: caddy:2-alpine
    ports: ["127.0.0.1:8080:8080"]
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    depends_on: [replica1, replica2]
    restart: unless-stopped

configs:
  caddyfile:
    content: |
      {
        admin off
      }
      :8080 {
        reverse_proxy replica1:8080 replica2:8080 {
          header_up -X-Forwarded-Prefix
          lb_policy round_robin
          lb_try_duration 5s
          fail_duration 3s
        }
      }

volumes:
  games:
