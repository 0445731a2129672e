//! The cluster's own names and addresses, from the objects of `config.openshift.io`.

use super::field::Field;
use crate::evidence::{ClusterFact, Endpoint};

pub fn of_infrastructure(root: Field) -> Vec<ClusterFact> {
    let urls = ["status.apiServerURL", "status.apiServerInternalURI"].map(|path| root.at(path).text());
    let names = urls.into_iter().flatten().filter_map(host_of).map(|host| (Endpoint::ApiName, host));
    let keys = [
        (Endpoint::ApiAddress, "apiServerInternalIP"),
        (Endpoint::ApiAddress, "apiServerInternalIPs"),
        (Endpoint::IngressAddress, "ingressIP"),
        (Endpoint::IngressAddress, "ingressIPs"),
    ];
    // Each platform has these under its own name.
    let platforms = root.at("status.platformStatus").entries().chain(root.at("spec.platformSpec").entries());
    let addresses = platforms.flat_map(|(_, platform)| {
        keys.into_iter().flat_map(move |(endpoint, key)| values(endpoint, platform.get(key)))
    });
    facts(names.chain(addresses))
}

pub fn of_network(root: Field) -> Vec<ClusterFact> {
    let lists = ["status.serviceNetwork", "spec.serviceNetwork"].into_iter();
    facts(lists.flat_map(|path| values(Endpoint::ServiceNetwork, root.at(path))))
}

pub fn of_ingress(root: Field) -> Vec<ClusterFact> {
    let domains = ["spec.domain", "spec.appsDomain"].into_iter();
    facts(domains.flat_map(|path| values(Endpoint::IngressDomain, root.at(path))))
}

/// One text, or a list of them.
fn values(endpoint: Endpoint, field: Field<'_>) -> impl Iterator<Item = (Endpoint, &str)> {
    field.items().chain([field]).filter_map(Field::text).map(move |text| (endpoint, text))
}

fn facts<'a>(values: impl Iterator<Item = (Endpoint, &'a str)>) -> Vec<ClusterFact> {
    let stated = values.filter(|(_, text)| !text.is_empty());
    stated.map(|(endpoint, text)| ClusterFact::Endpoint(endpoint, text.to_owned())).collect()
}

fn host_of(url: &str) -> Option<&str> {
    let authority = url.split_once("://")?.1.split('/').next()?;
    match authority.strip_prefix('[') {
        Some(address) => address.split(']').next(),
        None => authority.split(':').next(),
    }
}
