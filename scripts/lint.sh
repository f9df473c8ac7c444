#!/usr/bin/env bash
# Runs every check on the given files, or on the whole tree, and fails if any of them does.
source "$(dirname "$0")/common.sh"

files=()
for file; do
  [[ -f $file ]] || bad_usage "there is no file '$file'"
  files+=("$(realpath --relative-to="$root" "$file")")
done
cd "$root"

need build test lint
configure lint ON
compile lint build.ninja
if ((${#files[@]} == 0)); then
  mapfile -t files < <(find . \( -path './build*' -o -name .git -o -name .cache -o \
    -name node_modules -o -path ./client/js/wasm \) -prune -o -type f -printf '%P\n' | sort)
fi

# A target's files are compiled, and so checked, as one unit.
mapfile -t unity < <(jq -r --arg root "$root/" '.[].file | select(contains("/Unity/")) |
  ltrimstr($root)' build/lint/compile_commands.json)
unit_of() { grep -lF "\"$root/$1\"" "${unity[@]}" || echo "$1"; }

cpp=() units=() shell=() js=() lua=() c=() csharp=()
for file in "${files[@]}"; do
  case $file in
    *.cpp) cpp+=("$file") units+=("$(unit_of "$file")") ;;
    *.hpp | *.h) cpp+=("$file") ;;
    *.c) cpp+=("$file") c+=("$file") ;;
    *.cs) csharp+=("$file") ;;
    *.js | *.mjs) js+=("$file") ;;
    *.lua) lua+=("$file") ;;
    *.sh | *.bash | dev | .ci/run | packaging/debian/p*) shell+=("$file") ;;
  esac
done

failed=()
if ((${#cpp[@]})); then
  clang-format-19 --dry-run --Werror "${cpp[@]}" || failed+=(clang-format)
  scripts/lint/includes.sh "${cpp[@]}" || failed+=(includes)
fi
if ((${#shell[@]})); then
  shellcheck --external-sources --source-path=SCRIPTDIR:scripts "${shell[@]}" ||
    failed+=(shellcheck)
fi
if ((${#lua[@]})); then luacheck --quiet "${lua[@]}" || failed+=(luacheck); fi
if ((${#js[@]})); then
  need_js_tools
  "$js_tools/.bin/prettier" --print-width 100 --log-level warn --check "${js[@]}" ||
    failed+=(prettier)
  "$js_tools/.bin/eslint" --config tests/js/eslint.config.js "${js[@]}" || failed+=(eslint)
  "$js_tools/.bin/tsc" --project tests/js || failed+=(tsc)
  scripts/types.sh --check || failed+=(types)
fi
if ((${#csharp[@]})); then
  # The analysers run in each build, where a warning is an error.
  (need_dotnet && dotnet format whitespace --folder --verify-no-changes --include "${csharp[@]}") ||
    failed+=(dotnet-format)
fi
if ((${#c[@]})); then
  clang-tidy-19 --quiet "${c[@]}" -- -std=c99 -I server/library/include || failed+=(clang-tidy)
fi
if ((${#units[@]})); then
  printf '%s\n' "${units[@]}" | sort -u | xargs -d '\n' -n 1 -P "$(nproc)" scripts/lint/tidy.sh ||
    failed+=(clang-tidy)
fi

((${#failed[@]} == 0)) || fail "lint failed: ${failed[*]}"
note "lint passed: ${#cpp[@]} C++ files, ${#js[@]} JavaScript files, $((${#shell[@]} + ${#lua[@]})) scripts"
