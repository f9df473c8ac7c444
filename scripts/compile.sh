#!/usr/bin/env bash
# Ninja runs each compiler command through this. With DEV_WARNINGS=allow, a file that fails under
# -Werror is compiled again without it. Ninja sees the same command either way, so ./dev demo and
# ./dev test share their objects, but for those listed in the build folder's allowed-warnings.txt.
export CCACHE_SLOPPINESS=pch_defines,time_macros # Without these it skips precompiled headers.
if command -v ccache >/dev/null; then set -- ccache "$@"; fi
[[ ${DEV_WARNINGS:-} == allow ]] || exec "$@"

"$@" 2>/dev/null && exit
[[ $* =~ \ -o\ ([^ ]+) ]] && echo "${BASH_REMATCH[1]}" >>allowed-warnings.txt
exec "$@" -Wno-error
