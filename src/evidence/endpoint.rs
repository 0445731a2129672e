//! The names and addresses that belong to the cluster itself.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Endpoint {
    ApiName,
    /// A virtual IP.
    ApiAddress,
    /// Every route is a name below it.
    IngressDomain,
    /// A virtual IP.
    IngressAddress,
    /// A range in CIDR notation.
    ServiceNetwork,
}
