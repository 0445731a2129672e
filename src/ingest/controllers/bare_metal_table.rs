//! The table of `oc get baremetalhosts`, whose columns differ between releases and may be empty.

use itertools::Itertools;
use memchr::memmem;

use super::line::object_name;
use crate::evidence::{BareMetalHost, Fact, Origin};
use crate::ingest::findings::Findings;
use crate::ingest::paste::age;
use crate::ingest::provider_error::provider_error;
use crate::ingest::text::{LineCounter, from, line_before, up_to};

const HEADER_BYTES: usize = 400;
/// Of a row's cells, no more words come before ONLINE, and no more after it.
const WORDS_BEFORE: usize = 10;
const WORDS_AFTER: usize = 200;

#[derive(Clone, Copy)]
struct HostHeader {
    /// The offsets of its title CONSUMER, and of its end.
    at: usize,
    end: usize,
    has_namespace: bool,
    has_age: bool,
}

pub fn read(text: &str, out: &mut Findings) {
    let mut numbers = LineCounter::new(text, 1);
    let mut headers =
        memmem::find_iter(text.as_bytes(), " CONSUMER ").filter_map(|at| header_at(text, at)).peekable();
    while let Some(header) = headers.next() {
        let end = headers.peek().map_or(text.len(), |next| next.at);
        // Where the newlines were lost, the rows follow on the header's own line.
        let lines = text.get(header.end..end).unwrap_or_default().lines();
        for (place, (line, number)) in lines.zip(numbers.line_at(header.at)..).enumerate() {
            let (mut cells, known) = (cells(line), out.facts.len());
            while let Some(host) = take_row(&mut cells, header, out.origin(number)) {
                out.add(Fact::BareMetalHost(Box::new(host)));
            }
            if out.facts.len() == known && place > 0 && !line.contains("---") {
                break;
            }
        }
    }
}

fn header_at(text: &str, at: usize) -> Option<HostHeader> {
    let first_titles = Some(line_before(text, at, HEADER_BYTES)).filter(|titles| titles.contains("NAME"))?;
    let rest = from(text, at + up_to(from(text, at), HEADER_BYTES).find(" ERROR")? + " ERROR".len());
    let after_age = rest.trim_start_matches([' ', '\t', '|']).strip_prefix("AGE");
    Some(HostHeader {
        at,
        end: text.len() - after_age.unwrap_or(rest).len(),
        has_namespace: first_titles.contains("NAMESPACE"),
        has_age: after_age.is_some(),
    })
}

/// Without the marks of a quote or of a Markdown table.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', '|']).filter(|word| !word.trim_matches('>').is_empty())
}

/// `NAME [STATUS] STATE [CONSUMER] [BMC] [PROFILE] ONLINE [ERROR] [AGE]`
fn take_row<'a>(
    cells: &mut impl Iterator<Item = &'a str>,
    header: HostHeader,
    origin: Origin,
) -> Option<BareMetalHost> {
    let name = object_name(cells.nth(usize::from(header.has_namespace))?.rsplit('/').next()?)?;
    let is_online = |cell: &&str| ["true", "false"].contains(cell);
    let mut before =
        cells.by_ref().take(WORDS_BEFORE).take_while_inclusive(|cell| !is_online(cell)).collect_vec();
    before.pop().filter(is_online)?;
    let error = cells.take(WORDS_AFTER).take_while(|cell| !(header.has_age && age(cell).is_some())).join(" ");
    let words = before.join(" ");
    let is_machine =
        |cell: &&str| cell.contains('-') && object_name(cell).is_some() && !cell.starts_with("dell-");
    Some(BareMetalHost {
        name: name.into(),
        machine: before.iter().copied().find(is_machine).map(Into::into),
        state: BareMetalHost::STATES.into_iter().find(|state| words.contains(state)).map(str::to_owned),
        // The oldest releases print the message, and later ones its type.
        error: if error.ends_with(" error") {
            provider_error(Some(&error), None)
        } else {
            provider_error(None, Some(&error))
        },
        updated: None,
        origin,
    })
}
