//! The reply: what is wrong and where, what to do, the evidence, and what to send back.

mod approvals;
mod problems;

use itertools::Itertools;

use super::identity::Identity;
use super::{changes, coverage, missing};
use crate::diagnosis::{Analysis, Doubt, NodeDiagnosis};
use crate::evidence::Topic;
use crate::explain;
use crate::explain::hosts::change;
use crate::explain::remedies::commands::Commands;
use crate::explain::reply::{self, Explained, NextAction, ShutdownAnswer, Wanted};
use crate::report::view::{Have, Paragraph, Prose, ReplyLine, Run, Scope, Status};
use approvals::HostApprovals;
use problems::ReplyProblem;

/// Of the text that describes the problems. Commands and the way to approve come on top.
const MOST_WORDS: usize = 150;
const MOST_PROBLEMS: usize = 8;

struct Draft<'a> {
    analysis: &'a Analysis,
    only: Option<&'a NodeDiagnosis>,
    problems: Vec<ReplyProblem<'a>>,
    approvals: Option<HostApprovals<'a>>,
    shutdown: Option<ShutdownAnswer>,
    looking_ahead: Option<Prose>,
}

pub fn reply(analysis: &Analysis, scope: Scope, is_redacted: bool) -> Vec<Paragraph> {
    let only = analysis.only_node(scope);
    // Any host in it might be another customer's.
    if only.is_none() && analysis.doubts.contains(&Doubt::MixedClusters) {
        let ask = reply::send_back(Wanted::NewCollection, &[], analysis);
        return vec![text([reply::MIXED_CLUSTERS.into()]), with_commands(ask)];
    }
    let history = &analysis.history;
    let forecast = super::forecast::of_nodes(analysis, only);
    let shutdown =
        history.settings.back_on.map(|time| reply::shutdown_answer(history, &forecast, time, only.is_some()));
    let looking_ahead = reply::looking_ahead(&forecast);
    let has_changes = !changes::changes(analysis, scope.node()).is_empty();
    let mut problems =
        problems::problems(analysis, only, shutdown.is_some() || looking_ahead.is_some() || has_changes);
    let untold = problems.len().saturating_sub(MOST_PROBLEMS);
    problems.truncate(MOST_PROBLEMS);

    let by_hand =
        problems.iter().filter(|problem| problem.action.as_ref().is_some_and(|it| it.approves)).collect_vec();
    let to_approve = by_hand.iter().flat_map(|problem| problem.nodes.iter().copied()).collect_vec();
    let may_script = !is_redacted && !history.settings.assume_complete;
    let approvals = (!by_hand.is_empty()).then(|| HostApprovals::new(analysis, &to_approve, may_script));
    let looking_ahead = looking_ahead.filter(|_| problems.iter().all(|problem| problem.action.is_none()));
    Draft { analysis, only, problems, approvals, shutdown, looking_ahead }.write(untold, is_redacted)
}

fn words(paragraphs: &[Paragraph]) -> usize {
    let words = |line: &ReplyLine| match line {
        ReplyLine::Title(text) | ReplyLine::Text(text) => text.to_string().split_whitespace().count(),
        ReplyLine::Commands(_) => 0,
    };
    paragraphs.iter().flatten().map(words).sum()
}

fn text(lines: impl IntoIterator<Item = Prose>) -> Paragraph {
    lines.into_iter().filter(|line| !line.is_empty()).map(ReplyLine::Text).collect()
}

fn with_commands((lead, commands): (Prose, Vec<String>)) -> Paragraph {
    let commands = (!commands.is_empty()).then_some(ReplyLine::Commands(commands));
    [ReplyLine::Text(lead)].into_iter().chain(commands).collect()
}

impl Draft<'_> {
    fn write(&self, untold: usize, is_redacted: bool) -> Vec<Paragraph> {
        let history = &self.analysis.history;
        let commands = Commands::new(&history.topology);
        let checked = (Identity::of(history).name, history.gather.map(|gather| gather.end));
        let claims = self.problems.iter().filter_map(|problem| problem.explanation.as_ref()).collect_vec();
        let explained = Some(self.problems(true)).filter(|told| told.len() == 1 || words(told) <= MOST_WORDS);

        let mut paragraphs = vec![
            text(self.shutdown.iter().flat_map(|answer| answer.lines.clone())),
            text([reply::opening(self.analysis, checked, self.only, is_redacted)]),
            self.changes(),
        ];
        paragraphs.extend(explained.unwrap_or_else(|| self.problems(false)));
        paragraphs.push(text((untold > 0).then(|| reply::more_problems(untold))));
        paragraphs.push(text(reply::evidence(history, &claims)));
        paragraphs.extend(self.approvals.as_ref().map(|approvals| approvals.paragraph(commands)));
        paragraphs.push(text(self.looking_ahead.clone()));
        paragraphs.push(with_commands(reply::send_back(self.wanted(), &self.actions(), self.analysis)));
        let given = paragraphs.iter().flatten().flat_map(|line| match line {
            ReplyLine::Commands(commands) => &commands[..],
            ReplyLine::Title(_) | ReplyLine::Text(_) => &[],
        });
        let placeholders = reply::placeholders(&given.collect_vec());
        paragraphs.push(text(placeholders));
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs
    }

    fn actions(&self) -> Vec<&NextAction> {
        self.problems.iter().filter_map(|problem| problem.action.as_ref()).collect()
    }

    fn wanted(&self) -> Wanted {
        let is_unreliable = self.analysis.doubts.iter().any(|doubt| {
            matches!(doubt, Doubt::Damaged | Doubt::MixedClusters | Doubt::CopiesDisagree | Doubt::Obfuscated)
        });
        let is_open = explain::headline(self.analysis).1 != Status::Fine
            && self.only.is_none_or(|node| node.status != Status::Fine);
        let commands = Commands::new(&self.analysis.history.topology);
        // A table shows neither whose a client request is, nor what a serving request asks for.
        let for_next_plan =
            [Topic::Csrs, Topic::Nodes].into_iter().filter_map(|topic| commands.collect(topic));
        let has_second_wave = self.approvals.as_ref().is_some_and(HostApprovals::has_second_wave);
        let files =
            for_next_plan.clone().filter(|_| has_second_wave).chain(self.files()).unique().collect_vec();
        let has_no_action = self.actions().is_empty();
        if is_unreliable {
            Wanted::NewCollection
        } else if !files.is_empty() {
            Wanted::Files(files)
        } else if self.shutdown.as_ref().is_some_and(|answer| answer.needs_approval) {
            Wanted::FilesAfterShutdown(for_next_plan.collect())
        } else if is_open && has_no_action {
            Wanted::NewCollection
        } else if self.looking_ahead.is_some() {
            Wanted::NothingYet
        } else {
            Wanted::Nothing
        }
    }

    /// A node that is stuck is told with its problem.
    fn changes(&self) -> Paragraph {
        if let Some(node) = self.only {
            return text(node.change.filter(|_| !node.status.is_stuck()).and_then(change::label).map(
                |(_, label)| {
                    let detail = (node.status == Status::Fine).then(|| change::detail(self.analysis, node));
                    reply::change(label, &[&node.name], 0, detail.as_deref())
                },
            ));
        }
        let rows = changes::changes(self.analysis, None);
        text(rows.iter().filter(|row| !row.status.is_stuck()).map(|row| {
            let names: Vec<_> = row.nodes.iter().map(|(_, name)| &**name).collect();
            reply::change(&row.label, &names, row.more, (row.status == Status::Fine).then_some(&row.detail))
        }))
    }

    /// None repeats the title, a sentence or the action of an earlier one.
    fn problems(&self, with_explanations: bool) -> Vec<Paragraph> {
        let in_script = self.approvals.as_ref().map(HostApprovals::listed).unwrap_or_default();
        let mut explained = Explained::default();
        let paragraph = |(at, problem): (usize, &ReplyProblem)| {
            let earlier = self.problems.get(..at).unwrap_or_default();
            let is_new = earlier.last().is_none_or(|before| before.title != problem.title);
            let claim = problem.explanation.as_ref().filter(|_| with_explanations);
            let mut explanation = claim.map(|claim| explained.retell(&claim.text)).unwrap_or_default();
            let is_untold =
                |known: &&_| claim.is_none() && earlier.iter().all(|it| !it.defects.contains(known));
            for known in problem.defects.iter().filter(is_untold) {
                explanation.say(explain::defect::sentence(*known));
            }
            let is_unnamed = |run: &Run| matches!(run, Run::Value(_)) && !explanation.0.contains(run);
            let requests = problem.requests.clone().filter(|requests| requests.0.iter().any(is_unnamed));

            let mut lines =
                Vec::from_iter(is_new.then(|| ReplyLine::Title(reply::for_owner(&*problem.title))));
            lines.extend(text(reply::nodes(self.analysis, &problem.nodes, &in_script)));
            lines.extend(text(problem.lines.iter().cloned().chain(requests).chain([explanation])));
            lines.extend(what_to_do(problem, earlier));
            lines
        };
        self.problems.iter().enumerate().map(paragraph).collect()
    }

    /// The commands that collect what is missing. While a problem is unexplained, asking once for all saves a round.
    fn files(&self) -> Vec<String> {
        let commands = Commands::new(&self.analysis.history.topology);
        let is_unexplained = self.problems.iter().any(|problem| problem.needs_data);
        let lacking = coverage::rows(&self.analysis.history)
            .into_iter()
            .filter(|row| is_unexplained && row.essential && row.have != Have::All);
        let unlisted = self.analysis.doubts.iter().filter_map(|doubt| match doubt {
            Doubt::Missing(topics) if !missing::is_settled_on_hosts(self.analysis) => Some(topics),
            _ => None,
        });
        let topics = unlisted.chain(self.problems.iter().map(|problem| &problem.gaps)).flatten();
        let for_topics = topics.filter_map(|topic| commands.collect(*topic));
        lacking.filter_map(|row| row.command).chain(for_topics).unique().collect()
    }
}

fn what_to_do(problem: &ReplyProblem, earlier: &[ReplyProblem]) -> Paragraph {
    let Some(action) = &problem.action else { return Paragraph::new() };
    match earlier.iter().find(|other| other.action == problem.action) {
        Some(other) => text([reply::same_as_for(other.nodes.first().map(|node| &*node.name))]),
        None => {
            let command = action.command.clone().map(|command| ReplyLine::Commands(vec![command]));
            [ReplyLine::Text(action.text.clone())].into_iter().chain(command).collect()
        }
    }
}
