//! The approver's logic as one pure function: rules, a request and a world give a trace of checks.
//!
//! It reproduces upstream's quirks, and knows nothing of logs or wording.

mod chain;
mod check;
mod client;
mod egress;
mod flow;
mod gate;
mod renewal;
mod rules;
mod serving;
mod trace;
mod wmco;
mod world;

pub use chain::anchors;
pub use check::{Check, Group, Outcome, Seen, Test};
pub use client::matches_internal_dns;
pub use egress::holds_address;
pub use flow::{Flow, NotClient, judged_name};
pub use gate::{counts_as_pending, pending_limit};
pub use rules::{Behaviour, RuleSet};
pub use serving::{lists_ip, lists_name};
pub use trace::{Decision, Trace, Verdict};
pub use wmco::replay_wmco;
pub use world::{Chain, Kubelet, Load, World};

use crate::evidence::Csr;

/// One look by the approver. Checks after the one that decides are evaluated too.
pub fn replay<'a>(rules: RuleSet, csr: &'a Csr, world: &'a World<'a>) -> Trace<'a> {
    let mut trace = Trace::new(rules, Flow::of(rules, csr));
    gate::check(&mut trace, csr, world);
    if let Some(request) = csr.decoded() {
        match trace.flow {
            Flow::Client => client::check(&mut trace, csr, world),
            Flow::Serving(_) => {
                serving::check_request(&mut trace, csr, world);
                renewal::check(&mut trace, request, world);
                serving::check_machine(&mut trace, request, world);
                egress::check(&mut trace, request, world);
            }
            Flow::Unknown => {}
        }
    }
    trace
}

/// The decision of [`replay`], without the work of checks that the gate makes moot.
pub fn decide(rules: RuleSet, csr: &Csr, world: &World) -> Decision {
    let mut gate = Trace::new(rules, Flow::Unknown);
    gate::check(&mut gate, csr, world);
    match gate.decision() {
        decision if decision.verdict == Verdict::Undetermined => replay(rules, csr, world).decision(),
        decision => decision,
    }
}
