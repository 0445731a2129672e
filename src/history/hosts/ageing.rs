//! A fact ages. What a gather shows of its hosts stops counting once requests from much later are added to it.

use std::collections::HashSet;
use std::sync::Arc;

use crate::evidence::identity::is_bootstrapper;
use crate::evidence::{ClusterFact, Duration, Node, NodeName, Time};
use crate::history::History;
use crate::history::snapshots::latest::Latest;
use crate::history::snapshots::lives::Life;
use crate::history::snapshots::sequence::Sequence;
use crate::history::tolerance::{KEPT_AFTER_ISSUE, KEPT_WHILE_PENDING, least_left};

/// For as long as the CSRs of that moment would still be listed beside it.
const READY_HOLDS: Duration = KEPT_AFTER_ISSUE;
/// A node that is down seldom comes back without a request that would show it.
const NOT_READY_HOLDS: Duration = KEPT_WHILE_PENDING;

/// Makes unknown whether a Node is Ready, where that was seen too long before `now`. Returns when those were seen.
pub(in crate::history) fn forget_old_readiness(
    latest: &mut Latest,
    sequence: &Sequence,
    now: Time,
) -> Option<Time> {
    let lives = latest.node_lives.iter().filter(|life| life.gone_in.is_none());
    let mut oldest = None;
    for (node, life) in latest.nodes.iter_mut().zip(lives) {
        let holds = if node.ready == Some(false) { NOT_READY_HOLDS } else { READY_HOLDS };
        if let Some(seen) = last_gathered(life, sequence).filter(|seen| now - *seen > holds) {
            let node = Arc::make_mut(node);
            (node.ready, node.readiness) = (None, None);
            oldest = oldest.into_iter().chain([seen]).min();
        }
    }
    oldest
}

/// `None` if a copy without a time may be later.
fn last_gathered(life: &Life<Node>, sequence: &Sequence) -> Option<Time> {
    let last = life.copies.last()?.snapshot;
    let is_latest = life.copies.iter().all(|copy| sequence.compare(copy.snapshot, last).is_some());
    Some(sequence.taken(last).filter(|_| is_latest)?.end)
}

impl History {
    /// Whether a certificate that a kubelet held at this time may have ended before the later input. A kubelet
    /// renews with a tenth of the life left, and no certificate outlives its signer.
    pub(in crate::history) fn may_have_outlived_certificates(&self, time: Time) -> bool {
        self.nodes_seen_long_ago.is_some()
            && self.first_possible_end(time).is_some_and(|end| self.has_passed(end))
    }

    fn first_possible_end(&self, held_at: Time) -> Option<Time> {
        let renewal = held_at + least_left(self.topology.certificate_lifetime()?);
        let bundles = self
            .latest
            .facts(|fact| if let ClusterFact::KubeletCa(bundle) = fact { Some(bundle) } else { None });
        let signers = bundles.flat_map(|(bundle, _)| bundle).map(|signer| signer.validity.end);
        signers.filter(|end| *end > held_at).chain([renewal]).min()
    }

    /// Whether the cluster was off, since its Nodes were seen, for longer than its certificates lasted.
    pub fn was_shut_down(&self) -> bool {
        self.back_from_shutdown().is_some()
    }

    /// Whether this node has had no certificate since that shutdown, and so cannot be Ready.
    pub fn is_down_since_shutdown(&self, node: &str) -> bool {
        self.back_from_shutdown().is_some_and(|back| !back.contains(node))
    }

    /// After a shutdown, the nodes that have been given a certificate since.
    fn back_from_shutdown(&self) -> Option<&HashSet<NodeName>> {
        let find = || {
            let ended = self.first_possible_end(self.nodes_seen_long_ago?)?;
            let since = self.latest.csrs.iter().filter(|csr| csr.created > Some(ended));
            let bootstrapping = (since.clone())
                .filter(|csr| csr.requester.as_deref().is_some_and(is_bootstrapper))
                .filter(|csr| {
                    self.now.zip(csr.created).is_some_and(|(now, made)| now - made < KEPT_WHILE_PENDING)
                });
            let bootstrapping: HashSet<&str> = bootstrapping.filter_map(|csr| csr.subject_node()).collect();
            // Age alone proves nothing, as running kubelets renew. The control plane is started first.
            let do_most_ask = |only_control_plane: bool| {
                let nodes = self.latest.nodes.iter().filter(|node| node.control_plane || !only_control_plane);
                2 * nodes.clone().filter(|node| bootstrapping.contains(&*node.name)).count() > nodes.count()
            };
            let was_off = match self.excerpt() {
                Some(_) => self.latest.states(&ClusterFact::WasShutDown),
                None => do_most_ask(true) || do_most_ask(false),
            };
            // A node that signs in as itself has a client certificate.
            let back = since
                .filter_map(|csr| csr.requester_node().or(csr.subject_node().filter(|_| csr.is_issued())));
            was_off.then(|| back.map(NodeName::from).collect())
        };
        self.back_from_shutdown.get_or_init(find).as_ref()
    }
}
