// Runs the examples of the README, of docs/ and of every --help.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { before, test } from "node:test";
import { source, tilewright } from "../support/program.js";

const pages = [
  "README.md",
  ...readdirSync(join(source, "docs"), { recursive: true }).map((name) => `docs/${name}`),
].filter((name) => name.endsWith(".md"));
const textOf = (page) => readFileSync(join(source, page), "utf8");

function examplesIn(page, language) {
  return [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(
    (match) => match[1],
  );
}

/** These install or compile, so other checks run them. */
const runElsewhere = {
  "scripts/demo": ".ci/run",
  "cpack --config": "tests/interop/installed_test.sh",
};

function runInCopyOf(fixture, script, prelude = "") {
  rmSync("here", { recursive: true, force: true });
  cpSync(fixture, "here", { recursive: true, preserveTimestamps: true });
  const env = { ...process.env, HOME: resolve("here") };
  const { status, stderr } = spawnSync("bash", ["-ec", prelude + script], {
    cwd: "here",
    env,
    encoding: "utf8",
  });
  assert.equal(status, 0, `${script}\n${stderr}`);
}

function helpExamples(group = []) {
  const help = execFileSync("tilewright", [...group, "--help"], { encoding: "utf8" });
  const commands = /^Commands:\n([^]*?)\n\n/m.exec(help)?.[1].match(/(?<=^ {2})\S+/gm) ?? [];
  const own = /^Example:\n {2}(.*)/m.exec(help)?.slice(1) ?? [];
  return [...own, ...commands.flatMap((command) => helpExamples([...group, command]))];
}

before(() => {
  tilewright("capture", "simulate", "project/shots", "--grid", "5x4", "--size", "640x360");
  tilewright("build", "project/shots", "project/site", "--relief", "auto");
  tilewright("crop", "project/shots", "project/work");
  execFileSync("bash", [join(source, "tests/docs/manual_sources.bash")], { cwd: "project" });
  const square = [
    [100, 100, 0],
    [300, 100, 0],
    [300, 300, 0],
    [100, 300, 0],
  ];
  const files = {
    "caches.json": "[[250, 12, 150], [350, 9, 250]]",
    "units.csv": "name,x,z,side\nAlpha,4510,10790,east\n",
    "drive.csv": "t,x,z\n0,100,100\n10,200,100\n",
    "city.sites.json": JSON.stringify({ zones: [{ name: "City", vertices: square }] }),
    "everon.asc": "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 6400\n20 20\n20 20\n",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join("project", name), text);
});

const prelude = `source '${join(source, "tests/docs/manual_prelude.bash")}'\n`;

test("every example of --help runs", () => {
  const examples = helpExamples();
  assert.ok(examples.length > 25);
  for (const example of examples) {
    const needsPlan = example.includes("--plan")
      ? "tilewright capture plan --extent 500x400 --prefix island --screen 640x360 -o plan.txt\n"
      : "";
    const script = needsPlan + example.replace("--grid 12x12", "--grid 2x2");
    runInCopyOf("project", example.includes(" serve ") ? prelude + script : script);
  }
});

test("the guide to a capture runs from start to finish", () => {
  const profile = "mnt/c/Users/Mapper/Documents/My Games/ArmaReforgerWorkbench/profile/tilewright";
  const exported = join("windows", profile);
  tilewright("capture", "simulate", "terrain", "--grid", "7x6", "--size", "64x36");
  mkdirSync(exported, { recursive: true });
  cpSync("terrain/heights.asc", join(exported, "heights.asc"));
  cpSync("terrain/supply-caches.json", join(exported, "points.json"));
  runInCopyOf(
    "windows",
    examplesIn("docs/guides/capture-in-reforger.md", "sh").join("").replace('"/mnt/', '"mnt/'),
    prelude,
  );
  assert.ok(existsSync("here/site/overlays/points.geojson"));
});

test("every other shell example runs", () => {
  for (const script of pages
    .filter((page) => page !== "docs/guides/capture-in-reforger.md")
    .flatMap((page) => examplesIn(page, "sh"))) {
    const start = Object.keys(runElsewhere).find((words) => script.startsWith(words));
    if (start) assert.ok(textOf(runElsewhere[start]).includes(start.split(" ").at(-1)), script);
    else runInCopyOf("project", `rm -r site site.work\n${script}`, prelude);
  }
});

test("the examples of files are read", () => {
  const saved = (name, text) => (writeFileSync(name, text), name);
  assert.ok(
    tilewright("maps", "--config", saved("example.toml", examplesIn("docs/configuration.md", "toml")[0]))
      .length > 0,
  );
  const maps = saved("maps.json", examplesIn("docs/configuration.md", "json")[0]);
  assert.deepEqual(tilewright("maps", "my_island", "--maps", maps).extent, [5120, 10240]);

  const table = /^\| Form \| Example \|\n([^]*?)\n\n/m.exec(
    textOf("docs/topics/world/points-and-zones.md"),
  )[1];
  const forms = table
    .replaceAll("` then `", "\n")
    .replace("` or `Farm,", "` or `name,position\nFarm,")
    .split("`")
    .filter((_, index) => index % 2 === 1);
  assert.equal(forms.length, 13);
  for (const form of forms)
    assert.equal(
      tilewright("check", "points", saved("points.txt", form), "--extent", "20000").total,
      1,
      form,
    );
});

test("every link leads to a file and a heading", () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  for (const page of pages) {
    for (const [, file, anchor] of textOf(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      assert.ok(existsSync(join(source, target)), `${page}: ${file}`);
      if (anchor)
        assert.ok(
          textOf(target)
            .match(/(?<=^#+ ).*/gm)
            .map(anchorOf)
            .includes(anchor),
          `${page}: ${file}#${anchor}`,
        );
    }
  }
});
