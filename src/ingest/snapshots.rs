//! Sorts the facts of a load into snapshots: one for each gather, and one for each list in a loose file.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use itertools::Itertools;

use super::layout::Role;
use super::text::from;
use crate::evidence::{ClusterFact, Fact, Snapshot, SourcePath, Span, Topic};

/// The folders at the top of the tree that `oc adm must-gather` and `oc adm inspect` write.
const TREE_FOLDERS: [&str; 2] = ["cluster-scoped-resources/", "namespaces/"];

/// A folder that holds a tree or a `timestamp` file. Its path is empty or ends in a slash.
#[derive(Default)]
struct GatherFolder {
    taken: Option<Span>,
    is_tree: bool,
    lists_hosts: bool,
}

/// `facts` must be sorted by file, and in reading order within each. Each snapshot comes before its facts.
pub fn divide(facts: Vec<Fact>) -> Vec<Fact> {
    let gathers = GatherFolders::of(&facts);
    let damage: BTreeSet<(SourcePath, Topic)> = facts
        .iter()
        .filter_map(
            |fact| if let Fact::Damaged(topic, path) = fact { Some((path.clone(), *topic)) } else { None },
        )
        .collect();
    let mut gathered: BTreeMap<&str, Vec<Fact>> = BTreeMap::new();
    let mut snapshots = Vec::new();
    for (source, facts) in &facts.into_iter().chunk_by(|fact| fact.source().clone()) {
        match gathers.holding(&source) {
            Some(top) => gathered.entry(top).or_default().extend(facts),
            None => snapshots.extend((0..).zip(stretches(facts)).map(|(place, facts)| {
                (Snapshot { source: source.clone(), place: Some(place), ..Snapshot::default() }, facts)
            })),
        }
    }
    let gathered = gathered
        .into_iter()
        .map(|(top, facts)| (Snapshot { source: top.into(), ..Snapshot::default() }, facts));
    let with_damage = |(mut snapshot, facts): (Snapshot, Vec<Fact>)| {
        // An archive that was cut off may have held more of anything inside it.
        for path in folders_above(&snapshot.source)
            .map(|folder| folder.trim_end_matches('/'))
            .chain([&*snapshot.source])
        {
            let lost =
                damage.range((path.into(), Topic::Csrs)..).take_while(|(lost_from, _)| **lost_from == *path);
            snapshot.damaged.extend(lost.map(|(_, topic)| *topic));
        }
        [Fact::Snapshot(snapshot)].into_iter().chain(facts)
    };
    gathered.chain(snapshots).flat_map(with_damage).collect()
}

/// Every folder above a path, the outermost first, starting with the empty path.
pub fn folders_above(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    [""].into_iter().chain(memchr::memchr_iter(b'/', path.as_bytes()).filter_map(|at| path.get(..=at)))
}

struct GatherFolders {
    /// For each folder of a gather: that gather's top folder.
    tops: BTreeMap<String, String>,
    /// The top folders that have a tree somewhere below.
    with_tree: BTreeSet<String>,
}

impl GatherFolders {
    fn of(facts: &[Fact]) -> Self {
        let mut folders: BTreeMap<&str, GatherFolder> = BTreeMap::new();
        for fact in facts {
            if let Fact::Cluster(ClusterFact::Gathered(span), origin) = fact {
                folders
                    .entry(folders_above(&origin.source).next_back().unwrap_or_default())
                    .or_default()
                    .taken = Some(*span);
            } else if let Some(top) = tree_top(fact.source()) {
                let folder = folders.entry(top).or_default();
                folder.is_tree = true;
                folder.lists_hosts |= matches!(fact, Fact::Csr(_) | Fact::Node(_));
            }
        }
        let mut gathers = Self { tops: BTreeMap::new(), with_tree: BTreeSet::new() };
        // A folder sorts before what lies inside it.
        for (path, folder) in &folders {
            let outer = folders_above(path).rev().skip(1).find_map(|above| folders.get_key_value(above));
            let outer = outer.filter(|(_, outer)| !folder.was_gathered_apart_from(outer));
            let top =
                outer.and_then(|(above, _)| gathers.tops.get(*above).cloned()).unwrap_or((*path).to_owned());
            gathers.with_tree.extend(folder.is_tree.then(|| top.clone()));
            gathers.tops.insert((*path).to_owned(), top);
        }
        gathers
    }

    /// The top folder of the gather that a file is part of.
    fn holding(&self, path: &str) -> Option<&str> {
        let top = folders_above(path).rev().find_map(|above| self.tops.get(above))?;
        // A file that is no part of a tree was put beside it by a person, at some other time.
        let is_stray = Role::of(path) == Role::Unknown && self.with_tree.contains(top);
        (!is_stray).then_some(top)
    }
}

impl GatherFolder {
    /// Whether it is a gather of its own, unpacked inside another.
    fn was_gathered_apart_from(&self, outer: &Self) -> bool {
        let apart = self.taken.zip(outer.taken).is_some_and(|(one, other)| !one.overlaps(other));
        apart && self.lists_hosts && outer.lists_hosts
    }
}

/// The folder above the tree that a file lies in.
pub fn tree_top(path: &str) -> Option<&str> {
    let holds_tree =
        |folder: &&str| TREE_FOLDERS.iter().any(|tree| from(path, folder.len()).starts_with(tree));
    folders_above(path).rfind(holds_tree)
}

/// Cuts the facts of a loose file into its whole lists and the stretches between them.
fn stretches(facts: impl Iterator<Item = Fact>) -> Vec<Vec<Fact>> {
    let (mut stretches, mut open): (Vec<Vec<Fact>>, Vec<Fact>) = Default::default();
    for fact in facts {
        let Fact::Listed(_, start) = &fact else {
            open.push(fact);
            continue;
        };
        // One list can hold several kinds, and is then followed by a fact for each.
        match stretches.last_mut() {
            Some(list)
                if open.is_empty() && matches!(list.last(), Some(Fact::Listed(_, same)) if same == start) =>
            {
                list.push(fact);
            }
            _ => {
                let before =
                    open.iter().rposition(|earlier| line_of(earlier).is_some_and(|line| line < start.line));
                let mut list = open.split_off(before.map_or(0, |at| at + 1));
                stretches.extend(cut_at_repeats(std::mem::take(&mut open)));
                list.push(fact);
                stretches.push(list);
            }
        }
    }
    stretches.extend(cut_at_repeats(open));
    stretches
}

fn line_of(fact: &Fact) -> Option<u32> {
    match fact {
        Fact::Csr(csr) => Some(csr.origin.line),
        Fact::Machine(machine) => Some(machine.origin.line),
        Fact::Node(node) => Some(node.origin.line),
        Fact::Egress(egress) => Some(egress.origin.line),
        Fact::Cluster(_, origin) => Some(origin.line),
        _ => None,
    }
}

/// A second copy of an object is of another moment than the first.
fn cut_at_repeats(facts: Vec<Fact>) -> Vec<Vec<Fact>> {
    let (mut stretches, mut seen): (Vec<Vec<Fact>>, HashSet<String>) = Default::default();
    for fact in facts {
        let identity = identity_of(&fact);
        if stretches.is_empty() || identity.as_ref().is_some_and(|identity| seen.contains(identity)) {
            stretches.push(Vec::new());
            seen.clear();
        }
        seen.extend(identity);
        stretches.last_mut().into_iter().zip([fact]).for_each(|(stretch, fact)| stretch.push(fact));
    }
    stretches
}

fn identity_of(fact: &Fact) -> Option<String> {
    match fact {
        Fact::Csr(csr) if !csr.name.is_empty() => Some(format!("csr/{}", csr.name)),
        Fact::Machine(machine) => Some(format!("machine/{}/{}", machine.namespace, machine.name)),
        Fact::Node(node) => Some(format!("node/{}", node.name)),
        Fact::Cluster(ClusterFact::ApproverDeployment(deployment), _) => {
            Some(format!("deployment/{:?}", deployment.api))
        }
        Fact::Cluster(ClusterFact::ApproverConfig { .. }, _) => Some("configuration".to_owned()),
        _ => None,
    }
}
