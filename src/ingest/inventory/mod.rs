//! The user's list of hosts: a plain list, the form of `/etc/hosts`, or CSV as a spreadsheet saves it.

mod header;
mod words;

use std::cmp::Reverse;
use std::net::IpAddr;

use itertools::Itertools;

use super::text::decode;
use crate::evidence::{ExpectedHost, Inventory};
use header::header;
use words::{address, is_name};

/// A spreadsheet may have a heading and a date above its titles.
const MOST_ROWS_ABOVE_HEADER: usize = 5;
/// No host has more. It bounds the work for one line.
const MOST_VALUES: usize = 64;

pub fn read_inventory(bytes: Vec<u8>) -> Inventory {
    let text = decode(bytes);
    let rows = rows(&text);
    let holds_address =
        |cells: &[String]| cells.iter().flat_map(|cell| values(cell)).any(|word| address(word).is_some());
    let above_addresses =
        rows.iter().take(MOST_ROWS_ABOVE_HEADER + 1).take_while(|(_, cells)| !holds_address(cells));
    // Further down, a single word is a host, whatever it is called.
    let candidates = above_addresses.enumerate().filter(|(at, (_, cells))| *at == 0 || cells.len() > 1);
    let headers = candidates.filter_map(|(at, (_, cells))| Some((at + 1, header(cells)?)));
    let (body, header) = headers.min_by_key(|(_, header)| Reverse(header.read.len())).unzip();

    let mut inventory = Inventory::default();
    for (line, cells) in rows.iter().skip(body.unwrap_or_default()) {
        let hosts = match &header {
            Some(header) if header.read.is_empty() => break,
            Some(header) => under_header(cells, &header.wanted),
            None => without_header(cells),
        };
        match hosts
            .filter(|hosts| hosts.iter().all(|host| host.names.len() + host.addresses.len() <= MOST_VALUES))
        {
            Some(hosts) => inventory.hosts.extend(hosts.into_iter().filter(|host| !is_boilerplate(host))),
            None => inventory.unread.push(*line),
        }
    }
    let (columns, ambiguous_columns) =
        header.map(|header| (header.read, header.ambiguous)).unwrap_or_default();
    Inventory { text, columns, ambiguous_columns, ..inventory }
}

/// Each row that holds anything, with the number of its first line.
fn rows(text: &str) -> Vec<(usize, Vec<String>)> {
    let is_blank =
        |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#') || line.starts_with("sep=");
    let first = text.lines().find(|line| !is_blank(line)).unwrap_or_default();
    let first = first.split(" #").next().unwrap_or_default();
    let delimiter =
        [b'\t', b';', b','].into_iter().max_by_key(|mark| first.matches(char::from(*mark)).count());
    // The reader does not count the empty lines that it skips, so those get an empty cell.
    let filled = text.lines().map(|line| if is_blank(line) { " " } else { line }).join("\n");
    let parse = |text: &str, has_quoting| {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .quoting(has_quoting)
            .delimiter(delimiter.unwrap_or(b','))
            .from_reader(text.as_bytes());
        let rows = reader.records().flatten().map(|record| {
            let line = record.position().map_or(0, |position| position.line() as usize);
            (line, record.iter().map(|cell| cell.trim().to_owned()).collect_vec())
        });
        rows.collect_vec()
    };
    // A quote that is never closed makes one cell of all the lines below it, and so of this blank one too.
    let mut rows = parse(&format!("{filled}\n "), true);
    if let Some((unclosed, _)) = rows.pop().filter(|(_, cells)| *cells != [""]) {
        rows.extend(parse(&filled, false).into_iter().filter(|(line, _)| *line >= unclosed));
    }
    rows.retain(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
    rows
}

fn under_header(cells: &[String], columns: &[bool]) -> Option<Vec<ExpectedHost>> {
    let wanted = cells.iter().zip(columns).filter(|(_, wanted)| **wanted).flat_map(|(cell, _)| values(cell));
    let host = host_of(wanted.filter(|word| !["-", "<none>", "n/a", "N/A"].contains(word)))?;
    (host != ExpectedHost::default()).then(|| vec![host])
}

fn without_header(cells: &[String]) -> Option<Vec<ExpectedHost>> {
    let line = cells.join("\t");
    let words = values(line.split('#').next().unwrap_or_default()).collect_vec();
    let host = host_of(words.iter().copied())?;
    let is_hosts_file =
        words.first().is_some_and(|word| address(word).is_some()) && host.addresses.len() == 1;
    let is_sentence = cells.iter().any(|cell| {
        cell.split('#').next().unwrap_or_default().split_whitespace().count() > 1 && !cell.contains(',')
    });
    if host.addresses.is_empty() {
        let one = |name| ExpectedHost { names: vec![name], addresses: Vec::new() };
        return (!is_sentence).then(|| host.names.into_iter().map(one).collect());
    }
    // Only in a hosts file is a further word another name. Elsewhere it may be a rack or a role.
    let first = host.names.first().and_then(|name| name.split('.').next()).map(str::to_owned);
    let names =
        host.names.into_iter().filter(|name| is_hosts_file || name.split('.').next() == first.as_deref());
    Some(vec![ExpectedHost { names: names.collect(), addresses: host.addresses }])
}

fn values(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([' ', '\t', '\n', ',', ';']).filter(|word| !word.is_empty())
}

/// `None` if a word is neither a name nor an address.
fn host_of<'a>(words: impl Iterator<Item = &'a str>) -> Option<ExpectedHost> {
    let mut host = ExpectedHost::default();
    for word in words {
        let name = word.strip_prefix("node/").unwrap_or(word);
        match address(word) {
            Some(address) => host.addresses.push(address.to_string()),
            None => host.names.push(is_name(name).then(|| name.to_owned())?),
        }
    }
    Some(host)
}

/// The lines that every hosts file has.
fn is_boilerplate(host: &ExpectedHost) -> bool {
    let is_local = |ip: IpAddr| ip.is_loopback() || ip.is_multicast();
    host.addresses.iter().filter_map(|text| address(text)).any(is_local)
        || host.names.iter().any(|name| name.starts_with("ip6-"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: impl Into<Vec<u8>>) -> (Vec<String>, Vec<usize>) {
        let Inventory { hosts, unread, .. } = read_inventory(bytes.into());
        let hosts = hosts.into_iter().map(|host| [host.names, host.addresses].concat().join(" "));
        (hosts.collect(), unread)
    }

    #[test]
    fn every_form_gives_the_same_hosts() {
        let wide: Vec<u8> = "\u{feff}Host\tIP\r\nnode-1\t10.0.0.1\r\nnode-2\t10.0.0.2\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let forms: [&[u8]; 7] = [
            b"node-1 10.0.0.1\nnode-2 10.0.0.2",
            b"# hosts\n127.0.0.1 localhost\n::1 localhost\n\n10.0.0.1\tnode-1 # rack 4, top\n10.0.0.2   node-2\n",
            b"\xef\xbb\xbfHost name,Notes,IP address,BMC IP\r\nnode-1,\"new,\r\nspare\",10.0.0.1,10.9.0.1\r\n,,,\r\nnode-2,,10.0.0.2/24,\r\n",
            b"sep=;\nRack;FQDN;IPv4\nK\xf6ln;node-1;10.0.0.1\n4;node-2;10.0.0.2\n",
            b"node-1,10.0.0.1,worker\nnode-2,10.0.0.2,worker\n",
            b"\"node\",\"internal-ip\"\r\"node-1\",\"10.0.0.1\"\r\"node-2\",\"10.0.0.2\"\r",
            &wide,
        ];
        for form in forms {
            let wanted = (vec!["node-1 10.0.0.1".to_owned(), "node-2 10.0.0.2".to_owned()], vec![]);
            assert_eq!(read(form), wanted, "{}", String::from_utf8_lossy(form));
        }
    }

    #[test]
    fn only_columns_that_are_known_to_be_the_hosts_are_read() {
        let foreign = [
            "DNS server",
            "NTP server",
            "Load balancer IP",
            "Domain name",
            "ESXi host",
            "BMC IP",
            "Management IP",
            "Proxy address",
            "Cluster name",
            "Gateway_IP",
            "VM host",
            "Server",
        ];
        for (title, above) in foreign.into_iter().cartesian_product(["", "Hosts of site 4,,\n"]) {
            let text = format!("{above}{title},Hostname,IP address\n10.9.0.1,node-1,10.0.0.1\n");
            assert_eq!(read(&*text), (vec!["node-1 10.0.0.1".to_owned()], vec![]), "{title}");
            let Inventory { columns, ambiguous_columns, .. } = read_inventory(text.into());
            assert_eq!(
                (columns.join("|"), ambiguous_columns.join("|")),
                ("Hostname|IP address".into(), title.into())
            );
        }
        assert_eq!(read("ESXi host,DNS server\nesx-1,10.9.0.1\n"), (vec![], vec![]));
    }

    #[test]
    fn the_hosts_own_columns_have_many_titles() {
        let headers = [
            "Name,IP",
            "Server,IP Address(es)",
            "node_name,internal-ip",
            "VM,Primary IP Address",
            "DNS Name,IP 1",
            "Host Name,NodeIP",
            "OCP node,eth0 IPv4",
            "Machine,IP2",
        ];
        for header in headers {
            assert_eq!(read(format!("{header}\nnode-1,10.0.0.1")).0, ["node-1 10.0.0.1"], "{header}");
        }
    }

    #[test]
    fn a_quote_that_is_never_closed_neither_joins_hosts_nor_hides_them() {
        let with = |row| read(format!("Host,IP,Notes\n{row}\nnode-2,10.0.0.2,\n"));
        assert_eq!(with("\"node-1,10.0.0.1,"), (vec!["node-2 10.0.0.2".to_owned()], vec![2]));
        assert_eq!(with("node-1,10.0.0.1,\"spare").0, ["node-1 10.0.0.1", "node-2 10.0.0.2"]);
    }

    #[test]
    fn a_line_that_cannot_be_read_is_named_and_costs_no_other() {
        let (hosts, unread) =
            read("node-1\n\nask the network team\nnode-2 10.0.0.300\n$(id)\nnode/node-3\n10.0.0.9\n");
        assert_eq!((hosts.join("|"), unread), ("node-1|node-3|10.0.0.9".to_owned(), vec![3, 4, 5]));
    }
}
