//! Short names for the files of the input, which tell apart those that share a name.

use itertools::Itertools;

use crate::evidence::SourcePath;

/// Folders that say nothing about what they hold. `manager` is the container of any operator.
const VAGUE: [&str; 2] = ["logs", "manager"];
/// A folder's name that ends in so many digits was generated. The last few tell it from another.
const GENERATED_DIGITS: usize = 16;
const TELLING_DIGITS: usize = 6;

/// The paths, ordered by their [`parts`].
#[derive(Debug)]
pub struct FileNames(Vec<SourcePath>);

impl FileNames {
    pub fn new(paths: Vec<SourcePath>) -> Self {
        // Most files have a name of their own, so their folders need not be compared.
        let named = paths.iter().map(|path| (parts(path).next(), path));
        let sorted = named.sorted_unstable_by(|(name, path), (other_name, other_path)| {
            name.cmp(other_name).then_with(|| parts(path).cmp(parts(other_path)))
        });
        Self(sorted.map(|(_, path)| path.clone()).collect())
    }

    /// `csr-7wvgl.yaml`, or `machines/worker-8.yaml` beside `nodes/worker-8.yaml`.
    pub fn of(&self, path: &str) -> String {
        let (mut alike, mut name) = (&self.0[..], Vec::new());
        for (level, part) in parts(path).enumerate() {
            let start = alike.partition_point(|other| parts(other).nth(level) < Some(part));
            let end = alike.partition_point(|other| parts(other).nth(level) <= Some(part));
            if level == 0 || end - start < alike.len() {
                name.push(if level == 0 { part.to_owned() } else { short(part) });
            }
            alike = alike.get(start..end).unwrap_or_default();
            if alike.len() <= 1 {
                break;
            }
        }
        name.iter().rev().join("/")
    }
}

/// `must-gather…431939` for a gather's folder, and `quay-io…a5e21d` for that of its image.
fn short(folder: &str) -> String {
    let digits = folder.bytes().rev().take_while(u8::is_ascii_hexdigit).count();
    let two_words = folder.match_indices(['-', '.']).nth(1).and_then(|(end, _)| folder.get(..end));
    match two_words.zip(folder.get(folder.len().saturating_sub(TELLING_DIGITS)..)) {
        Some((start, end)) if digits >= GENERATED_DIGITS => format!("{start}…{end}"),
        _ => folder.to_owned(),
    }
}

/// The file's own name, then its folders from the inside out.
fn parts(path: &str) -> impl Iterator<Item = &str> {
    let mut parts = path.rsplit('/');
    parts.next().into_iter().chain(parts.filter(|folder| !VAGUE.contains(folder)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_only_the_folders_that_tell_it_apart() {
        let paths = ["one/a/logs/x.log", "one/b/logs/x.log", "two/b/logs/x.log", "x.log", "one/a/y.log"];
        let names = FileNames::new(paths.map(SourcePath::from).into());
        assert_eq!(
            paths.map(|path| names.of(path)),
            ["a/x.log", "one/b/x.log", "two/b/x.log", "x.log", "y.log"]
        );
    }

    #[test]
    fn a_generated_folder_is_shortened() {
        let paths = [
            "must-gather.local.2314905549105330940/quay-io-ocp-sha256-d0f6962b104b2eaad889/x.log",
            "must-gather.local.5212113964816431939/quay-io-ocp-sha256-d0f6962b104b2eaad889/x.log",
            "must-gather.local.before/quay-io-ocp-sha256-de5b78157fc7917531f7/x.log",
            "must-gather.local.after/quay-io-ocp-sha256-de5b78157fc7917531f7/x.log",
        ];
        let names = FileNames::new(paths.map(SourcePath::from).into());
        assert_eq!(names.of(paths[1]), "must-gather…431939/quay-io…aad889/x.log");
        assert_eq!(names.of(paths[2]), "must-gather.local.before/quay-io…7531f7/x.log");
    }
}
