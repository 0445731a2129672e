//! Blanks Secrets, private keys and credentials before anything else sees the text.
//!
//! It goes by the text alone, so that it also works on what is cut off or will not parse.

mod fragments;
mod named;
mod objects;
mod search;
mod unnamed;
mod value;

use std::ops::Range;
use std::sync::LazyLock;

use super::text::from;
use search::{SecretFinder, SignSearch};

/// Each word that may stand near a secret, in lower case, with what finds the secret from there.
const SIGNS: [(&str, SecretFinder); 20] = [
    ("auth", named::value),
    ("bearer", named::value),
    ("cookie", named::value),
    ("cred", named::value),
    ("dockerc", named::value),
    ("key", named::value),
    ("pass", named::value),
    ("pwd", named::value),
    ("secret", named::value),
    ("token", named::value),
    ("data", fragments::below_data),
    ("type: ", fragments::above_type),
    ("private key-----", unnamed::pem_key),
    ("ls0tls1crudjti", unnamed::encoded_key),
    ("sha256~", unnamed::openshift_token),
    ("eyj", unnamed::encoded_json),
    ("://", unnamed::in_url),
    (" login ", unnamed::in_login),
    ("sshpass", unnamed::in_login),
    ("curl ", unnamed::in_curl),
];

static SEARCH: LazyLock<SignSearch> = LazyLock::new(|| SignSearch::new(&SIGNS));

/// Returns the text with the same lines, less the secrets.
pub fn without_secrets(text: String) -> String {
    blank(text, Vec::new())
}

/// The same, and less what is in `ranges`.
pub fn blank(text: String, mut ranges: Vec<Range<usize>>) -> String {
    ranges.extend(objects::secret_objects(&text));
    ranges.extend(SEARCH.secrets_in(&text));
    if ranges.is_empty() {
        return text;
    }
    ranges.sort_by_key(|range| range.start);
    let mut kept = String::with_capacity(text.len());
    let mut done = 0;
    for range in ranges {
        kept.push_str(text.get(done..range.start).unwrap_or_default());
        kept.extend(text.get(done.max(range.start)..range.end).unwrap_or_default().matches('\n'));
        done = done.max(range.end);
    }
    kept + from(&text, done)
}
