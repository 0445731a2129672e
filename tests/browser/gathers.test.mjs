// "Did the fix work?": two gathers of one cluster.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, caseFile, drop, headline, openPage, sees } from "./support.mjs";

const GATHERS = ["second.tar.gz", "first.tar.gz"].map((file) => caseFile("two-gathers", file));

test("two gathers lead with what was fixed, and by what", async (t) => {
  const page = await openPage(t);
  await drop(page, ...GATHERS);
  await sees(headline(page), "3 nodes fixed, 1 still stuck and 1 newly stuck");

  const rows = page.getByRole("list", { name: "Changes since the first gather" }).getByRole("listitem");
  const nodes = (label) => rows.filter({ hasText: label }).getByRole("button").allInnerTexts();
  const hosts = (...last) => last.map((number) => `ip-10-0-52-${number}.us-east-2.compute.internal`);
  assert.deepEqual((await nodes("Fixed")).sort(), hosts(104, 194, 240));
  assert.deepEqual(await nodes("Still stuck"), hosts(41));
  assert.deepEqual(await nodes("Newly stuck"), hosts(90));
  assert.deepEqual(await nodes("approved by hand"), hosts(240));

  await button(rows, hosts(194)[0]).click();
  await sees(page.locator(".event"), "Gather 1 was taken");
  await sees(page.locator(".event"), "Gather 2 was taken");
});
