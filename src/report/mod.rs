//! View models, and the renderers that turn them into text, JSON, Markdown and HTML.

pub mod view;

mod scale;

pub use scale::{ClockTick, Scale, Stretch};
