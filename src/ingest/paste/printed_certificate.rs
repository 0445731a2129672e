//! A kubelet's certificate as `openssl x509 -text` prints it, or as `-subject -dates` do.

use jiff::civil::DateTime;

use super::request::{NAMES_HEADING, SUBJECT_LABELS, alt_names, subject};
use super::words::Words;
use crate::evidence::{Certificate, Span, Time};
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
    let find = |labels: [&str; 2]| labels.iter().find_map(|label| printout.find(label));
    let value = |labels| Some(from(printout, find(labels)?).split_once([':', '='])?.1);
    let mut end = find(SUBJECT_LABELS).unwrap_or_default();
    let names = printout.split_once(NAMES_HEADING).map(|(_, list)| {
        let mut words = Words::new(list);
        let names = alt_names(&mut words);
        end = end.max(printout.len() - words.rest().len());
        names
    });
    let certificate = || {
        let issuer = value(["Issuer:", "issuer="]).and_then(subject);
        let start = time(value(["Not Before", "notBefore"])?)?;
        let end = time(value(["Not After", "notAfter"])?)?;
        Some(Certificate {
            subject: subject(value(SUBJECT_LABELS)?)?.0,
            issuer: issuer.map(|(issuer, _)| issuer).unwrap_or_default(),
            may_serve: !printout.contains("Client Authentication"),
            // Only a serving certificate has names, and without them it cannot be compared with a request.
            names: names.filter(|names| !names.is_empty())?,
            is_ca: printout.contains("CA:TRUE"),
            ..Certificate::blank(Span { start, end })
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
