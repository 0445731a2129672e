"""What the tests share: one server, a home of their own for oc, and the binary under test."""

import atexit
import json
import os
import signal
import subprocess
import tempfile
import unittest
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import recording
from recording import Recording
from server import PATIENCE_SECONDS, Json, Server, wait_until

CASES = Path(__file__).parents[3] / "tests/cases"
DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
Run = subprocess.CompletedProcess[str]


class Lab:
    def __init__(self) -> None:
        cleanup = ExitStack()
        atexit.register(cleanup.close)
        # An interrupt is the one exception that ends a run of unittest.
        for ending in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(ending, signal.default_int_handler)
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="csrlens-")))
        self.server = Server(self.folder, cleanup)
        self.defined: set[str] = set()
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
        folder = CASES / case
        archive = folder / "must-gather.tar.gz"
        return recording.read(archive if archive.exists() else folder, self.environment)

    def load(self, state: Recording) -> None:
        """A kind stays absent until some state has an object of it."""
        custom = map(recording.definition, filter(recording.is_custom, state.objects.values()))
        definitions = {definition["metadata"]["name"]: definition for definition in custom}
        for name in definitions.keys() - self.defined:
            self.server.send(self.server.url + DEFINITIONS, definitions[name])
            self.defined.add(name)
        wait_until("the new kinds", lambda: self.defined <= self.server.kinds())
        self.server.store(state.objects)
        self.server.kubelets.logs = state.logs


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
            timeout=PATIENCE_SECONDS,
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
