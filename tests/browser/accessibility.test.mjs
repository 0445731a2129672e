// One tour of every screen, made in each look.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import {
  MANY_REQUESTS, SECOND_NIC, button, caseFile, choose, dialog, drawer, drop, headline, openCsr, openNode,
  openPage, scratchFile, sees, stallableLoads,
} from "./support.mjs";

const LOOKS = {
  light: { colorScheme: "light" },
  dark: { colorScheme: "dark" },
  "forced colours": { forcedColors: "active" },
  "320 px": { viewport: { width: 320, height: 640 } },
};

async function inspect(page, screen) {
  const faults = await page.evaluate(async () => {
    const forced = matchMedia("(forced-colors: active)").matches;
    // In forced colours the system picks the colours, and axe reads the ones that it replaced.
    const rules = { "target-size": { enabled: true }, "color-contrast": { enabled: !forced } };
    const { violations } = await window.axe.run({ rules });
    const faults = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`));
    const boxes = [document.documentElement, ...document.querySelectorAll(".dialog-body, .drawer, .card")];
    const wide = boxes.filter((box) => box.scrollWidth > box.clientWidth + 1);
    return [...faults, ...wide.map((box) => `scrolls sideways: ${box.className || "the page"}`)];
  });
  assert.deepEqual(faults, [], `${screen}:\n${faults.join("\n")}`);
}

const unfoldAll = (page) => page.locator("details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));

async function visitDialog(page, control, text) {
  await control.click();
  await sees(dialog(page), text);
  await unfoldAll(page);
  await inspect(page, `the dialog with ${text}`);
  await page.keyboard.press("Escape");
  await dialog(page).waitFor({ state: "hidden" });
}

for (const [look, options] of Object.entries(LOOKS)) {
  test(`every screen passes axe and fits its width: ${look}`, async (t) => {
    const page = await openPage(t, { ...options, reducedMotion: "reduce", prepare: stallableLoads });
    await page.evaluate(axe.source);
    await choose(page, scratchFile("notes.txt", "nothing of use"));
    await page.getByRole("alert").waitFor();
    await unfoldAll(page);
    await inspect(page, "landing");
    await visitDialog(page, button(page, "Paste text"), "Output of oc");
    await visitDialog(page, button(page, "Shortcuts and settings"), "Theme");

    await page.evaluate(() => (window.stallLoads = true));
    await choose(page, caseFile(SECOND_NIC.name));
    await sees(page, "11 CSRs");
    await inspect(page, "progress");
    await button(page, "Cancel").click();
    await page.locator(".progress").waitFor({ state: "detached" });
    await page.evaluate(() => (window.stallLoads = false));

    await choose(page, caseFile("mixed-vsphere"));
    await headline(page).waitFor();
    await unfoldAll(page);
    await inspect(page, "overview");
    await visitDialog(page, button(page, "Evidence and files"), /\d+ used/);
    await visitDialog(page, button(page, /^Inputs/), "22 CSRs");
    await drop(page, caseFile(SECOND_NIC.name));
    await button(dialog(page), "Cancel").waitFor();
    await inspect(page, "question");
    await button(page, "Open as a new case").click();

    await openNode(page);
    await inspect(page, "node");
    await openCsr(page);
    await button(page, /^What if: /).first().click();
    await drawer(page).getByRole("columnheader", { name: "What if" }).first().waitFor();
    await unfoldAll(page);
    await inspect(page, "drawer");
    await button(page, "Edit").click();
    await page.getByLabel("Rules", { exact: true }).waitFor();
    await inspect(page, "what if");
    await visitDialog(page, button(drawer(page), /current\.log/).first(), SECOND_NIC.address);
    await visitDialog(page, button(page, "Share"), "same verdicts");

    await choose(page, caseFile(MANY_REQUESTS.name));
    await button(page, "Open as a new case").click();
    await openNode(page, MANY_REQUESTS.node);
    await page.locator(".folded button").first().click();
    await page.locator(".folded li").first().waitFor();
    await inspect(page, "folded events");
    await button(page, "Overview").click();
    await button(page, "Approval plan").click();
    await sees(page, "A certificate cannot be revoked.");
    await unfoldAll(page);
    await inspect(page, "plan");
  });
}
