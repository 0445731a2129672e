// What a ticket opens with: an error or a certificate, and no CSR.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { caseFile, headline, nodeRows, openNode, openPage, paste, sees } from "./support.mjs";

const fixture = (name) => readFileSync(new URL(`../inputs/${name}`, import.meta.url), "utf8");
const NODE = "plover-w-0b";

test("a TLS error and a Node table give the node's name and the command to run next", async (t) => {
  const page = await openPage(t);
  await paste(page, readFileSync(caseFile("symptom-tls-internal-error", "input.txt"), "utf8"));
  await sees(headline(page), "1 of 2 nodes is blocked.");
  const finding = page.getByRole("region", { name: "Findings" });
  await sees(finding, "A kubelet has no serving certificate");
  await sees(finding, NODE);
  await sees(finding, "oc get csr -o yaml > csrs.yaml");
  await sees(nodeRows(page).filter({ hasText: NODE }), "no serving certificate");

  await openNode(page, NODE);
  await sees(page.locator(".event"), "tls: internal error");
  await paste(page, `csr-aaaaa 4m kubernetes.io/kubelet-serving system:node:${NODE} <none> Pending`);
  await sees(page, "csr-aaaaa");
  await sees(page, "until it has a serving certificate");
});

test("certificates alone are decoded, and the key beside them is nowhere on the page", async (t) => {
  const page = await openPage(t);
  const secret = "bm90IGEgcmVhbCBrZXksIGJ1dCBsb25nIGVub3VnaCB0byBwYXNzIGZvciBvbmUu";
  const key = `-----BEGIN EC PRIVATE KEY-----\n${secret}\n-----END EC PRIVATE KEY-----\n`;
  await paste(page, fixture("serving-ecdsa.pem") + key + fixture("signer-rsa.pem"));
  const decoded = page.getByRole("region", { name: "Decoded" });
  await sees(decoded, "Kubelet serving certificate of");
  await sees(decoded, "2024-05-10T00:00:00Z");
  await sees(decoded, "CA that signs kubelet certificates");

  await decoded.locator(".citation").first().click();
  await sees(page.getByRole("dialog"), "BEGIN EC PRIVATE KEY");
  assert.ok(!(await page.content()).includes(secret));
});
