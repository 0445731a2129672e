// Loads an archive into the built page in Chromium, uses it, and prints the figures as one JSON object.
// Usage: node scripts/lib/bench-browser.mjs FILE [--load-only], after need_node_packages and need_chromium.
import { execFileSync } from "node:child_process";
import { launchChromium, servePage } from "./browser.mjs";

/** @typedef {import("playwright-core").Page} Page */

const MEMORY_INTERVAL_MS = 200;
const REPEATS = 5;

/**
 * The resident size of the renderers, which hold the page and its workers.
 * @param {import("playwright-core").Browser} browser
 */
async function tabMeter(browser) {
  const devtools = await browser.newBrowserCDPSession();
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  const pids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  return () => {
    const kibibytes = execFileSync("ps", ["-o", "rss=", "-p", pids.join(",")], { encoding: "utf8" });
    return kibibytes.split("\n").reduce((sum, size) => sum + (Number(size) * 1024) / 1e6, 0);
  };
}

/**
 * Milliseconds, by the page's clock, from the `event` that `act` causes to the frame that shows `result`.
 * @param {Page} page
 * @param {string} event
 * @param {string} result A selector.
 * @param {() => Promise<unknown>} act
 */
async function time(page, event, result, act) {
  const stopwatch = await page.evaluateHandle(
    ([event, result]) => ({
      /** @type {Promise<number>} */
      elapsed: new Promise((resolve, reject) => {
        const start = () => {
          const started = performance.now();
          const changes = new MutationObserver(() => {
            const alert = document.querySelector("[role=alert]");
            if (alert) reject(new Error(String(alert.textContent)));
            if (!document.querySelector(result)) return;
            changes.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
          });
          changes.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
        };
        addEventListener(event, start, { capture: true, once: true });
      }),
    }),
    [event, result],
  );
  await act();
  return stopwatch.evaluate(({ elapsed }) => elapsed);
}

/** @param {() => Promise<number>} measure */
async function median(measure) {
  const times = [];
  while (times.length < REPEATS) times.push(await measure());
  return Math.round(times.sort((a, b) => a - b)[Math.floor(REPEATS / 2)]);
}

/**
 * @param {Page} page
 * @param {string} archive
 * @param {() => number} tabSize
 */
async function load(page, archive, tabSize) {
  const longest = await page.evaluateHandle(() => {
    const longest = { duration: 0 };
    new PerformanceObserver((tasks) => {
      longest.duration = Math.max(longest.duration, ...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
    return longest;
  });
  const sizes = [tabSize()];
  const sampler = setInterval(() => sizes.push(tabSize()), MEMORY_INTERVAL_MS).unref();
  const elapsed = await time(page, "change", "h1.headline", () => page.getByLabel("Choose files").setInputFiles(archive));
  clearInterval(sampler);
  return {
    load_seconds: Math.round(elapsed / 10) / 100,
    tab_growth_mb: Math.round(Math.max(...sizes, tabSize()) - sizes[0]),
    headline: await page.locator("h1.headline").innerText(),
    // The browser reports only tasks of 50 ms or more, so 0 means that there was none.
    longest_task_ms: await longest.evaluate(({ duration }) => duration),
  };
}

/** @param {Page} page */
async function use(page) {
  const click = (/** @type {string} */ selector) => () => page.locator(selector).first().click();
  const filter_ms = await median(async () => {
    // A dot is in every address, so this lists every node.
    const elapsed = await time(page, "input", ".toolbar > .link", () => page.getByRole("searchbox").fill("."));
    await page.getByRole("searchbox").clear();
    return elapsed;
  });
  const open_node_ms = await median(async () => {
    const elapsed = await time(page, "click", ".node .events", click(".nodes .row-name"));
    await click(".node .back")();
    return elapsed;
  });
  await click(".next-step > .link")();
  await page.locator(".fix").first().waitFor();
  const newColumn = `.checks th:nth-child(${(await page.locator(".checks").first().locator("thead th").count()) + 1})`;
  const what_if_ms = await median(async () => {
    const elapsed = await time(page, "click", `#app:has(${newColumn}) .what-if-banner`, click(".fix"));
    await click(".what-if-banner button:text('Reset')")();
    await page.locator(newColumn).first().waitFor({ state: "detached" });
    return elapsed;
  });
  return { filter_ms, open_node_ms, what_if_ms };
}

const [archive, loadOnly] = process.argv.slice(2);
if (!archive) throw new Error("usage: node scripts/lib/bench-browser.mjs FILE [--load-only]");
const site = await servePage();
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.getByRole("main").waitFor();
  const loading = await load(page, archive, await tabMeter(browser));
  console.log(JSON.stringify({ ...loading, ...(loadOnly ? {} : await use(page)) }));
} finally {
  await browser.close();
  site.close();
}
