//! Draws only the rows of a table that are near the screen.

use std::ops::Range;

use gloo::utils::window;
use web_sys::Element;
use yew::prelude::*;

use crate::web::ui::hooks::use_listener;

/// Rows are drawn in blocks, with one to spare on each side, so that scrolling seldom renders.
const BLOCK: usize = 10;
/// A table this short is drawn whole, so the browser's own Find works on it.
const FEW: usize = 60;

pub struct Rows {
    body: NodeRef,
    count: usize,
    drawn: Range<usize>,
}

/// Every row must be `var(--row)` high.
#[hook]
pub fn use_rows(count: usize) -> Rows {
    let body = use_node_ref();
    let near = use_state_eq(|| 0..3 * BLOCK);
    let measure = {
        let (body, near) = (body.clone(), near.setter());
        move || {
            if let Some(rows) = body.cast().and_then(|body| rows_near_screen(&body, count)) {
                near.set(rows);
            }
        }
    };
    let remeasure = Callback::from({
        let measure = measure.clone();
        move |_| measure()
    });
    use_listener(window().into(), "scroll", remeasure.clone());
    use_listener(window().into(), "resize", remeasure);
    // Not on every render: a page that is shown again has yet to scroll back to the rows that it drew.
    use_effect_with(count, move |_| measure());
    let drawn = if count <= FEW { 0..count } else { near.start.min(count)..near.end.min(count) };
    Rows { body, count, drawn }
}

fn rows_near_screen(body: &Element, count: usize) -> Option<Range<usize>> {
    let bounds =
        (count > FEW).then(|| body.get_bounding_client_rect()).filter(|bounds| bounds.height() > 0.0)?;
    let block_at = |y: f64| ((y - bounds.top()) / bounds.height() * count as f64) as usize / BLOCK;
    let screen_height = window().inner_height().ok()?.as_f64()?;
    let first = block_at(0.0).min(count / BLOCK).saturating_sub(1);
    Some(first * BLOCK..(block_at(screen_height) + 2).max(3) * BLOCK)
}

impl Rows {
    /// `row` gets a position among the rows, and must return a keyed `<tr>`.
    pub fn body(&self, row: impl Fn(usize) -> Option<Html>) -> Html {
        let gap = |key: &'static str, rows: usize| {
            html! { <tr {key} class="gap" aria-hidden="true" style={format!("--rows:{rows}")} /> }
        };
        let rows = std::iter::once(gap("above", self.drawn.start))
            .chain(self.drawn.clone().filter_map(row))
            .chain([gap("below", self.count - self.drawn.end)]);
        html! { <tbody ref={self.body.clone()}>{for rows}</tbody> }
    }
}
