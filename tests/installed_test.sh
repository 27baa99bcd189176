#!/usr/bin/env bash
# Installs a build, and runs the installed samples with the installed program, away from the checkout.
# Usage: installed_test.sh CMAKE BUILD_FOLDER CONFIG
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$1" --install "$2" --config "$3" --prefix "$scratch/installed" >/dev/null
cd "$scratch"
PATH=$scratch/installed/bin:$PATH

tilewright capture simulate "my shots" --grid 5x4 --size 480x360
installed/share/doc/tilewright/samples/stages.sh "my shots" staged --extent 500x400
tilewright build "my shots" built --extent 500x400 --skip-sea
test -s built/tiles/0/0/0.jpg
diff -r staged built
