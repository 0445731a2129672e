//! Hooks that the components share.

use std::cell::Cell;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::UnwrapThrowExt;
use web_sys::{EventTarget, HtmlElement};
use yew::prelude::*;

use crate::web::same::Same;
use crate::web::session::Session;
use crate::web::state::Revision;
use crate::web::worker::query::Query;

#[hook]
pub fn use_session() -> Session {
    use_context().expect_throw("App provides the session")
}

/// The worker's latest answer, which stays on screen until the next one comes.
pub struct Answered<Q: Query> {
    pub latest: Option<Same<Q::Answer>>,
    /// Whether `latest` answers the query as it is now.
    pub current: bool,
}

#[hook]
pub fn use_answer<Q>(query: Q) -> Answered<Q>
where
    Q: Query,
{
    let session = use_session();
    let asked = (query, use_context::<Revision>());
    let answered = use_state(|| None);
    let setter = answered.setter();
    use_effect_with(asked.clone(), move |asked| {
        let wanted = Rc::new(Cell::new(true));
        let (asked, still_wanted) = (asked.clone(), Rc::clone(&wanted));
        session.ask(asked.0.clone(), move |_, answer| {
            if still_wanted.get() {
                setter.set(Some((asked, Same::new(answer))));
            }
        });
        move || wanted.set(false)
    });
    Answered {
        latest: answered.as_ref().map(|(_, answer)| answer.clone()),
        current: answered.as_ref().is_some_and(|(query, _)| *query == asked),
    }
}

/// Listens for as long as the component lives, always with its newest handler.
#[hook]
pub fn use_listener(target: EventTarget, kind: &'static str, handler: Callback<Event>) {
    let newest = use_mut_ref(Callback::noop);
    newest.replace(handler);
    use_effect_with(target, move |target| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(target, kind, options, move |event| {
            let handler = newest.borrow().clone();
            handler.emit(event.clone());
        });
        move || drop(listener)
    });
}

/// A reference to an element that takes focus when it appears, and again when `subject` changes.
#[hook]
pub fn use_focus<T>(subject: T) -> NodeRef
where
    T: PartialEq + 'static,
{
    let node = use_node_ref();
    let target = node.clone();
    use_effect_with(subject, move |_| {
        target.cast::<HtmlElement>().map(|element| element.focus());
    });
    node
}
