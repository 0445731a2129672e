//! Keeps text from the input plain text, in a terminal, HTML and JSON.

use serde::Serialize;

/// Spells out whatever could move a cursor, hide text or reorder it.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_invisible(letter) { shown.extend(letter.escape_default()) } else { shown.push(letter) }
    }
    shown
}

pub(super) fn as_html(text: &str) -> String {
    visible(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub(super) fn json_document(value: &impl Serialize) -> String {
    printable(serde_json::to_string_pretty(value).unwrap_or_default())
}

pub fn json_line(value: &impl Serialize) -> String {
    printable(serde_json::to_string(value).unwrap_or_default())
}

/// JSON must escape only the first 32 controls, and a terminal obeys more than those.
fn printable(json: String) -> String {
    let is_raw = |letter: char| letter >= '\u{7f}' && is_invisible(letter);
    if !json.contains(is_raw) {
        return json + "\n";
    }
    let mut safe = String::with_capacity(json.len());
    for letter in json.chars() {
        if is_raw(letter) {
            safe.extend(letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            safe.push(letter);
        }
    }
    safe + "\n"
}

/// Controls, the marks of direction, and the characters that have no width.
fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || matches!(
            letter,
            '\u{ad}'
                | '\u{61c}'
                | '\u{200b}'..='\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{206f}'
                | '\u{feff}'
                | '\u{e0000}'..='\u{e007f}'
        )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_cannot_be_seen_is_spelled_out_and_json_still_reads_back() {
        let name = "w\u{9b}\u{61c}\u{2060}\u{feff}\u{e0041}-1";
        assert_eq!(visible(name), r"w\u{9b}\u{61c}\u{2060}\u{feff}\u{e0041}-1");
        let json = json_line(&name);
        assert!(json.is_ascii());
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), name);
    }
}
