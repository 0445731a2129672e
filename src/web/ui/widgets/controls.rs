//! Buttons and fields.

use yew::prelude::*;

use super::Icon;
use crate::report::view::NodeId;
use crate::web::browser::dom;
use crate::web::route::Page;
use crate::web::session::Session;

pub fn icon_button(icon: Icon, label: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class="button quiet square" aria-label={label} title={label} {onclick}>{icon}</button> }
}

pub fn back_to_overview(session: &Session) -> Html {
    let onclick = session.on(|session| session.go(Page::Overview));
    html! { <button class="link back" {onclick}>{Icon::Left}{"Overview"}</button> }
}

/// A node's name, which leads to its page.
pub fn node_chip(session: &Session, id: NodeId, name: &str) -> Html {
    let onclick = session.on(move |session| session.go(Page::Node(id)));
    html! { <button class="chip" {onclick}>{name}</button> }
}

pub fn search(id: &'static str, label: &'static str, value: &str, onsearch: Callback<String>) -> Html {
    let oninput = onsearch.reform(|event: InputEvent| dom::value_of(&event));
    html! {
        <span class="search">
            {Icon::Search}
            <input {id} type="search" aria-label={label} placeholder={label} value={value.to_owned()}
                autocomplete="off" spellcheck="false" {oninput} />
        </span>
    }
}

#[derive(Properties, PartialEq)]
pub struct SelectProps<T: PartialEq> {
    pub label: AttrValue,
    pub options: Vec<(T, String)>,
    pub chosen: T,
    pub onchoose: Callback<T>,
    /// The options say what they are, so the label is only for screen readers.
    #[prop_or_default]
    pub bare: bool,
}

#[component]
pub fn Select<T>(SelectProps { label, options, chosen, onchoose, bare }: &SelectProps<T>) -> Html
where
    T: Clone + PartialEq + 'static,
{
    let node = use_node_ref();
    // Once the user has chosen, the `selected` attribute no longer moves the choice.
    let (select, index) = (node.clone(), options.iter().position(|(value, _)| value == chosen));
    use_effect(move || {
        if let Some(select) = select.cast::<web_sys::HtmlSelectElement>() {
            select.set_selected_index(index.unwrap_or_default() as i32);
        }
    });
    let values: Vec<T> = options.iter().map(|(value, _)| value.clone()).collect();
    let onchoose = onchoose.clone();
    let onchange = move |event: Event| {
        if let Some(value) = dom::value_of(&event).parse().ok().and_then(|index: usize| values.get(index)) {
            onchoose.emit(value.clone());
        }
    };
    let options = options.iter().enumerate();
    html! {
        <label class="field">
            <span class={classes!(bare.then_some("unseen"))}>{label}</span>
            <select ref={node} aria-label={label} {onchange}>
                {for options.map(|(index, (_, text))| html! { <option value={index.to_string()}>{text}</option> })}
            </select>
        </label>
    }
}
