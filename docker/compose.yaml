# docs/backend/deploying.md says what to put in pack/ and secrets/ first.
name: riposte

services:
  riposte:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: riposte
    restart: unless-stopped
    ports:
      - "7777:7777/tcp"
      - "7777:7777/udp"
      - "127.0.0.1:7778:7778"
    environment:
      RIPOSTE_CONTENT: /pack
      # RIPOSTE_PUBLIC_URL: wss://play.example.com:7777
      # RIPOSTE_WEBHOOK: https://backend.example.com/results
      RIPOSTE_TLS_CERT: /run/secrets/tls-cert
      RIPOSTE_TLS_KEY: /run/secrets/tls-key
      # Only this host and Prometheus can reach the admin port.
      RIPOSTE_ADMIN_TRUSTED: "true"
      RIPOSTE_LOG_JSON: "true"
      RIPOSTE_KEEP_DAYS: "14"
      RIPOSTE_ADMIN_KEY_FILE: /run/secrets/admin-key
      RIPOSTE_TOKEN_SECRET_FILE: /run/secrets/token-secret
      RIPOSTE_WEBHOOK_SECRET_FILE: /run/secrets/webhook-secret
    secrets: [admin-key, token-secret, webhook-secret, tls-cert, tls-key]
    volumes:
      - data:/data
      - ./pack:/pack:ro
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports:
      - "127.0.0.1:9090:9090"
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - metrics:/prometheus

secrets:
  admin-key:
    file: ./secrets/admin-key
  token-secret:
    file: ./secrets/token-secret
  webhook-secret:
    file: ./secrets/webhook-secret
  tls-cert:
    file: ./secrets/tls-cert
  tls-key:
    file: ./secrets/tls-key

volumes:
  data:
  metrics:
