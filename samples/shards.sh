#!/usr/bin/env bash
# Spreads a build over machines with GNU parallel, and finishes it here. Every machine needs tilewright, and this
# folder under the same path, as on a network share.
# Usage: shards.sh SHOTS SITE SHARDS [SSHLOGINS [CONFIG]]
#   shards.sh shots site 3 :,anna@attic,anna@cellar     (`:` is this machine)
set -euo pipefail

shots=${1:?give the folder of screenshots}
site=${2:?give a folder for the site}
shards=${3:?give the number of shards}
logins=${4:-:}
config=${5:-tilewright.toml}
calibration=${site%/}.calibration.json

# A new calibration would remake every tile, so an existing one is kept.
[[ -e $calibration ]] || tilewright calibrate "$shots" --config "$config" -o "$calibration"

build=(tilewright build "$shots" "$site" --config "$config" --calibration "$calibration")
# One shard fills a machine's cores, so each takes one at a time unless its login says otherwise, as `3/:` does.
# The odd replacement string keeps parallel from touching braces in a path.
seq "$shards" | parallel --jobs 1 --sshlogin "$logins" --workdir "$PWD" --parens '<<>>' -I '<<shard>>' \
  --tag --line-buffer --halt soon,fail=1 --quote "${build[@]}" --shard "<<shard>>/$shards"
"${build[@]}"
