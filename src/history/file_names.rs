//! Short names for the files of the input, which tell apart those that share a name.

use itertools::Itertools;

use crate::evidence::SourcePath;

/// Folders that say nothing about what they hold. `manager` is the container of any operator.
const VAGUE: [&str; 2] = ["logs", "manager"];

/// The paths, ordered by their [`parts`].
#[derive(Debug)]
pub struct FileNames(Vec<SourcePath>);

impl FileNames {
    pub fn new(mut paths: Vec<SourcePath>) -> Self {
        paths.sort_unstable_by(|one, other| parts(one).cmp(parts(other)));
        Self(paths)
    }

    /// `csr-7wvgl.yaml`, or `machines/worker-8.yaml` beside `nodes/worker-8.yaml`.
    pub fn of(&self, path: &str) -> String {
        let (mut alike, mut name) = (&self.0[..], Vec::new());
        for (level, part) in parts(path).enumerate() {
            let start = alike.partition_point(|other| parts(other).nth(level) < Some(part));
            let end = alike.partition_point(|other| parts(other).nth(level) <= Some(part));
            if level == 0 || end - start < alike.len() {
                name.push(part);
            }
            alike = alike.get(start..end).unwrap_or_default();
            if alike.len() <= 1 {
                break;
            }
        }
        name.iter().rev().join("/")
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
}
