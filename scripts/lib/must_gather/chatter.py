"""What csrlens has to open in a real dump, and learns nothing from. The sizes are those of a public one."""

import json
from random import Random
from textwrap import indent

from naming import DAY, NOW, hexid, stamp, suffix

CONFIG_MAPS = "namespaces/openshift-config-managed/core/configmaps.yaml"
MACHINE_API = "namespaces/openshift-machine-api"
DASHBOARDS, PANELS = 41, 60
EVENTS = 123
NODELINK_LINES, CONTROLLER_LINES = 12_000, 2_400

NODELINK_MESSAGES = [
    ("I", 'nodelink_controller.go:57] Adding providerID "vsphere://{id}" for node "{host}" to indexer'),
    ("I", 'nodelink_controller.go:91] Adding internal IP "10.0.0.1" for node "{host}" to indexer'),
]
LOOKUP_ERROR = (
    'Post "https://vcenter.example.com/sdk/{id}": dial tcp: lookup vcenter.example.com on 172.30.0.10:53: '
    "read udp 10.128.0.9:40312->172.30.0.10:53: i/o timeout"
)
# The errors are a day old, and every Machine is running by the time of the gather.
CONTROLLER_MESSAGES = [
    ("I", "controller.go:173] {host}: reconciling Machine"),
    ("I", "actuator.go:95] {host}: Checking if machine exists"),
    ("E", "controller.go:316] {host}: failed to check if machine exists: " + LOOKUP_ERROR),
]


def add_chatter(rng: Random, files: dict[str, str], hosts: list[str]) -> None:
    pod = f"{MACHINE_API}/pods/machine-api-controllers-{suffix(rng, 10)}-{suffix(rng)}"
    for container, messages, lines in (
        ("nodelink-controller", NODELINK_MESSAGES, NODELINK_LINES),
        ("machine-controller", CONTROLLER_MESSAGES, CONTROLLER_LINES),
    ):
        files[f"{pod}/{container}/{container}/logs/current.log"] = log(rng, messages, lines, hosts)
    events = "".join(event(rng) for _ in range(EVENTS))
    files[f"{MACHINE_API}/core/events.yaml"] = f"---\napiVersion: v1\nitems:\n{events}kind: EventList\n"
    dashboards = "".join(dashboard(rng) for _ in range(DASHBOARDS))
    files[CONFIG_MAPS] = files[CONFIG_MAPS].replace("items:\n", f"items:\n{dashboards}", 1)


def log(rng: Random, messages: list[tuple[str, str]], count: int, hosts: list[str]) -> str:
    lines = []
    for number in range(count):
        level, message = rng.choice(messages)
        prefix = stamp(NOW - DAY + number // 10, f"%Y-%m-%dT%H:%M:%S.000000000Z {level}%m%d %H:%M:%S.000000       1 ")
        lines.append(prefix + message.format(host=rng.choice(hosts), id=hexid(rng, 32)) + "\n")
    return "".join(lines)


def event(rng: Random) -> str:
    pod = f"machine-api-controllers-{suffix(rng)}"
    return f"""- apiVersion: v1
  involvedObject:
    kind: Pod
    name: {pod}
  kind: Event
  lastTimestamp: "{stamp(NOW - DAY)}"
  message: Container image "quay.io/example@sha256:{hexid(rng, 1200)}" already present on machine
  metadata:
    name: {pod}.{hexid(rng, 16)}
    namespace: openshift-machine-api
  reason: Pulled
"""


def dashboard(rng: Random) -> str:
    def panel() -> dict[str, object]:
        targets = [{"expr": f"sum(rate(metric_{hexid(rng, 12)}[5m])) by (pod)", "step": 10} for _ in range(3)]
        return {"datasource": "$datasource", "id": rng.randrange(999), "targets": targets, "type": "graph"}

    text = json.dumps({"panels": [panel() for _ in range(PANELS)]}, indent=2)
    return f"""- apiVersion: v1
  data:
    dashboard.json: |-
{indent(text, " " * 6)}
  kind: ConfigMap
  metadata:
    name: dashboard-{suffix(rng)}
    namespace: openshift-config-managed
"""
