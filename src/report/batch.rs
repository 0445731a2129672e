//! Many cases at once: one line for each, and then counts by cause.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::Serialize;

use super::build::Identity;
use super::render::{json_line, visible};
use crate::diagnosis::{Analysis, CaseVerdict, Code, Deadline, Need, Outlook, Status};
use crate::evidence::Time;
use crate::explain::{self, count, defect};

/// The installer's longest name for a cluster. Rows are printed as they come, so no width can be measured.
const CLUSTER_WIDTH: usize = 27;
const UNUSABLE: &str = "unusable";

/// One row of `--each`. Its JSON is in `docs/cli.md`.
#[derive(Debug, Default, Serialize)]
pub struct BatchRow {
    input: String,
    cluster: Option<String>,
    release: Option<String>,
    /// `None` for an input that could not be used.
    pub verdict: Option<CaseVerdict>,
    /// Those that hold now. What only held a request up for a while is left out.
    causes: BTreeSet<String>,
    pub blocked: usize,
    /// Requests and certificates that can still do harm.
    dangers: usize,
    /// Nodes whose next serving renewal will be refused.
    refused_renewals: usize,
    back_on_before: Option<String>,
    /// With a date to be back on: the nodes that will then need manual approval, and those that may.
    manual_approvals: Option<usize>,
    possible_manual_approvals: Option<usize>,
    /// The names of the known defects that it matches.
    defects: Vec<&'static str>,
    summary: Option<String>,
    problems: usize,
    error: Option<String>,
    #[serde(skip)]
    deadline: Option<Time>,
}

impl BatchRow {
    pub fn new(input: &str, analysis: &Analysis) -> Self {
        let history = &analysis.history;
        let Identity { name, release, .. } = Identity::of(history);
        let open = analysis.groups().iter().filter(|group| group.status != Status::Fine);
        let causes =
            open.map(|group| group.code).chain(analysis.cluster.iter().map(|finding| finding.code()));
        let forecast = analysis.forecast();
        let deadline = Deadline::of(&forecast).map(|deadline| deadline.time);
        let needing = |need| {
            let back_on = history.settings.back_on.filter(|_| !forecast.is_empty())?;
            Some(forecast.iter().filter(|node| node.need(Some(back_on)) == need).count())
        };
        let defects = defect::matched(analysis, analysis.findings());
        Self {
            input: input.to_owned(),
            cluster: name.map(str::to_owned),
            release,
            verdict: Some(analysis.verdict),
            causes: causes.filter(|code| *code != Code::None).map(|code| code.to_string()).collect(),
            blocked: analysis.count_of(Status::Blocked),
            dangers: analysis.csrs().filter(|csr| csr.open_danger().is_some()).count(),
            refused_renewals: forecast.iter().filter(|node| node.renewal.outlook == Outlook::Refused).count(),
            back_on_before: deadline.map(|time| time.to_string()),
            manual_approvals: needing(Need::Yes),
            possible_manual_approvals: needing(Need::Maybe),
            defects: defects.into_iter().map(|known| defect::record(known).name).collect(),
            deadline,
            summary: Some(explain::headline(analysis).0),
            problems: history.latest.problems.len(),
            error: None,
        }
    }

    pub fn unusable(input: &str, error: String) -> Self {
        Self { input: input.to_owned(), error: Some(error), ..Self::default() }
    }

    pub fn json(&self) -> String {
        json_line(self)
    }

    fn verdict_word(&self) -> &'static str {
        match self.verdict {
            Some(CaseVerdict::Problem) => "problem",
            Some(CaseVerdict::Incomplete) => "incomplete",
            Some(CaseVerdict::Clear) => "clear",
            None => UNUSABLE,
        }
    }
}

pub struct BatchTable {
    input_width: usize,
    /// Whether the user has named a date to be back on.
    has_date: bool,
}

impl BatchTable {
    pub fn new<'a>(inputs: impl Iterator<Item = &'a str>, has_date: bool) -> Self {
        let widths = inputs.chain(["INPUT"]).map(|input| visible(input).chars().count());
        Self { input_width: widths.max().unwrap_or_default(), has_date }
    }

    pub fn header(&self) -> String {
        self.line([
            "INPUT",
            "CLUSTER",
            "RELEASE",
            "VERDICT",
            "DANGERS",
            "REFUSED-RENEWALS",
            "BACK-ON-BEFORE",
            "TO-APPROVE",
            "CAUSES",
        ])
    }

    pub fn row(&self, row: &BatchRow) -> String {
        // A gap has no cause, and its verdict still needs a reason.
        let is_unexplained = row.causes.is_empty() && row.verdict != Some(CaseVerdict::Clear);
        let reason = row.error.as_ref().or(row.summary.as_ref()).filter(|_| is_unexplained);
        let causes = reason.cloned().unwrap_or_else(|| row.causes.iter().join(", "));
        let defects = row.defects.iter().map(|name| format!("(matches {name})"));
        let last = [causes].into_iter().filter(|causes| !causes.is_empty()).chain(defects).join(" ");
        let number = |number: usize| if number == 0 { String::new() } else { number.to_string() };
        let to_approve = match row.manual_approvals.zip(row.possible_manual_approvals) {
            Some((certain, 0)) => certain.to_string(),
            Some((certain, possible)) => format!("{certain}-{}", certain + possible),
            None => String::new(),
        };
        self.line([
            &row.input,
            row.cluster.as_deref().unwrap_or(""),
            row.release.as_deref().unwrap_or(""),
            row.verdict_word(),
            &number(row.dangers),
            &number(row.refused_renewals),
            &row.deadline.map(|time| time.format("%Y-%m-%dT%H:%MZ")).unwrap_or_default(),
            &to_approve,
            &last,
        ])
    }

    fn line(&self, cells: [&str; 9]) -> String {
        let [input, cluster, release, verdict, dangers, refused, deadline, to_approve, last] =
            cells.map(|cell| if cell.is_empty() { "-".to_owned() } else { visible(cell) });
        let gap = " ".repeat(self.input_width.saturating_sub(input.chars().count()));
        let to_approve = if self.has_date { format!("{to_approve:10}  ") } else { String::new() };
        format!(
            "{input}{gap}  {cluster:CLUSTER_WIDTH$}  {release:7}  {verdict:10}  {dangers:7}  {refused:16}  {deadline:17}  {to_approve}{last}\n"
        )
    }
}

/// How many inputs have each verdict and each cause.
#[derive(Debug, Default)]
pub struct Counts {
    verdicts: BTreeMap<&'static str, usize>,
    causes: BTreeMap<String, usize>,
}

impl Counts {
    pub fn add(&mut self, row: BatchRow) {
        *self.verdicts.entry(row.verdict_word()).or_default() += 1;
        row.causes.into_iter().for_each(|cause| *self.causes.entry(cause).or_default() += 1);
    }

    pub fn text(&self) -> String {
        let verdicts = ["problem", "incomplete", "clear", UNUSABLE].into_iter();
        let verdicts = verdicts.filter_map(|word| Some(format!("{} {word}", self.verdicts.get(word)?)));
        let causes = self.causes.iter().sorted_by_key(|(_, inputs)| Reverse(**inputs));
        format!(
            "\n{}: {}\n{}",
            count(self.verdicts.values().sum(), "input"),
            verdicts.format(", "),
            causes.map(|(cause, inputs)| format!("{inputs:>6}  {cause}\n")).format("")
        )
    }
}
