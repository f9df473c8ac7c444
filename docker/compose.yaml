# docker compose -f docker/compose.yaml up --build
name: lasthit

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: lasthit
    # Only this host can connect. Set LASTHIT_TOKEN before you publish on another address.
    ports:
      - 127.0.0.1:7410:7410
      - 127.0.0.1:7411:7411
    environment:
      # A token wins over LASTHIT_NO_AUTH. An empty one counts as none.
      LASTHIT_TOKEN: ${LASTHIT_TOKEN:-}
      LASTHIT_NO_AUTH: "1"
      LASTHIT_HTTP_PORT: "7411"
      LASTHIT_DATA_DIR: /data
    volumes:
      - world:/data
    ulimits:
      nofile: 16384 # Room for 10,000 clients.
    # A stop writes a snapshot.
    stop_grace_period: 90s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  world:
