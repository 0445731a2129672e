//! `csrlens analyze`, of one case.

use super::args::Analyze;
use super::collect::cluster_flags;
use super::failure::Failure;
use super::open::open;
use super::output::{print, wants_colour, warn};
use super::share::{check_files, save_key};
use super::status::Exit;
use crate::case::Case;

pub fn run(arguments: Analyze) -> Result<Exit, Failure> {
    let settings = arguments.settings();
    let Analyze { inputs, format, redact, keep_names, key, force, base_url, fail_on, what_if, .. } =
        arguments;
    let format = format.of_report();
    // A bug report goes to strangers.
    let redact = redact || (format.is_none() && !keep_names);
    if key.is_some() && !redact {
        return Err(Failure::Call("--key needs names to be replaced: give --redact or --format bug"));
    }
    check_files(&inputs, None, key.as_deref(), force)?;
    let (case, scope) = open(&inputs, settings, what_if.scenario())?;
    let flags = cluster_flags(&inputs.cluster);
    let flags = if redact { flags.with_placeholders() } else { flags };
    flags.apply_to_all_commands();
    case.share_warnings(None, redact).iter().for_each(|warning| warn(warning));

    let report = match format {
        Some(format) if !redact => case.report(format, scope, wants_colour()),
        _ => {
            let package = case.package(scope, redact, scope.selection())?;
            save_key(key.as_deref(), package.key.as_deref(), force)?;
            match format {
                Some(format) => {
                    let (copy, scope) = Case::as_received(package);
                    copy.report(format, scope, wants_colour())
                }
                None => Case::bug_report_of(package, &base_url),
            }
        }
    };
    print(report.as_bytes())?;
    let is_blocked = case.blocked_nodes().any(|node| inputs.node.as_deref().is_none_or(|only| only == node));
    let has_failed = fail_on.is_reached(Some(case.verdict()), is_blocked);
    // The process is about to end, and freeing a large case piece by piece takes a noticeable time.
    std::mem::forget(case);
    Ok(if has_failed { Exit::Failed } else { Exit::Passed })
}
