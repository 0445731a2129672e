//! One look by the approver, from the gate to the last method.

use super::flow::Flow;
use super::rules::RuleSet;
use super::trace::{Decision, Trace, Verdict};
use super::world::World;
use super::{client, egress, gate, renewal, serving};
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
