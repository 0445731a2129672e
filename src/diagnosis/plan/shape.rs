//! What no kubelet asks for. The approver lets some of it pass, and other clusters have no approver.

use super::advice::Veto;
use crate::diagnosis::danger::Key;
use crate::diagnosis::requests::facts::{CsrFacts, Kind};
use crate::evidence::Csr;
use crate::evidence::identity::{CLIENT_AUTH, DIGITAL_SIGNATURE, KEY_ENCIPHERMENT, NODES, SERVER_AUTH};

/// What sets it apart from a kubelet's request, as far as the input shows it.
pub fn irregularity(csr: &CsrFacts) -> Option<Veto> {
    let object = csr.object()?;
    let (purpose, is_serving) = match csr.kind? {
        Kind::Client => (CLIENT_AUTH, false),
        Kind::Serving => (SERVER_AUTH, true),
        Kind::Other => return None,
    };
    if let Some(usages) = &object.usages {
        let allowed = [DIGITAL_SIGNATURE, KEY_ENCIPHERMENT, purpose];
        if let Some(extra) = usages.iter().find(|usage| !allowed.contains(&usage.as_str())) {
            return Some(Veto::Usage(extra.clone()));
        } else if ![DIGITAL_SIGNATURE, purpose]
            .iter()
            .all(|needed| usages.iter().any(|usage| usage == needed))
        {
            return Some(Veto::Malformed);
        }
    }
    let request = object.decoded()?;
    if request.asks_for_powers {
        return Some(Veto::Powers);
    }
    let names = &request.names;
    let has_odd_names =
        !names.emails.is_empty() || !names.uris.is_empty() || (!is_serving && !names.is_empty());
    has_odd_names.then_some(Veto::Malformed)
}

/// Whether it shows all that a kubelet's request holds. A paste may have lost a part.
pub fn is_whole(csr: &CsrFacts) -> bool {
    let shows_group =
        csr.object().and_then(Csr::subject).is_some_and(|subject| subject.organizations == [NODES]);
    let shows_names = csr.requested().is_some_and(|names| !names.is_empty());
    shows_group && (shows_names || csr.kind == Some(Kind::Client))
}

/// A name or address of the request, its subject included, that every host has.
pub fn loopback(csr: &CsrFacts) -> Option<&str> {
    let names = csr.requested().into_iter().flat_map(|names| names.all());
    csr.node.as_deref().into_iter().chain(names).find(|name| Key::of(name).is_loopback())
}
