"""Audit logs under the Default profile: a few approvals, in the traffic of a busy API server."""

import gzip
import json
import re
from collections.abc import Iterator
from random import Random

from naming import CLUSTER, NOW, stamp, suffix, uid

APPROVER = "system:serviceaccount:openshift-cluster-machine-approver:machine-approver-sa"
MACHINE_API = "system:serviceaccount:openshift-machine-api:machine-api-controllers"
CSRS = "certificatesigningrequests"
# Compressing gigabytes would take minutes, so a file repeats one gzip member of this size.
BLOCK_MB = 10
FILE_MB = 200

# Weight, verb, API group, resource and subresource. Many name a resource that csrlens reads.
TRAFFIC = [
    (30, "get", "", "configmaps", ""),
    (20, "update", "coordination.k8s.io", "leases", ""),
    (12, "watch", "", "secrets", ""),
    (10, "create", "authorization.k8s.io", "subjectaccessreviews", ""),
    (8, "patch", "", "pods", "status"),
    (6, "patch", "", "nodes", "status"),
    (5, "list", "", "pods", ""),
    (4, "update", "apps", "deployments", "status"),
    (2, "list", "certificates.k8s.io", CSRS, ""),
    (2, "list", "machine.openshift.io", "machines", ""),
    (1, "patch", "machine.openshift.io", "machines", "status"),
]


def event(rng: Random, time: str, user: str, verb: str, target: dict[str, str]) -> str:
    path = "/".join(filter(None, (target.get(key) for key in ("apiGroup", "resource", "name", "subresource"))))
    fields = {
        "kind": "Event",
        "apiVersion": "audit.k8s.io/v1",
        "level": "Metadata",
        "auditID": uid(rng),
        "stage": "ResponseComplete",
        "requestURI": f"/apis/{path}?timeout={rng.randrange(600)}s",
        "verb": verb,
        "user": {
            "username": user,
            "uid": uid(Random(user)),
            "groups": ["system:serviceaccounts", "system:authenticated"],
            "extra": {"authentication.kubernetes.io/pod-uid": [uid(Random(user + "pod"))]},
        },
        "sourceIPs": [f"10.128.{rng.randrange(4)}.{rng.randrange(250)}"],
        "userAgent": f"{user.rpartition(':')[2]}/v0.0.0 (linux/amd64) kubernetes/$Format",
        "objectRef": {key: value for key, value in target.items() if value},
        "responseStatus": {"metadata": {}, "code": 200},
        "requestReceivedTimestamp": f"{time}.{rng.randrange(500_000):06}Z",
        "stageTimestamp": f"{time}.{rng.randrange(500_000, 10**6):06}Z",
        "annotations": {
            "authorization.k8s.io/decision": "allow",
            "authorization.k8s.io/reason": f'RBAC: allowed by ClusterRoleBinding "{user}" of ClusterRole "operator"',
        },
    }
    return json.dumps(fields, separators=(",", ":")) + "\n"


def traffic(rng: Random) -> bytes:
    users = [f"system:serviceaccount:openshift-{suffix(rng, 8)}:operator-{suffix(rng)}" for _ in range(60)]
    names = [f"object-{suffix(rng, 10)}" for _ in range(500)]
    lines: list[str] = []
    size = 0
    while size < BLOCK_MB * 10**6:
        _, verb, group, resource, subresource = rng.choices(TRAFFIC, [row[0] for row in TRAFFIC])[0]
        name = "" if verb in ("list", "create") else rng.choice(names)
        target = {"resource": resource, "name": name, "apiGroup": group, "subresource": subresource}
        user = MACHINE_API if resource == "machines" else rng.choice(users)
        lines.append(event(rng, stamp(NOW - rng.randrange(3600)).removesuffix("Z"), user, verb, target))
        size += len(lines[-1])
    return "".join(lines).encode()


def approvals(rng: Random, files: dict[str, str]) -> list[str]:
    """Return an event for each CSR that the machine approver approved."""
    events = []
    for path, text in files.items():
        if f"/{CSRS}/" in path and "NodeCSRApprove" in text and (time := re.search(r'UpdateTime: "(.*)Z"', text)):
            name = path.rpartition("/")[2].removesuffix(".yaml")
            target = {"resource": CSRS, "name": name, "apiGroup": "certificates.k8s.io", "subresource": "approval"}
            events.append(event(rng, time[1], APPROVER, "update", target))
    return events


def audit_logs(rng: Random, used: list[str], megabytes: int) -> Iterator[tuple[str, bytes]]:
    """Yield the path and the content of each file. The events in `used` are dealt out among them."""
    block = gzip.compress(traffic(rng), 6, mtime=0)
    starts = range(0, megabytes, FILE_MB)
    for number, start in enumerate(starts):
        own = gzip.compress("".join(used[number :: len(starts)]).encode(), mtime=0)
        name = f"{CLUSTER}-master-{number % 3}-audit-{stamp(NOW - start, '%Y-%m-%dT%H-%M-%S')}.000.log.gz"
        yield f"audit_logs/kube-apiserver/{name}", block * (min(FILE_MB, megabytes - start) // BLOCK_MB) + own
