# docker compose -f docker/compose.yaml up --build
name: lasthit

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: lasthit
    # Only this host can connect. Set a token before you publish on another address.
    ports:
      - 127.0.0.1:7410:7410
    environment:
      LASTHIT_NO_AUTH: "1"
      LASTHIT_DATA_DIR: /data
    volumes:
      - world:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  world:
