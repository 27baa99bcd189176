#!/usr/bin/env bash
# Lets the manual's examples run as written: Everon shrinks to a few cells, and the simulator plays the editor.
set -euo pipefail

serve_one_page() {
  local line
  coproc server { exec tilewright serve "$@" --port 0; }
  read -r line <&"${server[0]}"
  node -e 'fetch(process.argv[1]).then((page) => process.exit(page.ok ? 0 : 1))' "$(grep -o 'http://[^ ]*' <<<"$line")"
  kill "$!"
}

tilewright() {
  local words=("${@/#2560x1440/640x360}")
  if [[ " $* " == *" --map everon "* ]]; then words+=(--extent 700x600); fi
  if [[ $1 == serve ]]; then
    serve_one_page "$2"
    return
  fi
  command tilewright "${words[@]}"
  if [[ "$1 $2" == "capture plan" ]]; then command tilewright capture simulate shots --plan plan.txt --quiet; fi
}

# Windows names its user.
cmd.exe() { printf 'Mapper\r\n'; }
