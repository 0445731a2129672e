//! The command line: arguments and files in, a report out. It is not part of the library's API.

mod args;
mod collect;
mod each;
mod failure;
mod files;
mod load;
mod output;
mod parallel;
mod plan;
mod plugin;
mod status;

use std::io;
use std::path::Path;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use clap::CommandFactory;
use indicatif::DecimalBytes;
use itertools::Itertools;

use crate::case::{Case, Settings};
use crate::report::view::{Scenario, Scope, Selection};
use args::{Analyze, Arguments, Command, Decode, DecodeFormat, Inputs, Share};
use collect::{Cluster, Collect, destination};
use failure::Failure;
use files::Input;
use output::{print, save, warn, warn_of};
use status::Outcome;

/// Runs the command line.
pub fn main() -> ExitCode {
    let result = match plugin::arguments().command {
        Command::Analyze(arguments) if arguments.each => each::analyze(&arguments).map(ExitCode::from),
        Command::Analyze(arguments) => analyze(arguments),
        Command::Plan(arguments) => open(&arguments.inputs, Settings::default(), Scenario::default())
            .and_then(|(case, scope)| plan::run(&case, scope, &arguments))
            .map(|()| ExitCode::SUCCESS),
        Command::Share(arguments) => share(arguments),
        Command::Decode(arguments) => decode(&arguments),
        Command::Collect(arguments) => collect(arguments).map(|()| ExitCode::SUCCESS),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "csrlens", &mut script);
            print(&script).map(|()| ExitCode::SUCCESS)
        }
    };
    result.unwrap_or_else(|failure| {
        warn(&failure.to_string());
        Outcome::Unusable.into()
    })
}

fn analyze(arguments: Analyze) -> Result<ExitCode, Failure> {
    let (case, scope) = open(&arguments.inputs, arguments.settings(), arguments.what_if.scenario())?;
    let report = if arguments.redact {
        case.export(arguments.format.into(), scope, true)?
    } else {
        case.share_warnings(None, false).iter().for_each(|warning| warn(warning));
        case.report(arguments.format.into(), scope, AutoStream::choice(&io::stdout()) != ColorChoice::Never)
    };
    print(report.as_bytes())?;
    let blocked =
        case.blocked_nodes().any(|node| arguments.inputs.node.as_deref().is_none_or(|only| only == node));
    let outcome = Outcome::of(blocked, Some(case.verdict()), arguments.fail_on);
    // The process is about to end, and freeing a large case piece by piece takes a noticeable time.
    std::mem::forget(case);
    Ok(outcome.into())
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

fn collect(Collect { output, force, dry_run, cluster }: Collect) -> Result<(), Failure> {
    if dry_run {
        return print(collect::script(&cluster).as_bytes());
    }
    let trouble = |path: &Path, error| Failure::File(path.display().to_string(), error);
    let planned = output.as_deref().unwrap_or(Path::new("csrlens-collect-TIME.tar.gz"));
    destination::check(planned, force).map_err(|error| trouble(planned, error))?;

    let gathered = collect::gather(&cluster)?;
    let path = output.as_deref().unwrap_or(Path::new(&gathered.name));
    if destination::is_standard_output(path) {
        print(&gathered.bytes)?;
    } else {
        destination::save(path, force, &gathered.bytes).map_err(|error| trouble(path, error))?;
        print(format!("{}\n", path.display()).as_bytes())?;
    }
    let size = DecimalBytes(gathered.bytes.len() as u64);
    let load = load::load(vec![Input::Collected(gathered)]);
    load.reading.problems.iter().for_each(|problem| warn(&problem.message));
    warn(&format!("collected in {size}: {}", load.summary()));
    Ok(())
}

/// What the paths name, and then the live cluster if that is asked for.
fn find(Inputs { paths, live, cluster, .. }: &Inputs) -> Result<Vec<Input>, Failure> {
    let mut inputs = files::find(paths)?;
    if *live {
        inputs.push(Input::Collected(collect::gather(cluster)?));
        if cluster.kubeconfig.is_some() || cluster.context.is_some() {
            warn("give any suggested command the same --kubeconfig or --context");
        }
    } else if *cluster != Cluster::default() {
        return Err(Failure::Call("an option for a live cluster needs --live beside other inputs"));
    }
    Ok(inputs)
}

fn open(inputs: &Inputs, settings: Settings, scenario: Scenario) -> Result<(Case, Scope), Failure> {
    let mut case = Case::with(settings);
    case.take_in(load::load(find(inputs)?))?;
    case.usable()?;
    warn_of(case.problems());

    let node_named = |name: &str| {
        case.node_named(name).ok_or_else(|| {
            let alike = case.node_names().sorted_by_key(|known| !known.contains(name));
            let more = if alike.len() > 5 { ", …" } else { "" };
            let known = if alike.len() == 0 { "none".to_owned() } else { alike.take(5).join(", ") + more };
            Failure::NoSuchNode { name: name.to_owned(), known }
        })
    };
    for assumption in &scenario.assumptions {
        node_named(assumption.node())?;
        // An assumption never changes the exit status, so one that makes no sense is only a warning.
        if let Some(objection) = case.objection(assumption, &scenario.assumptions) {
            warn(&format!("an assumption makes no sense: {objection}"));
        }
    }
    let scope = inputs.node.as_deref().map(node_named).transpose()?.map_or(Scope::Everything, Scope::Node);
    if !scenario.is_empty() {
        case.assume(scenario);
    }
    Ok((case, scope))
}
