//! The command line: arguments and files in, a report out. It is not part of the library's API.

mod analyze;
mod args;
mod collect;
mod decode;
mod destination;
mod each;
mod failure;
mod files;
mod load;
mod open;
mod output;
mod parallel;
mod plan;
mod plugin;
mod progress;
mod save;
mod share;
mod status;

use std::process::ExitCode;

use clap::CommandFactory;

use args::{Arguments, Command};
use failure::Failure;
use output::{print, warn};
use status::Exit;

/// Runs the command line.
pub fn main() -> ExitCode {
    let exit = run(plugin::arguments().command).unwrap_or_else(|failure| {
        warn(&failure.to_string());
        Exit::Unusable
    });
    exit.into()
}

fn run(command: Command) -> Result<Exit, Failure> {
    match command {
        Command::Analyze(arguments) if arguments.each => return each::analyze(&arguments),
        Command::Analyze(arguments) => return analyze::run(arguments),
        Command::Plan(arguments) => plan::run(&arguments)?,
        Command::Share(arguments) => share::run(arguments)?,
        Command::Decode(arguments) => decode::run(&arguments)?,
        Command::Collect(arguments) => save::run(arguments)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "csrlens", &mut script);
            print(&script)?;
        }
    }
    Ok(Exit::Passed)
}
