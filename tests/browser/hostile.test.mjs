// Evidence is untrusted: whatever it holds stays text.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { SECOND_NIC, button, dialog, drawer, extract, openCsr, openNode, openPage, savedBy, sees } from "./support.mjs";

const MARKUP = "<img/src=x/onerror=alert(1)><marquee>[a](javascript:b)$(reboot)";

/** The recording, with markup as a CSR's name, in its log lines, as the cluster's name and as a file's. */
function hostileFolder() {
  const folder = extract(SECOND_NIC.name);
  for (const path of readdirSync(folder, { recursive: true }).map((path) => join(folder, path))) {
    if (!statSync(path).isFile()) continue;
    const text = readFileSync(path, "utf8").replaceAll(SECOND_NIC.csr, () => MARKUP);
    writeFileSync(path, text.replace(/infrastructureName: .*/, () => `infrastructureName: ${MARKUP}`));
    if (path.endsWith(`${SECOND_NIC.csr}.yaml`)) renameSync(path, path.replace(SECOND_NIC.csr, "<marquee>"));
  }
  return folder;
}

async function staysText(within, text = MARKUP) {
  await sees(within, text);
  assert.equal(await within.locator("img, marquee, a[href^='javascript']").count(), 0);
}

test("markup in names, log lines and paths stays text on every screen and in the report", async (t) => {
  const page = await openPage(t);
  await page.getByLabel("Choose folder").setInputFiles(hostileFolder());
  await staysText(page);
  await button(page, "Evidence and files").click();
  await staysText(dialog(page), "<marquee>.yaml");
  await button(dialog(page), "Close").click();

  await openNode(page);
  await openCsr(page, MARKUP);
  await staysText(page.getByRole("main"));
  const commands = await drawer(page).locator(".command").allInnerTexts();
  assert.ok(commands.length > 0 && commands.every((command) => !command.includes("reboot")), commands.join("\n"));
  await button(drawer(page), /current\.log/).first().click();
  await staysText(dialog(page));
  await button(dialog(page), "Close").click();

  await button(page, "Share").click();
  await page.getByLabel("Keep real ones").check();
  const { path } = await savedBy(button(page, "Save HTML report"));
  await staysText(await openPage(t, { url: pathToFileURL(path).href }));
});
