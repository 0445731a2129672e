//! The command above an output says what it is of, and whether it is all there is.

use itertools::Itertools;

use super::words::{Words, is_csr_name, is_name};
use crate::evidence::identity::MACHINE_NAMESPACE;
use crate::evidence::{MachineApi, Topic, TopologySign};
use crate::ingest::log::Speaker;
use crate::ingest::object::Hint;
use crate::ingest::oc::arguments;

const PROGRAMS: [&str; 6] = ["oc", "kubectl", "omc", "omg", "k", "oc.exe"];
const VERBS: [&str; 10] =
    ["get", "describe", "logs", "adm", "version", "exec", "rsh", "debug", "patch", "delete"];
/// Programs that pass every line on.
const TRANSPARENT: [&str; 6] = ["sort", "cat", "tee", "column", "less", "more"];
/// Global flags may come between the program and its verb.
const WORDS_BEFORE_VERB: usize = 6;

#[derive(Clone, Copy, Debug, Default)]
pub struct PastedCommand<'a> {
    pub hint: Hint<'a>,
    /// Whether it looks where Machines are.
    pub sees_machines: bool,
    pub describes: bool,
    pub speaker: Speaker,
    pub namespace: Option<&'a str>,
}

impl<'a> PastedCommand<'a> {
    pub fn starts(text: &str) -> bool {
        let mut words = Words::new(text);
        let is_program = |word: &str| PROGRAMS.contains(&file_name(word));
        words.take_if(is_program).is_some()
            && arguments(words.take(WORDS_BEFORE_VERB)).next().is_some_and(|verb| VERBS.contains(&verb))
    }

    pub fn parse(line: &'a str) -> Self {
        let own = first_command(line);
        let mut later_stages = line.split('|').skip(1);
        let is_filtered =
            later_stages.any(|stage| !Words::new(stage).peek().is_some_and(|p| TRANSPARENT.contains(&p)));
        let mut arguments = arguments(Words::new(own).skip(1));
        let (verb, resource) = (arguments.next(), arguments.next().unwrap_or_default());
        let (resource, attached) =
            resource.split_once('/').map_or((resource, None), |(r, name)| (r, Some(name)));
        let names: Vec<&str> = attached.into_iter().chain(arguments).collect();
        let has_flag =
            |flags: &[&str]| Words::new(own).any(|word| flags.iter().any(|flag| word.starts_with(flag)));
        let hint = Hint {
            topic: topic(resource).filter(|_| matches!(verb, Some("get" | "describe"))),
            // Without its newline, a command runs into the words of its output.
            name: names
                .iter()
                .copied()
                .take_while(|name| is_name(name) || is_csr_name(name))
                .exactly_one()
                .ok(),
            selective: is_filtered
                || !names.is_empty()
                || has_flag(&["-l", "--selector", "--field-selector"]),
        };
        let speaker = match verb {
            Some("logs") if own.contains("machine-approver") && !own.contains("kube-rbac-proxy") => {
                Speaker::Approver(MachineApi::of_approver(own))
            }
            Some("logs") if !own.contains('$') => Speaker::Other,
            _ => Speaker::Unknown,
        };
        Self {
            hint,
            sees_machines: own.contains(MACHINE_NAMESPACE) || has_flag(&["-A", "--all-namespaces"]),
            describes: verb == Some("describe"),
            speaker,
            namespace: namespace(own),
        }
    }
}

/// What a command line says of the cluster that it ran against.
pub fn topology_sign(line: &str) -> TopologySign {
    let own = first_command(line);
    let of_approver =
        namespace(own).filter(|namespace| own.contains("machine-approver") && is_name(namespace));
    let program = Words::new(own).peek().map(file_name);
    match of_approver.and_then(TopologySign::of_approver_namespace) {
        Some(hosted) => hosted,
        None if matches!(program, Some("kubectl" | "k")) && !own.contains("openshift") => {
            TopologySign::UsesKubectl
        }
        None if is_about_hosted(own) => TopologySign::NamesHosted,
        None => TopologySign::ResemblesOpenShift,
    }
}

/// Up to a pipe, a redirection or the next command.
fn first_command(line: &str) -> &str {
    line.split(['|', '>', ';', '&']).next().unwrap_or_default()
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A standalone cluster keeps its Cluster API Machines in a namespace of OpenShift's.
fn is_about_hosted(command: &str) -> bool {
    let resource = arguments(Words::new(command).skip(1)).nth(1).unwrap_or_default();
    let is_elsewhere = namespace(command).is_some_and(|namespace| !namespace.starts_with("openshift"));
    ["hostedcluster", "hostedcontrolplane", "nodepool"].iter().any(|kind| resource.starts_with(kind))
        || (resource.contains(".cluster.x-k8s.io") && is_elsewhere)
}

fn namespace(command: &str) -> Option<&str> {
    Words::new(command).tuple_windows().find_map(|(flag, value)| {
        if matches!(flag, "-n" | "--namespace") { Some(value) } else { value.strip_prefix("--namespace=") }
    })
}

fn topic(resource: &str) -> Option<Topic> {
    let (kind, group) = resource.split_once('.').unwrap_or((resource, ""));
    match kind.to_ascii_lowercase().trim_end_matches('s') {
        "csr" | "certificatesigningrequest" => Some(Topic::Csrs),
        "machine" if !group.contains("x-k8s") => Some(Topic::Machines),
        "node" | "no" if group.is_empty() => Some(Topic::Nodes),
        "hostsubnet" => Some(Topic::HostSubnets),
        _ => None,
    }
}
