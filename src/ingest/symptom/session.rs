//! Which node a pasted terminal session was about, where its error does not say.

use std::net::IpAddr;

use itertools::Itertools;

use super::endpoint::{address, is_host_name};
use crate::evidence::Whereabouts;
use crate::evidence::identity::is_localhost;
use crate::ingest::oc::arguments;
use crate::ingest::text::first_line;

pub struct ShellSession<'a> {
    /// The lines that lead up to the error.
    pub lead: &'a str,
    /// More of the text, on both sides.
    pub around: &'a str,
}

impl ShellSession<'_> {
    /// The kubelet that the last `oc` or `kubectl` command called.
    pub fn callee(&self) -> Option<Whereabouts> {
        let (verb, target) = self.last_command().unwrap_or_default();
        let node = match verb {
            "logs" | "exec" | "rsh" | "attach" | "port-forward" => {
                self.node_of(target.trim_start_matches("pod/"))
            }
            "get" => target
                .strip_prefix("/api/v1/nodes/")
                .and_then(|path| path.split_once("/proxy"))
                .map(|(node, _)| node),
            _ => return self.commanded_node().or_else(|| self.debug_pod()),
        };
        named(node?)
    }

    /// The node whose own log the last command printed.
    pub fn writer(&self) -> Option<Whereabouts> {
        self.prompt_host().or_else(|| self.commanded_node())
    }

    /// The verb, and what it acts on.
    fn last_command(&self) -> Option<(&str, &str)> {
        let words = self.lead.lines().rev().find_map(|line| {
            let mut words = line.split_ascii_whitespace();
            words.find(|word| matches!(word.rsplit(['/', '`', '$', '#']).next(), Some("oc" | "kubectl")))?;
            Some(words)
        })?;
        arguments(words)
            .filter(|word| *word != "adm")
            .map(|word| word.trim_matches(['"', '\'', '`']))
            .next_tuple()
    }

    fn commanded_node(&self) -> Option<Whereabouts> {
        named(match self.last_command()? {
            ("debug", target) => target.strip_prefix("node/").or(target.strip_prefix("nodes/"))?,
            ("node-logs", node) => node,
            _ => return None,
        })
    }

    /// The Pod of `oc debug node` is on its host's network.
    fn debug_pod(&self) -> Option<Whereabouts> {
        let (_, output) = self.lead.rsplit_once("chroot /host")?;
        Some(address(first_line(output.split_once("Pod IP: ")?.1).trim()))
    }

    /// From a row of `oc get pods -o wide`, in which the node follows the Pod's address.
    fn node_of(&self, pod: &str) -> Option<&str> {
        let node_in = |(at, _)| {
            let (above, row) = self.around.split_at_checked(at)?;
            let mut cells = first_line(row).split_ascii_whitespace();
            let starts_cell = above.is_empty() || above.ends_with(['\n', ' ']);
            let is_row = starts_cell && cells.next()? == pod && cells.next()?.contains('/');
            cells.find(|cell| is_row && cell.parse::<IpAddr>().is_ok()).and_then(|_| cells.next())
        };
        self.around.match_indices(pod).filter_map(node_in).dedup().exactly_one().ok()
    }

    /// `[core@HOST ~]$ journalctl`, if that is the last prompt.
    fn prompt_host(&self) -> Option<Whereabouts> {
        let (prompt, command) =
            self.lead.lines().rev().find_map(|line| line.split_once("$ ").or(line.split_once("# ")))?;
        let host = prompt.split_once('@')?.1.split([' ', ':', ']']).next()?;
        let program = command.trim_start_matches("sudo ").split(' ').next()?;
        let is_local = matches!(program, "journalctl" | "systemctl") && !command.contains("--file");
        (is_local && is_host_name(host) && !is_localhost(host)).then(|| Whereabouts::Host(host.into()))
    }
}

/// A guide writes `NODE` or `<node>` in the place of a name.
fn named(node: &str) -> Option<Whereabouts> {
    (is_host_name(node) && !node.contains(char::is_uppercase)).then(|| Whereabouts::Node(node.into()))
}
