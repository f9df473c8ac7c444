#!/usr/bin/env bash
# Runs the simulation from a random seed for a minute. With --seed alone, it repeats that one.
source "$(dirname "$0")/common.sh"

seed='' seconds=''
while (($# > 0)); do
  [[ $1 =~ ^--(seed|seconds)$ ]] || bad_usage "simulate takes --seconds and --seed, not '$1'"
  [[ ${2:-} =~ ^[0-9]{1,15}$ ]] || bad_usage "$1 takes a whole number"
  declare "${1#--}=$2"
  shift 2
done
if [[ -z $seed ]]; then seed=$SRANDOM seconds=${seconds:-60}; fi

need build test
configure release ON
compile release simulate
exec "$root/build/release/bin/simulate" "$seed" "${seconds:-0}"
