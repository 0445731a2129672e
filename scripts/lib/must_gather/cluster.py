"""The scenario: some workers have an address that their Machine lacks, and every other CSR is a renewal."""

import ipaddress
from collections.abc import Iterator
from random import Random

from certificates import Signer, p256_pairs
from naming import DAY, HOUR, NOW, hexid, stamp, suffix
from objects import Host, config_files, csr_yaml, machine_yaml, node_yaml

RECONCILE_ERROR = "could not reconcile CSR: could not authorize CSR: exhausted all authorization methods"


def approver_lines(rng: Random, name: str, host: Host, at: int, serving: bool) -> str:
    lines = [("I", "controller.go:165", f"Reconciling CSR: {name}")]
    if not serving:
        return ""  # kube-controller-manager approves client renewals
    lines += [
        ("I", "csr_check.go:173", f"{name}: CSR does not appear to be client csr"),
        ("I", "csr_check.go:563", f"retrieving serving cert from {host.name} ({host.ip}:10250)"),
    ]
    if host.extra_ip:
        why = f"IP address '{host.extra_ip}' not in machine addresses: {host.ip}"
        lines += [
            ("I", "csr_check.go:198", "Failed to retrieve current serving cert: remote error: tls: internal error"),
            ("I", "csr_check.go:218", f"Falling back to machine-api authorization for {host.name}"),
            ("E", "csr_check.go:438", f"{name}: {why}"),
            ("I", "csr_check.go:221", f"Could not use Machine for serving cert authorization: {why}"),
            ("I", "controller.go:286", f"{name}: CSR not authorized"),
            ("E", "controller.go:316", f'"Reconciler error" err="{RECONCILE_ERROR}: {why}" name="{name}"'),
        ]
    else:
        lines += [
            ("I", "csr_check.go:204", f"Found existing serving cert for {host.name}"),
            ("I", "controller.go:293", f"CSR {name} approved"),
        ]
    iso, short = stamp(at, "%Y-%m-%dT%H:%M:%S"), stamp(at, "%m%d %H:%M:%S")
    nanos = sorted(rng.randrange(10**9) for _ in lines)
    return "".join(
        f"{iso}.{ns:09}Z {level}{short}.{ns // 1000:06}       1 {source}] {text}\n"
        for ns, (level, source, text) in zip(nanos, lines)
    )


def retries(refused: list[tuple[int, str, Host]], lines: int) -> Iterator[tuple[int, str]]:
    """Yield further looks at the refused CSRs, each with its time, until they make so many lines."""
    rng = Random(0)
    while refused and lines > 0:
        created, name, host = rng.choice(refused)
        at = rng.randrange(created + 1, NOW)
        look = approver_lines(rng, name, host, at, True)
        lines -= look.count("\n")
        yield at, look


def build_cluster(
    rng: Random, node_count: int, csr_count: int, bad_count: int, retry_lines: int
) -> tuple[dict[str, str], dict[str, object]]:
    """Return ({path: text} of the files that matter, the expected answer)."""
    hosts = [Host(rng, i) for i in range(node_count)]
    workers = hosts[3:]
    bad = rng.sample(workers if bad_count <= len(workers) else hosts, bad_count)
    for i, host in enumerate(bad):
        host.extra_ip = str(ipaddress.ip_address("192.168.100.10") + i)
    good = [host for host in hosts if not host.extra_ip]

    # Approved CSRs are garbage-collected after an hour, pending ones after a day.
    approved = min(2 * len(good), csr_count // 2, csr_count - bad_count) if bad else csr_count
    plan = [(NOW - rng.randrange(60, HOUR), good[i // 2 % len(good)], i % 2 == 0) for i in range(approved)]
    pending = csr_count - approved
    if pending:
        gap = min(930, (DAY - 1000) / (pending // bad_count + 1))
        phase = [rng.randrange(5, 900) for _ in bad]
        for i in range(pending):
            turn, j = divmod(i, bad_count)
            plan.append((NOW - phase[j] - int(turn * gap), bad[j], True))
    plan.sort(key=lambda entry: entry[0])

    signer, pairs = Signer(rng), p256_pairs(rng)
    files = config_files(rng, signer)
    log: list[tuple[int, str]] = []
    refused: list[tuple[int, str, Host]] = []
    for at, host, serving in plan:
        path = ""
        while not path or path in files:
            name = f"csr-{suffix(rng)}"
            path = f"cluster-scoped-resources/certificates.k8s.io/certificatesigningrequests/{name}.yaml"
        files[path] = csr_yaml(rng, pairs, signer, name, host, at, serving)
        log.append((at, approver_lines(rng, name, host, at, serving)))
        if host.extra_ip:
            refused.append((at, name, host))
    log += retries(refused, retry_lines)
    log.sort(key=lambda look: look[0])
    images = [
        f"  - names:\n    - quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:{hexid(rng, 64)}\n"
        f"    sizeBytes: {rng.randrange(10**8, 2 * 10**9)}\n"
        for _ in range(70)
    ]
    for host in hosts:
        files[f"cluster-scoped-resources/core/nodes/{host.name}.yaml"] = node_yaml(rng, host, images)
        machine = f"namespaces/openshift-machine-api/machine.openshift.io/machines/{host.name}.yaml"
        files[machine] = machine_yaml(rng, host)
    pod = f"namespaces/openshift-cluster-machine-approver/pods/machine-approver-{suffix(rng, 10)}-{suffix(rng)}"
    container = f"{pod}/machine-approver-controller/machine-approver-controller"
    files[f"{container}/logs/current.log"] = "".join(lines for _, lines in log)

    return files, {
        "gathered_at": stamp(NOW),
        "nodes": node_count,
        "machines": node_count,
        "csrs": csr_count,
        "approved": approved,
        "pending": pending,
        # Above max_pending, the real approver ignores every CSR; this log does not model that.
        "recent_pending": sum(1 for at, host, _ in plan if host.extra_ip and at > NOW - HOUR),
        "max_pending": node_count + 100,
        "bad_node_count": bad_count,
        "bad_nodes": {host.name: host.extra_ip for host in sorted(bad, key=lambda h: h.name)},
    }
