//! A script that approves by host, so that it still works when the kubelets have replaced their requests.

use std::iter::once;
use std::net::Ipv6Addr;

use itertools::Itertools;

use crate::evidence::identity::{BOOTSTRAPPER, CLIENT_SIGNER, SERVING_SIGNER};
use crate::explain::remedies::commands::Commands;
use crate::explain::wording::words::is_plain_name;

pub const SCRIPT_DOES: &str = "It approves each listed host's newest CSR, if that asks only for what is on the host's line. It skips a bootstrap request for a Ready Node, and needs bash and openssl.";

pub const SECOND_WAVE: &str =
    "A serving CSR may follow each client CSR, so run it again every two minutes until it approves nothing.";

/// The node's name, then what else it may ask for. `None` if any of it is not safe in the script.
pub fn host_words(node: &str, names: &[&str]) -> Option<Vec<String>> {
    let is_node_name = node.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'-'));
    let words = once(node).chain(names.iter().copied()).map(as_openssl_prints).unique().collect_vec();
    (is_node_name && words.iter().all(|word| is_plain_name(word))).then_some(words)
}

fn as_openssl_prints(name: &str) -> String {
    match name.parse::<Ipv6Addr>() {
        Ok(ip) => ip.segments().iter().map(|segment| format!("{segment:X}")).join(":"),
        Err(_) => name.to_owned(),
    }
}

/// One line from the words of all of a host's requests.
pub fn host_line<'a>(words: impl Iterator<Item = &'a Vec<String>>) -> String {
    words.flatten().unique().join(" ")
}

pub fn script(host_lines: impl Iterator<Item = String>, body: &[String]) -> Vec<String> {
    once("hosts='".to_owned()).chain(host_lines).chain(["'".to_owned()]).chain(body.iter().cloned()).collect()
}

/// All but the list of hosts. A sender chooses its request's name and content, so:
///
/// - a name that has to be escaped is skipped, as it could pass for another line;
/// - every word that openssl prints must be on the host's line, whatever field it is in;
/// - a serving request must show a name, as openssl reads only the first set of extensions.
pub fn script_body(commands: Commands) -> Vec<String> {
    let list = commands.cluster(r#"get csr -o go-template="{{range .items}}$fields{{println}}{{end}}""#);
    let node = commands.cluster(r#"get node "$1" --ignore-not-found"#);
    let approve = commands.approve(r#""csr/$csr""#);
    let body = format!(
        r#"fields='{{{{.metadata.creationTimestamp}}}} {{{{urlquery .metadata.name}}}} {{{{len .status}}}}'
fields="$fields {{{{.spec.signerName}}}} {{{{.spec.request}}}} {{{{.spec.username}}}}"
{list} |
sort -r | (set -f; seen=; while read -r made csr decided signer request sender; do
  set -- $(echo "$request" | openssl base64 -d -A | openssl req -noout -text -nameopt RFC2253 \
    -reqopt no_header,no_version,no_pubkey,no_attributes,no_sigdump |
    sed -E 's/^ *Subject: CN=system:node:([a-z0-9.-]+),O=system:nodes$/\1/
      s/Requested Extensions:|X509v3 Subject Alternative Name:|DNS:|IP Address:|,/ /g')
  own=$(echo "$hosts" | awk -v node="$1" '$1 == node')
  for name in "${{1:-?}}" "$@"; do case " $own " in *" $name "*) ;; *) continue 2 ;; esac; done
  case "$csr $signer $sender" in
    *[+%]*) continue ;;
    *" {SERVING_SIGNER} system:node:$1") [ "$2" ] || continue ;;
    *" {CLIENT_SIGNER} system:node:$1") ;;
    *" {CLIENT_SIGNER} {BOOTSTRAPPER}")
      case $({node} || echo " Ready") in *" Ready"*) continue ;; esac ;;
    *) continue ;;
  esac
  case "$seen" in *" $1,$signer "*) continue ;; esac; seen="$seen $1,$signer "
  if [ "$decided" = 0 ]; then {approve}; fi
done)"#
    );
    body.lines().map(str::to_owned).collect()
}
