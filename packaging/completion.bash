# shellcheck shell=bash
# Completion for lasthit and lasthit-server. It reads their --help, so it is never out of date.

_lasthit() {
  local program=$1 current=$2 previous=$3 word commands=() help choices=''
  help=$("$program" --help 2>/dev/null) || return
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if _lasthit_commands <<<"$help" | grep -qxF -e "$word"; then
      commands+=("$word")
      help=$("$program" "${commands[@]}" --help 2>/dev/null)
    fi
  done

  # If the word before takes a value, the help shows it after one space: `--by hp|percent`.
  if [[ $previous == --* ]]; then
    choices=$(awk -v flag="$previous" 'index($0, "  " flag " " $2) == 1 { print $2 }' <<<"$help")
  fi
  if [[ -n $choices ]]; then
    choices=$(tr '|' '\n' <<<"$choices" | grep -x '[a-z_]*')
  elif [[ $current == -* ]]; then
    choices=$(grep -oP '^  (-h,)?\K--[a-z-]+' <<<"$help")
  else
    choices=$(_lasthit_commands <<<"$help")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

_lasthit_commands() { awk '/^Commands:/ { on = 1; next } /^$/ { on = 0 } on { print $1 }'; }

complete -o default -F _lasthit lasthit lasthit-server
