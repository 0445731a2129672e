//! The problems of the sender's input, which the recipient must know of without learning its paths.

use crate::evidence::Problem;

/// How the one message begins that names a second file.
pub const OTHER_CLUSTER: &str = "It seems to be from another cluster";
/// How the messages of the commonest problems begin.
const OPENINGS: [&str; 6] = [
    OTHER_CLUSTER,
    "The archive was not read in full",
    "It could not be read",
    "Only its start was read",
    "It is empty",
    "Objects from here on were left out",
];
const ANY_OTHER: &str = "Something in it could not be read, or was in doubt";

/// Numbered in place of their files.
pub fn numbered(messages: impl ExactSizeIterator<Item = String>) -> Vec<Problem> {
    let digits = messages.len().to_string().len();
    let problem = |(number, message)| Problem {
        source: format!("The sender's input, problem {number:0digits$}").into(),
        message,
    };
    (1..).zip(messages).map(problem).collect()
}

/// The message, unless it may name a file.
pub fn without_paths(problem: &Problem) -> String {
    let is_file = |name: &str| name.contains('.') && problem.message.contains(name);
    let names_file = problem.message.starts_with(OTHER_CLUSTER)
        || problem.message.contains(['/', '\\'])
        || problem.source.split('/').any(is_file);
    if names_file { kind_of(problem) } else { problem.message.clone() }
}

/// Fixed words for the kind of problem.
pub fn kind_of(problem: &Problem) -> String {
    format!(
        "{}.",
        OPENINGS.into_iter().find(|opening| problem.message.starts_with(opening)).unwrap_or(ANY_OTHER)
    )
}
