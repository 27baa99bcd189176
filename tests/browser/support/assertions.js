import assert from "node:assert/strict";

export function assertNear(found, expected, tolerance, what = "the value") {
  assert.ok(
    Math.abs(found - expected) <= tolerance,
    `${what}: ${found} is not within ${tolerance} of ${expected}`,
  );
}

/** Tries until `check` stops throwing, for what the page does in its own time. */
export async function eventually(check) {
  for (const deadline = Date.now() + 20_000; ; await new Promise((resolve) => setTimeout(resolve, 20))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export function numbersIn(text) {
  return text.match(/-?\d+(\.\d+)?/g).map(Number);
}
