import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";

import yaml from "js-yaml";
import { filesIn, source, tilewright } from "../support/program.js";

const samples = join(source, "samples");
const config = ["--config", "project/tilewright.toml"];
const awkward = `my 'shots' $HOME {} {1} #%;`;

function run(folder, command, args, env = {}) {
  return execFileSync(command, args, {
    cwd: folder,
    env: { ...process.env, ...env },
    encoding: "utf8",
    stdio: "pipe",
  });
}

function copyOfProject(folder) {
  cpSync("project", folder, { recursive: true });
  return folder;
}

function assertSameAsBuild(site, ...options) {
  rmSync("built", { recursive: true, force: true });
  tilewright("build", "project/shots", "built", "--one-shot", ...config, ...options);
  assert.deepEqual(filesIn(site), filesIn("built"));
}

/** Runs a job's shell steps as the runner would. */
function runSteps(folder, workflow, job, context = {}) {
  const { steps } = yaml.load(readFileSync(join(samples, "workflows", workflow), "utf8")).jobs[job];
  const ours = steps.filter((step) => step.run);
  assert.notEqual(ours.length, 0);
  const filled = (value) => value.replaceAll(/\$\{\{ (.*?) \}\}/g, (_, name) => context[name]);
  const envOf = (step) =>
    Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, filled(value)]));
  return ours.map((step) => run(folder, "sh", ["-e", "-c", step.run], envOf(step))).join("");
}

describe("the samples", () => {
  before(() => {
    tilewright("capture", "simulate", "project/shots", "--grid", "7x6", "--size", "320x240");
    renameSync("project/shots/supply-caches.json", "project/points.json");
    for (const name of ["tilewright.toml", "Makefile"]) cpSync(join(samples, name), join("project", name));
    tilewright("calibrate", "project/shots", ...config, "-o", "project/calibration.json");
  });

  test("stages.sh gives the bytes of one build, and stops at a point off the map", () => {
    const folder = copyOfProject("stages");
    run(folder, join(samples, "stages.sh"), ["shots", "my site", "points.json"]);
    assertSameAsBuild("stages/my site", "--points", "project/points.json");

    writeFileSync("stages/stray.json", "[[13000, 5]]");
    assert.throws(() => run(folder, join(samples, "stages.sh"), ["shots", "other", "stray.json"]), {
      status: 3,
    });
    assert.ok(!existsSync("stages/other"));
  });

  test("the Makefile remakes only what a change touches", () => {
    const folder = copyOfProject("make");
    const shots = join(folder, awkward);
    renameSync("make/shots", shots);
    const variables = ["SITE=my site", `SHOTS=${awkward.replaceAll("$", "$$$$")}`];
    const marks = () =>
      new Map(
        [...filesIn("make/my site").keys()].map((name) => [
          name,
          statSync(join("make/my site", name)).ino + ":" + statSync(join("make/my site", name)).mtimeMs,
        ]),
      );
    /** Returns the site's files that were written or removed, but for its own lists. */
    const make = () => {
      const earlier = existsSync("make/my site") ? marks() : new Map();
      run(folder, "make", ["-j", "4", ...variables]);
      const later = marks();
      assert.equal(spawnSync("make", ["--question", ...variables], { cwd: folder }).status, 0, "more to do");
      const names = new Set([...earlier.keys(), ...later.keys()]);
      return [...names].filter(
        (name) => earlier.get(name) !== later.get(name) && !/map\.js|files\.txt/.test(name),
      );
    };

    make();
    assertSameAsBuild("make/my site", "--points", "project/points.json");
    const outputs = () => ["map.pmtiles", "overview.jpg"].map((name) => statSync(join(folder, name)).mtimeMs);
    const first = outputs();
    assert.deepEqual(make(), []);

    writeFileSync("make/points.json", "[[120, 340]]");
    assert.deepEqual(make().sort(), ["overlays/points.geojson", "viewer/overlays.js"]);
    assert.deepEqual(outputs(), first);

    // The cell in column 3 and row 2 of Everon's 128, and all above it.
    const column = [0, 1, 2, 3, 4, 5, 6, 7]
      .map((lod) => `tiles/${7 - lod}/${3 >> lod}/${(127 - 2) >> lod}.jpg`)
      .sort();
    const shot = join(
      shots,
      readdirSync(shots, { recursive: true }).find((name) => name.endsWith("_350_250.png")),
    );
    renameSync(shot, "away.png");
    assert.deepEqual(make().sort(), column);
    renameSync("away.png", shot);
    assert.deepEqual(make().sort(), column);
    assert.notDeepEqual(outputs(), first);
  });

  test("the Makefile notices a project's overlay, heights, icon and page, and then rests", () => {
    const folder = copyOfProject("noticing");
    const line = (east) =>
      JSON.stringify({
        type: "LineString",
        coordinates: [
          [10, 10],
          [east, 90],
        ],
      });
    const icon = (size) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}"/>`;
    writeFileSync("noticing/route.geojson", line(50));
    writeFileSync("noticing/icon.svg", icon(8));
    renameSync("noticing/shots/heights.asc", "noticing/heights.asc");
    writeFileSync(
      "noticing/tilewright.toml",
      `source = "shots"\nextent = [700, 600]\nheights = "heights.asc"\noverlay = "route.geojson"
       points = "points.json"\n[layer.topo]\nresolution = 4\n[style.supply-cache]\nicon = "icon.svg"`,
    );
    /** Returns the names of the site's files whose content a `make` changes. */
    const make = () => {
      const earlier = existsSync("noticing/site") ? filesIn("noticing/site") : new Map();
      run(folder, "make", []);
      assert.equal(spawnSync("make", ["--question"], { cwd: folder }).status, 0, "more to do");
      assert.doesNotMatch(run(folder, "make", []), /tilewright/);
      const changed = [...filesIn("noticing/site")].filter(([name, now]) => !earlier.get(name)?.equals(now));
      return changed.map(([name]) => name);
    };
    make();

    writeFileSync("noticing/route.geojson", line(60));
    assert.ok(make().includes("overlays/extra-1.geojson"));
    writeFileSync("noticing/icon.svg", icon(9));
    const restyled = make();
    assert.ok(restyled.includes("viewer/styles.js"));
    assert.ok(!restyled.some((name) => name.includes("tiles/")));
    writeFileSync(
      "noticing/heights.asc",
      "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 350\n9 40\n9 40\n",
    );
    const redrawn = make();
    assert.ok(redrawn.includes("viewer/heights.js") && redrawn.includes("layers/topo/tiles/0/0/0.jpg"));
    assert.ok(!redrawn.some((name) => name.startsWith("tiles/")));
    for (const name of ["index.html", "layers/topo/tiles/0/0/0.jpg"]) {
      rmSync(join("noticing/site", name));
      assert.deepEqual(make(), [name]);
    }
  });

  test("shards.sh runs three shards at once under GNU parallel, to the bytes of one build", () => {
    const folder = copyOfProject("shards");
    renameSync("shards/shots", join(folder, awkward));
    mkdirSync("home");
    const log = run(folder, join(samples, "shards.sh"), [awkward, "my site", "3", "3/:"], {
      HOME: join(process.cwd(), "home"),
    });
    assert.equal(log.match(/^[123]\tMasters .* 14 made there/gm).length, 3);
    assert.match(log, /^Masters .* 0 made there/m);
    assertSameAsBuild("shards/my site", "--calibration", "project/calibration.json");
  });

  test("the Pages workflow builds, reuses its cache, and gates on the checks", () => {
    runSteps(copyOfProject("first"), "pages.yml", "build");
    assertSameAsBuild("first/site", "--points", "project/points.json");

    const folder = copyOfProject("second");
    for (const cached of ["site", "site.work"])
      cpSync(join("first", cached), join(folder, cached), { recursive: true });
    assert.match(runSteps(folder, "pages.yml", "build"), /0 made there and 0 above\n.*; 0 written/);

    writeFileSync("second/site/tiles/stray.jpg", "");
    assert.throws(() => runSteps(folder, "pages.yml", "build"), { status: 3, stdout: /Stray/ });
    writeFileSync("second/points.json", "[[-5, 5]]");
    assert.throws(() => runSteps(folder, "pages.yml", "build"), { status: 3, stdout: /1 outside/ });
  });

  test("the matrix workflow's shards, in separate folders, give the bytes of one build", () => {
    const finish = copyOfProject("finish");
    for (const shard of [1, 2, 3]) {
      const folder = copyOfProject(`matrix-${shard}`);
      runSteps(folder, "shards.yml", "shard", { "matrix.shard": shard, "strategy.job-total": 3 });
      for (const part of ["site", "site.work"])
        cpSync(join(folder, part), join(finish, part), { recursive: true });
    }
    assert.match(runSteps(finish, "shards.yml", "finish"), / 0 made there/);
    assertSameAsBuild(
      "finish/site",
      "--points",
      "project/points.json",
      "--calibration",
      "project/calibration.json",
    );
  });
});
