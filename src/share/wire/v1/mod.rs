//! Reads format 1, which holds one merged copy of each object and no snapshots. Nothing writes it.

mod cluster;
mod csrs;
mod logs;
mod payload;

use std::sync::Arc;

use itertools::Itertools;

use super::tables::TOPICS;
use super::texts::{Read, Reader, each, pick};
use crate::evidence::{Fact, Origin, Problem, Reading};
use crate::share::cited;
use crate::share::contents::{Opened, Receipt, Redaction};
use crate::share::error::LinkError;
use payload::PayloadV1;

pub const VERSION: u32 = 1;

pub fn decode(bytes: &[u8], letters: usize) -> Read<Opened> {
    let payload: PayloadV1 = postcard::from_bytes(bytes).map_err(|_| LinkError::Damaged)?;
    let reader = &Reader::new(&payload.texts, letters)?;
    let mut facts = facts(&payload, reader)?;
    let sources = cited::write_files(&mut facts, "");
    let problems = each(&payload.problems, |(source, message)| {
        Ok(Problem { source: reader.text(*source)?, message: reader.text(*message)? })
    })?;
    let causes =
        payload.csrs.iter().map(|csr| (csr.name, csr.cause)).chain(payload.logged_causes.iter().copied());
    let causes =
        causes.map(|(name, cause)| Ok((reader.text(name)?, reader.text::<String>(cause)?.parse().ok())));
    let receipt = Receipt {
        version: reader.text(payload.sender_version)?,
        causes: causes.collect::<Read<_>>()?,
        redaction: payload.redacted.then(|| Redaction::new(Vec::new(), payload.texts.all())),
    };
    let (view, scenario) = payload.screen.decode(reader)?;
    Ok(Opened { reading: Reading { facts, sources, problems }, scenario, view, receipt })
}

fn facts(payload: &PayloadV1, reader: &Reader) -> Read<Vec<Fact>> {
    let PayloadV1 { listed, cluster, machines, nodes, egress, csrs, logs, .. } = payload;
    let lines: usize = logs.iter().map(|log| log.messages.len() / 2 + 1).sum();
    reader.reserve(lines + csrs.len() * 2 + machines.len() + nodes.len() + egress.len() + cluster.len())?;

    let mut facts = each(listed, |topic| Ok(Fact::Listed(pick(TOPICS, *topic)?, Origin::default())))?;
    facts.extend(each(cluster, |fact| {
        Ok(Fact::Cluster(cluster::cluster_fact(fact, reader)?, Origin::default()))
    })?);
    facts.extend(each(machines, |machine| cluster::machine(machine, reader).map(Fact::Machine))?);
    facts.extend(each(nodes, |node| cluster::node(node, reader).map(Fact::Node))?);
    facts.extend(each(egress, |egress| cluster::egress(egress, reader).map(Fact::Egress))?);
    let namesakes = csrs.iter().map(|csr| csr.name).counts();
    for (at, csr) in csrs.iter().enumerate() {
        let mut read = csrs::csr(csr, &payload.shapes, reader)?;
        // Without its UID and key, only this keeps it apart from another of the same name, or of none.
        read.uid = (read.name.is_empty() || namesakes.get(&csr.name) > Some(&1)).then(|| at.to_string());
        facts.push(Fact::Csr(Box::new(read)));
    }
    facts.extend(each(logs, |log| Ok(Fact::Log(Arc::new(logs::log(log, payload, reader)?))))?);
    Ok(facts)
}
