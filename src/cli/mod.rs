//! The command line: arguments and files in, a report out. It is not part of the library's API.

mod args;
mod files;
mod load;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use clap::{CommandFactory, Parser};
use itertools::Itertools;

use crate::case::{Case, Settings, ShareError};
use crate::report::render::visible;
use crate::report::view::{Problem, Scenario, Scope, Selection};
use args::{Analyze, Arguments, Command, Decode, DecodeFormat, Inputs, Share};

const BLOCKED: u8 = 1;
const UNUSABLE: u8 = 2;
/// More problems than this are counted on standard error. The report lists them all.
const PROBLEMS_SHOWN: usize = 20;

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Case(#[from] crate::case::Error),
    #[error(transparent)]
    Share(#[from] ShareError),
    #[error("{0}: {1}")]
    File(String, io::Error),
    #[error("no node is named {name}; the input has {known}")]
    NoSuchNode { name: String, known: String },
}

/// Runs the command line.
pub fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Analyze(arguments) => analyze(arguments),
        Command::Share(arguments) => share(arguments),
        Command::Decode(arguments) => decode(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "csrlens", &mut script);
            print(&script).map(|()| ExitCode::SUCCESS)
        }
    };
    result.unwrap_or_else(|failure| {
        warn(&failure.to_string());
        ExitCode::from(UNUSABLE)
    })
}

fn analyze(arguments: Analyze) -> Result<ExitCode, Failure> {
    let settings =
        Settings { release: arguments.release, at: arguments.at, assume_complete: arguments.assume_complete };
    let (case, scope) = open(&arguments.inputs, settings, arguments.what_if.scenario())?;
    let report = if arguments.redact {
        case.export(arguments.format.into(), scope, true)?
    } else {
        case.share_warnings(None, false).iter().for_each(|warning| warn(warning));
        case.report(arguments.format.into(), scope, AutoStream::choice(&io::stdout()) != ColorChoice::Never)
    };
    print(report.as_bytes())?;
    let blocked =
        case.blocked_nodes().any(|node| arguments.inputs.node.as_deref().is_none_or(|only| only == node));
    // The process is about to end, and freeing a large case piece by piece takes a noticeable time.
    std::mem::forget(case);
    Ok(if blocked { ExitCode::from(BLOCKED) } else { ExitCode::SUCCESS })
}

fn share(arguments: Share) -> Result<ExitCode, Failure> {
    let (case, scope) = open(&arguments.inputs, Settings::default(), arguments.what_if.scenario())?;
    let view = if let Scope::Node(id) = scope { Selection::Node(id) } else { Selection::Overview };
    let package = case.package(scope, !arguments.keep_names, view)?;
    let link = arguments.output.is_none().then(|| package.link(&arguments.base_url));
    case.share_warnings(link.as_deref(), !arguments.keep_names).iter().for_each(|warning| warn(warning));
    if let Some((path, key)) = arguments.key.zip(package.key.as_ref()) {
        save(&path, key)?;
    }
    match arguments.output {
        Some(path) => save(&path, &package.case_file())?,
        None => print(format!("{}\n", link.unwrap_or_default()).as_bytes())?,
    }
    Ok(ExitCode::SUCCESS)
}

fn decode(arguments: &Decode) -> Result<ExitCode, Failure> {
    let decoding = load::decoding(&arguments.paths)?;
    warn_of(&decoding.problems);
    decoding.usable()?;
    let output = match arguments.format {
        DecodeFormat::Text => decoding.text(AutoStream::choice(&io::stdout()) != ColorChoice::Never),
        DecodeFormat::Json => decoding.json(),
    };
    print(output.as_bytes()).map(|()| ExitCode::SUCCESS)
}

fn open(inputs: &Inputs, settings: Settings, scenario: Scenario) -> Result<(Case, Scope), Failure> {
    let mut case = Case::with(settings);
    case.take_in(load::load(&inputs.paths)?)?;
    case.usable()?;
    warn_of(case.problems());

    let find = |name: &str| {
        case.node_named(name).ok_or_else(|| {
            let alike = case.node_names().sorted_by_key(|known| !known.contains(name));
            let more = if alike.len() > 5 { ", …" } else { "" };
            let known = if alike.len() == 0 { "none".to_owned() } else { alike.take(5).join(", ") + more };
            Failure::NoSuchNode { name: name.to_owned(), known }
        })
    };
    scenario.assumptions.iter().try_for_each(|assumption| find(assumption.node()).map(drop))?;
    let scope = inputs.node.as_deref().map(find).transpose()?.map_or(Scope::Everything, Scope::Node);
    if !scenario.is_empty() {
        case.assume(scenario);
    }
    Ok((case, scope))
}

/// A closed pipe, as after `| head`, is no error.
fn print(output: &[u8]) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(output).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::File("standard output".to_owned(), error))
        }
        _ => Ok(()),
    }
}

fn save(path: &Path, text: &str) -> Result<(), Failure> {
    std::fs::write(path, text).map_err(|error| Failure::File(path.display().to_string(), error))
}

fn warn_of(problems: &[Problem]) {
    problems
        .iter()
        .take(PROBLEMS_SHOWN)
        .for_each(|problem| warn(&format!("{}: {}", problem.source, problem.message)));
    if problems.len() > PROBLEMS_SHOWN {
        warn(&format!("and {} more problems", problems.len() - PROBLEMS_SHOWN));
    }
}

fn warn(message: &str) {
    // There is nowhere left to report a failure to write to standard error.
    let _ = writeln!(io::stderr(), "csrlens: {}", visible(message));
}
