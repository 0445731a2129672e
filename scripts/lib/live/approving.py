"""`oc csrlens plan`, and what its command does to a cluster."""

import json

from lab import CASES, LiveTest
from server import Json


def advised(plan: Json, advice: str) -> set[str]:
    return {csr["name"] for csr in plan["csrs"] if csr["advice"] == advice}


class Approving(LiveTest):
    def decisions(self) -> dict[str, list[str]]:
        csrs = json.loads(self.output("oc", "get", "csr", "-o", "json"))["items"]
        return {csr["metadata"]["name"]: [each["type"] for each in csr["status"].get("conditions", [])] for csr in csrs}

    def approve(self, case: str, *flags: str) -> set[str]:
        """Run the command of a fresh plan, see that it approves what is ticked and no more, and give those."""
        before = self.decisions()
        plan = self.report("oc", "csrlens", "plan", *flags)
        self.assertEqual(self.decisions(), before, "planning changed a request")
        ticked = set(plan["approve"])
        self.output("sh", "-c", plan["command"])
        self.assertEqual(self.decisions(), before | {name: ["Approved"] for name in ticked})

        confirmed = {flag.removeprefix("--confirm=") for flag in flags}
        self.assertEqual(ticked, advised(plan, "expected") | confirmed)
        truth = json.loads((CASES / case / "truth.json").read_bytes())["csrs"]
        unwanted = {name for name, csr in truth.items() if csr["advice"] in (None, "stale", "do-not-approve")}
        self.assertTrue(unwanted and ticked.isdisjoint(unwanted), ticked & unwanted)
        return ticked

    def test_the_command_approves_exactly_the_ticked_requests(self) -> None:
        for case in ("client-wave", "serving-wave"):
            with self.subTest(case):
                self.lab.load(self.lab.read(case).as_of_now())
                self.assertGreater(len(self.approve(case)), 1)

    def test_a_doubtful_request_is_approved_once_confirmed_and_a_dangerous_one_never(self) -> None:
        self.lab.load(self.lab.read("serving-wave").as_of_now())
        plan = self.report("oc", "csrlens", "plan")
        doubtful, dangerous = min(advised(plan, "confirm")), min(advised(plan, "do-not-approve"))
        refused = self.call("oc", "csrlens", "plan", f"--confirm={dangerous}")
        self.assertEqual((refused.returncode, refused.stdout), (2, ""))

        approved = self.approve("serving-wave", f"--confirm={doubtful}")
        self.assertIn(doubtful, approved)
        self.assertEqual(approved & set(self.report("oc", "csrlens", "plan")["approve"]), set())
