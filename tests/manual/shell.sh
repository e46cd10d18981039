# shellcheck shell=bash
# What a page's commands and its set-up can call. $HEXGIS, $ROOT and $PAGE are set.

hexgis() {
  [ "$1" = table ] || { "$HEXGIS" "$@"; return; }
  # A table serves until it is stopped, so its link is its result.
  local first server
  exec 3< <(exec "$HEXGIS" "$@" $([[ " $* " == *" --no-open "* ]] || echo --no-open))
  server=$!
  read -r first <&3
  kill "$server"
  wait "$server"
  exec 3<&-
  [[ $first == *http://* ]]
}

# Only `cargo run --` gets this far.
cargo() { hexgis "${@:3}"; }

# The page's first block in a language.
block() { awk -v fence="\`\`\`$1" 'inside && /^```/ { exit } inside; $0 == fence { inside = 1 }' "$ROOT/$PAGE"; }
