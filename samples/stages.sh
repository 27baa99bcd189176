#!/usr/bin/env bash
# The separate stages of `tilewright build SHOTS SITE --skip-sea`. Run it again at any time: each stage remakes
# only what changed.
# Usage: stages.sh SHOTS SITE [--map NAME | other options for crop]
set -euo pipefail

shots=${1:?give the folder of screenshots}
site=${2:?give a folder for the site}
work=${site%/}.work
shift 2

tilewright crop "$shots" "$work" "$@"
tilewright lod "$work"
tilewright compress "$work" "$site" --skip-sea
tilewright export site "$site"
