//! Rewrites the structured messages of klog, logr and zap in the form of their templates.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::header::zap_time;
use crate::evidence::Time;
use crate::ingest::text::{from, split_word};

const RECONCILER_ERROR: &str = "Reconciler error";
const CSR_KIND: &str = "CertificateSigningRequest";
const WMCO_ERROR: &str = "WMCO CSR Approver";
const WMCO_LOGGER: &str = "certificatesigningrequests";
/// WMCO's controller for the requests of its node daemon.
const DAEMON_CONTROLLER: &str = "wicd-csr";

pub enum Normalised<'a> {
    Message {
        text: Cow<'a, str>,
        /// A JSON line has its time inside.
        time: Option<Time>,
    },
    /// Understood, and from a controller that is not about nodes' CSRs.
    Unrelated,
}

pub fn normalise(message: &str) -> Normalised<'_> {
    // Preparing the search costs more than most lines do.
    let logr = memchr::memchr(b'=', message.as_bytes()).and_then(|_| message.split_once("\"msg\"="));
    let rewritten = match (message.as_bytes(), logr) {
        ([b'{', ..], _) => json_line(message),
        (_, Some((_, after_key))) => quoted(after_key),
        ([b'"', ..], None) => quoted(message),
        _ => console(message),
    };
    rewritten.unwrap_or(Normalised::Message { text: message.into(), time: None })
}

fn plain(text: String) -> Normalised<'static> {
    Normalised::Message { text: text.into(), time: None }
}

/// `"Message" key="value"`. Templates that name no key match as they stand.
fn quoted(message: &str) -> Option<Normalised<'static>> {
    let (title, pairs) = unquote(message)?;
    let value = |key: &str| pair(pairs, key);
    if let Some(csr) = title.starts_with("Certificate").then(|| value("csr")).flatten() {
        return Some(plain(format!("\"{title}\" csr=\"{csr}\"")));
    }
    let error = value("err").or_else(|| value("error"))?;
    if title != RECONCILER_ERROR {
        return Some(plain(format!("\"{title}\" err=\"{error}\"")));
    }
    let name = value("name").or_else(|| value(CSR_KIND));
    let kind = value("controllerKind").or_else(|| value("reconciler kind"));
    let kind = kind.or_else(|| value(CSR_KIND).map(|_| CSR_KIND.into()));
    reconciler_error(&error, name.as_deref(), kind.as_deref(), value("controller").as_deref())
}

fn reconciler_error(
    error: &str,
    name: Option<&str>,
    kind: Option<&str>,
    controller: Option<&str>,
) -> Option<Normalised<'static>> {
    if controller.is_some_and(|controller| controller.eq_ignore_ascii_case(DAEMON_CONTROLLER)) {
        let failed_write = error.strip_prefix("failed to approve CSR: ").zip(name);
        return Some(failed_write.map_or(Normalised::Unrelated, |(error, name)| {
            plain(format!("{DAEMON_CONTROLLER}: failed to approve CSR {name}: {error}"))
        }));
    }
    // Every operator built on controller-runtime writes this message, about objects of any kind.
    let is_about_csr = match (kind, controller) {
        (Some(kind), _) => kind == CSR_KIND,
        (_, Some(controller)) if controller.to_ascii_lowercase().contains("certificatesigningrequest") => {
            true
        }
        (_, Some(_)) => error.contains(" CSR"),
        (_, None) => error.contains(" CSR") || name.is_some_and(|name| name.contains("csr-")),
    };
    Some(if !is_about_csr {
        Normalised::Unrelated
    } else if error.starts_with(WMCO_ERROR) {
        plain(error.to_owned())
    } else {
        plain(format!("\"{RECONCILER_ERROR}\" err=\"{error}\" name=\"{}\"", name?))
    })
}

/// The text value of a key, which may itself be in quotes. That of a reference is its name.
fn pair<'a>(mut pairs: &'a str, wanted: &str) -> Option<Cow<'a, str>> {
    loop {
        let (key, rest) = pairs.split_once('=')?;
        let rest = rest.strip_prefix("{\"name\":").unwrap_or(rest);
        let (value, rest) = unquote(rest).unwrap_or_else(|| (Cow::Borrowed(""), split_word(rest).1));
        if key.trim_matches([' ', '"', '}']) == wanted && !value.is_empty() {
            return Some(value);
        }
        pairs = rest;
    }
}

/// Splits off a string in double quotes, and undoes its escapes.
pub fn unquote(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let mut rest = text.strip_prefix('"')?;
    let mut unescaped = String::new();
    loop {
        let (run, mark) = rest.split_at(memchr::memchr2(b'"', b'\\', rest.as_bytes())?);
        if let Some(after) = mark.strip_prefix('"') {
            return Some((if unescaped.is_empty() { run.into() } else { (unescaped + run).into() }, after));
        }
        let escaped = from(mark, 1).chars().next()?;
        unescaped.push_str(run);
        unescaped.push(if matches!(escaped, 'n' | 't') { ' ' } else { escaped });
        rest = from(mark, 1 + escaped.len_utf8());
    }
}

/// zap's console form, after the level: an optional logger, the message, and a JSON object.
fn console(message: &str) -> Option<Normalised<'static>> {
    let (first, rest) = split_word(message);
    let has_logger = first.starts_with("controller") && !first.ends_with(':');
    if !has_logger && !message.starts_with(RECONCILER_ERROR) {
        return None;
    }
    let (logger, rest) = if has_logger { (first, rest) } else { ("", message) };
    let (title, fields) = rest.split_at(rest.find('{').unwrap_or(rest.len()));
    Some(match (first_object(fields), fields.find(WMCO_ERROR)) {
        // The line was cut or wrapped, and the error is all that matters in it.
        (None, Some(error)) => plain(from(fields, error).split("\",").next()?.replace("\\\"", "\"")),
        (fields, _) => zap(logger, title.trim(), &fields.unwrap_or_default()),
    })
}

fn json_line(message: &str) -> Option<Normalised<'static>> {
    let fields = first_object(message)?;
    let text = |key: &str| fields.get(key).and_then(Value::as_str);
    let time = fields.get("ts").and_then(|time| zap_time(time.to_string().trim_matches('"')));
    Some(match zap(text("logger").unwrap_or_default(), text("msg")?, &fields) {
        Normalised::Message { text, .. } => Normalised::Message { text, time },
        Normalised::Unrelated => Normalised::Unrelated,
    })
}

fn first_object(text: &str) -> Option<Map<String, Value>> {
    serde_json::Deserializer::from_str(text).into_iter().next()?.ok()
}

fn zap(logger: &str, title: &str, fields: &Map<String, Value>) -> Normalised<'static> {
    let text = |key: &str| fields.get(key).and_then(Value::as_str);
    if title == RECONCILER_ERROR {
        let kind = text("controllerKind").or(text("reconciler kind"));
        let error =
            text("error").and_then(|error| reconciler_error(error, text("name"), kind, text("controller")));
        return error.unwrap_or_else(|| plain(title.to_owned()));
    }
    let logger = logger.to_ascii_lowercase();
    if logger.ends_with(DAEMON_CONTROLLER) {
        return match (text("CSR"), text("error")) {
            (Some(csr), _) => plain(format!("{DAEMON_CONTROLLER}: {title} {{\"CSR\": \"{csr}\"}}")),
            (_, Some(error)) => plain(format!("{DAEMON_CONTROLLER}: {title}: {error}")),
            _ => Normalised::Unrelated,
        };
    } else if !logger.ends_with(WMCO_LOGGER) {
        return Normalised::Unrelated;
    }
    let csr = ["CSR", "Name"]
        .into_iter()
        .find_map(|key| Some(format!("{title} {{\"{key}\": \"{}\"}}", text(key)?)));
    plain(csr.unwrap_or_else(|| title.to_owned()))
}
