//! `csrlens decode`.

use super::args::{Decode, DecodeFormat};
use super::failure::Failure;
use super::load;
use super::output::{print, wants_colour, warn_of};

pub fn run(arguments: &Decode) -> Result<(), Failure> {
    let decoding = load::decoding(&arguments.paths)?;
    warn_of(&decoding.problems);
    decoding.usable()?;
    let output = match arguments.format {
        DecodeFormat::Text => decoding.text(wants_colour()),
        DecodeFormat::Json => decoding.json(),
    };
    print(output.as_bytes())
}
