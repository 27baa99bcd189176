#!/usr/bin/env bash
# Makes one source of each kind that docs/topics/sources.md names, from the simulated capture in the current folder.
set -euo pipefail

tilewright build shots old-site --format png --one-shot --quiet
tilewright build shots enfusion --layout enfusion --one-shot --quiet
mv enfusion/LODS LODS
cp -r old-site/tiles tiles
tilewright export pmtiles old-site -o map.pmtiles --quiet
tilewright export mosaic old-site --lod 0 -o map.png --quiet

mkdir -p screens layers stratis/sat/{0,1} fixed-height
for column in 0 1; do
  for row in 0 1; do
    vips crop map.png "screens/screen_x${column}_y$row.png" $((200 + 150 * column)) $((200 + 80 * row)) 160 90
    vips crop map.png "layers/S_00${column}_00${row}_lco.png" $((200 + 96 * column)) $((160 + 96 * row)) 128 128
    vips crop map.png "stratis/sat/$column/$row.png" $((200 + 128 * column)) $((160 + 128 * row)) 128 128
  done
done
echo '{"worldName": "stratis", "displayName": "Stratis", "worldSize": 8192}' >stratis/meta.json
printf 'ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 2560\n-20 20\n-20 20\n' >terrain.asc

tilewright capture simulate aloft --grid 3x3 --screen 640x360 --step 400 --altitude 1900 --fixed-height --quiet
for shot in aloft/*/island_*.png; do
  IFS=_ read -r _ x z <<<"$(basename "$shot" .png)"
  mv "$shot" "fixed-height/s_$((x / 400))_$((z / 400)).png"
done

# EnfusionMapMaker's centre crops, which overlap by a few pixels. Its cameras stand on multiples of the step.
tilewright capture simulate level --grid 5x4 --screen 640x360 --relief 0 --quiet
for shot in level/*/island_*.png; do
  IFS=_ read -r _ x z <<<"$(basename "$shot" .png)"
  mkdir -p "crops/$((x - 50))"
  vips crop "$shot" "crops/$((x - 50))/everon_$((x - 50))_$((z - 50))_tile.png" 244 104 152 152
done
rm -r aloft enfusion level
