//! Prose in Jira's wiki markup.

use itertools::Itertools;

use super::escape::visible;
use crate::report::view::{Prose, Run};

/// Those that escaping leaves whole, each without its closing bracket.
const EMOTICONS: [&str; 9] = ["(x", "(y", "(n", "(i", "(/", "(on", "(off", "(flag", "(flagoff"];

pub(super) fn inline(text: &Prose) -> String {
    let run = |run: &Run| match run {
        Run::Text(text) => escaped(text),
        Run::Value(text) | Run::Code(text) => format!("{{{{{}}}}}", escaped(text.trim())),
        Run::Time(time) => time.clock(),
        Run::Link { text, url } => format!("[{}|{url}]", escaped(text)),
    };
    text.0.iter().map(run).collect()
}

/// Jira reads markup inside monospace too. What cannot be markup where it stands is left readable.
fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for (before, letter, after) in format!(" {} ", visible(text)).chars().tuple_windows() {
        let is_inside_word = before.is_alphanumeric() && after.is_alphanumeric();
        match letter {
            '-' | '_' if is_inside_word => safe.push(letter),
            '-' | '_' | '*' | '+' | '^' | '~' | '?' | '{' | '}' | '[' | ']' | '|' | '!' | '#' => {
                safe.extend(['\\', letter]);
            }
            // Links and emoticons: `https://`, `:D`, `;)`, `(x)`.
            ':' if "/DPp()".contains(after) => safe.push_str("&#58;"),
            ';' if after == ')' => safe.push_str("&#59;"),
            ')' if EMOTICONS.iter().any(|start| safe.ends_with(start)) => safe.push_str("&#41;"),
            // Two backslashes are a line break.
            '\\' | '&' | '<' => safe.push_str(&format!("&#{};", u32::from(letter))),
            _ => safe.push(letter),
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_addresses_stay_readable() {
        for text in
            ["worker-8.lab.example", "system:node:worker_8", "fe80::1", "current.log:812", "(10.0.0.1)"]
        {
            assert_eq!(escaped(text), text);
        }
    }

    #[test]
    fn nothing_becomes_markup_a_link_or_a_mention() {
        assert_eq!(escaped("}}{color:red}*a* -b- [~c] !d!"), r"\}\}\{color:red\}\*a\* \-b\- \[\~c\] \!d\!");
        assert_eq!(escaped(r"http://a \\ :D (x) &lt;"), "http&#58;//a &#92;&#92; &#58;D (x&#41; &#38;lt;");
    }
}
