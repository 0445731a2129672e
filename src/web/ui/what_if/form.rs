//! The form that adds one assumption.

use itertools::Itertools;
use strum::IntoEnumIterator;
use yew::prelude::*;

use crate::report::view::{Assumption, NodeName, Overview};
use crate::web::browser::dom;
use crate::web::same::Same;
use crate::web::ui::hooks::use_session;
use crate::web::ui::widgets::{Icon, Select};

const MOST_SUGGESTIONS: usize = 30;

#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumIter)]
enum Kind {
    #[strum(to_string = "Machine lists an address")]
    MachineLists,
    #[strum(to_string = "Machine is linked")]
    MachineLinked,
    #[strum(to_string = "Machine is not linked")]
    MachineUnlinked,
    #[strum(to_string = "Node is deleted")]
    NodeDeleted,
    #[strum(to_string = "Kubelet holds a certificate")]
    CertificateHeld,
}

impl Kind {
    fn assumption(self, node: NodeName, address: String) -> Assumption {
        match self {
            Self::MachineLists => Assumption::MachineLists { node, address },
            Self::MachineLinked => Assumption::MachineLinked { node },
            Self::MachineUnlinked => Assumption::MachineUnlinked { node },
            Self::NodeDeleted => Assumption::NodeDeleted { node },
            Self::CertificateHeld => Assumption::CertificateHeld { node },
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub overview: Same<Overview>,
    pub node: AttrValue,
}

#[component]
pub fn NewAssumption(Props { overview, node }: &Props) -> Html {
    let kind = use_state(|| Kind::MachineLists);
    let node = use_state(|| node.to_string());
    let address = use_state(String::new);
    let edit = |text: &UseStateHandle<String>| {
        let text = text.setter();
        move |event: InputEvent| text.set(dom::value_of(&event))
    };
    let names = || overview.nodes.iter().map(|node| node.name.as_str());
    let known = names().contains(node.trim());
    let suggestions = names().filter(|name| known || name.contains(node.trim())).take(MOST_SUGGESTIONS);

    let assumption = kind.assumption(node.trim().into(), address.trim().to_owned());
    let onsubmit = use_session().on_event(move |session, event: SubmitEvent| {
        event.prevent_default();
        if known {
            session.assume(assumption.clone())
        } else {
            session.toast("This case has no node of that name")
        }
    });
    let setter = kind.setter();
    html! {
        <form class="form-row" {onsubmit}>
            <Select<Kind> label="Assume" options={Kind::iter().map(|kind| (kind, kind.to_string())).collect_vec()}
                chosen={*kind} onchoose={move |kind| setter.set(kind)} />
            <label class="field">
                <span>{"For node"}</span>
                <input list="node-names" required=true autocomplete="off" spellcheck="false" value={(*node).clone()} oninput={edit(&node)} />
            </label>
            <datalist id="node-names">{for suggestions.map(|name| html! { <option value={name.to_owned()} /> })}</datalist>
            if *kind == Kind::MachineLists {
                <label class="field">
                    <span>{"Address"}</span>
                    <input required=true pattern={r"\s*\S+\s*"} autocomplete="off" spellcheck="false" placeholder="IP or DNS name"
                        value={(*address).clone()} oninput={edit(&address)} />
                </label>
            }
            <button class="button">{Icon::Plus}{"Add"}</button>
        </form>
    }
}
