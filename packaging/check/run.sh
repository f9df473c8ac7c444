# shellcheck shell=bash
# Uses the installed package as an administrator would. ./dev package --check runs this in a
# container that has just booted.
source "$(dirname "$0")/../../scripts/common.sh"
[[ -f /run/.containerenv ]] || fail "this purges lasthit, so it runs only in a container"
trap '(($? == 0)) || journalctl --unit lasthit --no-pager --lines 30' EXIT

settings=/etc/default/lasthit token=/etc/lasthit/token

property() { systemctl show lasthit --value --property "$1"; }
has_failed() { [[ $(property ActiveState) == failed ]]; }
answers() { lasthit ping &>/dev/null; }
# refused COMMAND... holds if the server turns the command down for its token.
refused() { [[ $("$@" 2>&1) == *-32001* ]] || fail "'$*' was not refused for its token"; }
apt_get() { DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" >/dev/null; }

# as_documented HEADING [NAME=VALUE...]
as_documented() {
  local commands
  commands=$(documented "$1")
  systemctl reset-failed lasthit
  (cd /tmp && env "${@:2}" bash -ec "$commands")
}

# The checks start the server more often than the unit allows.
restart() {
  systemctl reset-failed lasthit
  systemctl restart lasthit
}

starts_at_boot() {
  wait_until "the service to answer" answers
  expect "complaints about the unit" '' "$(systemd-analyze verify lasthit.service 2>&1)"
  local process units=/usr/lib/systemd/system
  if grep -qx VERSION_CODENAME=bookworm /etc/os-release; then units=/lib/systemd/system; fi
  expect "the unit's path" $units/lasthit.service "$(dpkg --listfiles lasthit | grep '\.service$')"
  process=/proc/$(property MainPID)
  (($(awk '/^Uid/ { print $2 }' "$process/status") != 0)) || fail "the server runs as root"
  (($(awk '/open files/ { print $4 }' "$process/limits") > 10000)) || fail "too few descriptors"
  expect "the address" 127.0.0.1:7410 "$(journalctl --unit lasthit | listening_address)"
  expect "the mode of $settings" 600 "$(stat --format %a $settings)"
}

serves_only_who_may_read_the_token() {
  expect "the token's file" '440 _lasthit _lasthit' "$(stat --format '%a %U %G' $token)"
  useradd player
  refused sudo -u player lasthit spawn --max-hp 1
  as_documented 'The token' USER=player
  sudo -u player lasthit ping
  sudo -u player lasthit --server localhost:7410 ping
  if sudo -u player ls /var/lib/lasthit; then fail "the group can look into the world's folder"; fi
  userdel player
}

# The impostor asks for the service's very token, so it refuses only a client that holds it back.
keeps_the_token_from_other_servers() {
  systemctl stop lasthit
  LASTHIT_TOKEN=$(<$token) setpriv --reuid nobody lasthit-server --monsters 0 &
  wait_until "the impostor to answer" lasthit --token-file $token ping
  refused lasthit ping
  refused lasthit --server localhost:7410 ping
  kill $!
  wait $!
  restart
  wait_until "the service to answer" answers
}

finds_and_strikes_the_weakest() {
  [[ $(lasthit --json lowest) == *'"monsters":[]'* ]] || fail "a new world is not empty"
  lasthit spawn --max-hp 5000 --count 1000 >/dev/null
  if lasthit load --duration 1; then fail "load ran against a stored world"; fi
  lasthit load --duration 1 --rate 5000 --verify --force
  lasthit spawn --id 50000 --max-hp 1000
  lasthit damage 50000 999
  lasthit lowest --count 3
  [[ $(lasthit --json lowest --count 100) == *'"id":50000,"hp":1,'* ]] || fail "50000 is not low"
  [[ $(lasthit --json cast --count 100 --damage 500) =~ \"killed\":\[[0-9,]*50000 ]] ||
    fail "the cast did not kill 50000"
}

links_from_cmake() {
  cmake -S "$root/tests/consumer/project" -B /tmp/game --log-level=WARNING
  cmake --build /tmp/game
  expect "the sorted hits" '10;20;30;' "$(/tmp/game/use_containers)"
  expect "the lowest 3" '3 rows' \
    "$(LASTHIT_TOKEN_FILE=$token /tmp/game/use_client 127.0.0.1:7410)"
}

stops_cleanly() {
  lasthit save
  systemctl stop lasthit
  expect "the result and exit code" 'success 0' "$(property Result) $(property ExecMainStatus)"
  wait_until "the server's last line" journalctl --quiet --unit lasthit --grep 'stopped at tick'
  as_documented 'Checking and repair'
}

stays_down_after_a_bad_setting() {
  echo LASTHIT_TICK_RATE=fast >>$settings
  restart || true
  wait_until "the service to fail" has_failed
  expect "the exit code and restarts" '2 0' "$(property ExecMainStatus) $(property NRestarts)"
}

upgrade_restarts_with_the_edited_settings() {
  echo LASTHIT_TICK_RATE=0 >>$settings
  restart
  wait_until "the service to answer" answers
  local process digest secret
  process=$(property MainPID) digest=$(lasthit digest) secret=$(<$token)
  apt_get install --reinstall /lasthit.deb
  wait_until "the service to answer" answers
  [[ $(property MainPID) != "$process" ]] || fail "the old server still runs"
  expect "the world" "$digest" "$(lasthit digest)"
  [[ $(<$token) == "$secret" ]] || fail "the upgrade replaced the token"
}

# Release 0.2 made no token, and a backup may hold files that everyone can read.
upgrade_adds_a_token_and_hides_the_files() {
  rm -r /etc/lasthit
  chmod go+r /var/lib/lasthit/*
  systemctl reset-failed lasthit
  apt_get install --reinstall /lasthit.deb
  wait_until "the service to answer" answers
  refused sudo -u nobody lasthit ping
  expect "files that others can read" '' "$(find /var/lib/lasthit -perm /077)"
}

returns_after_a_crash() {
  lasthit step
  local digest
  digest=$(lasthit digest)
  systemctl reset-failed lasthit
  systemctl kill --signal KILL lasthit
  wait_until "the service to answer" answers
  expect "restarts" 1 "$(property NRestarts)"
  expect "the world" "$digest" "$(lasthit digest)"
}

backup_holds_the_world() {
  local digest
  digest=$(lasthit digest)
  as_documented Backup
  expect "the backup's mode" 600 "$(stat --format %a /tmp/lasthit-world.tar.gz)"
  wait_until "the service to answer" answers
  lasthit spawn --max-hp 1
  [[ $(lasthit digest) != "$digest" ]] || fail "a spawn left the digest as it was"
  as_documented Restoring
  wait_until "the service to answer" answers
  expect "the restored world" "$digest" "$(lasthit digest)"
}

# Release 0.1 had no user or token of its own, and systemd kept its world in /var/lib/private.
upgrade_from_a_dynamic_user_can_be_backed_up() {
  local digest unit
  digest=$(lasthit digest) unit=$(property FragmentPath)
  systemctl stop lasthit
  userdel _lasthit
  sed -i 's/^User=.*/DynamicUser=yes/; s|^ExecStart=.*|ExecStart=/usr/bin/lasthit-server|' "$unit"
  systemctl daemon-reload
  restart
  wait_until "the service to answer" answers
  expect "the old folder" 'symbolic link' "$(stat --format %F /var/lib/lasthit)"

  apt_get install --reinstall /lasthit.deb
  wait_until "the service to answer" answers
  expect "the new folder" 'directory _lasthit' "$(stat --format '%F %U' /var/lib/lasthit)"
  expect "the world" "$digest" "$(lasthit digest)"
  backup_holds_the_world
}

purge_keeps_the_world() {
  apt_get purge lasthit
  expect "the service" inactive "$(property ActiveState)"
  expect "files left in /etc" '' "$(find /etc -name 'lasthit*')"
  apt_get install /lasthit.deb
  wait_until "the service to answer" answers
  [[ $(lasthit --json deaths) == *'"id":50000,'* ]] || fail "the death of 50000 is forgotten"
}

starts_over_with_generated_monsters() {
  echo LASTHIT_MONSTERS=500 >>$settings
  systemctl stop lasthit
  systemctl clean --what=state lasthit
  restart
  wait_until "the service to answer" answers
  [[ $(lasthit --json info) == *'"monsters":500,'* ]] || fail "the world is not a new one of 500"
}

serves_everyone_if_told_to() {
  echo LASTHIT_NO_AUTH=1 >>$settings
  restart
  wait_until "the service to answer anyone" sudo -u nobody lasthit ping
  sed -i /^LASTHIT_NO_AUTH/d $settings
}

serves_other_machines_with_a_token_of_its_own() {
  printf '%s\n' LASTHIT_BIND=0.0.0.0 LASTHIT_TOKEN=secret LASTHIT_HTTP_PORT=7411 >>$settings
  restart
  wait_until "the token to be taken" env LASTHIT_TOKEN=secret lasthit ping
  refused lasthit --token-file $token ping
  exec 3<>/dev/tcp/127.0.0.1/7411
  printf 'GET /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n' >&3
  expect "the health check" 200 "$(timeout 10 head -n 1 <&3 | cut -d ' ' -f 2)"
}

for check in starts_at_boot serves_only_who_may_read_the_token keeps_the_token_from_other_servers \
  finds_and_strikes_the_weakest links_from_cmake stops_cleanly stays_down_after_a_bad_setting \
  upgrade_restarts_with_the_edited_settings upgrade_adds_a_token_and_hides_the_files \
  returns_after_a_crash backup_holds_the_world upgrade_from_a_dynamic_user_can_be_backed_up \
  purge_keeps_the_world starts_over_with_generated_monsters serves_everyone_if_told_to \
  serves_other_machines_with_a_token_of_its_own; do
  "$check"
  note "passed: ${check//_/ }"
done
