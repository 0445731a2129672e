//! What an error of a kubelet says.

use crate::evidence::{SymptomKind, Whereabouts};
use crate::explain::wording::prose::{Prose, prose};
use crate::explain::wording::words::{code, value};
use crate::history::PlacedSymptom;

/// What was seen, as one sentence without its full stop.
pub fn seen(placed: &PlacedSymptom) -> Prose {
    let symptom = &placed.symptom;
    let kubelet = match (&placed.node, &symptom.kubelet) {
        (Some(node), Whereabouts::Address(address)) if **node != **address => {
            prose!["the kubelet of ", value(node), " (", value(address), ")"]
        }
        (Some(node), _) => prose!["the kubelet of ", value(node)],
        (None, Whereabouts::Address(address)) => prose!["the kubelet at ", value(address)],
        (None, Whereabouts::Host(host)) => prose!["the kubelet of ", value(host)],
        (None, _) => "a kubelet".into(),
    };
    let date = |word: &str| symptom.boundary.map(|time| format!(" {word} {}", time.date_and_minute()));
    let host = placed.node.as_ref().map(|node| prose![" on ", value(node)]);
    match symptom.kind {
        SymptomKind::TlsInternalError => {
            prose!["A call to ", kubelet, " failed with ", code("tls: internal error")]
        }
        SymptomKind::NoServingCertificate => {
            prose!["The log of ", kubelet, " says ", code("no serving certificate available")]
        }
        SymptomKind::ServingCertificateExpired => {
            prose!["The serving certificate of ", kubelet, " expired", date("on")]
        }
        SymptomKind::Anonymous => prose!["The API server took ", kubelet, " for ", code("system:anonymous")],
        SymptomKind::ClientCertificateExpired => {
            prose!["The client certificate of ", kubelet, " expired", date("on")]
        }
        SymptomKind::OtherCertificateExpired => {
            prose!["An error", host, " shows a certificate that expired", date("on")]
        }
        SymptomKind::NotYetValid => {
            prose!["An error", host, " shows a certificate that is not valid", date("until")]
        }
    }
}
