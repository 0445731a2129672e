"""What the tests share: one server, a home of their own for oc, and the binary under test."""

import atexit
import json
import os
import signal
import subprocess
import sys
import tempfile
import unittest
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import recording
from recording import Recording
from server import Json, Server, wait_until

CASES = Path(__file__).parents[3] / "tests/cases"
Run = subprocess.CompletedProcess[str]


class Lab:
    def __init__(self) -> None:
        cleanup = ExitStack()
        atexit.register(cleanup.close)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="csrlens-")))
        self.server = Server(self.folder, cleanup)
        self.definitions: set[str] = set()
        programs = self.folder / "bin"
        programs.mkdir()
        for name in ("csrlens", "oc-csrlens", "kubectl-csrlens"):
            (programs / name).symlink_to(os.environ["CSRLENS"])
        # Called by this name, oc is kubectl.
        (programs / "kubectl").symlink_to(subprocess.check_output(["sh", "-c", "command -v oc"], text=True).strip())
        self.kubeconfigs = {user: self.server.kubeconfig(user, token) for user, token in self.server.tokens.items()}
        # Nothing else is inherited, so no login or proxy of the user's is in reach.
        self.environment = {
            "HOME": str(self.folder),
            "KUBECONFIG": str(self.kubeconfigs["admin"]),
            "PATH": f"{programs}:{os.environ['PATH']}",
        }

    def read(self, case: str | Path) -> Recording:
        archive = CASES / case / "must-gather.tar.gz" if isinstance(case, str) else case
        return recording.read(archive, self.environment)

    def load(self, state: Recording) -> None:
        """A kind stays absent until some state has an object of it."""
        for item in filter(recording.is_custom, state.objects.values()):
            self.define(item)
        self.server.store(state.objects)
        self.server.kubelets.logs = state.logs

    def define(self, example: Json) -> None:
        definition = recording.definition(example)
        if definition["metadata"]["name"] in self.definitions:
            return
        self.definitions.add(definition["metadata"]["name"])
        self.server.send(f"{self.server.url}/apis/apiextensions.k8s.io/v1/customresourcedefinitions", definition)
        kinds = f"/apis/{example['apiVersion']}"

        def is_served() -> bool:
            found = self.server.get(kinds)["resources"] if self.server.answers(self.server.url + kinds) else []
            return any(resource["kind"] == example["kind"] for resource in found)

        wait_until(definition["metadata"]["name"], is_served)


@cache
def lab() -> Lab:
    return Lab()


class LiveTest(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.lab = lab()
        self.folder = Path(tempfile.mkdtemp(dir=self.lab.folder))

    def call(self, *command: str | Path) -> Run:
        return subprocess.run(
            command,
            cwd=self.folder,
            env=self.lab.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )

    def output(self, *command: str | Path) -> str:
        run = self.call(*command)
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def report(self, *command: str | Path) -> Json:
        run = self.call(*command, "--format", "json")
        self.assertIn(run.returncode, (0, 1), run.stderr)
        return dict(json.loads(run.stdout))

    def collect(self, *flags: str | Path) -> Path:
        archive = self.folder / f"{len(list(self.folder.iterdir()))}.tar.gz"
        self.output("csrlens", "collect", "--output", archive, *flags)
        return archive

    def analyze(self, *inputs: str | Path) -> Json:
        return self.report("csrlens", "analyze", *inputs)


def answers(report: Json) -> Json:
    """A report without its citations, which name other files, or its signers, which a server adds to old CSRs."""
    for csr in report["csrs"]:
        csr.update(evidence=None, request=csr["request"] and {**csr["request"], "signer": None})
    return report
