import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { before, describe, test } from "node:test";
import { PMTiles, TileType } from "pmtiles";
import { PNG } from "pngjs";
import { filesIn, tilewright } from "../support/program.js";

/** A picture of 8 px tiles: noise, but for a plain band whose tiles are all alike. */
function writePicture(name, columns, rows) {
  const png = new PNG({ width: 8 * columns, height: 8 * rows });
  let state = 1;
  for (let i = 0; i < png.data.length; i++) {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    png.data[i] = i % 4 === 3 ? 255 : i < png.data.length / 10 ? 60 : state >>> 24;
  }
  writeFileSync(name, PNG.sync.write(png, { deflateLevel: 1, filterType: 0 }));
}

function build(picture, site, extent, ...more) {
  tilewright("build", picture, site, "--extent", extent, "--tile-size", "8", "--one-shot", ...more);
}

/** By "zoom/x/y". */
function tilesOf(site) {
  return new Map([...filesIn(`${site}/tiles`)].map(([path, bytes]) => [path.replace(/\..*/, ""), bytes]));
}

const distinctIn = (tiles) => new Set([...tiles.values()].map((bytes) => bytes.toString("hex")));

function openPmtiles(path) {
  const file = new Uint8Array(readFileSync(path));
  return new PMTiles({
    getKey: () => path,
    getBytes: async (offset, length) => ({ data: file.slice(offset, offset + length).buffer }),
  });
}

async function assertHolds(archive, tiles) {
  for (const [name, bytes] of tiles) {
    const found = await archive.getZxy(...name.split("/").map(Number));
    assert.ok(found && bytes.equals(Buffer.from(found.data)), name);
  }
  assert.equal((await archive.getHeader()).numAddressedTiles, tiles.size);
}

function sql(path, query) {
  return JSON.parse(
    execFileSync("sqlite3", ["-json", path, query], { encoding: "utf8", maxBuffer: 1 << 28 }),
  );
}

describe("archives", () => {
  const title = `O'Brien's "map"; --`;

  before(() => {
    writePicture("large.png", 150, 110);
    build("large.png", "large", "1500x1100");
    writePicture("small.png", 12, 30);
    build("small.png", "small", "1200x3000", "--format", "png");
  });

  // The pictures stand in the south-west corner of 32 and of 128 rows, of which only the first fill zoom 0.
  for (const [site, hasLeaves, type, maxZoom, bounds, south] of [
    ["small", false, TileType.Png, 5, [0, 0, 1200, 3000], -85.0511288],
    ["large", true, TileType.Jpeg, 8, [0, 0, 1500, 1100], 0],
  ]) {
    test(`the PMTiles reader returns each tile of the ${site} site, and twins are stored once`, async () => {
      tilewright("export", "pmtiles", site, "-o", `${site}.pmtiles`, "--title", title);
      const archive = openPmtiles(`${site}.pmtiles`);
      const tiles = tilesOf(site);
      await assertHolds(archive, tiles);
      assert.equal(await archive.getZxy(maxZoom, 2 ** maxZoom - 1, 0), undefined);

      const header = await archive.getHeader();
      const distinct = distinctIn(tiles);
      assert.ok(distinct.size < tiles.size - 20);
      assert.equal(header.numTileContents, distinct.size);
      assert.equal(header.tileDataLength, [...distinct].join("").length / 2);
      assert.ok(header.numTileEntries < tiles.size, "neighbouring twins share an entry");
      assert.equal(header.leafDirectoryLength > 0, hasLeaves);
      assert.deepEqual(
        [header.tileType, header.minZoom, header.maxZoom, header.clustered],
        [type, 0, maxZoom, true],
      );
      assert.equal(header.minLon, -180);
      assert.ok(Math.abs(header.minLat - south) < 1e-6 && header.maxLat > header.minLat);
      const metadata = await archive.getMetadata();
      assert.deepEqual([metadata.name, metadata.world_bounds], [title, bounds]);
    });

    test(`sqlite3 returns each tile of the ${site} site`, () => {
      const path = `${site}.mbtiles`;
      tilewright("export", "mbtiles", site, "-o", path, "--title", title);
      const name = "zoom_level || '/' || tile_column || '/' || ((1 << zoom_level) - 1 - tile_row)";
      const rows = sql(path, `SELECT ${name} AS name, hex(tile_data) AS data FROM tiles`);
      const tiles = tilesOf(site);
      assert.equal(rows.length, tiles.size);
      for (const row of rows) assert.ok(tiles.get(row.name).equals(Buffer.from(row.data, "hex")), row.name);

      assert.deepEqual(sql(path, "SELECT count(*) AS n FROM images"), [{ n: distinctIn(tiles).size }]);
      assert.deepEqual(sql(path, "PRAGMA integrity_check"), [{ integrity_check: "ok" }]);
      const metadata = Object.fromEntries(
        sql(path, "SELECT * FROM metadata").map((row) => [row.name, row.value]),
      );
      assert.deepEqual(
        [metadata.name, metadata.maxzoom, metadata.world_bounds],
        [title, `${maxZoom}`, bounds.join()],
      );
      assert.equal(metadata.format, type === TileType.Png ? "png" : "jpg");
      assert.deepEqual(metadata.bounds.split(",").slice(0, 2).map(Number), [-180, south]);
    });
  }

  test("an archived site with leaf directories is read back whole", () => {
    tilewright("export", "site", "large", "--archive", "-o", "packed");
    tilewright("export", "pmtiles", "packed", "-o", "again.pmtiles");
    assert.ok(readFileSync("again.pmtiles").equals(readFileSync("packed/tiles.pmtiles")));
  });

  test("an enfusion site's tiles get the numbers of the xyz layout", async () => {
    for (const [levels, minZoom] of [
      [3, 3],
      [8, 1],
    ]) {
      build(
        "small.png",
        "lods",
        "1200x3000",
        "--format",
        "png",
        "--layout",
        "enfusion",
        "--levels",
        `${levels}`,
      );
      assert.equal(tilewright("export", "pmtiles", "lods", "-o", "lods.pmtiles").min_zoom, minZoom);
      const tiles = [...tilesOf("small")].filter(([name]) => parseInt(name) >= minZoom);
      await assertHolds(openPmtiles("lods.pmtiles"), new Map(tiles));
    }
  });
});
