import { before, describe } from "node:test";
import { overlayChecks } from "./overlay_checks.js";
import { everywhere, useChromium } from "./player.js";
import { toolChecks } from "./tool_checks.js";
import { buildValley } from "./valley.js";

describe("the viewer", () => {
  before(buildValley);
  everywhere(useChromium(), "valley", (current) => {
    overlayChecks(current);
    toolChecks(current);
  });
});
