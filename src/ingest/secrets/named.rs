//! A value whose name says that it is a credential, as in `Password: x`, `DB_TOKEN=x` or `--client-secret x`.

use std::ops::Range;

use super::value::{QUOTES, SPACES, after, block, key_column, place, quoted, scalar, word};
use crate::ingest::text::{first_line, from, up_to};

/// How a credential's name ends, in lower case and without punctuation.
#[rustfmt::skip]
const ENDINGS: [&str; 28] = [
    "accesskey", "accountkey", "apikey", "authkey", "authorization", "bearer", "clientkey", "clientkeydata",
    "cookie", "credential", "credentials", "creds", "dockercfg", "dockerconfigjson", "encryptionkey", "passcode",
    "passphrase", "passwd", "password", "privatekey", "pwd", "secret", "secretkey", "sharedkey", "signingkey",
    "sshkey", "tlskey", "token",
];
/// These count only as a word of their own, and not in `bypass` or `oauth`.
const SHORT_ENDINGS: [&str; 2] = ["auth", "pass"];
/// In a sentence, these may be followed by their value with only a space between.
const SPOKEN: [&str; 5] = ["bearer", "passphrase", "passwd", "password", "token"];
/// The credential follows these in an HTTP header.
const SCHEMES: [&str; 6] = ["basic", "bearer", "digest", "negotiate", "ntlm", "token"];
/// How an error goes on after words such as `failed to get the secret:`, or after `invalid bearer`.
const ERROR_WORDS: &str = "authentication cannot connection context could couldn't dial error expired failed get \
    invalid missing no not open permission post secret secrets the timed token tokens unable unauthorized \
    unexpected x509";
const SEPARATORS: [&str; 5] = [":=", "=>", ":", "=", "%3D"];
/// A longer run of letters is no name, and a longer line is no single value.
const LONGEST_NAME: usize = 100;
const LONGEST_PHRASE: usize = 200;

/// The value of the name that holds `sign`.
pub fn value(text: &str, sign: Range<usize>) -> Vec<Range<usize>> {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
    let ahead = from(text, sign.end).bytes().take(LONGEST_NAME).take_while(is_in_name).count();
    let behind = up_to(text, sign.start).bytes().rev().take(LONGEST_NAME).take_while(is_in_name).count();
    let name = text.get(sign.start - behind..sign.end + ahead).filter(|name| is_credential(name));
    let found = name.and_then(|name| value_of(text, name));
    found.map(|value| place(text, value)).into_iter().collect()
}

fn is_credential(name: &str) -> bool {
    let mut letters = name.to_ascii_lowercase().into_bytes();
    letters.retain(u8::is_ascii_alphabetic);
    let ends_with = |ending: &str| letters.iter().rev().take(ending.len()).eq(ending.as_bytes().iter().rev());
    let is_last_word = |ending: &str| {
        let (before, last) =
            name.split_at_checked(name.len().saturating_sub(ending.len())).unwrap_or_default();
        let is_camel_case = last.starts_with(char::is_uppercase) && before.ends_with(char::is_lowercase);
        last.eq_ignore_ascii_case(ending) && (is_camel_case || !before.ends_with(char::is_alphabetic))
    };
    // Hosts are numbered, as in `token-2`, and a full stop ends a sentence.
    name.ends_with(char::is_alphabetic)
        && (ENDINGS.into_iter().any(ends_with) || SHORT_ENDINGS.into_iter().any(is_last_word))
}

fn value_of<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let (before, rest) = (up_to(text, place(text, name).start), after(text, name));
    // The approver says why it could not use a Machine "for serving cert authorization:".
    if is_in_user_name(before) || name == "authorization" && before.ends_with("serving cert ") {
        return None;
    }
    if before.ends_with('<') {
        return rest.strip_prefix('>')?.split(['<', '"', '\n']).next();
    }
    let rest = of_variable(rest).unwrap_or(rest);
    let is_name_quoted = rest.starts_with(QUOTES);
    let gap = rest.trim_start_matches(QUOTES).trim_start_matches(SPACES);
    let Some(value) = SEPARATORS.iter().find_map(|separator| gap.strip_prefix(separator)) else {
        return rest.starts_with(SPACES).then(|| after_space(name, gap))?;
    };
    let spaced = value.trim_start_matches(SPACES);
    if is_name_quoted {
        // JSON must stay well-formed, so only its strings are emptied.
        return quoted(spaced.trim_start_matches('[').trim_start());
    }
    match rest.as_bytes() {
        // Base64 may end in such letters, and a variable may be empty.
        [b'=', b'=' | b' ' | b'\n', ..] => None,
        [b'=' | b'%', ..] => credential(spaced),
        [b':', b'0'..=b'9', ..] if is_port(value) => None,
        [b':', b' ' | b'\t' | b'\n', ..] => after_colon(key_column(before), spaced),
        _ => credential(spaced),
    }
}

/// As in `system:serviceaccount:my-secret:default`.
fn is_in_user_name(before: &str) -> bool {
    let is_in_user = |byte: &u8| byte.is_ascii_alphanumeric() || b"-.:".contains(byte);
    let length = before.bytes().rev().take(LONGEST_NAME).take_while(is_in_user).count();
    from(before, before.len() - length).contains("system:")
}

fn is_port(value: &str) -> bool {
    let digits = value.bytes().take_while(u8::is_ascii_digit).count();
    digits <= 5 && !from(value, digits).starts_with(char::is_alphabetic)
}

/// A container's variable has its name in one field, and its value in the next.
fn of_variable(rest: &str) -> Option<&str> {
    let next = rest.trim_start_matches(|letter: char| letter.is_whitespace() || "\"\\,".contains(letter));
    next.strip_prefix("value").filter(|after_key| after_key.trim_start_matches(QUOTES).starts_with(':'))
}

/// Only a flag, or what does not look like a word, tells a value from the rest of a sentence.
fn after_space<'a>(name: &str, value: &'a str) -> Option<&'a str> {
    if name.starts_with('-') {
        return credential(value).filter(|_| !value.starts_with('-'));
    }
    let spoken = SPOKEN.into_iter().find(|spoken| name.eq_ignore_ascii_case(spoken))?;
    let value = value.strip_prefix("is ").unwrap_or(value);
    let is_word = |value: &str| {
        let is_plain = |letter: char| letter.is_ascii_lowercase() || ".:'-".contains(letter);
        value.chars().skip(1).all(is_plain) && value.len() < 16
    };
    let is_value = |found: &&str| {
        value.starts_with(QUOTES) || !is_word(found) || (spoken == "bearer" && !is_error_word(found))
    };
    credential(value).filter(is_value)
}

/// `column` is that of a YAML key. Any other name stands in a sentence.
fn after_colon(column: Option<usize>, value: &str) -> Option<&str> {
    if value.starts_with('\n') {
        // YAML folds a long sentence at any space.
        let below = value.trim_start();
        let margin = up_to(value, value.len() - below.len()).rsplit('\n').next()?;
        let is_structure = word(below).ends_with(':') || below.starts_with("- ");
        return credential(below).filter(|_| margin.len() > column.unwrap_or(0) && !is_structure);
    }
    match column {
        Some(column) if value.starts_with(['|', '>']) => Some(block(value, column)),
        // `secret: {name: a}` refers to a Secret, and holds none.
        _ if value.starts_with('{') => None,
        Some(_) if value.starts_with(char::is_alphanumeric) => {
            let line = first_line(value).trim_end();
            let is_phrase = line.len() <= LONGEST_PHRASE && !line.contains([':', '"', '\'']);
            if is_phrase { Some(line) } else { credential(value) }
        }
        _ => credential(value).filter(|found| !is_error_word(found)),
    }
}

fn is_error_word(word: &str) -> bool {
    ERROR_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word.trim_end_matches([':', '.'])))
}

/// The first value, or the one after it if that only names a scheme.
fn credential(rest: &str) -> Option<&str> {
    let rest = rest.trim_start_matches('[');
    let inside = rest.trim_start_matches(QUOTES);
    // Where no word follows a quote, it may be one that closes a string.
    if inside.starts_with(|letter: char| letter.is_whitespace() || ",}]".contains(letter)) {
        return None;
    }
    let first = scalar(rest);
    if !rest.starts_with(QUOTES) && SCHEMES.iter().any(|scheme| first.eq_ignore_ascii_case(scheme)) {
        return Some(scalar(after(rest, first).strip_prefix(SPACES)?)).filter(|next| !is_error_word(next));
    }
    Some(first)
}
