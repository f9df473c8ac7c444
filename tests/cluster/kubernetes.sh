# shellcheck shell=bash
# Uses the manifests as an operator would, on the node that node.sh is starting.
source "$(dirname "$0")/../../scripts/common.sh"
trap '(($? == 0)) || { tail -n 8 /var/log/{kubelet,containerd}.log; kubectl get pods,events; } >&2' EXIT

patience=180
servers=lasthit-0.lasthit,lasthit-1.lasthit,lasthit-2.lasthit
matches=(match-{1..9})

# inside NUMBER COMMAND... runs in that pod.
inside() { kubectl exec --stdin "lasthit-$1" -- "${@:2}"; }
lasthit() { inside 0 lasthit --json --server "$servers" "$@" </dev/null; }
status() { kubectl get pod "lasthit-$1" --output json | jq -r ".status.containerStatuses[0].$2"; }
# has NUMBER MEMBER VALUE
has() { [[ $(status "$1" "$2") == "$3" ]]; }
has_happened() { [[ $(kubectl get events) == *"$1"* ]]; }
all_answer() { lasthit world list &>/dev/null; }

# Its process id on the node, from where it can get any signal.
server_of() {
  ctr --namespace k8s.io tasks list | awk -v id="$(status "$1" containerID | cut -d / -f 3)" \
    '$1 == id { print $2 }'
}

digests() {
  local match
  for match in "${matches[@]}"; do lasthit --world "$match" digest | jq -r .digest; done
}

all_matches_are_back() {
  wait_until "every server to answer by its name" all_answer
  expect "the matches" "$known" "$(digests)"
}

no_pod_starts_without_a_token() {
  wait_until "the node" test -f /run/started
  wait_until "the node to be ready" kubectl wait --for condition=Ready node/node 2>/dev/null
  kubectl label namespace default pod-security.kubernetes.io/enforce=restricted
  # The one change is a smaller share of the CPU, so that three pods fit on two cores.
  mkdir -p /tmp/docker && cp -r "$root/docker/kubernetes" /tmp/docker && cd /tmp
  sed -i 's/cpu: "1"/cpu: 500m/' docker/kubernetes/statefulset.yaml
  kubectl apply -f docker/kubernetes
  wait_until "a pod to lack its token" has_happened 'non-existent secret key: token'
  expect "the pod" false "$(status 0 started)"
  kubectl delete -f docker/kubernetes --cascade=foreground
}

starts_as_documented() {
  bash -ec "$(documented 'Starting the pods')"
  wait_until "every server to answer by its name" all_answer
  expect "the user" 10001 "$(inside 0 id -u </dev/null)"
  [[ $(inside 0 env -u LASTHIT_TOKEN_FILE lasthit ping 2>&1 </dev/null) == *token_missing* ]] ||
    fail "a client with no token was let in"
}

plays_matches_on_every_pod() {
  local match
  for match in "${matches[@]}"; do
    lasthit world create "$match" --tick-rate 0 --record
    inside 0 lasthit --server "$servers" --world "$match" script set - \
      <"$root/examples/horde/horde.lua"
    lasthit --world "$match" call begin
    lasthit --world "$match" step 600
  done >/dev/null
  expect "the last thread" 0 "$(lasthit world list | jq '[.worlds[].thread] | max')"
  expect "the worlds of each pod" '[4,4,4]' \
    "$(lasthit world list | jq -c '.worlds | group_by(.server) | map(length)')"
  known=$(digests)
  expect "different matches" ${#matches[@]} "$(sort -u <<<"$known" | wc -l)"
}

survives_a_rolling_restart_with_a_new_token() {
  local old
  old=$(<token)
  openssl rand -hex 32 >token
  kubectl create secret generic lasthit-token --from-file=token --dry-run=client --output yaml |
    kubectl replace -f -
  kubectl rollout restart statefulset/lasthit
  kubectl rollout status statefulset/lasthit --timeout 5m
  all_matches_are_back
  [[ $(inside 0 env LASTHIT_TOKEN_FILE= LASTHIT_TOKEN="$old" lasthit ping 2>&1 </dev/null) == \
    *token_wrong* ]] || fail "the old token still works"
  expect "files that others can read" '' "$(find /var/volumes -type f -perm /077)"
}

survives_a_kill_and_a_deleted_pod() {
  local match
  # These ticks are in no snapshot.
  for match in "${matches[@]}"; do lasthit --world "$match" step 200 >/dev/null; done
  known=$(digests)
  kill -KILL "$(server_of 1)"
  wait_until "the server to be started again" has 1 restartCount 1
  kubectl delete pod lasthit-2 --grace-period 1
  all_matches_are_back
}

probes_replace_a_frozen_server() {
  wait_until "the pod to be ready" has 2 ready true
  local server
  server=$(server_of 2)
  kill -STOP "$server"
  wait_until "the pod to be taken out of the Service" has 2 ready false
  wait_until "the server to be started again" has 2 restartCount 1
  all_matches_are_back
}

scales_down_as_documented() {
  bash -ec "$(documented 'Scaling down')"
  kubectl wait --for delete pod/lasthit-2 --timeout 2m
  servers=${servers%,*}
  all_matches_are_back
}

for check in no_pod_starts_without_a_token starts_as_documented plays_matches_on_every_pod \
  survives_a_rolling_restart_with_a_new_token survives_a_kill_and_a_deleted_pod \
  probes_replace_a_frozen_server scales_down_as_documented; do
  "$check"
  note "passed: ${check//_/ }"
done
