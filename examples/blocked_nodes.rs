//! Prints the blocked nodes of a must-gather, and a link that shares the case.
//!
//! `cargo run --example blocked_nodes -- tests/cases/windows-second-nic/must-gather.tar.gz`

use std::error::Error;
use std::fs::File;

use csrlens::Case;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("give the path of a must-gather archive")?;
    let case = Case::read([(&path, File::open(&path)?)])?;
    for node in case.blocked_nodes() {
        println!("{node} is blocked");
    }
    println!("{}", case.link("https://example.com/csrlens.html")?);
    Ok(())
}
