"""A hosted cluster, made from a recording. One server plays both it and its management cluster."""

import json
from copy import deepcopy

from recording import Recording

CONTROL_PLANE = "clusters-demo"


def hosted(standalone: Recording) -> Recording:
    """Copy the Cluster API's Machines and approver to where HyperShift has them, under its names."""
    state = deepcopy(standalone)

    def renamed(text: str) -> str:
        for own in ("machine-approver-capi", "machine-approver-controller"):
            text = text.replace(own, "machine-approver")
        return text.replace("openshift-cluster-machine-approver", CONTROL_PLANE)

    for item in standalone.objects.values():
        if "machine-approver-capi" in item["metadata"]["name"] or item["apiVersion"].startswith("cluster.x-k8s.io/"):
            copy = json.loads(renamed(json.dumps(item)))
            copy["metadata"]["namespace"] = CONTROL_PLANE
            state.add(copy)
    state.logs |= {renamed(path): log for path, log in standalone.logs.items() if "machine-approver-capi" in path}

    [infrastructure] = state.of_kind("Infrastructure")
    infrastructure["status"]["controlPlaneTopology"] = "External"
    for namespace, name in {
        "clusters-another": "another",
        CONTROL_PLANE: infrastructure["status"]["infrastructureName"],
    }.items():
        plane = {"apiVersion": "hypershift.openshift.io/v1beta1", "kind": "HostedControlPlane"}
        state.add({**plane, "metadata": {"name": "demo", "namespace": namespace}, "spec": {"infraID": name}})
    return state
