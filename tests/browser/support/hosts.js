// The ways in which a site reaches a browser. Each gives the page's URL, and how to stop.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { scratch } from "./scratch.js";

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".png": "image/png" };

export async function fromFile(site) {
  return { url: pathToFileURL(join(scratch, site, "index.html")).href, stop() {} };
}

/** A plain static host, which ignores Range. */
export async function underPrefix(site) {
  const prefix = "/some%20one/maps/";
  const server = createServer(async (request, response) => {
    const name = request.url.slice(prefix.length) || "index.html";
    const content =
      request.url.startsWith(prefix) && (await readFile(join(scratch, site, name)).catch(() => null));
    response.statusCode = content ? 200 : 404;
    response.setHeader("Content-Type", types[extname(name)] ?? "application/octet-stream");
    response.end(content || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${prefix}`,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export async function served(site) {
  const server = spawn(process.env.TILEWRIGHT, ["serve", site, "--port", "0", "--quiet"], {
    cwd: scratch,
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  for await (const line of createInterface({ input: server.stdout }))
    return { url: line.trim(), stop: () => server.kill() };
  throw new Error("tilewright serve printed no URL");
}
