// Starts the system's browsers for a suite.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

/** The program that `variable` names, or else the first of `names` on PATH. */
function browserPath(variable, names) {
  const folders = process.env.PATH.split(delimiter);
  const path =
    process.env[variable] ??
    folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`${names[0]} is not on PATH; run scripts/setup --test, or set ${variable}`);
  return path;
}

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
      executablePath: browserPath("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
      args: ["--disable-gpu"], // Emulating one takes most of the tests' time.
    }),
  );
}

/** Playwright needs a Firefox of its own making, so Puppeteer drives the system's, over WebDriver BiDi. */
export function useFirefox() {
  return useBrowser(async () => {
    const { launch } = await import("puppeteer-core");
    const executablePath = browserPath("FIREFOX", ["firefox-esr", "firefox"]);
    return launch({ browser: "firefox", executablePath, timeout: 120_000 });
  });
}
