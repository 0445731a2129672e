import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  button, caseFile, copiedBy, csrlens, drawer, drop, hasFocus, headline, openPage, scratchFile, sees, site,
} from "./support.mjs";

const files = ["config", "csrs", "machines", "nodes"].map((name) => caseFile("serving-wave", `${name}.yaml`));
const truth = JSON.parse(readFileSync(caseFile("serving-wave", "truth.json"), "utf8")).csrs;
const advised = (advice) => Object.keys(truth).filter((name) => truth[name].advice === advice).sort();
const [toConfirm] = advised("confirm");

const box = (page, name) => page.getByRole("checkbox", { name: `Approve ${name}` });

async function openPlan(t) {
  const page = await openPage(t);
  await drop(page, ...files);
  await sees(headline(page), "5 pending requests are dangerous.");
  await button(page, "Approval plan").click();
  await page.getByRole("heading", { name: "18 nodes lost their client certificates." }).waitFor();
  return page;
}

/** The requests that the copied command names, once the page says that there are so many. */
async function approved(page, count) {
  await sees(page, `This approves ${count} requests`);
  const command = await copiedBy(button(page.getByRole("region", { name: "Approve" }), "Copy command"));
  assert.match(command, /^oc adm certificate approve( csr-\w{5})+$/);
  return command.split(" ").slice(4).sort();
}

test("a dropped wave gives a command with exactly the expected requests", async (t) => {
  const page = await openPlan(t);
  const expected = advised("expected");
  assert.deepEqual(await approved(page, expected.length), expected);
  for (const name of advised("do-not-approve")) assert.ok(await box(page, name).isDisabled());

  await box(page, toConfirm).check();
  await box(page, expected[0]).uncheck();
  await button(page, expected[1]).click();
  await drawer(page).getByRole("heading", { name: expected[1], exact: true }).waitFor();
  await button(page, "Overview").click();
  await button(page, "Approval plan").click();
  assert.deepEqual(await approved(page, expected.length), [toConfirm, ...expected.slice(1)].sort());
});

test("an inventory settles a request, and its unreadable lines are named", async (t) => {
  const page = await openPlan(t);
  const rows = JSON.parse(csrlens("plan", ...files, "--format", "json")).csrs;
  const { node, names } = rows.find((row) => row.name === toConfirm);
  await page.getByText("Check against your own inventory").click();
  const field = page.getByRole("textbox", { name: /Hosts and their addresses/ });
  await field.pressSequentially("ask <b>Kim</b>");
  await sees(page, "Line 1 of the inventory is not a host with its addresses: ask <b>Kim</b>");
  await hasFocus(field);

  const lines = rows.map((row) => `${row.node};${(row.node === node ? names : []).join(" ")}`);
  const csv = Buffer.from(`\ufeffHost;IP address\r\n${lines.join("\r\n")}`, "utf16le");
  await page.getByLabel("Choose an inventory file").setInputFiles(scratchFile("hosts.csv", csv));
  const expected = [toConfirm, ...advised("expected")].sort();
  assert.deepEqual(await approved(page, expected.length), expected);
  assert.match(await field.inputValue(), /^Host;IP address/);
});

test("a redacted link keeps the dangers and the advice, and offers no command", async (t) => {
  const page = await openPage(t, { url: csrlens("share", ...files, "--base-url", site.url) });
  await sees(headline(page), "5 pending requests are dangerous.");
  await button(page, "Approval plan").click();
  await sees(page, "No command is offered");
  await sees(page, "13 expected, 1 to confirm, 5 not to approve");
  assert.equal(await button(page, "Copy command").count(), 0);
  assert.doesNotMatch(await page.getByRole("main").innerText(), /sawmill/);
});
