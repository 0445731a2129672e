apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  creationTimestamp: "2024-05-01T10:00:00Z"
  name: demo-worker-1
  namespace: openshift-machine-api
  ownerReferences:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    name: demo-worker
    uid: 0b0e1c0a-1111-4111-8111-111111111111
  uid: 152c11d5-b483-4ecd-81c5-568ef52f5f9b
spec:
  metadata: {}
  providerSpec:
    value:
      apiVersion: machine.openshift.io/v1beta1
      kind: VSphereMachineProviderSpec
      metadata:
        creationTimestamp: null
      userDataSecret:
        name: worker-user-data
status:
  addresses:
  - address: 192.0.2.1
    type: InternalIP
  - address: worker-1
    type: InternalDNS
  lastUpdated: "2024-05-01T10:04:58Z"
  nodeRef:
    kind: Node
    name: worker-1
    uid: 6d909e0e-8092-45d3-8911-247bf62c8ea9
  phase: Running
  providerStatus:
    conditions:
    - message: Machine successfully created
      status: "True"
      type: MachineCreation
