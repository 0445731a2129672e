//! Findings by cause. The worst starts open, so the first screen has a cause and a next step.

use std::collections::BTreeMap;

use itertools::Itertools;
use yew::prelude::*;

use crate::report::view::{FindingView, NodeId, NodeRow, Overview};
use crate::web::filter::Filter;
use crate::web::same::Same;
use crate::web::session::Session;
use crate::web::ui::hooks::use_session;
use crate::web::ui::widgets::{self, Icon};

const MOST_NAMES: usize = 5;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub overview: Same<Overview>,
}

#[component]
pub fn Findings(Props { overview }: &Props) -> Html {
    let session = use_session();
    let nodes: BTreeMap<_, _> = overview.nodes.iter().map(|node| (node.id, node)).collect();
    let findings = overview.findings.iter().enumerate();
    html! {
        if !overview.findings.is_empty() {
            <section class="card findings" aria-label="Findings">
                {for findings.map(|(index, each)| finding(&session, each, index, &nodes))}
            </section>
        }
    }
}

fn finding(session: &Session, finding: &FindingView, index: usize, all: &BTreeMap<NodeId, &NodeRow>) -> Html {
    let nodes = finding.nodes.iter().filter_map(|id| all.get(id).copied()).collect_vec();
    html! {
        <details class={classes!("finding", widgets::tone(finding.status))} open={index == 0} data-claim="">
            <summary data-finding="">
                {widgets::status(finding.status, finding.status_word())}
                <h2>{&finding.title}</h2>
                <span class="extent">
                    if finding.cluster_wide { <strong>{"Whole cluster"}</strong>{" "} }
                    if !nodes.is_empty() || finding.example.is_some() { {&finding.extent} }
                </span>
                {widgets::basis(finding.explanation.basis)}
                {Icon::Right}
                if !nodes.is_empty() { <span class="names">{names(&nodes)}</span> }
            </summary>
            <div class="answer">
                <div>
                    if !nodes.is_empty() { {chips(session, index, &nodes)} }
                    {widgets::brief_steps(&finding.steps)}
                    {widgets::claim(session, &finding.explanation, finding.example)}
                    {for finding.others.iter().map(|claim| widgets::claim(session, claim, None))}
                </div>
                {widgets::next_step(session, finding.status, finding.next_step.as_slice(), finding.example)}
            </div>
        </details>
    }
}

/// So that a closed finding still says which nodes it is about.
fn names(nodes: &[&NodeRow]) -> String {
    let more = nodes.len().saturating_sub(MOST_NAMES);
    let named = nodes.iter().take(MOST_NAMES).map(|node| &node.name).join(", ");
    if more > 0 { format!("{named} and {more} more") } else { named }
}

fn chips(session: &Session, finding: usize, nodes: &[&NodeRow]) -> Html {
    let chip = |node: &&NodeRow| widgets::node_chip(session, node.id, &node.name);
    let list_all = super::nodes::lists(session, Filter { finding: Some(finding), ..Filter::default() });
    html! {
        <p class="chips">
            {for nodes.iter().take(MOST_NAMES).map(chip)}
            if nodes.len() > MOST_NAMES {
                <button class="link" onclick={list_all}>{format!("List all {}", nodes.len())}</button>
            }
        </p>
    }
}
