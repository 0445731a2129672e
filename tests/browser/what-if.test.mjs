import assert from "node:assert/strict";
import { test } from "node:test";
import { SECOND_NIC, button, copiedBy, drawer, hasFocus, headline, inView, nodeRows, openCase, openCsr, openNode, openStuckCsr, sees } from "./support.mjs";

const { node, address } = SECOND_NIC;
const changes = (page) => page.getByRole("list", { name: "Verdicts that change" });
const trial = (page) => drawer(page).getByRole("group", { name: "Would it pass?" });

/** Opens the newest request of a node. */
async function openRequestOf(page, name) {
  await openNode(page, name);
  await page.locator(".csrs").getByRole("button", { name: /^csr-/ }).last().click();
  await drawer(page).getByRole("table").first().waitFor();
}

/** By keyboard. The answer must appear beside the button, which keeps focus. */
async function tryFix(page, fix, answer) {
  const control = button(trial(page), fix);
  await control.press("Enter");
  await sees(trial(page).getByRole("status"), answer);
  await hasFocus(control);
  await inView(trial(page).getByRole("status"));
}

async function openPanel(t, name) {
  const page = await openCase(t, name);
  await button(page, "What if").click();
  return page;
}

test("a failed check offers its fix in one click, and history stays as recorded", async (t) => {
  const page = await openStuckCsr(t);
  const history = await page.getByRole("list", { name: "Events" }).innerText();
  await button(drawer(page), new RegExp(`^What if: .*lists ${address}`)).first().click();
  await sees(page.locator(".what-if-banner"), "3 CSRs");
  const column = drawer(page).getByRole("columnheader", { name: "What if" }).first();
  await column.waitFor();
  assert.match(await drawer(page).locator("tfoot td").last().innerText(), /approve/i);
  assert.equal(await page.getByRole("list", { name: "Events" }).innerText(), history);

  await button(page, "Overview").click();
  await sees(nodeRows(page).first(), "would pass");
  assert.match(await headline(page).innerText(), /blocked/);
  await button(page, "Reset").click();
  await page.locator(".what-if-banner").waitFor({ state: "detached" });
});

test("assumptions are added and removed in the panel", async (t) => {
  const page = await openPanel(t);
  assert.equal(await page.getByLabel("For node").inputValue(), node);
  await page.getByLabel("Address", { exact: true }).fill(address);
  await button(page, "Add").click();
  await sees(changes(page), "would be approved");

  await page.getByLabel("Assume", { exact: true }).selectOption("Machine is not linked");
  await button(page, "Add").click();
  await changes(page).getByText("would be approved").waitFor({ state: "detached" });
  await button(page, "Remove assumption").nth(1).click();
  await sees(changes(page), "would be approved");
  await changes(page).getByRole("button").click();
  await sees(drawer(page), SECOND_NIC.csr);
});

test("a node that the case lacks is refused", async (t) => {
  const page = await openPanel(t);
  await page.getByLabel("Assume", { exact: true }).selectOption("Node is deleted");
  await page.getByLabel("For node").fill("nobody");
  await button(page, "Add").click();
  await sees(page, "no node of that name");
});

test("the form refuses a wrong address and a contradiction, and keeps what was typed", async (t) => {
  const page = await openPanel(t);
  await page.getByLabel("Address", { exact: true }).fill("10.0.0.999");
  await button(page, "Add").click();
  await sees(page.getByRole("alert"), "10.0.0.999 is neither an IP address nor a DNS name");
  assert.equal(await page.getByLabel("Address", { exact: true }).inputValue(), "10.0.0.999");
  await sees(page, "Nothing is assumed");

  await page.getByLabel("Assume", { exact: true }).selectOption("Machine is not linked");
  await button(page, "Add").click();
  await sees(page, "Still refused, because no Machine is linked");
  await page.getByLabel("Assume", { exact: true }).selectOption("Machine is linked");
  await button(page, "Add").click();
  await sees(page.getByRole("alert"), "contradicts");
  assert.equal(await button(page, "Remove assumption").count(), 1);
});

test("every refused client request has a fix, and the answer is where the user clicked", async (t) => {
  const page = await openCase(t, "client-csr-refusals");
  for (const [name, ...steps] of [
    ["worker-1.rack9.example.net", [/has no nodeRef/, "Still refused, because"], [/is replaced/, "would be approved"]],
    ["worker-3.rack9.example.net", [/as InternalDNS/, "would be approved"]],
    ["worker-4.rack9.example.net", [/is replaced/, "would be approved"]],
    ["worker-5.rack9.example.net", [/asks again/, "would be approved"]],
    ["worker-7", [/is renamed to worker-7\./, "would be approved"]],
  ]) {
    await openRequestOf(page, name);
    for (const [fix, answer] of steps) await tryFix(page, fix, answer);
    await button(page, "Overview").click();
  }
  await sees(page.locator(".what-if-banner"), "No node would be blocked");
});

test("on a phone the banner does not push the answer out of the window", async (t) => {
  const page = await openCase(t, "client-csr-refusals", { viewport: { width: 390, height: 800 } });
  await openRequestOf(page, "worker-1.rack9.example.net");
  await tryFix(page, /has no nodeRef/, "Still refused, because");
  await sees(page.locator(".what-if-banner"), "would still be blocked");
  await inView(trial(page).getByRole("status"));
});

test("Copy as Markdown keeps the assumption, and a second click takes it back", async (t) => {
  const page = await openStuckCsr(t);
  await tryFix(page, /lists/, "would be approved");
  const copied = await copiedBy(button(drawer(page), "Copy as Markdown"));
  assert.match(copied, new RegExp(`What if: Machine of ${node} lists ${address} as InternalIP. It would be approved`));
  await button(trial(page), /lists/).click();
  await page.locator(".what-if-banner").waitFor({ state: "detached" });
});

test("a denied request stays denied until its kubelet asks again", async (t) => {
  const page = await openPanel(t, "mixed-vsphere");
  await openNode(page, "tamarack-rw24l-worker-0-h6r7d");
  await openCsr(page, "csr-2br29");
  await page.getByLabel("Assume", { exact: true }).selectOption("Kubelet holds a certificate");
  await button(page, "Add").click();
  await sees(trial(page), "Still denied");
  assert.doesNotMatch(await drawer(page).locator("tfoot td").last().innerText(), /Approves/);
  await tryFix(page, /asks again/, "new request would be approved");
  await sees(changes(page), "denied → would be approved");
});

test("no change is offered to a Machine that does not exist", async (t) => {
  const page = await openPanel(t, "upi-no-machines");
  await openRequestOf(page, "worker04.depot.example.org");
  assert.equal(await button(drawer(page), /^What if: Machine/).count(), 0);
  await page.getByLabel("Assume", { exact: true }).selectOption("Machine is linked");
  await button(page, "Add").click();
  await sees(page.getByRole("alert"), "has no Machine");
});

test("under older rules the heading names them, and the reason is the key usages", async (t) => {
  const page = await openPanel(t, "client-csr-refusals");
  await page.getByLabel("Rules").selectOption("4.12");
  await changes(page).getByRole("button").first().click();
  await sees(trial(page), /refused, because .*usages/);
  await sees(drawer(page).locator(".section-head, thead"), /4\.12/);
});

test("another release changes a verdict, and the drawer names the first that would", async (t) => {
  const page = await openPanel(t, "mixed-old-release");
  await page.getByLabel("Rules").selectOption("4.22");
  await changes(page).getByRole("button").first().click();
  await sees(drawer(page).locator("h3:text('Would upgrading fix this?') + p"), /^Yes.*4\.8/);
});

test("the moment can be moved, and put back", async (t) => {
  const page = await openPanel(t, "pending-limit");
  const moment = page.getByLabel("Moment (UTC)");
  const gathered = await moment.inputValue();
  await moment.fill("2031-01-01T00:00");
  await changes(page).getByRole("listitem").first().waitFor();
  await button(page, "When gathered").click();
  await sees(page, "Nothing is assumed");
  assert.equal(await moment.inputValue(), gathered);
});
