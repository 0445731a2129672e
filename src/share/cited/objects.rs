//! Shared facts as JSON. The keys of an object are the API's, so that a citation finds its field.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::controllers::of_error;
use crate::approvers::profile;
use crate::evidence::{
    Address, AltNames, ApproverFact, AuditEvent, Body, Certificate, ClusterFact, ContainerState, Csr, Egress,
    Expiry, Known, Machine, Node, RequestBody, StatusField, Symptom, Time, Whereabouts,
};

fn time(time: Option<Time>) -> Option<String> {
    time.map(|time| time.to_string())
}

fn addresses(addresses: Option<&[Address]>) -> Option<Vec<String>> {
    Some(addresses?.iter().map(|address| format!("{} {}", address.kind, address.value)).collect())
}

fn names(names: &AltNames) -> Vec<&str> {
    names.all().collect()
}

pub fn of_machine(machine: &Machine) -> Value {
    let node = match &machine.node {
        Known::Present(node) => json!({"name": node}),
        Known::Absent => Value::Null,
        Known::Unknown(_) => json!("not shown"),
    };
    let own = &machine.provisioning;
    let errors = |field| {
        let errors = own.errors.iter().flatten().filter(|stated| stated.field == field);
        errors.map(|stated| of_error(&stated.error)).collect::<Vec<_>>()
    };
    json!({
        "spec": {"hasInstance": machine.has_instance(), "instanceSince": time(own.instance_since), "machineSet": own.machine_set, "bareMetalHost": own.bare_metal_host},
        "metadata": {"name": machine.name, "namespace": machine.namespace, "creationTimestamp": time(machine.created), "deleting": machine.deleting},
        "status": {"addresses": addresses(machine.addresses.as_deref()), "nodeRef": node, "phase": machine.phase, "lastUpdated": time(machine.updated_hint), "linked": time(machine.linked_hint),
            "errorMessage": errors(StatusField::ErrorMessage), "conditions": errors(StatusField::Condition), "providerStatus": errors(StatusField::ProviderCondition)},
    })
}

pub fn of_node(node: &Node) -> Value {
    let ready = node.readiness.as_ref().map_or(json!(node.ready), |ready| {
        json!({"status": ready.status.to_string(), "reason": ready.reason, "message": ready.message, "since": time(ready.since), "lacksNetwork": ready.lacks_network})
    });
    json!({
        "spec": {"taints": {"waitsForCloud": node.cloud_taint}},
        "metadata": {"name": node.name, "creationTimestamp": time(node.created), "machine": node.machine, "controlPlane": node.control_plane, "windows": node.windows},
        "status": {"addresses": addresses(node.addresses.as_deref()), "conditions": {"Ready": ready}},
    })
}

pub fn of_egress(egress: &Egress) -> Value {
    json!({"egressCIDRs": egress.cidrs, "egressIPs": egress.ips, "metadata": {"name": egress.node}})
}

pub fn of_expiry(expiry: &Expiry) -> Value {
    json!({"node": expiry.host, "seen": time(expiry.seen()), "expires": expiry.expires.to_string(), "rotates": time(expiry.rotates)})
}

pub fn of_csr(csr: &Csr) -> Value {
    let request = match &csr.request {
        RequestBody::NotShown => Value::Null,
        RequestBody::Malformed(why) => json!({"malformed": why}),
        RequestBody::Decoded(request) => json!({
            "commonName": request.subject.as_ref().map(|subject| &subject.common_name),
            "organizations": request.subject.as_ref().map(|subject| &subject.organizations),
            "names": names(&request.names),
            "key": request.key_type,
        }),
    };
    let conditions = csr.conditions().iter().map(|condition| json!({"type": condition.kind.to_string(), "reason": condition.reason, "message": condition.message, "time": time(condition.time())}));
    let certificate = csr.certificates().first().map(of_certificate);
    json!({
        "metadata": {"name": csr.name, "creationTimestamp": time(csr.created), "age": csr.age.map(|age| age.to_string())},
        "spec": {"signerName": csr.signer, "username": csr.requester, "groups": csr.groups, "usages": csr.usages, "request": request},
        "status": {"conditions": conditions.collect::<Vec<_>>(), "issued": csr.is_issued(), "certificate": certificate},
    })
}

pub fn of_certificate(certificate: &Certificate) -> Value {
    json!({
        "commonName": certificate.subject.common_name, "issuer": certificate.issuer.common_name, "names": names(&certificate.names),
        "notBefore": certificate.validity.start.to_string(), "notAfter": certificate.validity.end.to_string(),
    })
}

pub fn of_approver(fact: &ApproverFact) -> Value {
    match fact {
        ApproverFact::Ruling(ruling) => {
            let approver = profile(ruling.approver);
            json!({
                "approver": approver.map(|it| it.code), "csr": ruling.csr, "node": ruling.node, "time": time(ruling.time()),
                "ruling": format!("{:?}", ruling.kind), "value": ruling.value, "words": ruling.words,
                "check": approver.and_then(|it| it.criterion(ruling.criterion)).map(|criterion| criterion.id),
            })
        }
        ApproverFact::Installed(own) => {
            let approver = profile(own.approver);
            let flags = approver.iter().flat_map(|it| it.flags).map(|flag| flag.name).zip(&own.flags);
            json!({
                "approver": approver.map(|it| it.code), "status": {"ready": own.is_ready},
                "spec": {"replicas": own.replicas, "flags": flags.collect::<BTreeMap<_, _>>()},
            })
        }
        ApproverFact::Host(record) => json!({"status": {"node": record.node, "addresses": record.addresses}}),
        ApproverFact::Extras(extras) => {
            json!({"csr": extras.csr, "expirationSeconds": extras.expiration_seconds, "role": extras.role})
        }
    }
}

pub fn of_symptom(symptom: &Symptom) -> Value {
    let kubelet = match &symptom.kubelet {
        Whereabouts::Unknown => None,
        Whereabouts::Address(address) => Some(&**address),
        Whereabouts::Host(name) | Whereabouts::Node(name) => Some(&**name),
    };
    json!({"error": symptom.kind.to_string(), "kubelet": kubelet, "certificateBoundary": time(symptom.boundary)})
}

pub fn of_audit_event(event: &AuditEvent) -> Value {
    let caller = &event.caller;
    let body = match &event.body {
        Body::NotLogged => Value::Null,
        Body::Machine { stored, .. } => of_machine(stored),
        Body::Csr(condition, _) => json!({"condition": condition.map(|condition| condition.to_string())}),
        Body::Replicas(count, _) => json!({"replicas": count}),
        Body::Overrides(entries, _) => json!({"overrides": format!("{entries:?}")}),
    };
    json!({
        "action": format!("{:?}", event.action), "name": event.name, "time": event.time.format("%Y-%m-%dT%H:%M:%S%.6fZ"),
        "user": caller.user, "impersonatedUser": caller.impersonated, "sourceIP": caller.address,
        "client": format!("{:?}", caller.client), "outcome": format!("{:?}", event.outcome), "body": body,
    })
}

pub fn of_cluster(fact: &ClusterFact) -> String {
    match fact {
        ClusterFact::Gathered(span) => format!("Gathered from {} to {}", span.start, span.end),
        ClusterFact::ClockCorrected(offset) => format!("The approver's clock was off by {offset}"),
        ClusterFact::LastSeen(time) => format!("Last seen {time}"),
        ClusterFact::KubeletCa(bundle) => format!("Kubelet CA usable: {}", !bundle.is_empty()),
        ClusterFact::VersionHistory(entries) => {
            let entries: Vec<_> = entries
                .iter()
                .map(|entry| json!([entry.version, time(entry.started), time(entry.completed)]))
                .collect();
            format!("Version history: {}", json!(entries))
        }
        ClusterFact::ApproverPod(pod) => match &pod.state {
            ContainerState::Running { since } => {
                format!("Approver Pod: running since {}, {} restarts", json!(time(*since)), pod.restarts)
            }
            ContainerState::Stopped { reason, .. } => {
                format!("Approver Pod: {reason:?}, {} restarts", pod.restarts)
            }
        },
        ClusterFact::Wording { oldest, newest, .. } => {
            format!("The wording of the log fits {oldest} to {newest}")
        }
        other => format!("{other:?}"),
    }
}
