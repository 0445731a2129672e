//! Puts the checks of other approvers into words, and gives the commands that reach those approvers.

use crate::approvers::{Criterion, Flag, Profile, Remit, StepOutcome};
use crate::diagnosis::{Diagnosed, OtherCheck};
use crate::explain::remedies::commands::Commands;
use crate::explain::remedies::step::Step;
use crate::explain::wording::prose::{Prose, prose};
use crate::explain::wording::words::{argument, code, list, value};
use crate::history::History;

/// What fills the gaps in the sentences of a [`Criterion`]. Without them, a sentence fits any node.
#[derive(Clone, Copy, Default)]
pub struct Particulars<'a> {
    pub values: &'a [String],
    pub node: Option<&'a str>,
    pub requester: Option<&'a str>,
    pub role: Option<&'a str>,
    /// The values are those that may have failed, and the input does not show which did.
    pub is_one_of: bool,
}

impl<'a> Particulars<'a> {
    pub fn of(csr: Diagnosed<'a>, check: &'a OtherCheck) -> Self {
        let extras = csr.history().other_approvers().extras.get(&csr.facts.name);
        Self {
            values: &check.values,
            node: csr.facts.node.as_deref(),
            requester: csr.object().and_then(|object| object.requester.as_deref()),
            role: extras.and_then(|extras| extras.role.as_deref()),
            is_one_of: check.is_one_of && check.values.len() > 1,
        }
    }

    /// Completes "… refused the request: ", without a full stop.
    pub fn failure(self, criterion: &Criterion) -> Prose {
        self.fill(criterion.failure, criterion, false)
    }

    pub fn remedy(self, criterion: &Criterion) -> Prose {
        self.fill(criterion.remedy, criterion, true)
    }

    fn fill(self, template: &str, criterion: &Criterion, with_aliases: bool) -> Prose {
        let mut text = Prose::default();
        for (part, is_code) in template.split('`').zip([false, true].into_iter().cycle()) {
            if is_code {
                text.push(code(part));
                continue;
            }
            for (piece, is_gap) in part.split(['{', '}']).zip([false, true].into_iter().cycle()) {
                let (key, otherwise) = piece.split_once('|').unwrap_or((piece, piece));
                let filled = is_gap.then(|| self.gap(key, criterion, with_aliases)).flatten();
                text.push(filled.unwrap_or_else(|| otherwise.into()));
            }
        }
        text
    }

    fn gap(self, key: &str, criterion: &Criterion, with_aliases: bool) -> Option<Prose> {
        match key {
            "values" if self.values.is_empty() => None,
            "values" => Some(prose![self.is_one_of.then_some("one of "), list(self.values)]),
            "node" => self.node.map(value),
            "requester" => self.requester.map(value),
            "role" => self.role.map(value),
            "flag" => criterion.flag.map(|flag| flag_name(flag, with_aliases)),
            "addition" if self.values.is_empty() || self.is_one_of => None,
            "addition" => {
                let additions = self.values.iter().map(|value| criterion.addition?(value));
                Some(code(&additions.collect::<Option<String>>()?))
            }
            _ => None,
        }
    }
}

fn flag_name(flag: &Flag, with_aliases: bool) -> Prose {
    let aliases = flag.aliases.filter(|_| with_aliases).map(|(variable, helm_value)| {
        prose![" (the variable ", code(variable), ", or ", code(helm_value), " in Helm)"]
    });
    prose![code(&format!("--{}", flag.name)), aliases]
}

/// The present setting of a flag that holds names or addresses.
pub fn current_value(history: &History, check: &OtherCheck) -> Option<Prose> {
    let flag = check.criterion?.flag.filter(|flag| flag.takes_value())?;
    let installation = history.installation_of(check.approver).map(|own| &own.value);
    let current = check.approver.flag_values(installation).text(flag)?;
    Some(prose!["Its Deployment sets that flag to ", value(current), "."])
}

/// What can be said of a request that the approver has not approved, for no reason that the input shows.
pub fn unexplained(csr: Diagnosed, approver: &'static Profile) -> Prose {
    let name = approver.name;
    let mut text = Prose::from(match approver.remit {
        Remit::OwnNodes => format!(
            "A node of {name} has no Machine. {name}'s own approver decides on its requests, so the machine approver's refusals mean nothing."
        ),
        Remit::BuiltIn => format!(
            "The provider's control plane approves serving requests that match what it knows of the instance, and only the logs of {name} tell why it has not."
        ),
        Remit::Added | Remit::Installation => format!("Here {name} approves serving requests."),
    });
    let Some(object) = csr.object().filter(|_| approver.workload.is_some()) else { return text };
    let review = csr.history().review(approver, object, csr.node_name());
    text.say(match review.open_step() {
        Some(step) => Some(open_check(step.criterion, step.outcome)),
        None => (review.passes() == Some(true)).then(|| {
            "No check that the input can decide fails, so it may be down, too old or short of a permission.".into()
        }),
    });
    text
}

/// Why a forecast is open.
pub fn undecided(check: &OtherCheck) -> Prose {
    let mut text = Prose::from(format!("Its requests go to {}.", check.approver.name));
    text.say(match check.criterion.zip(check.replayed) {
        Some((criterion, outcome)) => open_check(criterion, outcome),
        None if check.approver.criteria.is_empty() => "csrlens does not replay its checks.".into(),
        None => "They pass its checks, and it is not running.".into(),
    });
    text
}

/// Why the input cannot decide a check.
fn open_check(criterion: &Criterion, outcome: StepOutcome) -> Prose {
    let StepOutcome::Unknown(lacking) = outcome else { return Prose::default() };
    format!("The input cannot decide its check \"{}\": {lacking}.", criterion.label).into()
}

/// Commands for one of these approvers. Each is `None` where it runs out of sight.
#[derive(Clone, Copy)]
pub struct ApproverCommands<'a> {
    commands: Commands<'a>,
    history: &'a History,
    profile: &'static Profile,
}

impl<'a> ApproverCommands<'a> {
    pub fn new(history: &'a History, profile: &'static Profile) -> Self {
        Self { commands: Commands::new(&history.topology), history, profile }
    }

    /// Where the input shows it, or else where upstream's own manifest puts it.
    fn run(self, verb: &str, flags: &str) -> Option<String> {
        let Some(usual) = self.profile.workload.as_ref()?.namespace else {
            return self.commands.hosted(format!("{verb} {flags}").trim_end());
        };
        let shown = self.history.installation_of(self.profile).and_then(|own| own.value.namespace.as_deref());
        let namespace = argument(shown.unwrap_or(usual), "NAMESPACE");
        Some(self.commands.cluster(format!("{verb} -n {namespace} {flags}").trim_end()))
    }

    pub fn on_deployment(self, verb: &str, flags: &str) -> Option<String> {
        let shown = self.history.installation_of(self.profile).and_then(|own| own.value.name.as_deref());
        let name = argument(shown.unwrap_or(self.profile.workload.as_ref()?.program), "DEPLOYMENT");
        self.run(&format!("{verb} deploy/{name}"), flags)
    }

    /// Only the leader logs decisions, and asking the Deployment would give the log of any one Pod.
    fn save_log(self) -> Option<String> {
        let (pods, program) = (self.run("get pods", "-o name")?, self.profile.workload.as_ref()?.program);
        Some(format!("{pods} | grep -F {program} | xargs -n1 {} > approver.log", self.run("logs", "")?))
    }

    fn records(self) -> Option<String> {
        Some(self.commands.cluster(&format!("get {} -o yaml", self.profile.records.as_ref()?.resource)))
    }

    /// The narrowest change that gets a request past a check, with a command that shows what is to be changed.
    pub fn change(self, criterion: &Criterion, particulars: Particulars) -> Step {
        let command = match (criterion.remedy_reads, criterion.flag) {
            (Some(arguments), _) => Some(self.commands.cluster(arguments)),
            (None, Some(_)) => self.on_deployment("get", "-o yaml"),
            (None, None) => self.records(),
        };
        Step::offer(particulars.remedy(criterion), command)
    }

    /// How to add the objects that its checks read, where the input lacks them.
    pub fn missing_objects(self) -> impl Iterator<Item = Step> {
        let has_records = !self.history.other_approvers().records.is_empty();
        let records = self.profile.records.as_ref().zip(self.records()).filter(|_| !has_records);
        let records = records.map(|(kind, get)| {
            Step::run(format!("Add the {}s to this case.", kind.kind), get + " > hosts.yaml")
        });
        let has_settings =
            self.history.installation_of(self.profile).is_some_and(|own| !own.value.flags.is_empty());
        let reads_settings = self.profile.criteria.iter().any(|criterion| criterion.flag.is_some());
        let settings =
            self.on_deployment("get", "-o yaml").filter(|_| reads_settings && !has_settings).map(|get| {
                Step::run(
                    "Add the approver's Deployment, which holds its settings.",
                    get + " > approver.yaml",
                )
            });
        records.into_iter().chain(settings)
    }

    /// What would show why it has not approved a request.
    pub fn ways_to_tell(self) -> Vec<Step> {
        let log = format!("Check that {} runs, and add its log to this case.", self.profile.name);
        let log = self.profile.workload.as_ref().map(|_| Step::offer(log, self.save_log()));
        let (before, after) = if self.profile.has_own_nodes() { (None, log) } else { (log, None) };
        before.into_iter().chain(self.missing_objects()).chain(after).collect()
    }
}
