//! A kubelet's certificate as `openssl x509 -text` prints it, or as `-subject -dates` do.

use jiff::civil::DateTime;

use super::request::{NAMES_HEADING, after_subject_label, alt_names, subject};
use super::words::Words;
use crate::evidence::{AltNames, Certificate, Span, Time};
use crate::ingest::text::{from, up_to};

/// An RSA-4096 key and a long list of names are printed before the last thing that is read.
const PRINTOUT_BYTES: usize = 8000;
const LINES_BYTES: usize = 1000;
const FIRST_LABELS: [&str; 3] = ["subject=", "issuer=", "notBefore="];

pub fn starts(text: &str) -> bool {
    text.strip_prefix("Certificate:").is_some_and(|rest| Words::new(rest).peek() == Some("Data:"))
        || FIRST_LABELS.iter().any(|label| text.starts_with(label)) && extent(text).contains("notAfter=")
}

/// Returns the certificate, if the printout shows its subject, its dates and what it is for, and its length.
pub fn parse(text: &str) -> (Option<Certificate>, usize) {
    let printout = extent(text);
    let at = |labels: &[&str]| labels.iter().find_map(|label| printout.find(label));
    let name = |label_at| Some(subject(after_subject_label(from(printout, label_at))?)?.0);
    let time = |labels: &[&str]| time(from(printout, at(labels)?).split_once([':', '='])?.1);
    let mut end = at(&["Subject:", "subject="]).unwrap_or_default();
    let names = at(&[NAMES_HEADING]).map_or_else(AltNames::default, |start| {
        let mut words = Words::new(from(printout, start + NAMES_HEADING.len()));
        let names = alt_names(&mut words);
        end = end.max(start + NAMES_HEADING.len() + words.read);
        names
    });
    let certificate = || {
        let issuer =
            at(&["Issuer:", "issuer="]).and_then(|start| subject(from(printout, start + "Issuer:".len())));
        Some(Certificate {
            subject: name(at(&["Subject:", "subject="])?)?,
            issuer: issuer.map(|(issuer, _)| issuer).unwrap_or_default(),
            validity: Span {
                start: time(&["Not Before", "notBefore"])?,
                end: time(&["Not After", "notAfter"])?,
            },
            // Only a serving certificate has names, and without them it cannot be compared with a request.
            may_serve: !printout.contains("Client Authentication"),
            names: Some(names).filter(|names| !names.is_empty())?,
            is_ca: printout.contains("CA:TRUE"),
            raw_subject: Vec::new(),
            raw_issuer: Vec::new(),
            key: None,
            signature: None,
            attested_anchors: None,
        })
    };
    (certificate(), end + 1)
}

/// Up to the next printout or command.
fn extent(text: &str) -> &str {
    let is_full = text.starts_with("Certificate:");
    let window = up_to(text, if is_full { PRINTOUT_BYTES } else { LINES_BYTES });
    let ends =
        ["Certificate:", "Certificate Request:", "openssl ", "`", if is_full { "\n$" } else { "\n\n" }];
    let end = ends.iter().filter_map(|end| from(window, 1).find(end)).min();
    end.map_or(window, |end| up_to(window, end + 1))
}

/// `May  1 10:00:00 2024 GMT`
fn time(text: &str) -> Option<Time> {
    let words: Vec<&str> = Words::new(text).take(4).collect();
    Time::from_utc(DateTime::strptime("%b %d %H:%M:%S %Y", words.join(" ")).ok()?)
}
