//! Icons, drawn here so that they look the same with any fonts.

use yew::html::IntoPropValue;
use yew::prelude::*;

/// Always beside a word or under a label, so hidden from screen readers.
#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Check,
    Clock,
    Copy,
    Cross,
    Down,
    Download,
    Exclamation,
    File,
    Flask,
    Folder,
    Hourglass,
    Left,
    Lens,
    Link,
    Lock,
    Minus,
    Pencil,
    Person,
    Plus,
    Question,
    Restart,
    Right,
    Search,
    Share,
    Undo,
    Warning,
}

impl Icon {
    /// Strokes on a grid of 16.
    fn path(self) -> &'static str {
        match self {
            Self::Check => "M3 8.5l3.5 3.5L13 4.5",
            Self::Clock => "M8 3v5.5l3.5 2.5",
            Self::Copy => "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3",
            Self::Cross => "M4 4l8 8M12 4l-8 8",
            Self::Down => "M8 3v10M4 9l4 4 4-4",
            Self::Download => "M8 2v8M4.5 6.5L8 10l3.5-3.5M2.5 11v2.5h11V11",
            Self::Exclamation => "M8 3v6M8 12.8v.2",
            Self::File => "M3.5 2h5.5l3.5 3.5V14h-9zM9 2v3.5h3.5",
            Self::Flask => "M5.5 2h5M6.5 2v4.5L3 13v1h10v-1L9.5 6.5V2M4.5 10.5h7",
            Self::Folder => "M2 3.5h4.5L8 5.5h6V13H2z",
            Self::Hourglass => "M4 2.5h8L4 13.5h8z",
            Self::Left => "M10 3.5L5.5 8l4.5 4.5",
            Self::Lens => {
                "M12.2 7A5.2 5.2 0 1 1 1.8 7a5.2 5.2 0 0 1 10.4 0M11 11l3.5 3.5M4.8 7.2l1.6 1.6 2.9-3.3"
            }
            Self::Link => {
                "M6 10l4-4M7.5 3.8l.6-.6a3.3 3.3 0 0 1 4.7 4.7l-.6.6M8.5 12.2l-.6.6a3.3 3.3 0 0 1-4.7-4.7l.6-.6"
            }
            Self::Lock => "M3.5 7h9v7h-9zM5.5 7V4.5a2.5 2.5 0 0 1 5 0V7",
            Self::Minus => "M4 8h8",
            Self::Pencil => "M3 13l.8-3.2L11 2.5 13.5 5l-7.3 7.2z",
            Self::Person => "M10.3 5a2.3 2.3 0 1 1-4.6 0 2.3 2.3 0 0 1 4.6 0M3.5 13.5a4.5 3.8 0 0 1 9 0",
            Self::Plus => "M3.5 8h9M8 3.5v9",
            Self::Question => "M5.2 5.5a2.8 2.7 0 1 1 4.2 2.4C8.5 8.4 8 8.9 8 9.8M8 13v.2",
            Self::Restart => "M13 8.5A5 5 0 1 1 11.5 4.5M12.5 2v3.5H9",
            Self::Right => "M6 3.5L10.5 8 6 12.5",
            Self::Search => "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0M10.5 10.5L14 14",
            Self::Share => "M8 10V2M5 5l3-3 3 3M3 9v5h10V9",
            Self::Undo => "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H6.5",
            Self::Warning => "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
        }
    }
}

impl From<Icon> for Html {
    fn from(icon: Icon) -> Self {
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={icon.path()} /></svg> }
    }
}

impl IntoPropValue<Html> for Icon {
    fn into_prop_value(self) -> Html {
        self.into()
    }
}
