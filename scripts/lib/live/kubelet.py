"""Plays every kubelet. The API server sends all its traffic to nodes here, so it dials no recorded address."""

import socketserver
import ssl
import threading
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import parse_qs, urlsplit


class Kubelets(socketserver.ThreadingUnixStreamServer):
    daemon_threads = True
    # A full queue on a Unix socket refuses the caller at once, and `oc adm node-logs` asks every node together.
    request_queue_size = 128

    def __init__(self, socket: Path, certificate: Path, key: Path) -> None:
        super().__init__(str(socket), Tunnel)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(certificate, key)
        # By NAMESPACE/POD/CONTAINER/RUN, where RUN is current or previous.
        self.logs: dict[str, bytes] = {}
        # While it is clear, requests hang, as they do for a node that is off.
        self.awake = threading.Event()
        self.awake.set()


class Tunnel(BaseHTTPRequestHandler):
    """Answers CONNECT as a proxy does, and then the request inside the tunnel as the kubelet."""

    server: Kubelets

    def do_CONNECT(self) -> None:
        self.send_response(200)
        self.end_headers()
        with self.server.tls.wrap_socket(self.connection, server_side=True) as secure:
            Tunnel(secure, self.client_address, self.server)

    def do_GET(self) -> None:
        if not self.server.awake.is_set():
            self.server.awake.wait()
            return
        url = urlsplit(self.path)
        container = url.path.removeprefix("/containerLogs/")
        is_previous = "previous" in parse_qs(url.query)
        log = self.server.logs.get(f"{container}/{'previous' if is_previous else 'current'}", b"")
        never_restarted = is_previous and not log
        if never_restarted:
            _, pod, name = container.split("/")
            log = f'previous terminated container "{name}" in pod "{pod}" not found'.encode()
        self.send_response(400 if never_restarted else 200)
        self.send_header("Content-Type", "text/plain")
        self.send_header("Content-Length", str(len(log)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(log)

    def log_message(self, format: str, *arguments: object) -> None:
        pass
