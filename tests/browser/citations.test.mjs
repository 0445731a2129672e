// A citation lands on what supports its claim.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  SECOND_NIC, button, copiedBy, dialog, drawer, inView, openCase, openCsr, openNamedNode, openStuckCsr, sees,
} from "./support.mjs";

const event = (page, text) =>
  page.getByRole("list", { name: "Events" }).getByRole("listitem").filter({ hasText: text }).first();
const explanation = (page) => drawer(page).locator(".claim").first();

/** Opens a citation, and gives the text of the lines that it marks. */
async function marked(citation) {
  const page = citation.page();
  await citation.click();
  await dialog(page).locator(".cited").first().waitFor();
  const lines = await dialog(page).locator(".cited samp").allInnerTexts();
  await page.keyboard.press("Escape");
  await dialog(page).waitFor({ state: "detached" });
  return lines.join("\n");
}

const firstCitation = (within) => within.locator(".citation").first();

test("an event of an object marks the field that shows it", async (t) => {
  const page = await openCase(t);
  await openNamedNode(page, SECOND_NIC.approvedByHand);
  assert.match(await marked(firstCitation(event(page, "Machine gained"))), /^ *addresses:.*10\.10\.70\.136/s);
  assert.match(await marked(firstCitation(event(page, "Machine created"))), /^ *creationTimestamp: .*$/);
  assert.match(await marked(firstCitation(event(page, "Node registered"))), /^ *creationTimestamp: .*$/);
  assert.match(await marked(firstCitation(event(page, "as a renewal"))), /Found existing serving cert/);
  await openCsr(page, "csr-gx5sj");
  assert.match(await marked(button(explanation(page), /current\.log/)), /Found existing serving cert/);
});

test("a denial marks its condition, and a refusal has the time of its line", async (t) => {
  const page = await openCase(t, "mixed-vsphere");
  await openNamedNode(page, "tamarack-rw24l-worker-0-h6r7d");
  await openCsr(page, "csr-2br29");
  assert.match(await marked(firstCitation(explanation(page))), /^ *conditions:.*type: Denied/s);

  await button(page, "Overview").click();
  await openNamedNode(page, "tamarack-rw24l-worker-0-m7bwq");
  await openCsr(page, "csr-8j8dw");
  await sees(explanation(page), "05:28:55");
  await drawer(page).getByRole("columnheader", { name: "At 05:28:55" }).waitFor();
  assert.match(await marked(firstCitation(explanation(page))), /05:28:55.*already exists/);
});

test("an absent field is said to be absent, in the page and in a report", async (t) => {
  const page = await openCase(t, "mixed-vsphere");
  await openNamedNode(page, "tamarack-rw24l-worker-0-9q9ck");
  await openCsr(page, "csr-tt9d5");
  assert.match(await copiedBy(button(page, "Copy as Markdown")), /9q9ck\.yaml:\d+-\d+ \\?\(no status\.nodeRef/);
  await button(explanation(page), /› no nodeRef$/).click();
  await sees(dialog(page), "has no status.nodeRef");
  await sees(dialog(page).locator(".cited"), "status:");
});

test("two logs of one name have two labels", async (t) => {
  const page = await openCase(t, "wmco-race");
  await openNamedNode(page, "e2e-wm-xrch4");
  const labels = await page.locator(".citation").filter({ hasText: "current.log" }).allInnerTexts();
  const files = [...new Set(labels.map((label) => label.split(":")[0]))].sort();
  assert.equal(files.length, 2, files.join());
  assert.match(files.join(" "), /^machine-approver\S*\/current\.log windows-machine-config\S*\/current\.log$/);
});

test("Earlier lines and Later lines go on from where the window ended", async (t) => {
  const page = await openStuckCsr(t);
  await firstCitation(explanation(page)).click();
  const numbers = dialog(page).locator(".number");
  const line = (number) => numbers.getByText(String(number), { exact: true });
  const first = Number(await numbers.first().innerText());
  await button(page, "Earlier lines").click();
  await inView(line(first - 1));
  await inView(line(first));

  const last = Number(await numbers.last().innerText());
  await button(page, "Later lines").click();
  await inView(line(last + 1));
});
