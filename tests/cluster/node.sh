# shellcheck shell=bash
# The first process of the node's container. It starts a whole cluster, which ends with it.
source "$(dirname "$0")/../../scripts/common.sh"
(($$ == 1)) || fail "this takes over the machine, so it runs only in a container of its own"

settings=$root/tests/cluster keys=/run/keys address=10.88.0.1

start() { "$@" &>"/var/log/$1.log" & }
is_ready() { kubectl get --raw /readyz &>/dev/null; }

ip link add pods type bridge
ip address add $address/24 dev pods
ip link set pods up
mount --make-rshared /

# The kubelet sets these for the whole kernel, unless it finds them so. Here it only sees files.
for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
  kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
  file=$(mktemp)
  echo "${setting#*=}" >"$file"
  mount --bind "$file" "/proc/sys/${setting%=*}"
done

# Under version 2, a control group that has children can hold no process.
if [[ -f /sys/fs/cgroup/cgroup.controllers ]]; then
  mkdir /sys/fs/cgroup/node
  echo $$ >/sys/fs/cgroup/node/cgroup.procs
  sed 's/\</+/g' /sys/fs/cgroup/cgroup.controllers >/sys/fs/cgroup/cgroup.subtree_control
fi

# Every part of the cluster is the one administrator.
mkdir $keys
openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=node -addext "subjectAltName=IP:$address" \
  -keyout $keys/key -out $keys/certificate 2>/dev/null
token=$(openssl rand -hex 16)
echo "$token,admin,admin,system:masters" >$keys/tokens
kubectl config set-cluster node --server https://$address:6443 \
  --certificate-authority $keys/certificate
kubectl config set-credentials admin --token "$token"
kubectl config set-context node --cluster node --user admin
kubectl config use-context node
access=$HOME/.kube/config

start etcd --data-dir /run/etcd
start containerd --config "$settings/containerd.toml"
start kube-apiserver --etcd-servers http://127.0.0.1:2379 --advertise-address $address \
  --tls-cert-file $keys/certificate --tls-private-key-file $keys/key \
  --token-auth-file $keys/tokens --authorization-mode RBAC \
  --service-account-issuer https://node --service-account-key-file $keys/key \
  --service-account-signing-key-file $keys/key --service-cluster-ip-range 10.89.0.0/24 \
  --kubelet-preferred-address-types InternalIP
patience=120 wait_until "the API server" is_ready
ctr --namespace k8s.io images import /images.tar

start kube-controller-manager --kubeconfig "$access" --leader-elect=false
start kube-scheduler --kubeconfig "$access" --leader-elect=false
start kubelet --kubeconfig "$access" --config "$settings/kubelet.yaml" --node-ip $address
start coredns -conf "$settings/Corefile"

# A volume for each pod, as a storage driver hands it over: empty, and root's.
for number in 0 1 2; do
  mkdir -p /var/volumes/$number
  sed "s/NUMBER/$number/" "$settings/volume.yaml" | kubectl apply -f -
done
touch /run/started
wait
