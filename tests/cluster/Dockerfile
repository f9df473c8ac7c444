# A Kubernetes node. The programs that Debian lacks are mounted when it runs.
ARG BASE=debian:bookworm-slim
FROM ${BASE} AS node
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    containerd containernetworking-plugins iproute2 iptables jq openssl procps runc >/dev/null

# What holds a pod's namespaces open, in place of the image that a registry would give.
FROM ${BASE} AS pause
USER 65535:65535
ENTRYPOINT ["sleep", "infinity"]
