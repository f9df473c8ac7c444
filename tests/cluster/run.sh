#!/usr/bin/env bash
# Builds the image, and runs it by the Compose file and by the Kubernetes manifests. The cluster is
# one container, with namespaces of its own and no way out to any network.
source "$(dirname "$0")/../../scripts/common.sh"
release=bookworm
source "$root/scripts/podman.sh"
cd "$root"

tools=$(conda_prefix kubernetes-server=1.34 kubernetes-node=1.34 kubernetes-client=1.34 etcd \
  coredns docker-compose)
node=lasthit-node-$$ work=$(mktemp -d)

clean_up() {
  engine rm --force --volumes --time 0 "$node" &>/dev/null || true
  as_root rm -rf "$work"
}
trap clean_up EXIT

engine build "${podman_build_flags[@]}" --tag lasthit --file docker/Dockerfile .
for stage in node pause; do
  engine build "${podman_build_flags[@]}" --target $stage --tag lasthit-$stage tests/cluster
done

PATH=$tools/bin:$PATH tests/cluster/compose.sh

# To Kubernetes, `lasthit` is short for this name.
engine tag lasthit docker.io/library/lasthit
engine save --quiet --multi-image-archive --output "$work/images.tar" \
  docker.io/library/lasthit localhost/lasthit-pause
engine untag lasthit docker.io/library/lasthit

engine run --detach --name "$node" --hostname node --privileged --network none \
  --cgroupns private --pids-limit 4096 "${podman_limits[@]}" --timeout 1800 \
  --tmpfs /run --volume /var --volume "$root:/src:ro" --volume "$tools:$tools:ro" \
  --volume "$work/images.tar:/images.tar:ro" --env PATH="/usr/sbin:/usr/bin:$tools/bin" \
  lasthit-node bash /src/tests/cluster/node.sh >/dev/null
engine exec "$node" bash /src/tests/cluster/kubernetes.sh ||
  fail "the cluster's test failed. The node said: $(engine logs --tail 20 "$node" 2>&1)"
