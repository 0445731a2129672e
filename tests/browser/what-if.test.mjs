import assert from "node:assert/strict";
import { test } from "node:test";
import { SECOND_NIC, button, drawer, headline, nodeRows, openCase, openStuckCsr, sees } from "./support.mjs";

const { node, address } = SECOND_NIC;
const changes = (page) => page.getByRole("list", { name: "Verdicts that change" });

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
