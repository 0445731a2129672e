"""Make a large, synthetic must-gather as a .tar.gz or a .zip, and print the expected answer as JSON.

The same arguments give the same content.
"""

from __future__ import annotations

import argparse
import gzip
import hashlib
import io
import json
import tarfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from audit import approvals, audit_logs
from chatter import add_chatter
from cluster import build_cluster
from filler import Filler, plan_filler
from naming import NOW, VERSION, hexid, stamp

LEVEL = 6

Add = Callable[[str, bytes], None]


@contextmanager
def tar_writer(out: Path) -> Iterator[Add]:
    with (
        open(out, "wb") as raw,
        gzip.GzipFile("", "wb", LEVEL, raw, mtime=0) as stream,
        tarfile.open(fileobj=stream, mode="w", format=tarfile.GNU_FORMAT) as tar,
    ):
        folders: set[str] = set()

        def add(path: str, data: bytes | None = None) -> None:
            parent = path.rpartition("/")[0]
            if parent and parent not in folders:
                folders.add(parent)
                add(parent)
            info = tarfile.TarInfo(path)
            info.mtime = NOW
            if data is None:
                info.type, info.mode = tarfile.DIRTYPE, 0o755
                tar.addfile(info)
            else:
                info.size = len(data)
                tar.addfile(info, io.BytesIO(data))

        yield add


@contextmanager
def zip_writer(out: Path) -> Iterator[Add]:
    with zipfile.ZipFile(out, "w") as archive:

        def add(path: str, data: bytes) -> None:
            info = zipfile.ZipInfo(path, time.gmtime(NOW)[:6])
            info.external_attr = 0o100644 << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED, LEVEL)

        yield add


def timestamp_file(start: int) -> str:
    go_time = "%Y-%m-%d %H:%M:%S.000000000 +0000 UTC"
    return f"{stamp(start, go_time)} m=+0.100000000\n{stamp(start + 240, go_time)} m=+240.100000000\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path, metavar="OUT")
    parser.add_argument("--nodes", type=int, default=500)
    parser.add_argument("--csrs", type=int, default=5000)
    parser.add_argument("--filler-mb", type=int, default=1000, help="uncompressed size of the irrelevant files")
    parser.add_argument("--filler-kb", type=int, default=125, help="their mean size")
    parser.add_argument("--journal-mb", type=int, default=0, help="uncompressed size of the kubelets' journals")
    parser.add_argument("--chatter", action="store_true", help="add files that are opened and tell nothing")
    parser.add_argument("--gathers", type=int, default=1, help="gathers of the cluster, ten minutes apart")
    parser.add_argument("--bad-nodes", type=int, help="nodes with an extra IP (default: a tenth, at least 1)")
    parser.add_argument("--retry-lines", type=int, default=0, help="further lines in the approver's log")
    parser.add_argument("--audit-mb", type=int, default=0, help="uncompressed size of the audit logs")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    bad = min(max(1, args.nodes // 10), args.csrs) if args.bad_nodes is None else args.bad_nodes
    if args.nodes < 1 or args.filler_mb < 0 or not 0 <= bad <= min(args.nodes, args.csrs):
        parser.error("need --nodes >= 1, --filler-mb >= 0 and 0 <= --bad-nodes <= min(--nodes, --csrs)")

    rng = Random(args.seed)
    root = f"must-gather.local.{rng.getrandbits(62)}"
    image = f"{root}/quay-io-openshift-release-dev-ocp-v4-0-art-dev-sha256-{hexid(rng, 64)}"
    files, answer = build_cluster(rng, args.nodes, args.csrs, bad, args.retry_lines)
    answer["relevant_bytes"] = sum(map(len, files.values()))
    hosts = [Path(path).stem for path in files if "/core/nodes/" in path]
    if args.chatter:
        add_chatter(rng, files, hosts)
    files["timestamp"] = timestamp_file(NOW)
    files["version"] = f"openshift/must-gather\n{VERSION}\n"
    plan = plan_filler(rng, args.filler_mb * 10**6, args.filler_kb * 1000)
    filler = Filler(rng)

    # Depth-first, in arbitrary order within a folder, as tar walks a real disk.
    def disk_order(path: str) -> list[bytes]:
        return [hashlib.blake2b(part.encode(), digest_size=8).digest() for part in path.split("/")]

    total = len(files["timestamp"])
    with (zip_writer if args.out.suffix == ".zip" else tar_writer)(args.out) as add:
        for path in sorted([*files, *plan], key=disk_order):
            data = files[path].encode() if path in files else filler.take(*plan[path])
            add(f"{image}/{path}", data)
            total += len(data)
        for host in hosts if args.journal_mb else []:
            journal = filler.journal(host, args.journal_mb * 10**6 // len(hosts))
            add(f"{image}/nodes/{host}/{host}_logs_kubelet.gz", journal)
        for later in range(1, args.gathers):
            for path, text in {**files, "timestamp": timestamp_file(NOW + 600 * later)}.items():
                add(f"{image.replace(root, f'{root}{later}')}/{path}", text.encode())
        if args.audit_mb > 0:
            used = approvals(rng, files)
            answer["audited"] = len(used)
            for path, data in audit_logs(rng, used, args.audit_mb):
                add(f"{image}/{path}", data)
        add(f"{root}/timestamp", files["timestamp"].encode())

    answer.update(root=root, files=len(files) + len(plan) + 1, content_bytes=total)
    print(json.dumps(answer, indent=2))


if __name__ == "__main__":
    main()
