//! `csrlens collect`: saves what was read from a live cluster.

use std::io::{self, IsTerminal};
use std::path::Path;

use indicatif::DecimalBytes;

use super::collect::{Collect, gather, script};
use super::failure::Failure;
use super::files::InputPath;
use super::output::{print, warn};
use super::{destination, load};

pub fn run(Collect { output, force, dry_run, cluster }: Collect) -> Result<(), Failure> {
    if dry_run {
        return print(script(&cluster).as_bytes());
    }
    let planned = output.as_deref().unwrap_or(Path::new("csrlens-collect-TIME.tar.gz"));
    if !destination::is_standard_output(planned) {
        destination::check(planned, force)?;
    } else if io::stdout().is_terminal() {
        return Err(Failure::Call("an archive is not written to a terminal"));
    }

    let gathered = gather(&cluster)?;
    let path = output.as_deref().unwrap_or(Path::new(&gathered.name));
    if destination::is_standard_output(path) {
        print(&gathered.bytes)?;
    } else {
        destination::save(path, force, &gathered.bytes)?;
        print(format!("{}\n", path.display()).as_bytes())?;
    }
    let size = DecimalBytes(gathered.bytes.len() as u64);
    let load = load::load(vec![InputPath::Collected(gathered)]);
    load.reading.problems.iter().for_each(|problem| warn(&problem.message));
    warn(&format!("collected in {size}: {}", load.summary()));
    Ok(())
}
