#!/usr/bin/env bash
# Builds an installable package, and whatever tools it needs first: plugins/build.sh js|foundry|roll20
cd "$(dirname "$0")/.." || exit
. .ci/lib.sh
case ${1:-} in
  js) need_js_package; echo "$PWD/target/$(npm pack --silent --pack-destination target ./plugins/js)" ;;
  foundry | roll20) need_js_package; node "plugins/$1/build.mjs" ;;
  *) echo "usage: plugins/build.sh js|foundry|roll20" >&2 && exit 2 ;;
esac
