//! Undoes what URLs, HTML, JSON, Markdown and mail do to the characters of a link.
//!
//! A text may mix these and need not be valid in any, so no parser of one of them fits. Only ASCII
//! matters, and the link's checksum tells whether the result is right.

/// A link in a redirector's URL, in HTML, in a JSON export.
const MAX_LAYERS: usize = 4;

/// The ASCII of a text, with its escapes undone. Dropping other bytes also undoes UTF-16.
pub fn plain(text: &[u8]) -> Vec<u8> {
    let mut text: Vec<u8> = text.iter().copied().filter(is_text).collect();
    for _ in 0..MAX_LAYERS {
        let inner = peel(&text);
        if inner.len() == text.len() {
            break;
        }
        text = inner;
    }
    text
}

/// Proofpoint's redirector writes `-` where a URL has `%`.
pub fn dashes(text: &[u8]) -> Vec<u8> {
    peel(&text.iter().map(|&byte| if byte == b'-' { b'%' } else { byte }).collect::<Vec<_>>())
}

fn is_text(byte: &u8) -> bool {
    (1..128).contains(byte)
}

fn peel(mut text: &[u8]) -> Vec<u8> {
    let mut inner = Vec::with_capacity(text.len());
    while let Some((&first, after)) = text.split_first() {
        let (code, rest) = escape(first, after).unwrap_or((first.into(), after));
        inner.extend(u8::try_from(code).ok().filter(is_text));
        text = rest;
    }
    inner
}

/// The character that an escape stands for, or 0 for none, and what follows it.
fn escape(first: u8, after: &[u8]) -> Option<(u32, &[u8])> {
    match (first, after) {
        (b'=', [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) => Some((0, rest)),
        (b'%' | b'=', _) => hex(after, 2),
        (b'\\', [b'u', rest @ ..]) => hex(rest, 4),
        (b'\\', [b'n' | b'r' | b't', rest @ ..]) => Some((b'\n'.into(), rest)),
        (b'\\', [mark, rest @ ..]) if mark.is_ascii_punctuation() => Some(((*mark).into(), rest)),
        (b'&', _) => entity(after),
        _ => None,
    }
}

fn hex(text: &[u8], digits: usize) -> Option<(u32, &[u8])> {
    let (digits, rest) = text.split_at_checked(digits)?;
    Some((number(digits, 16)?, rest))
}

fn number(digits: &[u8], radix: u32) -> Option<u32> {
    u32::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()
}

fn entity(text: &[u8]) -> Option<(u32, &[u8])> {
    let end = text.iter().take(10).position(|byte| *byte == b';')?;
    let code = match text.get(..end)? {
        [b'#', b'x' | b'X', digits @ ..] => number(digits, 16)?,
        [b'#', digits @ ..] => number(digits, 10)?,
        b"amp" => b'&'.into(),
        b"lt" => b'<'.into(),
        b"gt" => b'>'.into(),
        b"quot" => b'"'.into(),
        b"num" => b'#'.into(),
        b"period" => b'.'.into(),
        b"lowbar" => b'_'.into(),
        name if name.iter().all(u8::is_ascii_alphabetic) => 0,
        _ => return None,
    };
    Some((code, text.get(end + 1..)?))
}
