# A clean Debian with the package on it. The context is the folder that holds the .deb.
ARG BASE=debian:bookworm-slim
FROM ${BASE}
ARG DEBIAN_FRONTEND=noninteractive
COPY *.deb /lasthit.deb

# With no systemd, and with its Depends alone, the package installs and both programs start.
RUN apt-get update -qq \
 && apt-get install -qq --no-install-recommends /lasthit.deb >/dev/null \
 && lasthit-server --version && lasthit --version \
 && test -s /etc/lasthit/token \
 && apt-get purge -qq --autoremove lasthit >/dev/null

# Nothing but the package's Recommends brings the libraries that lasthit::client needs.
RUN apt-get install -qq --no-install-recommends systemd dbus sudo g++ cmake make >/dev/null \
 && apt-get install -qq /lasthit.deb >/dev/null

CMD ["/lib/systemd/systemd"]
