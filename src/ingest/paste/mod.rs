//! Text of unknown form.

use super::findings::Findings;
use super::object::Hint;

pub fn read(text: &str, hint: Hint, out: &mut Findings) {
    if text.trim_start().starts_with(['{', '[']) || text.starts_with("---") || text.starts_with("apiVersion")
    {
        super::file::read_objects(text, hint, out);
    } else {
        super::log::read(text, None, out);
    }
}
