name: actgate

services:
  actgate:
    build: .
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment:
      DATABASE_URL: postgresql://actgate@database:5432/actgate
      # Kept out of the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in a .env file beside compose.yaml}
      ACTGATE_PUBLIC_URL: ${ACTGATE_PUBLIC_URL:-http://localhost:4870}
    # Further settings, such as those for OIDC.
    env_file:
      - path: .env
        required: false
    ports:
      # This machine only: put TLS in front before others use it.
      - 127.0.0.1:4870:4870
    volumes:
      - data:/data

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_DB: actgate
      POSTGRES_USER: actgate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in a .env file beside compose.yaml}
    healthcheck:
      # Over TCP, since the server that runs during the first start listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=actgate]
      interval: 5s
      retries: 12
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  data:
  database:
