//! Harms a recording as real input gets harmed.

use itertools::Itertools;

use super::File;
use crate::evidence::{Duration, Time};

fn edit(files: &[File], applies: impl Fn(&str) -> bool, change: impl Fn(&mut Vec<String>)) -> Vec<File> {
    let edited = |(path, bytes): &File| {
        if !applies(path) {
            return (path.clone(), bytes.clone());
        }
        let mut lines = String::from_utf8_lossy(bytes).lines().map(str::to_owned).collect_vec();
        change(&mut lines);
        (path.clone(), (lines.join("\n") + "\n").into_bytes())
    };
    files.iter().map(edited).collect()
}

pub fn edit_logs(files: &[File], change: impl Fn(&mut Vec<String>)) -> Vec<File> {
    edit(files, |path| path.contains("machine-approver-controller") && path.ends_with(".log"), change)
}

/// Moves both the runtime's time and klog's at the start of each line.
pub fn shift_log_clock(files: &[File], seconds: i64) -> Vec<File> {
    let shifted = |line: &str| {
        let (stamp, record) = line.split_once(' ')?;
        let time = stamp.parse::<Time>().ok()? + Duration::from_seconds(seconds);
        let has_header = record.as_bytes().get(8) == Some(&b':');
        let record = if has_header {
            format!("{}{}{}", record.get(..1)?, time.format("%m%d %H:%M:%S"), record.get(14..)?)
        } else {
            record.to_owned()
        };
        Some(format!("{}{} {record}", time.format("%Y-%m-%dT%H:%M:%S"), stamp.get(19..)?))
    };
    edit_logs(files, |lines| lines.iter_mut().for_each(|line| *line = shifted(line).unwrap_or(line.clone())))
}

pub fn gathered_later(files: &[File], seconds: i64) -> Vec<File> {
    let later = |line: &str| {
        (Time::from_go(line).unwrap() + Duration::from_seconds(seconds)).format("%Y-%m-%d %H:%M:%S +0000 UTC")
    };
    edit(
        files,
        |path| path.ends_with("/timestamp"),
        |lines| lines.iter_mut().for_each(|line| *line = later(line)),
    )
}

pub fn without(files: &[File], word: &str) -> Vec<File> {
    files.iter().filter(|(path, _)| !path.contains(word)).cloned().collect()
}

/// The same files as another download or another gather would hold them.
pub fn under(folder: &str, files: &[File]) -> Vec<File> {
    files.iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes.clone())).collect()
}
