# Put DISCORD_TOKEN=... in a file named .env in this folder, then: docker compose up -d --build
name: qubic-bot

services:
  bot:
    build: ..
    restart: unless-stopped
    init: true
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN=... in a file named .env beside compose.yaml}
    volumes:
      - data:/data
      # To change settings, make config.toml in this folder and take the # from the next line.
      # - ./config.toml:/data/config.toml:ro
    # For metrics, set port = 9464 and host = "0.0.0.0" under [metrics], and publish the port:
    # ports:
    #   - 127.0.0.1:9464:9464
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:
