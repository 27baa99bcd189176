// Starts the system's browsers for a suite.
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { chromiumPath, firefoxPath } from "./browser_paths.js";

/** @returns {{browser: object}} `browser` is there while the enclosing suite runs. */
function useBrowser(launch) {
  const running = {};
  before(async () => void (running.browser = await launch()));
  after(() => running.browser?.close());
  return running;
}

export function useChromium() {
  return useBrowser(() =>
    chromium.launch({
      executablePath: chromiumPath(),
      args: ["--disable-gpu"], // Emulating one takes most of the tests' time.
    }),
  );
}

/** Playwright needs a Firefox of its own making, so Puppeteer drives the system's, over WebDriver BiDi. */
export function useFirefox() {
  return useBrowser(async () => {
    const { launch } = await import("puppeteer-core");
    return launch({ browser: "firefox", executablePath: firefoxPath(), timeout: 120_000 });
  });
}
