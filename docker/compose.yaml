# From the repository's root:
#   (umask 077; echo "LASTHIT_TOKEN=$(head -c 24 /dev/urandom | base64)" >docker/.env)
#   docker compose -f docker/compose.yaml up --build
name: lasthit

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: lasthit
    # Before Docker 28, other hosts on the same network segment can reach these too.
    ports:
      - 127.0.0.1:7410:7410
      - 127.0.0.1:7411:7411
    environment:
      LASTHIT_TOKEN: ${LASTHIT_TOKEN:?set it in docker/.env or in the environment}
      LASTHIT_HTTP_PORT: "7411"
      LASTHIT_MONSTERS: ${LASTHIT_MONSTERS:-0} # To generate, if the volume holds no world yet.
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
