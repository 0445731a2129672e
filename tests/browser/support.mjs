// Every test gets a fresh profile, and fails if its page throws or asks the network for anything.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { inRepository, launchChromium, servePage } from "../../scripts/lib/browser.mjs";

/** How long anything may take. It ends a test that hangs, and is no claim about speed. Shorten it while writing one. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

export const site = await servePage();
const browser = await launchChromium();
const scratch = mkdtempSync(join(tmpdir(), "csrlens-"));
after(async () => {
  await browser.close();
  site.close();
  rmSync(scratch, { recursive: true });
});

/** The case that most tests use, and what is true of it. */
export const SECOND_NIC = {
  name: "windows-second-nic",
  node: "harlow-win-c8qzm",
  csr: "csr-c2896",
  address: "10.10.70.178",
  approvedByHand: "harlow-win-vnws8",
};

/** A node that asked dozens of times. */
export const MANY_REQUESTS = { name: "pending-limit", node: "quarry-kzbth-worker-a-kbgk5" };

export const caseFile = (name, file = "must-gather.tar.gz") => inRepository(`tests/cases/${name}/${file}`);

export function scratchFile(name, content) {
  const path = join(mkdtempSync(join(scratch, "file-")), name);
  writeFileSync(path, content);
  return path;
}

export function extract(name) {
  const folder = mkdtempSync(join(scratch, "folder-"));
  execFileSync("tar", ["-xzf", caseFile(name), "-C", folder]);
  return folder;
}

export function csrlens(...args) {
  const run = spawnSync(inRepository("target/release/csrlens"), args, { encoding: "utf8" });
  assert.ok(run.status === 0 || run.status === 1, run.stderr);
  return run.stdout.trim();
}

export async function openPage(t, { url = site.url, prepare, ...options } = {}) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const faults = [];
  context.on("request", (request) => {
    const own = request.url() === url.split("#")[0] || /^(blob|data):/.test(request.url());
    if (!own) faults.push(`requested ${request.url()}`);
  });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults.filter((fault) => !fault.includes("on-purpose")), []);
  });
  if (prepare) await page.addInitScript(prepare);
  await page.goto(url);
  await page.getByRole("main").waitFor();
  return page;
}

/** With a case on screen, the chooser is in the list of inputs. */
export async function choose(page, ...files) {
  const chooser = page.getByLabel("Choose files");
  if ((await chooser.count()) === 0) await openInputs(page);
  await chooser.setInputFiles(files);
}

export async function openInputs(page) {
  await button(page, /^Inputs/).click();
  await inputRows(page).first().waitFor();
}

/** A drag from outside the browser, which gives the page trusted events and real file handles. */
export async function drop(page, ...files) {
  const input = await page.context().newCDPSession(page);
  const drag = { x: 30, y: 300, data: { items: [], files, dragOperationsMask: 1 } };
  await input.send("Input.dispatchDragEvent", { type: "dragEnter", ...drag });
  await input.send("Input.dispatchDragEvent", { type: "dragOver", ...drag });
  await sees(page, "Drop to read");
  await input.send("Input.dispatchDragEvent", { type: "drop", ...drag });
}

export function zipOf(...paths) {
  const zip = scratchFile("dump.zip", "");
  execFileSync("python3", ["-m", "zipfile", "--create", zip, ...paths]);
  return zip;
}

export async function openCase(t, name = SECOND_NIC.name, options = {}) {
  const page = await openPage(t, options);
  await choose(page, caseFile(name));
  await headline(page).waitFor();
  return page;
}

/** Through the real clipboard and keyboard. */
export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+V");
}

export const headline = (page) => page.locator("h1.headline");
export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
export const dialog = (page) => page.getByRole("dialog");
export const inputRows = (page) => page.getByRole("list", { name: "Inputs" }).getByRole("listitem");
export const drawer = (page) => page.locator("section.drawer");
export const nodeRows = (page) => page.locator(".nodes tbody tr:not(.gap)");

/** Waits until the text is on screen. */
export const sees = (within, text) => within.getByText(text).filter({ visible: true }).first().waitFor();

/** Repeats the assertions until they hold: the page may draw a moment after the event that it answers. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(20)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Waits until all of the element is within the window. */
export const inView = (locator) =>
  eventually(async () => {
    const { y, height } = await locator.boundingBox();
    assert.ok(y >= 0 && y + height <= locator.page().viewportSize().height, `${locator} spans ${y} to ${y + height}`);
  });

/** Waits until the element has focus. */
export const hasFocus = (locator) => locator.and(locator.page().locator(":focus")).waitFor();

export async function openNode(page, name = SECOND_NIC.node) {
  await button(nodeRows(page), name).click();
  await page.getByRole("heading", { level: 1, name }).waitFor();
}

/** Also for a node that is fine, whose row is folded away. */
export async function openNamedNode(page, name) {
  await page.getByRole("searchbox").fill(name);
  await openNode(page, name);
}

export async function openCsr(page, name = SECOND_NIC.csr) {
  await button(page.locator(".csrs"), name).click();
  await drawer(page).getByRole("heading", { name, exact: true }).waitFor();
}

export async function openStuckCsr(t, options) {
  const page = await openCase(t, SECOND_NIC.name, options);
  await openNode(page);
  await openCsr(page);
  return page;
}

export async function copiedBy(control) {
  const page = control.page();
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await control.click();
  return eventually(async () => (await page.evaluate(() => navigator.clipboard.readText())) || assert.fail("nothing was copied"));
}

export async function savedBy(control) {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  const path = scratchFile(download.suggestedFilename(), readFileSync(await download.path()));
  return { path, text: readFileSync(path, "utf8") };
}

/** For `prepare`: while `stallLoads` is set, a load's last message is held back, so it never ends. */
export function stallableLoads() {
  let workers = 0;
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      // The second is started with the page, for the first load.
      if (!window.stallLoads && ++workers !== 2) return;
      window.unpacker = this;
      let held;
      this.addEventListener("message", (event) => {
        if (!event.isTrusted || !window.stallLoads) return;
        event.stopImmediatePropagation();
        if (held) this.dispatchEvent(new MessageEvent("message", { data: held }));
        held = event.data;
      });
    }
  };
}
