"""A throwaway etcd and kube-apiserver on loopback."""

import base64
import json
import os
import secrets
import socket
import ssl
import subprocess
import tempfile
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from kubelet import Kubelets

Json = dict[str, Any]

HOST = "127.0.0.1"
PATIENCE_SECONDS = 600
# Another program can take a chosen port, and on a starved machine the API server gives up its own start.
STARTS = 3
DISCOVERY = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"
# etcd's default limit for one transaction.
WRITES_AT_ONCE = 128
USERS = {"admin": "system:masters", "visitor": "visitors"}


@contextmanager
def reserved_port() -> Iterator[int]:
    """Hold a port on which nothing listens."""
    with socket.socket() as holder:
        holder.bind((HOST, 0))
        yield holder.getsockname()[1]


def wait_until(what: str, is_done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_done():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {PATIENCE_SECONDS} s for {what}")
        time.sleep(0.2)


def encoded(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


class Server:
    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        self.folder, self.processes = folder, cleanup.enter_context(ExitStack())
        self.certificate, self.key = folder / "server.crt", folder / "server.key"
        self.audit_log = folder / "audit.log"
        self.tokens = {user: secrets.token_hex() for user in USERS}
        self.stored: set[str] = set()
        subject = ["-subj", "/CN=test-live", "-addext", f"subjectAltName=IP:{HOST}"]
        files = ["-keyout", str(self.key), "-out", str(self.certificate)]
        make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files]
        subprocess.run(make, check=True, capture_output=True)
        tls = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=self.certificate))
        self.http = urllib.request.build_opener(urllib.request.ProxyHandler({}), tls)

        self.kubelets = cleanup.enter_context(Kubelets(folder / "kubelets", self.certificate, self.key))
        threading.Thread(target=self.kubelets.serve_forever, daemon=True).start()
        cleanup.callback(self.kubelets.shutdown)
        for starts_left in reversed(range(STARTS)):
            with reserved_port() as client, reserved_port() as peer, reserved_port() as api:
                self.etcd, self.url = f"http://{HOST}:{client}", f"https://{HOST}:{api}"
            try:
                self.start_etcd(f"http://{HOST}:{peer}")
                self.start_api_server(api)
                break
            except ChildProcessError:
                self.processes.close()
                if not starts_left:
                    raise

    def start_etcd(self, peer: str) -> None:
        flags = {
            "data-dir": tempfile.mkdtemp(dir=self.folder),
            "listen-client-urls": self.etcd,
            "advertise-client-urls": self.etcd,
            "listen-peer-urls": peer,
            "initial-advertise-peer-urls": peer,
            "initial-cluster": f"default={peer}",
            "max-request-bytes": 10_000_000,
            "unsafe-no-fsync": "true",
        }
        self.start("etcd", flags, f"{self.etcd}/health")

    def start_api_server(self, port: int) -> None:
        tokens = "".join(f"{self.tokens[user]},{user},{user},{group}\n" for user, group in USERS.items())
        tunnel = {"proxyProtocol": "HTTPConnect", "transport": {"uds": {"udsName": self.kubelets.server_address}}}
        egress = {
            "apiVersion": "apiserver.k8s.io/v1beta1",
            "kind": "EgressSelectorConfiguration",
            "egressSelections": [{"name": "cluster", "connection": tunnel}],
        }
        audit = {
            "apiVersion": "audit.k8s.io/v1",
            "kind": "Policy",
            # Only the first stage is sure to be written before the client has its answer.
            "omitStages": ["ResponseStarted", "ResponseComplete"],
            "rules": [{"level": "Metadata", "users": list(USERS)}],
        }
        flags = {
            "etcd-servers": self.etcd,
            "bind-address": HOST,
            "advertise-address": HOST,
            "secure-port": port,
            "endpoint-reconciler-type": "none",
            "service-cluster-ip-range": "172.30.0.0/24",
            "tls-cert-file": self.certificate,
            "tls-private-key-file": self.key,
            "service-account-issuer": self.url,
            "service-account-key-file": self.key,
            "service-account-signing-key-file": self.key,
            "token-auth-file": self.write("tokens.csv", tokens),
            "authorization-mode": "RBAC",
            "egress-selector-config-file": self.write("egress.json", json.dumps(egress)),
            # A node's name would be looked up in the DNS. Its address only goes into the tunnel.
            "kubelet-preferred-address-types": "InternalIP",
            "audit-policy-file": self.write("audit.json", json.dumps(audit)),
            "audit-log-path": self.audit_log,
            # What is written to etcd has to show at once.
            "watch-cache": "false",
        }
        self.start("kube-apiserver", flags, f"{self.url}/readyz")

    def start(self, program: str, flags: Json, health: str) -> None:
        log = self.folder / f"{program}.log"
        with log.open("wb") as output:
            command = [program, *(f"--{name}={value}" for name, value in flags.items())]
            process = subprocess.Popen(command, stdout=output, stderr=output, env={"PATH": os.environ["PATH"]})
        self.processes.callback(process.wait)
        self.processes.callback(process.kill)

        def is_up() -> bool:
            if process.poll() is not None:
                raise ChildProcessError(f"{program} ended:\n{log.read_text()[-3000:]}")
            return self.answers(health)

        wait_until(program, is_up)

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def send(self, url: str, body: Json | None = None, accept: str = "*/*") -> bytes:
        headers = {"Content-Type": "application/json", "Accept": accept}
        if url.startswith(self.url):
            headers["Authorization"] = f"Bearer {self.tokens['admin']}"
        request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(), headers)
        with self.http.open(request, timeout=PATIENCE_SECONDS) as response:
            return bytes(response.read())

    def answers(self, url: str) -> bool:
        try:
            self.send(url)
        except OSError:
            return False
        return True

    def kinds(self) -> set[str]:
        """Each PLURAL.GROUP in the list that oc reads, which lags behind what is served."""
        return {
            f"{resource['resource']}.{group['metadata']['name']}"
            for group in json.loads(self.send(f"{self.url}/apis", accept=DISCOVERY))["items"]
            for version in group["versions"]
            for resource in version.get("resources", [])
            if version.get("freshness") != "Stale"
        }

    def store(self, objects: dict[str, Json]) -> None:
        """Replace the objects, by their keys in etcd. The API would overwrite their times and requesters."""
        writes: list[Json] = [{"request_delete_range": {"key": encoded(key)}} for key in self.stored - objects.keys()]
        writes += [
            {"request_put": {"key": encoded(key), "value": encoded(json.dumps(value))}}
            for key, value in objects.items()
        ]
        for start in range(0, len(writes), WRITES_AT_ONCE):
            self.send(f"{self.etcd}/v3/kv/txn", {"success": writes[start : start + WRITES_AT_ONCE]})
        self.stored = set(objects)

    def kubeconfig(self, name: str, token: str, url: str | None = None) -> Path:
        cluster = {"server": url or self.url, "certificate-authority": str(self.certificate)}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": name,
            "clusters": [{"name": "test-live", "cluster": cluster}],
            "users": [{"name": name, "user": {"token": token}}],
            "contexts": [{"name": name, "context": {"cluster": "test-live", "user": name}}],
        }
        return self.write(f"{name}.kubeconfig", json.dumps(config))
