//! The drawer's folded sections: remedies, the decoded request and certificate, and log lines.

use web_sys::ScrollLogicalPosition;
use yew::prelude::*;

use crate::report::view::{CsrId, CsrView, LogLine, RemedyView, Status};
use crate::web::browser::dom;
use crate::web::session::Session;
use crate::web::ui::hooks::use_session;
use crate::web::ui::widgets::{self, Icon};
use crate::web::worker::query;

pub fn folds(session: &Session, view: &CsrView) -> Html {
    let about = Some(view.id);
    html! {
        <div class="folds">
            if !view.remedies.is_empty() {
                <details class="fold remedies" open={view.status != Status::Fine}>
                    <summary>{"What to do"}</summary>
                    {for view.remedies.iter().map(|each| remedy(session, each))}
                </details>
            }
            if !view.request.is_empty() {
                <details class="fold">
                    <summary>{"Decoded request"}</summary>
                    {widgets::fields(&view.request)}
                    <p class="sources">{view.citation.as_ref().map(|each| widgets::citation(session, each, about))}</p>
                    if view.verifiable { <Signature id={view.id} /> }
                </details>
            }
            if !view.certificate.is_empty() {
                <details class="fold"><summary>{"Issued certificate"}</summary>{widgets::fields(&view.certificate)}</details>
            }
            if !view.log.is_empty() {
                <details class="fold">
                    <summary>{format!("Log lines ({})", view.log_total)}</summary>
                    if view.log.len() < view.log_total {
                        <p class="muted">{"The first and the last. Open one to see them all."}</p>
                    }
                    <ol class="log-lines">{for view.log.iter().map(|line| log_line(session, line, about))}</ol>
                </details>
            }
        </div>
    }
}

/// The remedies come after the checks, which fill the screen.
pub fn show_remedies() {
    for fold in dom::shown(".remedies") {
        fold.set_attribute("open", "").ok();
        dom::focus_first(".remedies > summary");
        dom::reveal(&fold, ScrollLogicalPosition::Start);
    }
}

fn remedy(session: &Session, remedy: &RemedyView) -> Html {
    let steps = remedy.steps.iter().map(|step| html! { <li>{widgets::step(session, step)}</li> });
    html! {
        <div class="remedy">
            <h4>{&remedy.title}</h4>
            {remedy.caution.as_ref().map(|caution| widgets::notice("at-risk", widgets::prose(caution)))}
            <ol class={classes!((remedy.steps.len() > 1).then_some("numbered"))}>{for steps}</ol>
        </div>
    }
}

fn log_line(session: &Session, line: &LogLine, about: Option<CsrId>) -> Html {
    html! { <li>{widgets::citation(session, &line.citation, about)}<samp>{&line.text}</samp></li> }
}

#[derive(Properties, PartialEq)]
struct SignatureProps {
    id: CsrId,
}

#[component]
fn Signature(&SignatureProps { id }: &SignatureProps) -> Html {
    let result = use_state(|| None);
    let setter = result.setter();
    let onclick = use_session().on(move |session| {
        let setter = setter.clone();
        session.ask(query::CheckSignature(id), move |_, answer| setter.set(Some(answer)));
    });
    html! {
        <div class="signature">
            <button class="button" {onclick}>{Icon::Lock}{"Check signature"}</button>
            <p role="status">{result.as_ref().map(widgets::prose)}</p>
        </div>
    }
}
