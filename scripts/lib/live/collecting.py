"""`csrlens collect`, its script, and the plugin."""

import json
import os
import re
import tarfile
from datetime import UTC, datetime
from pathlib import Path

from hosted import CONTROL_PLANE, hosted
from lab import CASES, LiveTest, answers
from recording import Recording
from server import HOST, Json, reserved_port, wait_until

STARTED = datetime.now(UTC).replace(microsecond=0)
STUCK = "windows-second-nic"
# Between them: v1beta1 CSRs, HostSubnets, both Machine APIs, WMCO, a previous log, no Pod, and no Machine.
VARIED = [
    "healthy-scale-up",
    "approver-crash-loop",
    "approver-scaled-down",
    "upi-no-machines",
    "aws-nic-added",
    "wmco-race",
    "egress-ip",
    "cluster-api-machines",
]


def recordings() -> list[str]:
    """Those of one gather and no audit log, which is what an API server can hold."""

    def fits(archive: Path) -> bool:
        with tarfile.open(archive) as tar:
            return not any("audit_logs" in name for name in tar.getnames())

    archives = CASES.glob("*/must-gather.tar.gz")
    recorded = [path for path in archives if "approver_source" in json.loads(path.with_name("truth.json").read_bytes())]
    return sorted(path.parent.name for path in recorded if fits(path))


def statuses(report: Json) -> dict[str, str]:
    return {node["name"]: node["status"] for node in report["nodes"]}


def causes(report: Json) -> set[str]:
    return {csr["cause"] for csr in report["csrs"]} | set(report["cluster"]["causes"])


def problems(report: Json) -> str:
    return "\n".join(problem["message"] for problem in report["problems"])


class Collecting(LiveTest):
    def as_recorded(self, archive: Path, state: Recording) -> Json:
        """Analyse an archive as if it had been collected at the time of the recording."""
        folder = self.folder / f"{archive.name}.unpacked"
        folder.mkdir()
        self.output("tar", "-xf", archive, "-C", folder)
        [timestamp] = folder.glob("*/timestamp")
        stated = datetime.fromisoformat(timestamp.read_text()[:19] + "+00:00")
        self.assertGreaterEqual(stated, STARTED)
        timestamp.write_bytes(state.timestamp)
        return self.analyze(folder)

    def assert_recorded_answers(self, archive: Path, state: Recording, case: str) -> None:
        recorded = self.analyze(CASES / case / "must-gather.tar.gz")
        self.assertEqual(answers(self.as_recorded(archive, state)), answers(recorded))

    def test_an_archive_gives_the_answers_of_the_recording(self) -> None:
        for case in recordings() if os.environ.get("ALL_RECORDINGS") else VARIED:
            with self.subTest(case):
                state = self.lab.read(case)
                self.lab.load(state)
                self.assert_recorded_answers(self.collect(), state, case)

    def test_the_script_makes_the_same_calls_and_only_reads(self) -> None:
        state = self.lab.read(STUCK)
        self.lab.load(state)

        def requests_since(offset: int) -> set[tuple[str, str]]:
            events = map(json.loads, self.lab.server.audit_log.read_bytes()[offset:].splitlines())
            return {(event["verb"], event["requestURI"]) for event in events if "objectRef" in event}

        offset = self.lab.server.audit_log.stat().st_size
        self.collect()
        direct = requests_since(offset)
        self.assertEqual({verb for verb, _ in direct}, {"get", "list"})
        self.assertEqual([address for _, address in direct if "secret" in address], [])

        offset = self.lab.server.audit_log.stat().st_size
        archive = self.output("sh", "-c", self.output("csrlens", "collect", "--dry-run")).strip()
        self.assertEqual(requests_since(offset), direct)
        self.assert_recorded_answers(self.folder / archive, state, STUCK)

    def test_a_user_with_few_rights_gets_incomplete(self) -> None:
        state = self.lab.read("healthy-scale-up")
        self.lab.load(state)
        visitor = ("--kubeconfig", self.lab.kubeconfigs["visitor"])
        refused = self.call("csrlens", "collect", *visitor)
        self.assertEqual((refused.returncode, list(self.folder.iterdir())), (2, []))
        self.assertRegex(refused.stderr, r"\A.*nothing could be read.*forbidden.*\n\Z")

        self.output("oc", "create", "clusterrole", "few", "--verb=list", "--resource=csr,nodes")
        self.output("oc", "create", "clusterrolebinding", "few", "--clusterrole=few", "--user=visitor")
        wait_until("the new role", lambda: self.call("oc", "auth", "can-i", "list", "nodes", *visitor).returncode == 0)
        report = self.as_recorded(self.collect(*visitor), state)
        self.assertEqual(report["verdict"], "incomplete")
        self.assertIn("machines in openshift-machine-api (forbidden)", problems(report))
        self.assertFalse(causes(report) & {"no-machine", "approver-not-running"})

    def test_a_log_that_hangs_costs_only_itself(self) -> None:
        state = self.lab.read("healthy-scale-up")
        self.lab.load(state)
        self.lab.server.kubelets.awake.clear()
        self.addCleanup(self.lab.server.kubelets.awake.set)
        # On a busy machine, a short limit also stops calls that do not hang.
        for seconds in (10, 40, 160):
            run = self.call("csrlens", "collect", f"--timeout={seconds}")
            missed = set(re.findall(r"Not collected: (.*) \(", run.stderr))
            if run.returncode == 0 and missed <= {f"the log of {path.split('/')[1]}" for path in state.logs}:
                break
        report = self.as_recorded(self.folder / run.stdout.strip(), state)
        self.assertEqual(report["verdict"], "incomplete")
        self.assertRegex(problems(report), rf"the log of machine-approver-\S+ \(timed out after {seconds} s\)")
        self.assertEqual(len(report["csrs"]), len(state.of_kind("CertificateSigningRequest")))

    def test_no_login_or_no_server_gets_one_line_and_no_file(self) -> None:
        with reserved_port() as port:
            for cause, kubeconfig in {
                "not logged in": self.lab.server.kubeconfig("expired", "expired"),
                "did not reach the cluster": self.lab.server.kubeconfig("down", "any", f"https://{HOST}:{port}"),
            }.items():
                run = self.call("csrlens", "collect", "--kubeconfig", kubeconfig)
                self.assertEqual((run.returncode, run.stdout, list(self.folder.iterdir())), (2, "", []))
                self.assertRegex(run.stderr, rf"\Acsrlens: .*{cause}.*\n\Z")

    def test_the_plugin_analyses_the_cluster_and_compares_it_with_an_archive(self) -> None:
        self.lab.load(self.lab.read(STUCK).as_of_now())
        recorded = statuses(self.analyze(CASES / STUCK / "must-gather.tar.gz"))
        blocked = {name for name, status in recorded.items() if status == "blocked"}
        live = statuses(self.report("oc", "csrlens"))
        # Certificates keep their dates, so by today more nodes may be blocked.
        self.assertEqual({live[name] for name in blocked}, {"blocked"})
        self.assertEqual(live.keys(), recorded.keys())
        self.assertEqual(list(self.folder.iterdir()), [])

        before = self.output("kubectl", "csrlens", "collect").strip()
        both = self.report("oc", "csrlens", before, "--live")
        self.assertEqual({node["change"] for node in both["nodes"] if node["name"] in blocked}, {"still-stuck"})

    def test_a_hosted_cluster_is_read_with_its_control_plane(self) -> None:
        state = hosted(self.lab.read("cluster-api-machines"))
        self.lab.load(state)
        alone = self.as_recorded(self.collect(), state)
        self.assertIn("--management-kubeconfig", problems(alone))
        self.assertNotIn("no-machine", causes(alone))

        archive = self.collect("--management-kubeconfig", self.lab.kubeconfigs["admin"])
        with tarfile.open(archive) as tar:
            self.assertEqual([name for name in tar.getnames() if "openshift-cluster-machine-approver" in name], [])
        report = self.as_recorded(archive, state)
        self.assertEqual(problems(report), "")
        refused = [csr for csr in report["csrs"] if csr["cause"] == "address-not-on-machine"]
        self.assertEqual({csr["basis"] for csr in refused}, {"recorded"})
        remedies = self.call("csrlens", "analyze", f"{archive}.unpacked", "--format=markdown").stdout
        self.assertIn(f"-n {CONTROL_PLANE}", remedies)
