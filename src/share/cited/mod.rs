//! Gives shared facts files to be cited in: a link holds no original text, so they are written out again.

mod controllers;
mod host_log;
mod objects;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use self::controllers::{of_bare_metal_host, of_config_server, of_controller_error};
use self::objects::{
    of_approver, of_audit_event, of_certificate, of_cluster, of_csr, of_egress, of_expiry, of_machine,
    of_node, of_symptom,
};
use crate::evidence::{
    AuditLog, Fact, Origin, Outline, Snapshot, Source, SourcePath, SourceText, SourceUse, Time,
};

/// Points the origin of each fact at its file, and returns the files. Each lies in the folder that its
/// snapshot names, or else in `top`.
pub fn write_files(facts: &mut [Fact], top: &str) -> Vec<Source> {
    let mut files = CitedFiles { folder: top.to_owned(), ..CitedFiles::default() };
    let (cluster_file, mut cluster_lines) = (SourcePath::from(format!("{top}cluster.txt")), Vec::new());
    for fact in facts {
        match fact {
            Fact::Snapshot(snapshot) => files.enter(snapshot),
            Fact::Csr(csr) => csr.origin = files.add_object(&format!("csrs/{}", csr.name), of_csr(csr)),
            Fact::Machine(machine) => {
                machine.origin = files.add_object(&format!("machines/{}", machine.name), of_machine(machine));
            }
            Fact::Node(node) => {
                node.origin = files.add_object(&format!("nodes/{}", node.name), of_node(node))
            }
            Fact::Egress(egress) => {
                egress.origin = files.add_object(&format!("egress/{}", egress.node), of_egress(egress));
            }
            Fact::Symptom(symptom) => symptom.origin = files.add_object("errors/error", of_symptom(symptom)),
            Fact::Expiry(expiry) => {
                expiry.origin = files.add_object(&format!("expiries/{}", expiry.purpose), of_expiry(expiry));
            }
            Fact::BareMetalHost(host) => {
                host.origin =
                    files.add_object(&format!("baremetalhosts/{}", host.name), of_bare_metal_host(host));
            }
            Fact::ControllerError(error) => {
                error.origin = files.add_object("errors/controller", of_controller_error(error));
            }
            Fact::Approver(fact) => {
                fact.origin = files.add_object("approvers/fact", of_approver(&fact.value))
            }
            Fact::Held(held) => {
                held.origin = files.add_object("certificates/serving", of_certificate(&held.value))
            }
            Fact::Cluster(fact, origin) => {
                cluster_lines.push(of_cluster(fact));
                let line = u32::try_from(cluster_lines.len()).unwrap_or(0);
                *origin = Origin { source: cluster_file.clone(), line };
            }
            Fact::Log(log) => {
                Arc::make_mut(log).source = files.add(format!("{}{}", files.folder, log.source), None)
            }
            Fact::ConfigServerLog(log) => {
                log.source = files.add_log("machine-config-server", of_config_server(log))
            }
            Fact::HostLog(log) => log.source = files.add_log("hosts/host", host_log::describe(log)),
            Fact::Audit(log) => files.add_audit_log(log),
            Fact::Decoded(_) | Fact::Listed(..) | Fact::Damaged(..) => {}
        }
    }
    files.add(cluster_file, Some(cluster_lines.join("\n")));
    files.sources
}

#[derive(Default)]
struct CitedFiles {
    sources: Vec<Source>,
    /// That of the snapshot whose facts are being written.
    folder: String,
    /// How often each path has been asked for.
    copies: HashMap<String, u32>,
    /// The file of each audit event, by its time.
    audit_logs: BTreeMap<Time, SourcePath>,
}

impl CitedFiles {
    fn enter(&mut self, snapshot: &Snapshot) {
        self.folder = snapshot.source.to_string();
        let Some(taken) = snapshot.taken else { return };
        if snapshot.is_gather() {
            self.add(format!("{}timestamp", self.folder), Some(format!("{}\n{}", taken.start, taken.end)));
        } else if let Some(log) = self.audit_logs.get(&taken.end) {
            // It holds the body of an event, which goes with its log.
            self.folder = format!("{log}/");
        }
    }

    fn add_object(&mut self, name: &str, object: Value) -> Origin {
        let text = format!("{object:#}");
        let name_line = (1..).zip(text.lines()).find(|(_, line)| line.starts_with("    \"name\""));
        let line = name_line.map_or(1, |(number, _)| number);
        // Copies within a snapshot are ordered by their paths, so those must sort as the copies came.
        let path = match self.next_copy(name) {
            (stem, 1) => format!("{stem}.json"),
            (stem, copy) => format!("{stem}_{copy:04}.json"),
        };
        Origin { source: self.add(path, Some(text)), line }
    }

    fn add_log(&mut self, name: &str, text: String) -> SourcePath {
        let (stem, copy) = self.next_copy(name);
        self.add(format!("{stem}-{copy}.log"), Some(text))
    }

    fn add_audit_log(&mut self, log: &mut AuditLog) {
        log.source = self.add_log("audit", log.events.iter().map(|event| of_audit_event(event)).join("\n"));
        for (event, line) in log.events.iter_mut().zip(1..) {
            self.audit_logs.insert(event.time, log.source.clone());
            Arc::make_mut(event).origin = Origin { source: log.source.clone(), line };
        }
    }

    /// The path of this name in the current folder, and which copy of it this is, counted from 1.
    fn next_copy(&mut self, name: &str) -> (String, u32) {
        let stem = format!("{}{name}", self.folder);
        let copy = self.copies.entry(stem.clone()).or_default();
        *copy += 1;
        (stem, *copy)
    }

    fn add(&mut self, path: impl Into<SourcePath>, text: Option<String>) -> SourcePath {
        let path = path.into();
        self.sources.push(Source {
            files: 1,
            path: path.clone(),
            bytes: text.as_ref().map_or(0, String::len) as u64,
            used: SourceUse::Used,
            outline: text.as_deref().map(Outline::of).unwrap_or_default(),
            text: text.map(|text| SourceText::Plain(text.into())),
        });
        path
    }
}
