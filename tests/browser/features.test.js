import { before, describe } from "node:test";
import { overlayChecks } from "./checks/overlay_checks.js";
import { everywhere, useChromium } from "./support/player.js";
import { toolChecks } from "./checks/tool_checks.js";
import { buildValley } from "./sites/valley.js";

describe("the viewer", () => {
  before(buildValley);
  everywhere(useChromium(), "valley", (current) => {
    overlayChecks(current);
    toolChecks(current);
  });
});
