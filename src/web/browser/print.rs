//! Puts the HTML report on paper in place of the page, whose rows are drawn only while in view.

use gloo::utils::{body, document};
use wasm_bindgen::JsValue;
use web_sys::{DomParser, SupportedType};

use super::dom;

pub fn stage(report: &str) -> Result<(), JsValue> {
    clear();
    let report = DomParser::new()?.parse_from_string(report, SupportedType::TextHtml)?;
    let paper = document().create_element("div")?;
    paper.set_id("paper");
    for part in report.query_selector_all("head > style, body > *")?.values() {
        paper.append_with_node_1(&part?.into())?;
    }
    body().append_child(&paper)?;
    dom::all("head > style").iter().try_for_each(|style| style.set_attribute("media", "screen"))?;
    dom::all("#paper > style").iter().try_for_each(|style| style.set_attribute("media", "print"))?;
    dom::all("#app").iter().try_for_each(|app| app.set_attribute("hidden", ""))
}

pub fn clear() {
    dom::all("#paper").iter().for_each(|paper| paper.remove());
    dom::all("#app").iter().for_each(|app| app.set_hidden(false));
    dom::all("head > style").iter().for_each(|style| drop(style.remove_attribute("media")));
}
