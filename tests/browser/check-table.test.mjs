// The check table agrees with the text above it.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inRepository } from "../../scripts/lib/browser.mjs";
import {
  SECOND_NIC, button, choose, drawer, extract, headline, openCase, openCsr, openNamedNode, openPage, sees, zipOf,
} from "./support.mjs";

const checks = (page) => drawer(page).locator(".checks");
const failures = (page) => checks(page).getByRole("img", { name: "no", exact: true });
const columns = async (page) => (await checks(page).getByRole("columnheader").allTextContents()).slice(1);
const verdicts = (page) => checks(page).locator("tfoot td").allInnerTexts();

/** The usual case without its logs, and with each CSR's text changed by `edit`. */
async function openWithoutLogs(t, edit = (text) => text) {
  const folder = extract(SECOND_NIC.name);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => join(folder, path));
  const files = (pattern) => paths.filter((path) => pattern.test(path));
  for (const log of files(/\.log$/)) rmSync(log);
  for (const csr of files(/csr-\w+\.yaml$/)) writeFileSync(csr, edit(readFileSync(csr, "utf8")));
  const page = await openPage(t);
  await choose(page, zipOf(folder));
  await headline(page).waitFor();
  return page;
}

test("a request that went through is not judged by its own result", async (t) => {
  const page = await openCase(t);
  await openNamedNode(page, "harlow-win-8nztv");
  for (const [csr, time] of [["csr-ww8wt", "05:38:43"], ["csr-52zxt", "05:38:48"]]) {
    await openCsr(page, csr);
    await sees(drawer(page), "Went through normally");
    assert.deepEqual(await columns(page), [`At ${time}`]);
    assert.deepEqual(await verdicts(page), ["Approved"]);
    assert.equal(await failures(page).count(), 0);
    assert.doesNotMatch(await checks(page).innerText(), /already exists|has no certificate/);
  }
  await sees(checks(page), "had no certificate yet");
});

test("a client renewal is not judged by the machine approver", async (t) => {
  const page = await openCase(t);
  await openNamedNode(page, "harlow-65bhc-worker-0-m7wqz");
  await openCsr(page, "csr-d9g47");
  await sees(drawer(page), "kube-controller-manager");
  assert.equal(await checks(page).count(), 0);
});

test("a request that was approved by hand has its certificate when gathered", async (t) => {
  const page = await openCase(t);
  await openNamedNode(page, SECOND_NIC.approvedByHand);
  await openCsr(page, "csr-vngw2");
  const [then, now] = await verdicts(page);
  assert.match(then, /^Refused: an IP address/);
  assert.match(now, /^A new request would be approved/);
  assert.doesNotMatch(await checks(page).innerText(), /has no certificate/);
});

test("a verdict that no log shows has no time", async (t) => {
  const page = await openWithoutLogs(t);
  await openNamedNode(page, "harlow-win-8nztv");
  await openCsr(page, "csr-52zxt");
  assert.deepEqual(await columns(page), ["Then (inferred)"]);
  assert.deepEqual(await verdicts(page), ["Would have been approved"]);
});

test("other groups are shown where they fail, and are no fault of a request that went through", async (t) => {
  const page = await openWithoutLogs(t, (text) => {
    const regrouped = text.replace("- system:authenticated", "- system:masters");
    return text.includes("name: csr-9b8bs") ? regrouped.replace(/^status:.*/ms, "status: {}\n") : regrouped;
  });
  await openNamedNode(page, SECOND_NIC.node);
  await openCsr(page, "csr-9b8bs");
  const row = checks(page).getByRole("row").filter({ hasText: "It comes from the bootstrapper" });
  assert.match(await row.innerText(), /› groups.*its groups are .*system:masters/s);

  await button(page, "Overview").click();
  await openNamedNode(page, "harlow-win-8nztv");
  await openCsr(page, "csr-ww8wt");
  assert.equal(await failures(page).count(), 0);
});

test("a Node is registered before its Machine is linked", async (t) => {
  const page = await openPage(t);
  await choose(page, inRepository("tests/inputs/linked-as-registered.txt"));
  await headline(page).waitFor();
  await openNamedNode(page, "worker-1");
  assert.match(await page.getByRole("list", { name: "Events" }).innerText(), /Node registered.*Machine linked/s);
});
