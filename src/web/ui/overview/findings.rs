//! Findings by cause. The worst starts open, so the first screen has a cause and a next step.

use std::collections::BTreeMap;

use yew::prelude::*;

use crate::report::view::{Finding, NodeId, Overview};
use crate::web::browser::dom;
use crate::web::filter::Filter;
use crate::web::route::Page;
use crate::web::same::Same;
use crate::web::session::Session;
use crate::web::state::Action;
use crate::web::ui::hooks::use_session;
use crate::web::ui::widgets::{self, Icon};

const MOST_NAMES: usize = 4;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub overview: Same<Overview>,
}

#[component]
pub fn Findings(Props { overview }: &Props) -> Html {
    let session = use_session();
    let names: BTreeMap<_, _> = overview.nodes.iter().map(|node| (node.id, node.name.as_str())).collect();
    let findings = overview.findings.iter().enumerate();
    html! {
        if !overview.findings.is_empty() {
            <section class="card findings" aria-label="Findings">
                {for findings.map(|(index, each)| finding(&session, each, &names, index == 0))}
            </section>
        }
    }
}

fn finding(session: &Session, finding: &Finding, names: &BTreeMap<NodeId, &str>, open: bool) -> Html {
    let node = |id: &NodeId| {
        let page = Page::Node(*id);
        let onclick = session.on(move |session| session.go(page));
        Some(html! { <button class="chip" {onclick}>{*names.get(id)?}</button> })
    };
    let filter = Filter { cause: Some(finding.cause.clone()), ..Filter::default() };
    let list_all = session.on(move |session| {
        session.send(Action::Filter(filter.clone()));
        dom::focus_first("#nodes-heading");
    });
    html! {
        <details class={classes!("finding", widgets::tone(finding.status))} {open} data-claim="">
            <summary data-finding="">
                {widgets::status(finding.status)}
                <h2>{&finding.title}</h2>
                <span class="extent">
                    if finding.cluster_wide { <strong>{"Whole cluster"}</strong>{" "} }
                    {&finding.extent}
                </span>
                {widgets::basis(finding.explanation.basis)}
                {Icon::Right}
            </summary>
            <div class="answer">
                <div>
                    if !finding.nodes.is_empty() {
                        <p class="chips">
                            {for finding.nodes.iter().take(MOST_NAMES).filter_map(node)}
                            if finding.nodes.len() > MOST_NAMES {
                                <button class="link" onclick={list_all}>{format!("List all {}", finding.nodes.len())}</button>
                            }
                        </p>
                    }
                    {widgets::claim(session, &finding.explanation, finding.example)}
                </div>
                {widgets::next_step(session, finding.next_step.as_ref(), finding.example)}
            </div>
        </details>
    }
}
