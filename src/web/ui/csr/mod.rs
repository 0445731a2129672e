//! The drawer with everything about one CSR.

mod checks;
mod details;

use yew::prelude::*;

use super::hooks::{use_answer, use_focus, use_session};
use super::what_if::WouldItPass;
use super::widgets::{self, Icon};
use crate::report::view::{CsrId, CsrView, Note, Status};
use crate::web::session::Session;
use crate::web::worker::query;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub id: CsrId,
}

#[component]
pub fn CsrDrawer(&Props { id }: &Props) -> Html {
    let session = use_session();
    let answer = use_answer(query::Csr(id)).latest;
    let view = answer.as_deref().and_then(Option::as_ref);
    let heading = use_focus(view.map(|view| view.id));
    let Some(view) = view else { return html! { <div class="drawer" aria-busy="true" /> } };

    let id = view.id;
    let copy = session.on(move |session| {
        session.ask(query::CsrMarkdown(id), |session, text| session.copy(text.unwrap_or_default()));
    });
    html! {
        <section class="drawer" key={id.0} aria-labelledby="drawer-heading">
            <header>
                <div>
                    <h2 id="drawer-heading" tabindex="-1" ref={heading}>{&view.name}</h2>
                    <p class="muted">
                        if let Some(kind) = &view.kind { <span class="kind">{kind}</span>{" "} }
                        {&view.state}
                    </p>
                </div>
                if view.status != Status::Fine && !view.remedies.is_empty() {
                    <button class="button" onclick={|_| details::show_remedies()}>{Icon::Down}{"What to do"}</button>
                }
                <button class="button" onclick={copy}>{Icon::Copy}{"Copy as Markdown"}</button>
                {widgets::icon_button(Icon::Cross, "Close", session.on(Session::step_out))}
            </header>
            {summary(&session, view)}
            <WouldItPass title="Would it pass?" trial={view.trial.clone()} />
            {for view.checks.iter().map(|table| html! { <checks::Checks table={table.clone()} csr={id} /> })}
            {view.addresses.as_ref().map(checks::addresses)}
            if let Some(upgrade) = &view.upgrade {
                <h3>{"Would upgrading fix this?"}</h3>
                <p>{widgets::prose(upgrade)}</p>
            }
            {details::folds(&session, view)}
        </section>
    }
}

fn summary(session: &Session, view: &CsrView) -> Html {
    let note = |note: &Note| {
        html! {
            <div class="note">
                <p class="eyebrow">{&note.label}</p>
                {widgets::claim(session, &note.claim, Some(view.id))}
            </div>
        }
    };
    html! {
        <>
            <h3 class="verdict">{widgets::status_icon(view.status)}<span class="unseen">{view.status.word()}{": "}</span>{&view.title}</h3>
            {widgets::claim(session, &view.explanation, Some(view.id))}
            {for view.notes.iter().map(note)}
        </>
    }
}
