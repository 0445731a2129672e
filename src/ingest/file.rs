//! The costly stage: hands one file to its reader, and records what became of it.

use super::decode::Found;
use super::entry::{Content, Entry};
use super::findings::{Findings, LISTABLE};
use super::layout::{self, Role};
use super::object::{Documents, Hint, Shown};
use super::text::{self, LineCounter};
use super::{
    approvers, audit, certificates, controllers, decode, expiry, export, host, log, long_log, obfuscation,
    paste, secrets, symptom, uncollected,
};
use crate::evidence::{
    ClusterFact, Fact, Outline, Reading, Source, SourceText, SourceUse, Span, Time, Topic,
};

/// Reads one entry. Entries can be read in any order, and on any thread.
pub fn read(entry: Entry) -> Reading {
    let Entry { path, bytes, content } = entry;
    let mut out = Findings::new(&path);
    let (mut kept, mut outline, mut files) = (None, Outline::default(), 1);
    match content {
        Content::Skipped => {}
        Content::Unlisted(count) => files = count,
        Content::Unreadable(cause) => lose(&format!("It could not be read: {cause}."), &mut out),
        Content::CutArchive(cause) => {
            out.problem(format_args!("The archive was not read in full: {cause}."));
            out.damage(LISTABLE);
        }
        Content::Audit(sifted, cut) => {
            match cut {
                Some(cause) => out.problem(format_args!("Only its start was read: {cause}.")),
                // HyperShift's sidecar has no earlier run, as a rule.
                None if sifted.span.is_none() && !path.contains("previous") => {
                    out.problem("It holds no audit events, as when it could not be fetched from its node.");
                }
                None => {}
            }
            audit::read(sifted, &mut out);
        }
        Content::LongLog(blocks, cut) => {
            let actor = if let Role::Log(actor) = Role::of(&path) { Some(actor) } else { None };
            match long_log::read(blocks, actor, &mut out) {
                Ok(text) => {
                    kept = Some(text);
                    lose_end(cut, &mut out);
                }
                // Other pieces may lie across the blocks.
                Err(blocks) => {
                    if let Some(text) =
                        read_whole(long_log::join(blocks, bytes), Role::Unknown, false, cut, &mut out)
                    {
                        (outline, kept) = (Outline::of(&text), Some(long_log::pack(&text)));
                    }
                }
            }
        }
        Content::File { data, sieved, cut } => {
            if let Some(text) = read_whole(data, Role::of(&path), sieved, cut, &mut out) {
                (outline, kept) = (Outline::of(&text), Some(SourceText::Plain(text.into())));
            }
        }
    }
    let problems = out.take_problems();
    let used = if has_evidence(&out) {
        SourceUse::Used
    } else if problems.is_empty() {
        SourceUse::Skipped
    } else {
        SourceUse::Unreadable
    };
    let (Findings { path, facts, .. }, text) = (out, kept.filter(|_| used == SourceUse::Used));
    Reading { facts, sources: vec![Source { path, files, bytes, used, text, outline }], problems }
}

/// Returns the text to keep, if it holds evidence.
fn read_whole(
    data: Vec<u8>,
    role: Role,
    sieved: bool,
    cut: Option<String>,
    out: &mut Findings,
) -> Option<String> {
    let text = decode::as_text(data);
    // A log is empty whenever its program had nothing to say.
    let is_missed = text.trim().is_empty() && matches!(role, Role::Objects(_) | Role::Unknown);
    let is_from_program = matches!(
        role,
        Role::Objects(_) | Role::Log(_) | Role::Controller(_) | Role::Journal | Role::NotCollected
    );
    let text = if is_from_program { text } else { unwrap(text, out) };
    // An export is renamed, and is then no longer what its name said.
    let role = if is_from_program { role } else { Role::of(&out.path) };
    // A certificate is public, even where it lies in a Secret that is about to be blanked.
    let loose = if is_from_program || sieved { Found::default() } else { certificates::find(&text) };
    let text = secrets::blank(text, loose.hidden_keys.clone());
    // The last line of a file that was cut off could be misread.
    let end = if cut.is_some() { text.rfind('\n').unwrap_or_default() } else { text.len() };
    if is_missed && !sieved {
        lose("It is empty.", out);
    } else {
        read_text(text::up_to(&text, end), role, sieved, cut.is_some(), out);
        certificates::add(loose, out);
    }
    lose_end(cut, out);
    has_evidence(out)
        .then(|| if out.unneeded.is_empty() { text } else { text::without_lines(&text, &out.unneeded) })
}

fn has_evidence(out: &Findings) -> bool {
    out.facts.iter().any(|fact| !matches!(fact, Fact::Damaged(..)))
}

fn lose_end(cut: Option<String>, out: &mut Findings) {
    if let Some(cause) = cut {
        lose(&format!("Only its start was read: {cause}."), out);
    }
}

/// Takes off what an export, a mail program or a ticket system put around the text.
fn unwrap(text: String, out: &mut Findings) -> String {
    // Audit events would pass for the records of an export, and their bodies for bare objects.
    let mut taken = audit::take_events(text);
    match export::unwrap(&taken.rest) {
        Some(export) if export.keeps_lines => taken.rest = export.text,
        Some(export) => taken = taken.below(export.text),
        None => {}
    }
    if !taken.keeps_lines {
        // Citations count the lines of the log, and must not pass for those of the file.
        out.path = format!("{} (as a log)", out.path).into();
    }
    audit::read(taken.sifted, out);
    paste::repair(taken.rest)
}

/// Reports a loss, after which the file's topic can no longer be complete.
fn lose(message: &str, out: &mut Findings) {
    out.problem(message);
    out.damage(topic_of(&out.path, Role::of(&out.path)));
}

fn topic_of(path: &str, role: Role) -> Option<Topic> {
    match role {
        Role::Objects(_) | Role::Log(_) => role.topic(),
        _ => layout::suggested_by(path),
    }
}

fn read_text(text: &str, role: Role, sieved: bool, is_cut: bool, out: &mut Findings) {
    // In a tree the paths say what is complete, and `settle` reads them.
    let selective = is_cut || matches!(role, Role::Objects(_));
    let hint = Hint { topic: topic_of(&out.path, role), name: None, selective };
    let is_free_text = matches!(role, Role::Journal | Role::Unknown | Role::Irrelevant);
    // First, because the commands and the version in a paste count only where it holds evidence.
    if is_free_text {
        symptom::find(text, &out.path, sieved).into_iter().for_each(|found| out.add(Fact::Symptom(found)));
        host::read(text, sieved, out);
        approvers::read_lines(text, out);
        if role != Role::Journal && !sieved {
            controllers::find(text, out);
        }
    }
    match role {
        Role::Controller(controller) => controllers::read_log(text, controller, is_cut, out),
        _ if sieved => log::read(text, None, out),
        Role::Journal => log::read(text, None, out),
        Role::Log(actor) => log::read(text, Some(actor), out),
        Role::Timestamp => {
            if let Some(span) = Span::around(text.lines().filter_map(Time::from_go)) {
                out.cluster(ClusterFact::Gathered(span), 1);
            }
        }
        Role::NotCollected => uncollected::read(text, out),
        Role::Watermark if Time::from_go(text).is_some() => out.cluster(ClusterFact::Obfuscated, 1),
        Role::Objects(_) if is_cut => {}
        Role::Objects(_) => read_objects(text, hint, out),
        _ => {
            // A file that is called YAML or JSON and is neither deserves to be told so.
            if !paste::read(text, hint, out) && out.facts.is_empty() && layout::is_document(&out.path) {
                read_objects(text, Hint::default(), out);
            }
        }
    }
    if is_free_text {
        expiry::read(text, out);
    }
    obfuscation::note(obfuscation::line_of_token(text, 1), out);
}

/// Reads a file that a program wrote, in which anything but whole objects is damage.
fn read_objects(text: &str, hint: Hint, out: &mut Findings) {
    let mut documents = Documents { hint, out };
    let start = text.trim_ascii_start();
    if start.starts_with(['{', '[']) {
        if let Err(fault) = documents.json(start, LineCounter::new(text, 1).line_at(text.len() - start.len()))
        {
            lose(&fault.to_string(), out);
        }
    } else {
        documents.yaml(text, 1, Shown::Whole, &mut |documents, fault, _, _| {
            lose(&fault.to_string(), documents.out)
        });
    }
    // A file for one object, in the folder of its kind, has to hold one.
    let is_of_folder = matches!(hint.topic, Some(Topic::Csrs | Topic::Machines | Topic::Nodes));
    if is_of_folder && out.facts.is_empty() && !text.contains("items") {
        lose("It holds no object of the kind that its folder names.", out);
    }
}
