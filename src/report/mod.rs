//! View models, and the renderers that turn them into text, JSON, Markdown and HTML.

pub mod view;
