"""API objects as YAML."""

import ipaddress
from random import Random

from certificates import KeyPairs, Signer, b64, dn, make_request, pem, san_extension
from naming import CLUSTER, DAY, NOW, VERSION, hexid, stamp, suffix, uid


class Host:
    def __init__(self, rng: Random, index: int) -> None:
        self.role = "master" if index < 3 else "worker"
        self.name = f"{CLUSTER}-master-{index}" if index < 3 else f"{CLUSTER}-worker-{suffix(rng, 2)}{index:03}"
        self.ip = str(ipaddress.ip_address("10.0.0.10") + index)
        self.extra_ip = ""
        self.uid, self.provider = uid(rng), f"vsphere://{uid(rng)}"
        self.born = NOW - 90 * DAY + index * 7

    @property
    def ips(self) -> list[str]:
        return [self.ip, self.extra_ip] if self.extra_ip else [self.ip]


def addresses(pairs: list[tuple[str, str]]) -> str:
    return "".join(f"  - address: {address}\n    type: {kind}\n" for address, kind in pairs)


def node_yaml(rng: Random, host: Host, images: list[str]) -> str:
    conditions = "".join(
        f'  - lastHeartbeatTime: "{stamp(NOW - rng.randrange(300))}"\n'
        f'    lastTransitionTime: "{stamp(host.born + 400)}"\n'
        f'    message: {message}\n    reason: {reason}\n    status: "{status}"\n    type: {kind}\n'
        for kind, status, reason, message in (
            ("MemoryPressure", False, "KubeletHasSufficientMemory", "kubelet has sufficient memory available"),
            ("DiskPressure", False, "KubeletHasNoDiskPressure", "kubelet has no disk pressure"),
            ("PIDPressure", False, "KubeletHasSufficientPID", "kubelet has sufficient PID available"),
            ("Ready", True, "KubeletReady", "kubelet is posting ready status"),
        )
    )
    return f"""---
apiVersion: v1
kind: Node
metadata:
  annotations:
    machine.openshift.io/machine: openshift-machine-api/{host.name}
    machineconfiguration.openshift.io/state: Done
    volumes.kubernetes.io/controller-managed-attach-detach: "true"
  creationTimestamp: "{stamp(host.born + 330)}"
  labels:
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: {host.name}
    kubernetes.io/os: linux
    node-role.kubernetes.io/{host.role}: ""
    node.openshift.io/os_id: rhcos
  name: {host.name}
  resourceVersion: "{rng.randrange(10**8, 10**9)}"
  uid: {host.uid}
spec:
  providerID: {host.provider}
status:
  addresses:
{addresses([(ip, "InternalIP") for ip in host.ips] + [(host.name, "Hostname")])}\
  capacity:
    cpu: "16"
    memory: 65838228Ki
    pods: "250"
  conditions:
{conditions}\
  daemonEndpoints:
    kubeletEndpoint:
      Port: 10250
  images:
{"".join(rng.sample(images, 50))}\
  nodeInfo:
    architecture: amd64
    bootID: {uid(rng)}
    kubeletVersion: v1.31.8
    machineID: {hexid(rng, 32)}
    operatingSystem: linux
    osImage: Red Hat Enterprise Linux CoreOS 418.94.202505130000-0
"""


def machine_yaml(rng: Random, host: Host) -> str:
    return f"""---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  annotations:
    machine.openshift.io/instance-state: poweredOn
  creationTimestamp: "{stamp(host.born)}"
  finalizers:
  - machine.machine.openshift.io
  labels:
    machine.openshift.io/cluster-api-cluster: {CLUSTER}
    machine.openshift.io/cluster-api-machine-role: {host.role}
    machine.openshift.io/cluster-api-machine-type: {host.role}
  name: {host.name}
  namespace: openshift-machine-api
  resourceVersion: "{rng.randrange(10**8, 10**9)}"
  uid: {uid(rng)}
spec:
  providerID: {host.provider}
  providerSpec:
    value:
      apiVersion: machine.openshift.io/v1beta1
      diskGiB: 120
      kind: VSphereMachineProviderSpec
      memoryMiB: 65536
      numCPUs: 16
      template: {CLUSTER}-rhcos
status:
  addresses:
{addresses([(host.ip, "InternalIP"), (host.name, "InternalDNS")])}\
  lastUpdated: "{stamp(host.born + 400)}"
  nodeRef:
    kind: Node
    name: {host.name}
    uid: {host.uid}
  phase: Running
"""


def csr_yaml(rng: Random, pairs: KeyPairs, signer: Signer, name: str, host: Host, at: int, serving: bool) -> str:
    subject = dn(f"system:node:{host.name}", "system:nodes")
    san = san_extension(host.name, host.ips) if serving else b""
    request, spki = make_request(pairs, subject, san)
    status = " {}"
    if not host.extra_ip:
        reason, message = (
            ("NodeCSRApprove", "This CSR was approved by the Node CSR Approver (cluster-machine-approver)")
            if serving
            else ("AutoApproved", "Auto approving self kubelet client certificate after SubjectAccessReview.")
        )
        status = f"""
  certificate: {b64(signer.issue(subject, spki, at, san))}
  conditions:
  - lastTransitionTime: "{stamp(at)}"
    lastUpdateTime: "{stamp(at)}"
    message: {message}
    reason: {reason}
    status: "True"
    type: Approved"""
    return f"""---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata:
  creationTimestamp: "{stamp(at)}"
  generateName: csr-
  managedFields:
  - apiVersion: certificates.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:generateName: {{}}
      f:spec:
        f:request: {{}}
        f:signerName: {{}}
        f:usages: {{}}
    manager: kubelet
    operation: Update
    time: "{stamp(at)}"
  name: {name}
  resourceVersion: "{rng.randrange(10**8, 10**9)}"
  uid: {uid(rng)}
spec:
  groups:
  - system:nodes
  - system:authenticated
  request: {b64(pem("CERTIFICATE REQUEST", request))}
  signerName: kubernetes.io/{"kubelet-serving" if serving else "kube-apiserver-client-kubelet"}
  usages:
  - digital signature
  - {"server" if serving else "client"} auth
  username: system:node:{host.name}
status:{status}
"""


def as_list(api: str, kind: str, item: str) -> str:
    body = "- " + item.rstrip("\n").replace("\n", "\n  ")
    return f'---\napiVersion: {api}\nitems:\n{body}\nkind: {kind}List\nmetadata:\n  resourceVersion: "1"\n'


def config_files(rng: Random, signer: Signer) -> dict[str, str]:
    api, base = "config.openshift.io/v1", "cluster-scoped-resources/config.openshift.io"
    version = f"""apiVersion: {api}
kind: ClusterVersion
metadata:
  name: version
spec:
  channel: stable-4.18
  clusterID: {uid(rng)}
status:
  desired:
    version: {VERSION}
  history:
  - completionTime: "{stamp(NOW - 20 * DAY)}"
    startedTime: "{stamp(NOW - 21 * DAY)}"
    state: Completed
    version: {VERSION}
"""
    infrastructure = f"""apiVersion: {api}
kind: Infrastructure
metadata:
  name: cluster
status:
  apiServerURL: https://api.bench.example.com:6443
  controlPlaneTopology: HighlyAvailable
  infrastructureName: {CLUSTER}
  platform: VSphere
  platformStatus:
    type: VSphere
"""
    bundle = signer.pem.rstrip("\n").replace("\n", "\n    ")
    ca = f"""apiVersion: v1
data:
  ca-bundle.crt: |
    {bundle}
kind: ConfigMap
metadata:
  name: csr-controller-ca
  namespace: openshift-config-managed
"""
    return {
        f"{base}/clusterversions/version.yaml": "---\n" + version,
        f"{base}/clusterversions.yaml": as_list(api, "ClusterVersion", version),
        f"{base}/infrastructures/cluster.yaml": "---\n" + infrastructure,
        f"{base}/infrastructures.yaml": as_list(api, "Infrastructure", infrastructure),
        "namespaces/openshift-config-managed/core/configmaps.yaml": as_list("v1", "ConfigMap", ca),
    }
