#!/usr/bin/env bash
# Builds the two programs, and nothing that they do not need.
source "$(dirname "$0")/common.sh"

preset=${1:-release}
[[ $# -le 1 && $preset =~ ^(release|sanitize)$ ]] || bad_usage "build takes only 'sanitize'"

need build
configure "$preset" OFF
# A newer compiler's warning must not stop someone who only wants the programs.
DEV_WARNINGS=${DEV_WARNINGS:-allow} compile "$preset" lasthit-server lasthit
