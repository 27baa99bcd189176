// Workbench cannot run here, so these tests catch what they can: a misspelt call, and one that nobody has checked
// against the engine's declarations and listed in the manual.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { source } from "../support/program.js";

const folder = `${source}/capture/addon/Scripts/WorkbenchGame/Tilewright`;
const scripts = readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`, "utf8")]);
const manual = readFileSync(`${source}/docs/topics/addon.md`, "utf8");

const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const withoutWords = (script) => script.replace(/"(\\.|[^"\\])*"|\/\/.*/g, "");

test("each call of the addon is its own, or is listed among the engine's", () => {
  const listed = manual.slice(manual.indexOf("## Engine calls"), manual.indexOf("## What is not verified"));
  const known = new Set([
    ...captures(listed, /`(\w+)`/g),
    ...scripts.flatMap(([, script]) => captures(script, /^class (\w+)/gm)),
    ...scripts.flatMap(([, script]) => captures(script, /^\t\w[\w<> ]* (\w+)\(.*\)$/gm)),
  ]);
  for (const [name, script] of scripts) {
    const unknown = captures(withoutWords(script), /\b([A-Z]\w+)\(/g).filter((call) => !known.has(call));
    assert.deepEqual(unknown, [], name);
  }
});

test("each member and constant that a script uses is declared in it", () => {
  for (const [name, script] of scripts) {
    const code = withoutWords(script);
    const declared = new Set(["m_API", ...captures(code, /^\t\w[\w<> ]* (\w+)(?: = .*)?;$/gm)]);
    const used = captures(code, /(?<![.\w])(m_\w+|[A-Z]{2}[A-Z_]+)\b/g);
    assert.deepEqual(
      used.filter((word) => !declared.has(word)),
      [],
      name,
    );
  }
});

test("the manual has each of the tools' settings and buttons", () => {
  for (const [, script] of scripts) {
    for (const member of captures(script, /\[Attribute\(.*\n.* m_[a-z](\w+);/g))
      assert.ok(manual.includes(`| ${member.replace(/\B[A-Z]/g, " $&")} |`), member);
    for (const button of captures(script, /ButtonAttribute\("(.*)"\)/g))
      assert.ok(manual.includes(`**${button}**`), button);
  }
});
