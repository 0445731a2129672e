//! What limits a shutdown besides the kubelets' certificates, by OpenShift's manual on graceful shutdown and
//! on hibernation. No approval makes up for these.

use crate::evidence::{Duration, Time};
use crate::explain::Step;
use crate::explain::remedies::commands::Commands;
use crate::history::{History, Topology};

/// The installer's certificates are replaced within this time.
const FIRST_ROTATION: Duration = Duration::from_hours(24);
const LONGEST_HIBERNATION: Duration = Duration::from_hours(90 * 24);
const SIGNER_DATE: &str = r"get secret -n openshift-kube-apiserver-operator kube-apiserver-to-kubelet-signer -o jsonpath='{.metadata.annotations.auth\.openshift\.io/certificate-not-after}'";

/// What is wrong with shutting down now, or with staying off until then.
pub fn warnings(history: &History, back_on: Option<Time>) -> Vec<String> {
    let now = history.clock().filter(|_| history.topology == Topology::Standalone);
    let young = now.zip(history.installation_start()).filter(|(now, began)| *now - *began < FIRST_ROTATION);
    let young = young.map(|(_, began)| {
        format!(
            "Do not shut a cluster down on its first day: wait until {}, 24 h after its installation began.",
            (began + FIRST_ROTATION).date_and_minute()
        )
    });
    let off = back_on.zip(now).map(|(back_on, now)| back_on - now).filter(|off| *off > LONGEST_HIBERNATION);
    let long = off.map(|off| {
        format!("That is {off} off, and OpenShift supports a hibernation of 90 days at most. Approvals may not be enough.")
    });
    young.into_iter().chain(long).collect()
}

/// No input holds this date, which is in a Secret.
pub fn signer_step(history: &History) -> Option<Step> {
    let text = "Also be back before kube-apiserver-to-kubelet-signer expires, which it first does a year after installation. The input lacks that date.";
    (history.topology == Topology::Standalone)
        .then(|| Step::run(text, Commands::new(&history.topology).cluster(SIGNER_DATE)))
}
