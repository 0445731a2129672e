//! Under the name `oc-csrlens` or `kubectl-csrlens`, a command with no input reads the live cluster.

use std::ffi::OsString;
use std::path::Path;

use clap::{Arg, Command, CommandFactory, FromArgMatches};

use super::args::Arguments;

const EXAMPLES: &str = "\
With no input, a command reads the cluster that you are logged in to. It changes nothing there.

Examples:
  oc csrlens                    which nodes are stuck, and why
  oc csrlens --node worker-8    one node, with its timeline and remedies
  oc csrlens plan               which requests are safe to approve
  oc csrlens collect            save the evidence, for the page or a ticket";

/// Parses the process's arguments, or ends it with the usage.
pub fn arguments() -> Arguments {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let mut command = Arguments::command();
    if let Some(host) = words.first().and_then(|program| host_of(Path::new(program))) {
        let examples = EXAMPLES.replace("oc csrlens", &format!("{host} csrlens"));
        command =
            command.bin_name(format!("{host} csrlens")).after_help(examples).mut_subcommands(live_by_default);
        let is_own = |word: &OsString| {
            command.find_subcommand(word).is_some()
                || ["help", "-h", "--help", "-V", "--version"].iter().any(|own| word == own)
        };
        if !words.get(1).is_some_and(is_own) {
            words.insert(1, "analyze".into());
        }
    }
    Arguments::from_arg_matches(&command.get_matches_from(words)).unwrap_or_else(|error| error.exit())
}

/// The program that found this one by its name.
fn host_of(program: &Path) -> Option<&'static str> {
    let name = program.file_stem()?.to_str()?.strip_suffix("-csrlens")?;
    ["oc", "kubectl"].into_iter().find(|host| *host == name)
}

fn live_by_default(command: Command) -> Command {
    if command.get_arguments().all(|argument| argument.get_id() != "live") {
        return command;
    }
    let unless_given = |live: Arg| {
        live.default_value("true").default_value_if("paths", clap::builder::ArgPredicate::IsPresent, "false")
    };
    command.mut_arg("live", unless_given).mut_group("source", |source| source.required(false))
}
