#!/usr/bin/env bash
# Builds the named fuzzers of tests/fuzz, or all of them, and runs them side by side.
source "$(dirname "$0")/common.sh"

targets=() seconds=600
while (($# > 0)); do
  case $1 in
    request | readers | values | websocket | journal | snapshot | world)
      [[ " ${targets[*]} " == *" $1 "* ]] || targets+=("$1")
      ;;
    --seconds)
      [[ ${2:-} =~ ^[1-9][0-9]{0,8}$ ]] || bad_usage "--seconds takes a whole number above 0"
      seconds=$2 && shift
      ;;
    *) bad_usage "fuzz takes the names of tests/fuzz/inputs and --seconds, not '$1'" ;;
  esac
  shift
done
((${#targets[@]} > 0)) || targets=(request readers values websocket journal snapshot world)

need build test clang fuzz
configure fuzz ON
compile fuzz "${targets[@]/%/_fuzzer}"

work=$root/build/fuzz/work
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}

# start TARGET runs it in the background. Its corpus grows from run to run.
start() {
  local folder=$work/$1 words=store seeds=("$root/tests/fuzz/inputs/$1")
  case $1 in
    journal | snapshot) seeds+=("$root"/tests/fixtures/format-*) ;;
    world) ;;
    *) words=request ;;
  esac
  mkdir -p "$folder/corpus"
  "$root/build/fuzz/bin/$1_fuzzer" -max_total_time="$seconds" -max_len=4096 -len_control=0 \
    -timeout=30 -print_funcs=0 -dict="$root/tests/fuzz/$words.dict" -artifact_prefix="$folder/" \
    "$folder/corpus" "${seeds[@]}" &>"$folder/log" &
}

trap 'jobs -pr | xargs -r kill' EXIT

declare -A pids
for target in "${targets[@]}"; do
  start "$target"
  pids[$target]=$!
done
note "fuzzing ${targets[*]} for $seconds s; the logs are $work/*/log"

status=0
for target in "${targets[@]}"; do
  log=$work/$target/log
  if wait "${pids[$target]}"; then
    awk -v target="$target" '$2 == "DONE" {
      print target ": no fault in " substr($1, 2) " runs, which reached " $4 " edges" }' "$log"
  else
    grep -av '^#[0-9]' "$log" | tail -n 60 >&2
    note "$target failed; once that is mended, keep the input in tests/fuzz/inputs/$target"
    status=1
  fi
done
exit "$status"
