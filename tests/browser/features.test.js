import { before, describe } from "node:test";
import { overlayChecks } from "./checks/overlay_checks.js";
import { toolChecks } from "./checks/tool_checks.js";
import { buildValley } from "./sites/valley.js";
import { useChromium } from "./support/browsers.js";
import { everywhere } from "./support/player.js";

describe("the viewer", () => {
  before(buildValley);
  everywhere(useChromium(), "valley", (current) => {
    overlayChecks(current);
    toolChecks(current);
  });
});
