// What the browser tests and the benchmark share: the built page, served on loopback, and Chromium.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @param {string} path From the root of the repository. */
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Serves the page under a path, and nothing else, as any host of the single file would. */
export async function servePage() {
  const page = await readFile(inRepository("dist/index.html"));
  const path = "/tools/csrlens/";
  const server = createServer((request, response) => {
    if (request.url === path) response.writeHead(200, { "content-type": "text/html" }).end(page);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${path}`, close: () => server.close().closeAllConnections() };
}

/** @param {"CHROMIUM" | "FIREFOX"} browser */
export function pathOf(browser) {
  const path = process.env[browser];
  if (!path) throw new Error(`set ${browser} to the browser's path, as scripts/test does`);
  return path;
}

export const launchChromium = () => chromium.launch({ executablePath: pathOf("CHROMIUM") });
