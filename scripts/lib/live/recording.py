"""Reads a must-gather, or a folder of YAML, into what an API server and its kubelets can hold."""

import json
import re
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

from server import Json

BUILT_IN = {
    "CertificateSigningRequest": "certificatesigningrequests",
    "ConfigMap": "configmaps",
    "Deployment": "deployments",
    "Namespace": "namespaces",
    "Node": "minions",
    "Pod": "pods",
}
LOG = re.compile(r"namespaces/([^/]+)/pods/([^/]+)/([^/]+)/[^/]+/logs/(current|previous)\.log$")
OBJECTS = re.compile(r"/(cluster-scoped-resources|namespaces)/.*(?<!secrets)(?<!events)\.yaml$")
SECOND = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d")


def plural(kind: str) -> str:
    return kind.lower() + ("es" if kind.lower().endswith("s") else "s")


def group(item: Json) -> str:
    return str(item["apiVersion"]).rpartition("/")[0]


def is_custom(item: Json) -> bool:
    return "." in group(item) and item["kind"] not in BUILT_IN


def definition(item: Json) -> Json:
    """The least CRD that lets the server hold this object."""
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    version = {"name": item["apiVersion"].split("/")[1], "served": True, "storage": True, "schema": schema}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {
            "name": f"{plural(item['kind'])}.{group(item)}",
            "annotations": {"api-approved.kubernetes.io": "unapproved, for a test"},
        },
        "spec": {
            "group": group(item),
            "names": {"kind": item["kind"], "plural": plural(item["kind"])},
            "scope": "Namespaced" if "namespace" in item["metadata"] else "Cluster",
            "versions": [version],
        },
    }


@dataclass
class Recording:
    """Objects by their keys in etcd, logs as `Kubelets` takes them, and the text of the `timestamp` file."""

    objects: dict[str, Json] = field(default_factory=dict)
    logs: dict[str, bytes] = field(default_factory=dict)
    timestamp: bytes = b""

    def add(self, item: Json) -> None:
        metadata = item["metadata"]
        metadata.pop("resourceVersion", None)
        kind = f"{group(item)}/{plural(item['kind'])}" if is_custom(item) else BUILT_IN.get(item["kind"])
        if kind:
            key = "/".join(filter(None, ["/registry", kind, metadata.get("namespace"), metadata["name"]]))
            self.objects[key] = item

    def of_kind(self, kind: str) -> list[Json]:
        return [item for item in self.objects.values() if item["kind"] == kind]

    def add_pods_for_logs(self) -> None:
        """Some recordings hold a log without its Pod."""
        for path in self.logs:
            namespace, name, container, _ = path.split("/")
            if f"/registry/pods/{namespace}/{name}" not in self.objects:
                node = self.of_kind("Node")[0]["metadata"]["name"]
                spec = {"nodeName": node, "containers": [{"name": container, "image": "none"}]}
                metadata = {"name": name, "namespace": namespace}
                self.add({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})

    def as_of_now(self) -> "Recording":
        """A copy in which every time is as recent as it was when recorded. Certificates keep their dates."""
        stated = [line[:19] for line in self.timestamp.decode().splitlines()]
        ended = datetime.fromisoformat(max(stated or SECOND.findall(json.dumps(self.objects))) + "+00:00")
        shift = timedelta(seconds=int((datetime.now(UTC) - ended).total_seconds()))

        def shifted(text: str) -> str:
            return SECOND.sub(lambda time: (datetime.fromisoformat(time[0]) + shift).isoformat(), text)

        logs = {path: shifted(log.decode()).encode() for path, log in self.logs.items()}
        return Recording(json.loads(shifted(json.dumps(self.objects))), logs)


def files(source: Path) -> Iterator[tuple[str, bytes]]:
    if source.is_dir():
        yield from ((f"/cluster-scoped-resources/{path.name}", path.read_bytes()) for path in source.iterdir())
        return
    with tarfile.open(source) as tar:
        for member in tar:
            if member.isfile() and (content := tar.extractfile(member)):
                yield member.name, content.read()


def read(source: Path, environment: dict[str, str]) -> Recording:
    recording, documents = Recording(), []
    for name, content in files(source):
        if log := LOG.search(name):
            recording.logs["/".join(log.groups())] = content
        elif OBJECTS.search(name):
            documents.append(content)
        elif name.endswith("/timestamp"):
            recording.timestamp += content
    recording.timestamp = b"".join(sorted(recording.timestamp.splitlines(keepends=True)))
    for item in parse(b"\n---\n".join(documents), environment):
        recording.add(item)
    recording.add_pods_for_logs()
    return recording


def parse(yaml: bytes, environment: dict[str, str]) -> list[Json]:
    """An empty local patch makes oc turn YAML into JSON, one object after another."""
    with tempfile.NamedTemporaryFile(suffix=".yaml") as file:
        file.write(yaml)
        file.flush()
        command = ["oc", "patch", "--local", "--type=merge", "--patch={}", "-o=json", "--show-managed-fields"]
        text = subprocess.check_output([*command, "-f", file.name], env=environment, text=True)
    return list(json.loads("[" + text.replace("\n}\n{", "\n},{") + "]"))
