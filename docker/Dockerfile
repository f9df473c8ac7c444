# From the repository's root:
#   docker build -t lasthit -f docker/Dockerfile .
#   docker run --rm -p 127.0.0.1:7410:7410 -e LASTHIT_NO_AUTH=1 lasthit
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
COPY scripts/packages/build.txt /tmp/packages.txt
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive xargs -a /tmp/packages.txt \
    apt-get install -qq --no-install-recommends
COPY . /src
RUN cmake -S /src -B /build -G Ninja -DBUILD_TESTING=OFF \
 && cmake --build /build --parallel "$(nproc)" \
 && cmake --install /build --prefix /install --strip

FROM ${BASE}
LABEL org.opencontainers.image.title="lasthit" \
      org.opencontainers.image.description="Keeps the health of a game's monsters, and knows the weakest"
COPY scripts/packages/runtime.txt /tmp/packages.txt
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive xargs -a /tmp/packages.txt \
    apt-get install -qq --no-install-recommends \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/* /tmp/packages.txt
COPY --from=build /install/bin/ /usr/local/bin/
# Stops the build if a library is missing from runtime.txt.
RUN lasthit-server --version && lasthit --version
# A new volume mounted here takes this owner. Nothing is stored without LASTHIT_DATA_DIR=/data.
RUN install -d -o 10001 -g 10001 /data

USER 10001:10001
# On this address the server refuses to start without a token or LASTHIT_NO_AUTH=1.
ENV LASTHIT_BIND=0.0.0.0
# 7411 is for LASTHIT_HTTP_PORT=7411.
EXPOSE 7410 7411
# The command line finds the token where the server does: in LASTHIT_TOKEN or LASTHIT_TOKEN_FILE.
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
  CMD ["sh", "-c", "exec lasthit --server \"127.0.0.1:${LASTHIT_PORT:-7410}\" ping"]
# The server is PID 1: it handles SIGTERM itself and starts no children.
ENTRYPOINT ["lasthit-server"]
