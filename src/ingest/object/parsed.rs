//! One parsed object, and how far its text can be trusted.

use super::field::Field;
use crate::evidence::{Form, Origin, Topic};

/// How much of an object the text is sure to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shown {
    /// Anything may have been left out.
    Parts,
    /// YAML has no closing mark, so a paste may have lost the end.
    Beginning,
    Whole,
}

/// What the surroundings say about an object or a list that does not say it itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hint<'a> {
    pub topic: Option<Topic>,
    pub name: Option<&'a str>,
    /// A list is not known to hold every object of its kind.
    pub selective: bool,
}

pub struct Object<'a> {
    pub root: Field<'a>,
    pub name: &'a str,
    pub shown: Shown,
    pub origin: Origin,
}

impl Object<'_> {
    pub fn form(&self) -> Form {
        if self.shown == Shown::Parts { Form::Fragment } else { Form::Object }
    }

    /// Whether the text reaches `status`, so that what is missing before it is truly absent.
    pub fn shows_spec(&self) -> bool {
        self.shown == Shown::Whole || self.shown == Shown::Beginning && self.root.get("status").exists()
    }

    pub fn group(&self) -> Option<&str> {
        Some(self.root.get("apiVersion").text()?.split_once('/').map_or("", |(group, _)| group))
    }

    pub fn namespace(&self) -> Option<&str> {
        self.root.at("metadata.namespace").text()
    }
}
