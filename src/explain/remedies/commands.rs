//! Builds every suggested command for the cluster at hand. A hosted cluster's control plane is in another
//! cluster, where OpenShift's usual namespaces belong to that cluster itself.

use itertools::Itertools;

use super::cluster_flags::ClusterFlags;
use super::collection::{Home, What, wanted};
use crate::evidence::identity::{APPROVER_NAMESPACE, MACHINE_NAMESPACE};
use crate::evidence::{Distribution, Machine, MachineApi, Topic};
use crate::explain::wording::words::{argument, is_plain_name};
use crate::history::Topology;

/// Placeholders, so that a command fails until someone has chosen its cluster.
pub const HOSTED_KUBECONFIG: &str = "HOSTED_KUBECONFIG";
pub const MANAGEMENT_KUBECONFIG: &str = "MANAGEMENT_KUBECONFIG";

/// A method gives `None` where the cluster has no such thing.
#[derive(Clone, Copy)]
pub struct Commands<'a> {
    topology: &'a Topology,
    /// The approver deployment that is meant, of a standalone cluster's two.
    api: MachineApi,
}

impl<'a> Commands<'a> {
    pub fn new(topology: &'a Topology) -> Self {
        Self { topology, api: MachineApi::OpenShift }
    }

    pub fn for_approver(self, api: MachineApi) -> Self {
        Self { api, ..self }
    }

    /// In the cluster that has the CSRs and the Nodes.
    pub fn cluster(self, arguments: &str) -> String {
        let program = self.topology.program();
        let given = ClusterFlags::given().and_then(|given| given.cluster.flags());
        let placeholder = || self.topology.is_hosted().then(|| format!("--kubeconfig {HOSTED_KUBECONFIG}"));
        match given.or_else(placeholder) {
            Some(flags) => format!("{program} {}", with_flags(arguments, &flags)),
            None => format!("{program} {arguments}"),
        }
    }

    /// The same, for what only OpenShift has.
    pub fn openshift(self, arguments: &str) -> Option<String> {
        let needs_oc = arguments.starts_with("adm ") || arguments.starts_with("debug ");
        let applies = self.topology.has_machine_approver() && (self.topology.has_oc() || !needs_oc);
        applies.then(|| self.cluster(arguments))
    }

    /// In the namespace of a hosted control plane.
    pub fn hosted(self, arguments: &str) -> Option<String> {
        let Topology::Hosted { namespace } = self.topology else { return None };
        let namespace = argument(namespace.as_deref().unwrap_or_default(), "CONTROL_PLANE_NAMESPACE");
        let given = ClusterFlags::given().and_then(|given| given.management.flags());
        let flags = given.unwrap_or_else(|| format!("--kubeconfig {MANAGEMENT_KUBECONFIG}"));
        Some(format!("oc {}", with_flags(&in_namespace(arguments, namespace), &flags)))
    }

    /// In this namespace of a standalone cluster, or in that of a hosted control plane.
    fn control_plane(self, arguments: &str, namespace: &str) -> Option<String> {
        self.hosted(arguments).or_else(|| self.openshift(&in_namespace(arguments, namespace)))
    }

    /// On a host. MicroShift runs the kubelet inside its own service.
    pub fn kubelet_log(self) -> String {
        let is_microshift = *self.topology == Topology::Other(Distribution::MicroShift);
        format!("journalctl -u {} --since -1h", if is_microshift { "microshift" } else { "kubelet" })
    }

    pub fn list_csrs(self) -> String {
        self.cluster("get csr --sort-by=.metadata.creationTimestamp")
    }

    /// `names` must be placeholders or have passed [`argument`].
    pub fn approve(self, names: &str) -> String {
        self.decide("approve", names)
    }

    /// `None` if none of the names is plain.
    pub fn deny<'n>(self, names: impl Iterator<Item = &'n str>) -> Option<String> {
        let names = names.filter(|name| is_plain_name(name)).join(" ");
        (!names.is_empty()).then(|| self.decide("deny", &names))
    }

    fn decide(self, verb: &str, names: &str) -> String {
        let group = if self.topology.has_oc() { "adm certificate" } else { "certificate" };
        self.cluster(&format!("{group} {verb} {names}"))
    }

    /// The name of the approver's Deployment, which is also its `app` label.
    pub fn approver_name(self) -> &'static str {
        if self.topology.is_hosted() { MachineApi::OpenShift } else { self.api }.approver_name()
    }

    /// In the approver's namespace.
    pub fn approver(self, arguments: &str) -> Option<String> {
        self.control_plane(arguments, APPROVER_NAMESPACE)
    }

    pub fn approver_log(self, flags: &str) -> Option<String> {
        let container =
            if self.topology.is_hosted() { "machine-approver" } else { "machine-approver-controller" };
        self.approver(format!("logs deploy/{} -c {container} {flags}", self.approver_name()).trim_end())
    }

    /// Whether this Machine, or the cluster's where there is none, is one of Cluster API.
    pub fn uses_cluster_api(self, machine: Option<&Machine>) -> bool {
        self.topology.is_hosted() || machine.is_some_and(|machine| machine.api == MachineApi::ClusterApi)
    }

    /// `verb` on this Machine, or on all where there is none.
    pub fn machines(self, verb: &str, machine: Option<&Machine>, flags: &str) -> Option<String> {
        let group = if self.uses_cluster_api(machine) { "cluster.x-k8s.io" } else { "machine.openshift.io" };
        let name = machine.map(|machine| argument(&machine.name, "MACHINE"));
        let kind = format!("machines.{group}");
        let words = [verb, &kind, name.unwrap_or_default(), flags];
        let arguments: Vec<_> = words.into_iter().filter(|word| !word.is_empty()).collect();
        let namespace =
            argument(machine.map_or(MACHINE_NAMESPACE, |machine| &machine.namespace), "NAMESPACE");
        self.control_plane(&arguments.join(" "), namespace)
    }

    /// A managed service does not show its controller manager.
    pub fn controller_manager(self) -> Option<String> {
        match self.topology {
            Topology::Hosted { .. } => self.hosted("get pods -l app=kube-controller-manager"),
            Topology::Other(Distribution::MicroShift) => Some("systemctl status microshift".to_owned()),
            _ if self.topology.is_managed() => None,
            _ => (self.openshift("get pods -n openshift-kube-controller-manager"))
                .or_else(|| Some(self.cluster("get pods -n kube-system"))),
        }
    }

    /// The default must-gather leaves the API server's audit logs out.
    pub fn audit_logs(self) -> Option<String> {
        let sidecar = self.hosted("logs -l app=kube-apiserver -c audit-logs --tail=-1");
        let sidecar = sidecar.map(|command| format!("{command} > audit.log"));
        sidecar.or_else(|| self.openshift("adm must-gather -- /usr/bin/gather_audit_logs"))
    }

    /// The command that saves a topic to a file.
    pub fn collect(self, topic: Topic) -> Option<String> {
        let file = match topic {
            Topic::Csrs | Topic::CsrObject => return Some(self.get(Topic::Csrs)? + " > csrs.yaml"),
            Topic::ApproverLog => return Some(self.approver_log("--timestamps")? + " > approver.log"),
            Topic::Nodes => "nodes",
            Topic::Machines => "machines",
            Topic::ApproverPods => "approver",
            Topic::ApproverConfig => "approver-config",
            Topic::KubeletCa => "kubelet-ca",
            Topic::Network => "network",
            Topic::HostSubnets => "hostsubnets",
            Topic::EgressIps => "egressips",
            Topic::WindowsInstances => "windows-instances",
            Topic::Kubelet | Topic::Clock | Topic::OriginalNames | Topic::Context | Topic::HostRecords => {
                return None;
            }
        };
        Some(format!("{} > {file}.yaml", self.get(topic)?))
    }

    /// One `get` for what `csrlens collect` asks of a topic, in the first place that has any.
    fn get(self, topic: Topic) -> Option<String> {
        let of_topic = || {
            wanted(self.topology.is_hosted()).filter_map(|wanted| match wanted.what {
                What::Objects(objects) if wanted.topic == Some(topic) => Some((wanted.home, objects)),
                _ => None,
            })
        };
        let (home, first) = of_topic().next().filter(|_| self.topology.has(topic))?;
        let kinds =
            of_topic().filter(|(other, _)| *other == home).map(|(_, objects)| objects.resource).join(",");
        let arguments =
            ["get", &kinds].into_iter().chain(first.choice.arguments()).chain(["-o yaml"]).join(" ");
        match home {
            Home::Cluster => Some(self.cluster(&arguments)),
            Home::Namespace(namespace) => Some(self.cluster(&in_namespace(&arguments, namespace))),
            Home::ControlPlane => self.hosted(&arguments),
        }
    }
}

/// Puts the flags last among the program's own words. Those after ` -- ` are for a command that it starts.
fn with_flags(arguments: &str, flags: &str) -> String {
    match arguments.split_once(" -- ") {
        Some((own, started)) => format!("{own} {flags} -- {started}"),
        None => format!("{arguments} {flags}"),
    }
}

/// Puts the namespace early, where a reader sees it: after the verb, and after the kind if one follows.
fn in_namespace(arguments: &str, namespace: &str) -> String {
    let mut words: Vec<_> = arguments.split(' ').collect();
    let names_kind = words.get(1).is_some_and(|word| !word.contains('/') && !word.starts_with('-'));
    let at = 1 + usize::from(names_kind);
    words.splice(at..at, ["-n", namespace]);
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::with_flags;

    #[test]
    fn flags_never_go_to_a_command_that_oc_starts() {
        assert_eq!(with_flags("get csr", "--context a"), "get csr --context a");
        assert_eq!(
            with_flags("debug node/b -- ls -- c", "--context a"),
            "debug node/b --context a -- ls -- c"
        );
    }
}
