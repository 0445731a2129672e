//! Links, case files and redacted reports.

use itertools::Itertools;

use super::{Case, Error, Format, LinkError, ShareError};
use crate::evidence::{Excerpt, Topic};
use crate::explain::{self, count, prose, value};
use crate::report::build;
use crate::report::view::{Prose, Scope, Selection, ShareOffer, ShareRequest};
use crate::share::{self, Opened, Package, Receipt, Redaction, Request, View};

/// Tickets and chat cut longer links.
const TICKET_LENGTH: usize = 8000;
/// Firefox opens nothing much longer.
const BROWSER_LENGTH: usize = 1_000_000;

impl Case {
    /// A link to the whole case, with names and addresses replaced. `base_url` is where the recipient's
    /// copy of the page is.
    ///
    /// # Errors
    /// When the shared copy would give another answer, or would still hold an original name.
    pub fn link(&self, base_url: &str) -> Result<String, Error> {
        let package = self.package(Scope::Everything, true, Selection::Overview);
        package.map(|package| package.link(base_url)).map_err(|error| Error(error.to_string()))
    }

    pub(crate) fn package(&self, scope: Scope, redact: bool, view: Selection) -> Result<Package, ShareError> {
        let evidence = &self.analysis.history.evidence;
        if !evidence.decoded.is_empty() && evidence.csrs.is_empty() && !evidence.shows_cluster() {
            return Err(ShareError::OnlyCertificates);
        }
        let (earlier, none) = (self.redaction(), Redaction::default());
        // A case of nothing but pseudonyms has no real names to keep, and must still say so.
        let is_redacted = redact || (earlier.is_some() && self.loads == 1);
        let redaction = is_redacted.then(|| earlier.unwrap_or(&none));
        share::package(&self.analysis, Request { scope, view, scenario: &self.scenario, redaction })
    }

    /// Present when some of the names are the pseudonyms of a share.
    pub(crate) fn redaction(&self) -> Option<&Redaction> {
        self.receipt.as_ref()?.redaction.as_ref()
    }

    pub(crate) fn share(&self, request: &ShareRequest) -> Result<ShareOffer, ShareError> {
        let package = self.package(request.scope, request.redact, request.selection)?;
        let link = package.link(&request.base_url);
        let shared = &package.analysis;
        let telling = shared.csrs().rev().min_by_key(|csr| (csr.status(), !csr.code().is_fault()));
        let mark = package.receipt.redaction.as_ref().and_then(|redaction| redaction.keys.last());
        let is_redacted = package.receipt.redaction.is_some();
        let names = if is_redacted { "generated CSR names" } else { "all names and addresses" };
        Ok(ShareOffer {
            case_file: package.case_file().into_bytes(),
            preview: telling
                .map_or_else(|| explain::headline(shared).0.into(), |csr| explain::explanation(csr).text),
            kept: format!(
                "Kept: {}, {}, times, release, platform and {names}. Left out: keys, signatures, paths and other log text.",
                count(shared.nodes.len(), "node"),
                count(shared.facts.len(), "CSR"),
            ),
            warnings: self.share_warnings(Some(&link), request.redact),
            opens: link.len() <= BROWSER_LENGTH,
            data: build::all_text(shared),
            key_file_name: format!("csrlens-key-{}.txt", mark.map_or("", String::as_str)),
            key: package.key,
            link,
        })
    }

    /// `link` is `None` for a case file, whose length does not matter.
    pub(crate) fn share_warnings(&self, link: Option<&str>, redact: bool) -> Vec<String> {
        let length = link.map_or(0, str::len);
        let limit =
            if length > BROWSER_LENGTH { "a browser will open" } else { "tickets and chat often keep" };
        let too_long = format!(
            "The link has {length} characters, more than {limit}. Share fewer nodes, or use a case file."
        );
        let unmasks = "The input was obfuscated, but its requests still hold the real names and addresses, and so does this output.";
        let warnings = [
            (length > TICKET_LENGTH, too_long),
            (!redact && self.analysis.history.is_obfuscated(), unmasks.to_owned()),
        ];
        warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text).collect()
    }

    pub(crate) fn export(&self, format: Format, scope: Scope, redact: bool) -> Result<String, ShareError> {
        if !redact {
            return Ok(self.report(format, scope, false));
        }
        let view = if let Scope::Node(id) = scope { Selection::Node(id) } else { Selection::Overview };
        let Package { analysis, scenario, receipt, view, .. } = self.package(scope, true, view)?;
        let copy = Self { analysis, scenario, receipt: Some(receipt), loads: 1, fingerprints: Vec::new() };
        let scope =
            if let Selection::Node(id) = copy.selection(&view) { Scope::Node(id) } else { Scope::Everything };
        Ok(copy.report(format, scope, false))
    }

    /// Adds the evidence of a link or a case file, and returns what its sender was looking at.
    pub(crate) fn open_shared(&mut self, input: &[u8]) -> Result<Selection, LinkError> {
        let Opened { reading, scenario, view, receipt } = share::open(input)?;
        if receipt.redaction.is_some() && self.redaction().is_some() {
            return Err(LinkError::SecondRedacted);
        }
        self.add(reading);
        let redaction = receipt.redaction.or_else(|| self.receipt.take()?.redaction);
        (self.scenario, self.receipt) = (scenario, Some(Receipt { redaction, ..receipt }));
        Ok(self.selection(&view))
    }

    fn selection(&self, view: &View) -> Selection {
        let found = match view {
            View::Overview => None,
            View::Node(name) => self.node_named(name).map(Selection::Node),
            View::Csr(name) => {
                self.analysis.csrs().rfind(|csr| csr.facts.name == *name).map(|csr| Selection::Csr(csr.id))
            }
        };
        found.unwrap_or_default()
    }

    /// What a shared case says of itself.
    pub(super) fn notices(&self) -> Vec<Prose> {
        let Some(receipt) = &self.receipt else { return Vec::new() };
        let part = self.analysis.history.excerpt().map(describe_part);
        let names = match (&receipt.redaction, self.loads > 1) {
            (Some(_), false) => " Names and addresses are pseudonyms.",
            (Some(_), true) => {
                " Its pseudonyms match nothing in the rest of the input, whose names are real."
            }
            (None, _) => " Names and addresses are as the sender had them.",
        };
        let keys = receipt.redaction.iter().flat_map(|redaction| &redaction.keys).join(" and ");
        let keys = (!keys.is_empty()).then(|| prose![" The sender's key is marked ", value(&keys), "."]);
        let mut notices = vec![prose!["Shared evidence, not verified.", part, names, keys]];

        let senders = receipt.causes.iter().map(|(name, cause)| (name, cause)).into_group_map();
        let moved = self.analysis.csrs().filter(|csr| {
            senders.get(&csr.facts.name).is_some_and(|causes| !causes.contains(&&Some(csr.code())))
        });
        if let [first, others @ ..] = &moved.collect::<Vec<_>>()[..] {
            let others = (!others.is_empty()).then(|| format!(" and {}", count(others.len(), "other CSR")));
            notices.push(prose![
                "The cause of ",
                value(&first.facts.name),
                others,
                " differs from what the sender saw with csrlens ",
                value(&receipt.version),
                "."
            ]);
        }
        notices
    }
}

fn describe_part(excerpt: &Excerpt) -> String {
    let shared = count(excerpt.nodes.len(), "node");
    if excerpt.complete.contains(&Topic::Nodes) {
        let all = (excerpt.node_count as usize).max(excerpt.nodes.len());
        format!(" It holds {shared} of a cluster of {all}, and says nothing of any other.")
    } else {
        format!(" It holds {shared} of a cluster of unknown size, and says nothing of any other.")
    }
}
