//! Rows of `oc get` tables. They are told by their shape, so headers and columns need not survive.

use std::net::IpAddr;

use super::words::{
    FENCE, Words, age, could_name_csr, is_address, is_csr_name, is_name, is_none, is_placeholder, status,
};
use crate::evidence::{
    Address, AddressKind, ApproverDeployment, ApproverPod, ClusterFact, ContainerState, Csr, Egress,
    EgressKind, Fact, Form, MachineApi, Node, Origin, Release, Topic, VersionSource, identity,
};

pub struct TableRow {
    pub fact: Fact,
    pub topic: Option<Topic>,
    /// False if it was cut short.
    pub is_whole: bool,
}

impl TableRow {
    pub fn whole(fact: Fact, topic: Topic) -> Self {
        Self { fact, topic: Some(topic), is_whole: true }
    }
}

/// A NAME cell, without the kind that `oc get a,b` puts before it.
pub fn name_cell<'a>(words: &mut Words<'a>) -> Option<&'a str> {
    let cell = words.next()?;
    Some(cell.rsplit('/').next().unwrap_or(cell)).filter(|name| name.starts_with(char::is_alphanumeric))
}

/// `NAME AGE [SIGNERNAME] REQUESTOR [REQUESTEDDURATION] CONDITION`
pub fn csr(words: &mut Words, under_header: bool, origin: &Origin) -> Option<TableRow> {
    let name = name_cell(words)?;
    // grep puts a file name or a line number first.
    let name = name.rsplit(':').next().filter(|last| last.starts_with("csr-")).unwrap_or(name);
    let age = words.take_with(age);
    if !could_name_csr(name) || age.is_none() && !is_csr_name(name) {
        return None;
    }
    let is_signer = |word: &str| word.split_once('/').is_some_and(|(domain, _)| is_name(domain));
    let signer = words.take_if(is_signer);
    if signer.is_none() {
        words.take_if(is_none);
    }
    // A row that was wrapped goes on below, and one that was cut does not.
    let is_user = |word: &str| word != FENCE && status(word).is_none() && !is_csr_name(word);
    let requester =
        words.cell_if(is_user).or_else(|| words.take_if(|word| is_user(word) && word.starts_with("system:")));
    let has_more_cells = !words.at_line_end();
    words.take_if(|word| is_none(word) || self::age(word).is_some());
    let mut status = words.take_with(status);
    // Without an age these are columns of the user's own, which show a condition and no certificate.
    if let Some(status) = status.as_mut().filter(|status| age.is_none() && !status.conditions.is_empty()) {
        status.issued = status.issued.filter(|is_issued| *is_issued);
    }

    let is_system = requester.is_some_and(|user| user.starts_with("system:"));
    let is_certain = match (age.is_some(), status.is_some()) {
        (true, true) => {
            is_csr_name(name) || is_system || signer.is_some() || under_header && words.at_line_end()
        }
        (true, false) => is_csr_name(name) && (is_system || signer.is_some() || under_header),
        (false, true) => is_system || requester.is_none() && words.at_line_end(),
        (false, false) => is_system && has_more_cells && words.at_line_end(),
    };
    // The last cell of a cut row may itself be cut.
    let is_whole = status.is_some();
    let known_signers = [identity::CLIENT_SIGNER, identity::SERVING_SIGNER];
    let signer = signer.filter(|signer| is_whole || requester.is_some() || known_signers.contains(signer));
    let requester = requester.filter(|user| is_whole || has_more_cells || *user == identity::BOOTSTRAPPER);
    is_certain.then(|| {
        let csr = Csr {
            name: name.into(),
            form: Form::Row,
            origin: origin.clone(),
            age: age.flatten(),
            signer: signer.map(str::to_owned),
            requester: requester.filter(|user| !is_placeholder(user)).map(str::to_owned),
            status,
            ..Csr::default()
        };
        TableRow { fact: Fact::Csr(Box::new(csr)), topic: Some(Topic::Csrs), is_whole }
    })
}

/// `NAME STATUS ROLES AGE VERSION [INTERNAL-IP EXTERNAL-IP ...]`
pub fn node(words: &mut Words, origin: &Origin) -> Option<TableRow> {
    let name = name_cell(words)?;
    let ready = words.take_with(readiness)?;
    let roles = words.next()?;
    let age = words.take_with(age)?;
    let version = words.take_if(|cell| cell.starts_with("v1."));
    if version.is_none() && !words.at_line_end() {
        return None;
    }
    // Without newlines, the word after the version may be the next Node's name.
    let is_wide = words.peek_second().is_none_or(|cell| readiness(cell).is_none());
    let is_address = |cell: &str| is_wide && (is_none(cell) || is_address(cell));
    let addresses = words.cell_if(is_address).map(|internal| {
        let cells =
            [(AddressKind::InternalIp, Some(internal)), (AddressKind::ExternalIp, words.cell_if(is_address))];
        let address = |(kind, cell): (_, Option<&str>)| {
            Some(Address { kind, value: cell.filter(|cell| !is_none(cell))?.to_owned() })
        };
        cells.into_iter().filter_map(address).collect()
    });
    let node = Node {
        name: name.into(),
        form: Form::Row,
        origin: origin.clone(),
        age,
        windows: addresses.is_some() && !words.at_line_end() && words.peek() == Some("Windows"),
        addresses,
        kubelet_version: version.map(str::to_owned),
        control_plane: roles.split(',').any(|role| role == "master" || role == "control-plane"),
        ready: Some(ready),
        ..Node::default()
    };
    Some(TableRow::whole(Fact::Node(node), Topic::Nodes))
}

fn readiness(cell: &str) -> Option<bool> {
    match cell.split(',').next()? {
        "Ready" => Some(true),
        "NotReady" | "Unknown" => Some(false),
        _ => None,
    }
}

/// `NAME HOST HOST-IP SUBNET [EGRESS-CIDRS] [EGRESS-IPS]`
pub fn host_subnet(words: &mut Words, origin: &Origin) -> Option<TableRow> {
    let name = name_cell(words)?;
    words.take_if(|host| host == name)?;
    words.take_if(|ip| ip.parse::<IpAddr>().is_ok())?;
    words.take_if(|subnet| subnet.parse::<ipnet::IpNet>().is_ok())?;
    let mut values = Vec::new();
    let mut in_list = false;
    while let Some(cell) = words.cell_if(|cell| in_list || cell.starts_with('[')) {
        in_list = !cell.ends_with(']') && values.len() < 256;
        values.extend(
            cell.split(['[', ']', '"', ','])
                .filter(|value| value.contains(char::is_numeric))
                .map(str::to_owned),
        );
    }
    let (cidrs, ips) = values.into_iter().partition(|value| value.contains('/'));
    let (kind, origin) = (EgressKind::HostSubnet, origin.clone());
    let egress = Egress { node: name.into(), kind, form: Form::Row, origin, ips, cidrs };
    Some(TableRow::whole(Fact::Egress(egress), Topic::HostSubnets))
}

/// The row of the ClusterVersion, or of the approver's ClusterOperator, Deployment or Pod.
pub fn cluster(words: &mut Words, origin: &Origin) -> Option<TableRow> {
    let name = name_cell(words).filter(|name| *name == "version" || name.starts_with("machine-approver"))?;
    let api = MachineApi::of_approver(name);
    let fact = if let Some(version) = words.take_if(|cell| cell.parse::<Release>().is_ok()) {
        words.take_if(|available| available == "True" || available == "False")?;
        let source =
            if name == "version" { VersionSource::ClusterVersion } else { VersionSource::ClusterOperator };
        ClusterFact::Version(source, version.to_owned())
    } else {
        let wanted =
            words.take_with(|ready| ready.split_once('/')?.1.parse().ok()).filter(|_| name != "version")?;
        let (state, count) = (words.next()?, words.next()?.parse().ok()?);
        let pod = |state| ClusterFact::ApproverPod(ApproverPod { api, restarts: count, state });
        match state {
            _ if state.parse::<u32>().is_ok() => {
                ClusterFact::ApproverDeployment(ApproverDeployment { api, replicas: wanted })
            }
            "Running" => pod(ContainerState::Running { since: None }),
            reason => pod(ContainerState::Stopped { reason: reason.to_owned(), since: None }),
        }
    };
    Some(TableRow { fact: Fact::Cluster(fact, origin.clone()), topic: None, is_whole: true })
}
