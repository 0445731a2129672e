//! Links, case files and reports, with a look at what they hold before they leave.

use yew::prelude::*;

use crate::case::Format;
use crate::report::DEFAULT_BASE_URL;
use crate::report::view::{Overview, Scope, ShareOffer, ShareRequest};
use crate::web::browser::dom;
use crate::web::same::Same;
use crate::web::session::Session;
use crate::web::settings::Settings;
use crate::web::state::State;
use crate::web::ui::hooks::{use_answer, use_session};
use crate::web::ui::widgets::{self, Icon};
use crate::web::worker::query::{self, Export};

/// Laying out more than this would freeze the page.
const MOST_DATA_CHARACTERS: usize = 200_000;

type Outcome = Same<Result<ShareOffer, String>>;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub overview: Same<Overview>,
    pub state: Same<State>,
}

#[component]
pub fn Share(Props { overview, state }: &Props) -> Html {
    let session = use_session();
    let node = state.route.node().and_then(|id| overview.nodes.iter().find(|node| node.id == id));
    let scope = use_state(|| node.map_or(Scope::Everything, |node| Scope::Node(node.id)));
    let redact = use_state(|| true);
    let chosen_url = state.settings.base_url.clone().or_else(dom::public_url);
    let base_url = chosen_url.clone().unwrap_or_else(|| DEFAULT_BASE_URL.to_owned());
    let request =
        ShareRequest { scope: *scope, redact: *redact, base_url, selection: state.route.selection() };
    let reply = use_answer(query::Share(request));
    // An offer made for other choices may hold real names, so it is never shown or copied.
    let outcome = reply.latest.filter(|_| reply.current);

    html! {
        <div class="share">
            <fieldset>
                <legend>{"Include"}</legend>
                {node.map(|node| radio("scope", format!("This node, {}", node.name), &scope, Scope::Node(node.id)))}
                {radio("scope", "Nodes with findings", &scope, Scope::NodesWithFindings)}
                {radio("scope", "Everything", &scope, Scope::Everything)}
            </fieldset>
            <fieldset>
                <legend>{"Names"}</legend>
                {radio("names", "Replace names and addresses", &redact, true)}
                {radio("names", "Keep real ones", &redact, false)}
            </fieldset>
            {site(&session, &state.settings, chosen_url)}
            <div class="offer">
                {match outcome.as_ref().map(|outcome| (outcome, &**outcome)) {
                    None => html! { <p class="muted" role="status">{"Checking the shared copy…"}</p> },
                    Some((_, Err(refusal))) => html! { <div role="alert">{widgets::notice("blocked", refusal.into())}</div> },
                    Some((outcome, Ok(made))) => offer(&session, made, outcome),
                }}
            </div>
            {reports(&session, *scope, *redact)}
        </div>
    }
}

fn radio<T: Copy + PartialEq + 'static>(
    name: &'static str,
    label: impl Into<String>,
    state: &UseStateHandle<T>,
    value: T,
) -> Html {
    let setter = state.setter();
    html! {
        <label class="choice">
            <input type="radio" {name} checked={**state == value} onchange={move |_| setter.set(value)} />{label.into()}
        </label>
    }
}

fn site(session: &Session, settings: &Settings, url: Option<String>) -> Html {
    let settings = settings.clone();
    let onchange = session.on_event(move |session, event: Event| {
        let base_url =
            dom::value_of(&event).trim().split('#').next().filter(|url| !url.is_empty()).map(str::to_owned);
        session.configure(Settings { base_url, ..settings.clone() });
    });
    html! {
        <div class="site">
            <label class="field">
                <span>{"Links point to"}</span>
                // A controlled value would be reset under the typist by any render.
                <input key={url.clone().unwrap_or_default()} ~defaultValue={url.clone().unwrap_or_default()} inputmode="url"
                    spellcheck="false" placeholder="https://example.com/csrlens.html" {onchange} />
            </label>
            if url.is_none() {
                <p class="muted">
                    {"This is a local copy. Which site should links point to? Without one, the recipient pastes the link into their own copy."}
                </p>
            }
        </div>
    }
}

fn offer(session: &Session, offer: &ShareOffer, outcome: &Outcome) -> Html {
    let with_offer = |act: fn(&Session, &ShareOffer)| {
        let outcome = outcome.clone();
        session.on(move |session| outcome.iter().for_each(|offer| act(session, offer)))
    };
    let save_key = with_offer(|session, offer| {
        session.save("csrlens-key.txt", offer.key.as_deref().unwrap_or_default().as_bytes());
    });
    html! {
        <>
            <p class="eyebrow">{"Preview"}</p>
            <blockquote>{widgets::prose(&offer.preview)}</blockquote>
            <p class="muted">{&offer.kept}</p>
            <p class="verified" role="status">
                <span class="tick fine">{Icon::Check}</span>{"The shared copy gives the same verdicts. "}
                <span class="muted">{widgets::count(offer.link.len(), "character")}</span>
            </p>
            {for offer.warnings.iter().map(|warning| widgets::notice("at-risk", warning.into()))}
            <p>{"Anyone holding the link can read it, and it cannot be withdrawn."}</p>
            <div class="buttons">
                <button class="button primary" disabled={!offer.opens} onclick={with_offer(|session, offer| session.copy(offer.link.clone()))}>
                    {Icon::Link}{"Copy link"}
                </button>
                <button class="button" onclick={with_offer(|session, offer| session.save("case.csrlens", &offer.case_file))}>
                    {Icon::Download}{"Save case file"}
                </button>
                if offer.key.is_some() {
                    <button class="button" onclick={save_key}>{Icon::Lock}{"Download the key"}</button>
                }
            </div>
            <details class="fold">
                <summary>{"Show all data"}</summary>
                if offer.data.len() <= MOST_DATA_CHARACTERS {
                    <pre class="data" tabindex="0" role="group" aria-label="All data">{&offer.data}</pre>
                } else {
                    <button class="button" onclick={with_offer(|session, offer| session.save("csrlens-data.json", offer.data.as_bytes()))}>
                        {format!("Too much to show: save all {}", widgets::size(offer.data.len() as u64))}
                    </button>
                }
            </details>
        </>
    }
}

fn reports(session: &Session, scope: Scope, redact: bool) -> Html {
    let button = |label: &'static str, format: Format, deliver: fn(&Session, String)| {
        let onclick = session.on(move |session| session.export(Export(format, scope, redact), deliver));
        html! { <button class="button" {onclick}>{label}</button> }
    };
    html! {
        <div class="reports" role="group" aria-labelledby="reports-heading">
            <h3 id="reports-heading">{"Or as a report, with the same choices"}</h3>
            <div class="buttons">
                {button("Save HTML report", Format::Html, |session, html| session.save("csrlens-report.html", html.as_bytes()))}
                {button("Copy Markdown", Format::Markdown, Session::copy)}
                {button("Save JSON", Format::Json, |session, json| session.save("csrlens-report.json", json.as_bytes()))}
                <button class="button" onclick={session.on(move |session| session.print(scope, redact))}>{"Print"}</button>
            </div>
        </div>
    }
}
