services:
  monty:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    environment:
      MONTY_DATABASE: postgresql://monty@database/monty
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
      MONTY_WORKERS: 2
      MONTY_PUBLIC_URL: ${MONTY_PUBLIC_URL:-http://127.0.0.1:8000}
      MONTY_INSTRUCTOR_PASSWORD: ${MONTY_INSTRUCTOR_PASSWORD:-}
      # The port is published on loopback only, so whatever reaches it is this machine's own proxy.
      MONTY_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
    depends_on:
      database: { condition: service_healthy }

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: monty
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes: ["data:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username monty
      interval: 2s
      retries: 30

volumes:
  data:
