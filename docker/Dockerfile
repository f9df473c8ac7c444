# From the repository's root:
#   docker build -t lasthit -f docker/Dockerfile .
# For Debian 13, add --build-arg BASE=debian:trixie-slim. The README shows how to run the image.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
COPY scripts/packages/build.txt scripts/packages/package.txt /packages/
RUN apt-get update -qq \
 && cat /packages/* | DEBIAN_FRONTEND=noninteractive xargs \
    apt-get install -qq --no-install-recommends
COPY . /src
RUN cmake -S /src -B /build -G Ninja -DBUILD_TESTING=OFF \
 && cmake --build /build --parallel "$(nproc)" \
 && cmake --install /build --prefix /install --strip \
 && install -m 755 /src/docker/entrypoint.sh /install/entrypoint \
 && install -m 755 /src/docker/health-check.sh /install/health-check
# Each release names its library packages differently, so ask which ones the programs link.
# dpkg-shlibdeps insists on a debian/control, though an empty one will do.
WORKDIR /install
RUN install -D /dev/null debian/control \
 && dpkg-shlibdeps -O bin/* >depends \
 && sed -i 's/^shlibs:Depends=//' depends

FROM ${BASE}
LABEL org.opencontainers.image.title="lasthit" \
      org.opencontainers.image.description="Keeps the health of a game's monsters, and knows the weakest"
COPY --from=build /install/depends /tmp/depends
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive \
    apt-get satisfy -qq --no-install-recommends "$(cat /tmp/depends)" \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/* /tmp/depends
COPY --from=build /install/bin/ /usr/local/bin/
COPY --from=build /install/entrypoint /usr/local/bin/lasthit-entrypoint
COPY --from=build /install/health-check /usr/local/bin/lasthit-health-check
# Stops the build if a library is missing.
RUN lasthit-server --version && lasthit --version
# A new volume mounted here takes this owner and mode, and the world is kept in it. There is no
# VOLUME line, since that would give every container a volume.
RUN install -d -m 700 -o 10001 -g 10001 /data

USER 10001:10001
# On this address the server refuses to start without a token or LASTHIT_NO_AUTH=1.
ENV LASTHIT_BIND=0.0.0.0
# 7411 is for LASTHIT_HTTP_PORT=7411.
EXPOSE 7410 7411
# A large world has five minutes to load. The first check that passes ends that wait.
HEALTHCHECK --interval=10s --timeout=5s --start-period=5m CMD ["lasthit-health-check"]
# The script makes way for the server, which is PID 1 and handles SIGTERM itself.
ENTRYPOINT ["lasthit-entrypoint"]
