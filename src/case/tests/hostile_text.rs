//! Text from the input stays text in every output.

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::{Case, File, Format, load, unpacked};
use crate::diagnosis::Scope;
use crate::evidence::Problem;
use crate::report::render;

const MARK: &str = "pwned";
const PAYLOADS: [&str; 6] = [
    "}}{color:red}pwned{noformat}[~pwned]!pwned!",
    "<img/src=pwned/onerror=alert(1)><script>pwned</script>",
    "`pwned`**pwned**[pwned](//pwned.example)![pwned](pwned)|~~pwned~~",
    "$(pwned);pwned&&pwned>pwned",
    "--pwned",
    "pwned\u{9b}31m\u{202e}",
];

/// A recording in which the stuck node, its CSR, its Machine's address and the paths hold the payload.
fn infected(payload: &str) -> Case {
    let infect = |(path, bytes): File| {
        let escaped: String =
            if path.ends_with(".yaml") { payload.escape_default().collect() } else { payload.into() };
        let escaped = escaped.replace("\\u{9b}", "\\u009b").replace("\\u{202e}", "\\u202e");
        let mut text = String::from_utf8(bytes).unwrap();
        for original in ["harlow-win-c8qzm", "csr-s9s4r", "10.10.70.178"] {
            for key in ["name: ", "address: ", "username: system:node:"] {
                let (field, prefix) = key.split_once(' ').unwrap();
                text =
                    text.replace(&format!("{key}{original}\n"), &format!("{field} \"{prefix}{escaped}\"\n"));
            }
            if !path.ends_with(".yaml") {
                text = text.replace(original, payload);
            }
        }
        (path.replace("csr-s9s4r", &payload.replace('/', "")), text.into_bytes())
    };
    let mut files: Vec<_> = unpacked("windows-second-nic").into_iter().map(infect).collect();
    let denied = serde_json::json!({
        "kind": "CertificateSigningRequest",
        "metadata": {"name": "csr-denied"},
        "spec": {"username": format!("system:node:x{payload}"), "signerName": "kubernetes.io/kubelet-serving"},
        "status": {"conditions": [{"type": "Denied", "message": format!("\u{1b}[2J\n# {payload}")}]},
    });
    files.push(("denied.json".to_owned(), denied.to_string().into()));
    load(&files)
}

fn reports(case: &Case, format: Format) -> Vec<String> {
    let scopes = case.analysis.nodes.iter().map(|node| Scope::Node(node.id)).chain([Scope::Everything]);
    let reports: Vec<_> = scopes.map(|scope| case.report(format, scope, false)).collect();
    assert!(reports.iter().any(|report| report.contains(MARK)));
    reports
}

#[test]
fn html_gains_no_element() {
    for report in PAYLOADS.iter().flat_map(|payload| reports(&infected(payload), Format::Html)) {
        let mut tags = report.split('<').skip(1).map(|rest| rest.split_once('>').unwrap().0);
        assert_eq!(tags.find(|tag| tag.contains(MARK) || tag.starts_with("script")), None);
    }
}

#[test]
fn markdown_gains_no_markup() {
    let both =
        |case: Case| [Format::Markdown, Format::ReplyMarkdown].map(|format| reports(&case, format)).concat();
    for report in PAYLOADS.map(infected).into_iter().flat_map(both) {
        for event in Parser::new_ext(&report, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
            match event {
                Event::Html(_)
                | Event::InlineHtml(_)
                | Event::Start(Tag::Image { .. } | Tag::Strong | Tag::Strikethrough) => {
                    panic!("{event:?}")
                }
                Event::Start(Tag::Link { dest_url, .. }) => assert!(!dest_url.contains(MARK), "{dest_url}"),
                _ => {}
            }
        }
        assert!(!report.lines().any(|line| line.starts_with(&format!("# {MARK}"))));
    }
}

#[test]
fn jira_gains_no_macro_link_or_image() {
    for report in PAYLOADS.iter().flat_map(|payload| reports(&infected(payload), Format::ReplyJira)) {
        for line in report.lines().filter(|line| line.contains(MARK)) {
            let live = ["\\{", "\\}", "\\[", "\\!", "\\*", "{{", "}}"]
                .iter()
                .fold(line.to_owned(), |line, safe| line.replace(safe, ""));
            assert!(!live.contains(['{', '}', '[', '!', '*', '<']), "{line}");
        }
    }
}

#[test]
fn a_terminal_gets_no_control_character() {
    for case in PAYLOADS.map(infected) {
        for report in [Format::Text, Format::Json, Format::Markdown, Format::Reply, Format::ReplyJira]
            .into_iter()
            .flat_map(|format| reports(&case, format))
        {
            assert_eq!(
                report
                    .chars()
                    .find(|letter| (letter.is_control() && *letter != '\n') || *letter == '\u{202e}'),
                None
            );
        }
    }
}

#[test]
fn the_json_of_decode_has_no_control_character() {
    let problem = Problem { source: "a\u{9b}31m\u{202e}.pem".into(), message: String::new() };
    assert!(render::decoded_json(&[], 0, &[problem]).is_ascii());
}

#[test]
fn no_command_takes_a_value_that_is_not_a_name() {
    for case in PAYLOADS.map(infected) {
        let remedies = case.analysis.csrs().flat_map(|csr| case.csr(csr.id).unwrap().remedies);
        let next_steps =
            case.overview().unwrap().findings.into_iter().filter_map(|finding| finding.next_step);
        let steps = remedies.flat_map(|remedy| remedy.steps).chain(next_steps);
        let commands: Vec<_> = steps.filter_map(|step| step.command).collect();
        assert!(!commands.is_empty());
        assert_eq!(commands.iter().find(|command| command.contains(MARK)), None);
    }
}
