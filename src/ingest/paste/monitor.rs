//! The lines of `oc adm node-image monitor` and `openshift-install agent monitor-add-nodes`.

use super::words::{Words, could_name_csr, is_address};
use crate::evidence::{Csr, CsrStatus, Form, Origin, identity};
use crate::ingest::text::up_to;

/// The monitor says one of these of a host once its client CSR is through, and does not name the CSR again.
const LATER_STEPS: [&str; 3] = ["Second CSR Pending approval", "Node joined cluster", "Node is Ready"];
/// It prints a few lines for each host, so the next step is near.
const LOOK_AHEAD_BYTES: usize = 16_000;

/// `CSR NAME with signerName SIGNER and username USER is Pending and awaiting approval`, after `before`.
pub fn pending_csr(before: &str, words: &mut Words, origin: &Origin) -> Option<Csr> {
    words.take_if(|word| word == "CSR")?;
    let name = words.take_if(could_name_csr)?;
    let signer = words.take_phrase("with signerName").then(|| words.next())??;
    let user = words.take_phrase("and username").then(|| words.next())??;
    words.take_phrase("is Pending").then_some(())?;
    let host = before.trim_ascii_end().rsplit(' ').next().and_then(|word| word.strip_suffix(':'));
    let label = host.filter(|host| is_address(host)).map_or(String::new(), |host| format!("{host}: "));
    let later = up_to(words.rest(), LOOK_AHEAD_BYTES);
    let has_moved_on = signer == identity::CLIENT_SIGNER
        && LATER_STEPS.iter().any(|step| later.contains(&format!("{label}{step}")));
    Some(Csr {
        name: name.into(),
        form: Form::Row,
        origin: origin.clone(),
        signer: Some(signer.to_owned()),
        requester: Some(user.to_owned()),
        status: (!has_moved_on).then(|| CsrStatus { issued: Some(false), ..CsrStatus::default() }),
        ..Csr::default()
    })
}
