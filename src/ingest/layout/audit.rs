//! Where the audit logs of kube-apiserver lie. Those of the other API servers hold nothing about CSRs.

pub fn is_audit_log(folders: &[&str], name: &str) -> bool {
    let is_log = name.contains(".log");
    let is_named_so = is_log && name.contains("audit") && !name.contains("termination");
    match *folders {
        // A control-plane node's own folder, `gather_audit_logs` and Prow.
        [.., "kube-apiserver" | "audit_logs"] => is_named_so,
        // HyperShift's sidecar, in a dump and in the tree of a must-gather.
        [.., "core", "pods", "logs"] => {
            is_log && name.starts_with("kube-apiserver-") && name.contains("-audit-logs")
        }
        [.., "pods", pod, "audit-logs", "audit-logs", "logs"] => is_log && pod.starts_with("kube-apiserver-"),
        _ => false,
    }
}
