//! The hosts and addresses that the user expects. It is their word, so it is no part of a case or a link.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inventory {
    pub text: String,
    pub hosts: Vec<ExpectedHost>,
    /// The lines that could not be read, each with its number.
    pub unread: Vec<(usize, String)>,
}

/// One line. It has a name, an address, or both.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExpectedHost {
    pub names: Vec<String>,
    pub addresses: Vec<String>,
}
