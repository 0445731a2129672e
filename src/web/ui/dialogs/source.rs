//! The evidence viewer: a file's own text, opened at a citation.

use itertools::Itertools;
use web_sys::ScrollLogicalPosition;
use yew::prelude::*;

use crate::report::view::{Citation, CsrId, SourceLine, SourceQuery};
use crate::web::browser::dom;
use crate::web::ui::hooks::{use_answer, use_session};
use crate::web::ui::widgets::{self, Icon};
use crate::web::worker::query;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub citation: Citation,
    pub csr: Option<CsrId>,
}

#[component]
pub fn Source(Props { citation, csr }: &Props) -> Html {
    let session = use_session();
    let asked = use_state(|| SourceQuery {
        citation: citation.clone(),
        around: None,
        only_csr: None,
        find: String::new(),
    });
    let answer = use_answer(query::Source((*asked).clone())).latest;
    let around = asked.around;
    use_effect_with(answer.clone(), move |_| {
        // Paging goes on from the line at which the last window ended.
        let wanted =
            around.map_or(".source .cited".to_owned(), |line| format!(".source li[data-line='{line}']"));
        let start = dom::shown(&wanted).chain(dom::shown(".source li")).next();
        start.inspect(|line| dom::reveal(line, ScrollLogicalPosition::Center));
    });
    let window = match answer.as_deref() {
        None => return Html::default(),
        Some(None) => return html! { <p>{"The text of this file is not part of the case."}</p> },
        Some(Some(window)) => window,
    };

    let change = Callback::from({
        let asked = asked.setter();
        move |query| asked.set(query)
    });
    let unpaged = SourceQuery { around: None, ..(*asked).clone() };
    let toggled = SourceQuery { only_csr: csr.filter(|_| asked.only_csr.is_none()), ..unpaged.clone() };
    let onsearch = change.reform(move |find| SourceQuery { find, ..unpaged.clone() });
    let page = |label: &'static str, around: Option<u32>| {
        let query = SourceQuery { around, ..(*asked).clone() };
        html! { <button class="button" disabled={around.is_none()} onclick={change.reform(move |_| query.clone())}>{label}</button> }
    };
    let text = window.lines.iter().map(|line| &line.text).join("\n");
    html! {
        <>
            {widgets::path(&window.path)}
            <div class="toolbar">
                {widgets::search("source-search", "Find in this file", &asked.find, onsearch)}
                if window.is_log && csr.is_some() {
                    <label class="choice">
                        <input type="checkbox" checked={asked.only_csr.is_some()} onchange={change.reform(move |_| toggled.clone())} />
                        {"This CSR only"}
                    </label>
                }
                <span class="spacer" />
                if window.earlier.or(window.later).is_some() {
                    {page("Earlier lines", window.earlier)}{page("Later lines", window.later)}
                }
                <button class="button" onclick={session.on(move |session| session.copy(text.clone()))}>{Icon::Copy}{"Copy lines"}</button>
            </div>
            {window.note.as_ref().map(|note| widgets::notice("at-risk", note.into()))}
            <div class="source" tabindex="0" role="group" aria-label="Lines of the file">
                <ol>{for window.lines.iter().map(line)}</ol>
                if window.lines.is_empty() { <p class="table-foot muted">{"No line matches."}</p> }
            </div>
        </>
    }
}

fn line(line: &SourceLine) -> Html {
    html! {
        <li data-line={line.number.to_string()} class={classes!(line.cited.then_some("cited"))} aria-current={line.cited.then_some("location")}>
            <span class="number">{line.number}</span><samp>{&line.text}</samp>
        </li>
    }
}
