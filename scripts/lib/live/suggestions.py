"""Every command that csrlens suggests, run by the real oc."""

import json
import re
from copy import deepcopy
from pathlib import Path

from hosted import CONTROL_PLANE, hosted
from lab import CASES, LiveTest
from recording import Recording

# A line of a code block, or a whole command within a sentence.
COMMAND = re.compile(r"^ *((?:oc|kubectl) .*)$|`((?:oc|kubectl) [^`\n]* -[^`\n]*[^`\\\n])`", re.MULTILINE)
# Whatever object a command names, the server has one of this name.
EXAMPLE = "example"
NAMED = re.compile(r"\b(csr|node|approve|deny|drain|node-logs|machines\.\S+)([ /])(?:[\w][\w.:-]*(?: |$))+")
# These would wait for a Pod to run, so only their flags are checked.
NEEDS_A_KUBELET = re.compile(r"^oc (debug|exec|rsh|adm must-gather)\b")
# The server understood the command, and the lab lacks that one object.
NOT_FOUND = re.compile(r'.*rror from server \(NotFound\): \S+ "\S+" not found.*\n')
HOSTED = {
    "apiVersion": "config.openshift.io/v1",
    "kind": "Infrastructure",
    "metadata": {"name": "cluster"},
    "status": {"controlPlaneTopology": "External"},
}
OTHER_KINDS = {"HostSubnet": "network.openshift.io/v1", "EgressIP": "k8s.ovn.org/v1", "NodeClaim": "karpenter.sh/v1"}


def generalised(command: str) -> str:
    command = NAMED.sub(rf"\1\2{EXAMPLE} ", command).strip()
    command = re.sub(r"-n (CONTROL_PLANE_NAMESPACE|clusters-\S+)", f"-n {CONTROL_PLANE}", command)
    return re.sub(r"\| grep -F .*", f"| grep -F {EXAMPLE}", command)


def inputs_of(case: Path) -> list[Path]:
    return sorted(path for path in case.iterdir() if path.name != "truth.json")


class Suggestions(LiveTest):
    def suggested(self) -> list[str]:
        """From each test case as it is, and again as if its cluster were hosted."""
        as_hosted = self.folder / "infrastructure.json"
        as_hosted.write_text(json.dumps(HOSTED))
        reports = [
            self.call("csrlens", "analyze", "--format=markdown", *inputs_of(truth.parent), *extra).stdout
            for truth in CASES.rglob("truth.json")
            for extra in ([], [as_hosted])
        ]
        return sorted({generalised(block or inline) for block, inline in COMMAND.findall("\n".join(reports))})

    def state_for_all(self) -> Recording:
        state = hosted(self.lab.read("cluster-api-machines"))
        [machine, *_] = state.of_kind("Machine")
        metadata = {"name": EXAMPLE, "namespace": "openshift-machine-api"}
        state.add({**machine, "apiVersion": "machine.openshift.io/v1beta1", "metadata": metadata})
        for kind in ("CertificateSigningRequest", "Node", "Machine"):
            for item in deepcopy(state.of_kind(kind)):
                item["metadata"]["name"] = EXAMPLE
                state.add(item | {"status": {}} if kind == "CertificateSigningRequest" else item)
        for kind, api in OTHER_KINDS.items():
            state.add({"apiVersion": api, "kind": kind, "metadata": {"name": EXAMPLE}})
        # No kubelet is there to end a Pod that is deleted.
        for pod in state.of_kind("Pod"):
            pod["spec"]["terminationGracePeriodSeconds"] = 0
        state.logs = {re.sub(r"\w+$", run, path): b"a line\n" for path in state.logs for run in ("current", "previous")}
        return state

    def test_oc_accepts_every_suggested_command(self) -> None:
        commands, state = self.suggested(), self.state_for_all()
        self.assertGreater(len(commands), 50)
        for placeholder in ("HOSTED_KUBECONFIG", "MANAGEMENT_KUBECONFIG"):
            (self.folder / placeholder).symlink_to(self.lab.kubeconfigs["admin"])
        for command in commands:
            with self.subTest(command):
                self.lab.load(state)
                checked = NEEDS_A_KUBELET.sub(r"\g<0> --help", command)
                run = self.call("bash", "-c", f"{checked}\nexit ${{PIPESTATUS[0]}}")
                is_unseeded = NOT_FOUND.fullmatch(run.stderr) and EXAMPLE not in run.stderr
                self.assertTrue(run.returncode == 0 or is_unseeded, run.stderr)
        print(f"{len(commands)} commands", end=" ", flush=True)
