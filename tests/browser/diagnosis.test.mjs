// From the answer, through the reasoning, to the source.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  SECOND_NIC, button, caseFile, choose, copiedBy, dialog, drawer, eventually, hasFocus, headline, inView, nodeRows,
  openCase, openCsr, openNode, openPage, openStuckCsr, sees,
} from "./support.mjs";

const { node, csr, address } = SECOND_NIC;
const ipCheck = (page) => drawer(page).locator(".checks tr").filter({ hasText: /Every IP address/ }).first();

test("the stuck node, its address and the failed check are three clicks apart, with no request made", async (t) => {
  const page = await openCase(t);
  assert.match(await headline(page).innerText(), /1 of \d+ nodes is blocked/);
  assert.match(await nodeRows(page).first().innerText(), new RegExp(`Blocked.*${node}.*${address}`, "s"));

  await openNode(page);
  await sees(page.getByRole("list", { name: "Events" }), address);
  await openCsr(page);
  await ipCheck(page).getByRole("img", { name: "no", exact: true }).first().waitFor();
  await sees(ipCheck(page), "stopped here");
  const failed = await drawer(page).locator(".addresses tr.failed th").allInnerTexts();
  assert.ok(failed.includes(address), failed.join());
});

test("the first screen holds the stuck node, its cause and the next step", async (t) => {
  const page = await openCase(t, SECOND_NIC.name, { viewport: { width: 1280, height: 720 } });
  const finding = page.locator(".finding").first();
  for (const part of [button(finding, node), finding.getByText(address).first(), finding.locator(".next-step")]) {
    await inView(part);
  }
  await button(finding, "Checks and what to do").click();
  await sees(drawer(page), csr);
  await page.getByRole("heading", { level: 1, name: node }).waitFor();
  await button(drawer(page), "What to do").click();
  await inView(drawer(page).locator(".remedy").first());
});

test("with five causes, the first screen still names every stuck node", async (t) => {
  const page = await openCase(t, "mixed-vsphere", { viewport: { width: 1366, height: 768 } });
  const stuck = await nodeRows(page).filter({ hasText: "Blocked" }).locator(".row-name").allInnerTexts();
  assert.equal(stuck.length, 5);
  for (const name of stuck) {
    await inView(page.locator(".findings :is(.chip, .names)").filter({ hasText: name, visible: true }).first());
  }
});

test("a finding of several nodes speaks of them all, and the address table names the near miss", async (t) => {
  const page = await openCase(t, "client-csr-refusals");
  const finding = page.locator(".finding").first();
  await sees(finding.locator(".claim"), /both nodes.*worker-3.*worker-7/);
  await button(finding, "Checks and what to do").click();
  await sees(drawer(page).locator(".addresses .notice"), "worker-7.rack9.example.net");
});

test("nodes are found by name, CSR, address, state and cause", async (t) => {
  const page = await openCase(t);
  const names = async (count) => {
    await sees(page.getByRole("status"), new RegExp(`^${count} of \\d+$`));
    return nodeRows(page).locator(".row-name").allInnerTexts();
  };
  const clear = async () => {
    await button(page, "Clear filters").click();
    await button(page, "Clear filters").waitFor({ state: "detached" });
  };
  for (const text of ["C8QZM", csr, address]) {
    await page.getByRole("searchbox").fill(text);
    assert.deepEqual(await names(1), [node]);
    await clear();
  }
  await page.getByLabel("State", { exact: true }).selectOption("Blocked (1)");
  assert.deepEqual(await names(1), [node]);
  await clear();
  await page.getByLabel("Cause").selectOption({ index: 1 });
  assert.deepEqual(await names(1), [node]);
  await page.getByRole("searchbox").fill("no such thing");
  await sees(page, "No node matches");
});

test("uneventful nodes are folded away", async (t) => {
  const page = await openCase(t);
  const total = Number((await headline(page).innerText()).match(/of (\d+)/)[1]);
  assert.ok((await nodeRows(page).count()) < total);
  await button(page, /^Show \d+/).click();
  await eventually(async () => assert.equal(await nodeRows(page).count(), total));
});

test("checks keep then and now apart, and quiet groups unfold", async (t) => {
  const page = await openCase(t);
  await openNode(page, SECOND_NIC.approvedByHand);
  await openCsr(page, "csr-vngw2");
  const ticks = await ipCheck(page).getByRole("img").evaluateAll((ticks) => ticks.map((tick) => tick.ariaLabel));
  assert.deepEqual(ticks, ["no", "yes"]);

  const rows = drawer(page).locator(".checks tbody tr");
  const before = await rows.count();
  await drawer(page).getByRole("button", { expanded: false }).first().click();
  await rows.nth(before).waitFor();
});

test("the request and certificate are decoded, and the signature is checked on demand", async (t) => {
  const page = await openCase(t);
  await openNode(page, SECOND_NIC.approvedByHand);
  await openCsr(page, "csr-vngw2");
  for (const section of ["Decoded request", "Issued certificate"]) {
    const fold = drawer(page).locator("details").filter({ hasText: section });
    await fold.getByText(section).click();
    await sees(fold, `system:node:${SECOND_NIC.approvedByHand}`);
  }
  await button(page, "Check signature").click();
  await sees(page.locator(".signature").getByRole("status"), /valid|verifie/);
});

test("remedies and the whole CSR can be copied", async (t) => {
  const page = await openStuckCsr(t);
  const command = drawer(page).locator(".command").filter({ hasText: "oc adm certificate approve" });
  assert.match(await copiedBy(button(command, "Copy command")), /^oc adm certificate approve \S+$/);
  const markdown = await copiedBy(button(page, "Copy as Markdown"));
  assert.ok(markdown.includes(csr) && markdown.includes(address), markdown);
});

test("a claim opens its log line in context, and Escape returns to the claim", async (t) => {
  const page = await openStuckCsr(t);
  // On a slow machine the worker's answer can come before the dialog has opened.
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const citation = button(drawer(page), /current\.log:\d+/).first();
  const number = (await citation.innerText()).split(":")[1];
  await citation.click();
  const cited = dialog(page).locator(".cited").first();
  assert.match(await cited.innerText(), new RegExp(`^${number}\\s.*${csr}.*${address}`, "s"));
  await inView(cited);

  const others = dialog(page).getByRole("listitem").filter({ hasText: "csr-jhgzt" }).first();
  await others.waitFor();
  await page.getByLabel("This CSR only").check();
  await others.waitFor({ state: "detached" });
  await dialog(page).getByRole("searchbox").fill("NOT AUTHORIZED");
  await dialog(page).getByText(`${csr} added`).first().waitFor({ state: "detached" });
  const lines = (await copiedBy(button(page, "Copy lines"))).split("\n");
  assert.ok(lines.every((line) => line.includes(`${csr} not authorized`)), lines.join("\n"));

  await page.keyboard.press("Escape");
  await hasFocus(citation);
});

test("a claim about an object opens its YAML field", async (t) => {
  const page = await openStuckCsr(t);
  await button(ipCheck(page), `machines/${node}.yaml › addresses`).click();
  await sees(dialog(page).locator(".cited"), "addresses:");
});

test("the file index tells used from skipped, and opens a file to page through", async (t) => {
  const page = await openCase(t, "pending-limit");
  await button(page, "Evidence and files").click();
  await sees(dialog(page), /\d+ used, [1-9]\d* skipped, 0 unreadable/);
  await dialog(page).getByRole("searchbox").fill("machine-approver-controller/logs/current");
  await dialog(page).locator(".files").getByText(/\.yaml$/).first().waitFor({ state: "detached" });
  await button(dialog(page), "current.log").click();
  const firstNumber = dialog(page).locator(".number").first();
  assert.equal(await firstNumber.innerText(), "1");
  await button(page, "Later lines").click();
  await firstNumber.filter({ hasText: /^\d\d+$/ }).waitFor();

  await page.keyboard.press("Escape");
  assert.match(await page.getByLabel("Find a file").inputValue(), /logs\/current/);
});

test("coverage names what is missing and the command that collects it", async (t) => {
  const page = await openPage(t);
  await choose(page, caseFile("mixed-vsphere", "oc-get-csr.yaml"));
  await button(page, "Evidence and files").click();
  const machines = page.locator(".coverage li").filter({ has: page.getByText("Machines", { exact: true }) });
  assert.match(await copiedBy(button(machines, "Copy command")), /^oc get machines/);
});
