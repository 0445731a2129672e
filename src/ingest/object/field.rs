//! Forgiving access to a parsed object: a field of the wrong type reads as a missing one.

use serde_json::Value;

use crate::evidence::Time;

#[derive(Clone, Copy)]
pub struct Field<'a>(&'a Value);

impl<'a> Field<'a> {
    pub fn new(value: &'a Value) -> Self {
        Self(value)
    }

    pub fn get(self, key: &str) -> Self {
        Self(self.0.get(key).unwrap_or(&Value::Null))
    }

    /// Follows keys that are joined by dots.
    pub fn at(self, path: &str) -> Self {
        path.split('.').fold(self, Self::get)
    }

    pub fn exists(self) -> bool {
        !self.0.is_null()
    }

    pub fn is_empty_mapping(self) -> bool {
        self.0.as_object().is_some_and(serde_json::Map::is_empty)
    }

    pub fn is_true(self) -> bool {
        self.0.as_bool() == Some(true)
    }

    pub fn text(self) -> Option<&'a str> {
        self.0.as_str()
    }

    pub fn string(self) -> Option<String> {
        self.text().map(str::to_owned)
    }

    pub fn time(self) -> Option<Time> {
        self.text()?.parse().ok()
    }

    pub fn count(self) -> Option<u32> {
        self.0.as_u64()?.try_into().ok()
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        self.0.as_array().into_iter().flatten().map(Self)
    }

    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.0.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), Self(value)))
    }

    pub fn strings(self) -> Vec<String> {
        self.items().filter_map(Self::string).collect()
    }

    /// The first item of a list that has this text under this key.
    pub fn find(self, key: &str, wanted: &str) -> Self {
        self.items().find(|item| item.get(key).text() == Some(wanted)).unwrap_or(Self(&Value::Null))
    }
}
