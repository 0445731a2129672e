"""The logs and manifests that have nothing to do with CSRs."""

import gzip
from collections.abc import Callable
from random import Random

from naming import DAY, NOW, stamp, suffix

COMPONENTS = [
    "apiserver",
    "authentication",
    "cluster-csi-drivers",
    "console",
    "controller-manager",
    "dns",
    "etcd",
    "image-registry",
    "ingress",
    "insights",
    "kube-apiserver",
    "kube-controller-manager",
    "kube-scheduler",
    "marketplace",
    "monitoring",
    "multus",
    "network-operator",
    "oauth-apiserver",
    "operator-lifecycle-manager",
    "ovn-kubernetes",
    "service-ca",
]
KINDS = [
    "ConfigMap",
    "Deployment",
    "Endpoints",
    "EndpointSlice",
    "Lease",
    "Namespace",
    "Pod",
    "ReplicaSet",
    "Route",
    "Service",
]
MESSAGES = [
    (
        'httplog.go:134] "HTTP" verb="GET" URI="/api/v1/namespaces/{ns}/pods/{pod}" latency="{n}ms" '
        'userAgent="kube-probe/1.31" audit-ID="{id}{id2}" srcIP="10.128.0.{octet}:6443" resp=200'
    ),
    "reflector.go:368] Caches populated for *v1.{kind} from k8s.io/client-go/informers/factory.go:160",
    'controller.go:116] "Reconciling" controller="{ns}" object="{kind}/{pod}" reconcileID="{id}"',
    (
        'event.go:377] Event(v1.ObjectReference{{Kind:"{kind}", Namespace:"{ns}", Name:"{pod}", '
        'APIVersion:"apps/v1", ResourceVersion:"", FieldPath:""}}): type: \'Normal\' reason: \'OperatorStatusChanged\' '
        'Status changed: Degraded message changed to "NodeControllerDegraded: All master nodes are ready"'
    ),
    (
        "request.go:700] Waited for {n}ms due to client-side throttling, not priority and fairness, request: "
        "GET:https://172.30.0.1:443/api/v1/namespaces/{ns}/configmaps/{pod}"
    ),
    "leaderelection.go:288] successfully renewed lease {ns}/{ns}-lock",
    (
        "reflector.go:561] k8s.io/client-go/informers/factory.go:160: failed to list *v1.{kind}: the server was "
        "unable to return a response in the time allotted, but may still be processing the request"
    ),
]
# A kubelet speaks of certificates and errors all day, in lines that have nothing to do with its own.
KUBELET_MESSAGES = [
    (
        'reconciler_common.go:218] "operationExecutor.MountVolume started for volume \\"serving-certificate\\" '
        '(UniqueName: \\"kubernetes.io/secret/{id}{id2}-serving-certificate\\") pod \\"{pod}\\" '
        '(UID: \\"{id}{id2}\\") " pod="{ns}/{pod}"'
    ),
    (
        'kubelet.go:2453] "SyncLoop (PLEG): event for pod" pod="{ns}/{pod}" '
        'event={{"ID":"{id}","Type":"ContainerStarted","Data":"{id2}{id}{id2}"}}'
    ),
    (
        'prober.go:107] "Probe failed" probeType="Readiness" pod="{ns}/{pod}" podUID="{id}" probeResult="failure" '
        'output="Get \\"https://10.128.0.{octet}:8443/healthz\\": dial tcp: connect: connection refused"'
    ),
    (
        'nestedpendingoperations.go:348] Operation for "{{volumeName:kubernetes.io/configmap/{id}-trusted-ca}}" failed. '
        'No retries permitted for {n}ms. Error: object "{ns}"/"service-ca-certificate" not registered'
    ),
    'reflector.go:368] Caches populated for *v1.{kind} from object-"{ns}"/"kube-root-ca.crt"',
]
MANIFEST = """- apiVersion: v1
  kind: {kind}
  metadata:
    annotations:
      include.release.openshift.io/self-managed-high-availability: "true"
      operator.openshift.io/spec-hash: {id}{id2}
    creationTimestamp: "{time}"
    labels:
      app.kubernetes.io/name: {pod}
      app.kubernetes.io/part-of: {ns}
    name: {pod}
    namespace: {ns}
    resourceVersion: "{version}"
  spec:
    containers:
    - imagePullPolicy: IfNotPresent
      name: {pod}
      resources:
        requests:
          cpu: {octet}m
          memory: {n}Mi
      terminationMessagePolicy: FallbackToLogsOnError
"""


class Filler:
    """Serves slices of pre-built text. Bytes 0x80-0x8f in it stand for hex digits
    and 0x90-0x99 for decimal ones; each slice maps them afresh, so that
    long-window compressors (xz, zstd) cannot simply match earlier slices."""

    POOL = 4 << 20
    MARKS = bytes(range(0x80, 0x9A))

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.pools = {"log": self.pool(self.log_block), "yaml": self.pool(self.yaml_block)}

    def journal(self, host: str, size: int) -> bytes:
        """About `size` bytes of a kubelet's journal, gzipped as must-gather stores it."""
        if "journal" not in self.pools:
            self.pools["journal"] = self.pool(self.journal_block)
        lines = self.take("journal", size).replace(b" HOST ", f" {host} ".encode())
        return gzip.compress(lines, 6, mtime=0)

    def pool(self, block: Callable[[str, list[str], int], str]) -> bytes:
        parts, size = [], 0
        while size < self.POOL:
            ns = "openshift-" + self.rng.choice(COMPONENTS)
            pods = [f"{ns[10:]}-{self.hex(9)}-{self.hex(5)}" for _ in range(4)]
            parts.append(block(ns, pods, size))
            size += len(parts[-1])
        return "".join(parts).encode("latin-1")

    def hex(self, n: int) -> str:
        return "".join(chr(0x80 + d) for d in self.rng.choices(range(16), k=n))

    def digits(self, n: int) -> str:
        return "".join(chr(0x90 + d) for d in self.rng.choices(range(10), k=n))

    def fields(self, ns: str, pods: list[str]) -> dict[str, object]:
        pick = self.rng.choice
        return {"ns": ns, "pod": pick(pods), "kind": pick(KINDS), "n": "1" + self.digits(2),
                "octet": self.rng.randrange(2, 20), "id": self.hex(16), "id2": self.hex(24)}  # fmt: skip

    def log_block(self, ns: str, pods: list[str], offset: int) -> str:
        lines = []
        for i in range(400):
            at, micro = NOW - DAY + offset // 100 + i // 4, self.digits(6)
            prefix = stamp(at, "%Y-%m-%dT%H:%M:%S.{0}{1}Z I%m%d %H:%M:%S.{0}       1 ")
            message = self.rng.choice(MESSAGES).format(**self.fields(ns, pods))
            lines.append(prefix.format(micro, self.digits(3)) + message + "\n")
        return "".join(lines)

    def journal_block(self, ns: str, pods: list[str], offset: int) -> str:
        lines = []
        for i in range(100):
            at, micro = NOW - DAY + offset // 100 + i // 4, self.digits(6)
            prefix = stamp(at, "%b %d %H:%M:%S.{0} HOST kubenswrapper[2397]: I%m%d %H:%M:%S.{0}    2397 ")
            message = self.rng.choice(KUBELET_MESSAGES).format(**self.fields(ns, pods))
            lines.append(prefix.format(micro) + message + "\n")
        return "".join(lines)

    def yaml_block(self, ns: str, pods: list[str], offset: int) -> str:
        return "".join(
            MANIFEST.format(
                **self.fields(ns, pods), version=self.digits(9), time=stamp(NOW - self.rng.randrange(90 * DAY))
            )
            for _ in range(60)
        )

    def take(self, kind: str, size: int) -> bytes:
        """About `size` bytes of whole log lines, or a valid YAML List."""
        pool, rng = self.pools[kind], self.rng
        boundary = b"\n- " if kind == "yaml" else b"\n"
        parts = [b"---\napiVersion: v1\nkind: List\nitems:\n"] if kind == "yaml" else []
        while size > 0:
            want = min(size, self.POOL // 4)
            start = pool.index(boundary, rng.randrange(self.POOL - want - 4096)) + 1
            end = pool.index(boundary, start + want) + 1
            mapping = bytes(rng.sample(b"0123456789abcdef", 16) + rng.sample(b"0123456789", 10))
            parts.append(pool[start:end].translate(bytes.maketrans(self.MARKS, mapping)))
            size -= end - start
        return b"".join(parts)


def plan_filler(rng: Random, total: int, mean: int) -> dict[str, tuple[str, int]]:
    """Return {path: (kind, size)}: many small manifests, a long tail of large logs."""
    weights: dict[str, dict[str, float]] = {"log": {}, "yaml": {}}
    for _ in range(-(-total // (4 * mean))):
        component = rng.choice(COMPONENTS)
        base, pod = f"namespaces/openshift-{component}", f"{component}-{suffix(rng, 10)}-{suffix(rng)}"
        for container in (component, "kube-rbac-proxy"):
            path = f"{base}/pods/{pod}/{container}/{container}/logs/current.log"
            weights["log"][path] = min(rng.lognormvariate(0, 2), 2000)
        for path in (f"{base}/pods/{pod}/{pod}.yaml", f"{base}/apps/replicasets/{pod}.yaml"):
            weights["yaml"][path] = rng.lognormvariate(0, 1.2)
    plan = {}
    for kind, share in (("log", 0.88), ("yaml", 0.12)):
        scale = total * share / (sum(weights[kind].values()) or 1)
        plan.update({path: (kind, int(weight * scale) + 1) for path, weight in weights[kind].items()})
    return plan
