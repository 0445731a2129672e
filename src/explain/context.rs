//! A finding with the case around it, as its words and remedies see it.

use std::ops::Deref;

use super::remedies::commands::Commands;
use super::requests::{outcome, refused};
use super::wording::prose::{Prose, prose};
use super::wording::words::{argument, value};
use crate::diagnosis::{About, Analysis, Diagnosed, Finding, NodeDiagnosis, Reached};
use crate::evidence::{Duration, Machine, Node, Trouble};
use crate::history::History;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub analysis: &'a Analysis,
    pub history: &'a History,
    pub finding: &'a Finding,
    pub commands: Commands<'a>,
    /// How many findings are being told together.
    pub among: usize,
}

#[derive(Clone, Copy)]
pub struct AboutRequest<'a> {
    context: Context<'a>,
    pub csr: Diagnosed<'a>,
}

#[derive(Clone, Copy)]
pub struct AboutHost<'a> {
    context: Context<'a>,
    /// `None` for a host that the input does not name.
    pub node: Option<&'a NodeDiagnosis>,
}

impl<'a> Context<'a> {
    pub fn new(analysis: &'a Analysis, finding: &'a Finding) -> Self {
        let history = &analysis.history;
        Self { analysis, history, finding, commands: Commands::new(&history.topology), among: 1 }
            .for_approver_of(finding)
    }

    /// A standalone cluster can have two approvers. Commands are for the one that this finding's request needs.
    pub fn for_approver_of(self, finding: &Finding) -> Self {
        let api = self.analysis.csr_of(finding).map(|csr| csr.facts.api).unwrap_or_default();
        Self { commands: self.commands.for_approver(api), ..self }
    }

    /// As the kind of context that a cause asks for. `None` if the finding is about something else.
    pub fn narrow<T: TryFrom<Self>>(self) -> Option<T> {
        T::try_from(self).ok()
    }
}

impl<'a> TryFrom<Context<'a>> for AboutRequest<'a> {
    type Error = ();

    fn try_from(context: Context<'a>) -> Result<Self, ()> {
        Ok(Self { context, csr: context.analysis.csr_of(context.finding).ok_or(())? })
    }
}

impl<'a> TryFrom<Context<'a>> for AboutHost<'a> {
    type Error = ();

    fn try_from(context: Context<'a>) -> Result<Self, ()> {
        match context.finding.about {
            About::Host(id) => Ok(Self { context, node: context.analysis.node(id) }),
            About::UnnamedHost => Ok(Self { context, node: None }),
            About::Request(_) | About::Cluster => Err(()),
        }
    }
}

impl<'a> Deref for AboutRequest<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.context
    }
}

impl<'a> Deref for AboutHost<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.context
    }
}

impl AboutRequest<'_> {
    pub fn name(self) -> Prose {
        outcome::name(self.csr)
    }

    pub fn node(self) -> Prose {
        self.csr.facts.node.as_deref().map_or("the node".into(), value)
    }

    /// "At 15:00:42 the approver refused csr-7wvgl: ", or the same as a prediction.
    pub fn refused(self) -> Prose {
        refused::refused(self.csr, self.finding)
    }

    /// Whether the finding is the request's cause, and not one that contributes.
    pub fn is_main(self) -> bool {
        self.finding == self.csr.finding()
    }

    pub fn describe_csr(self) -> String {
        self.commands.cluster(&format!("describe csr {}", argument(&self.csr.facts.name, "NAME")))
    }

    pub fn describe_machine(self) -> Option<String> {
        self.commands.machines("describe", self.csr.machine(), "")
    }
}

impl<'a> AboutHost<'a> {
    /// Empty when the input does not give it.
    pub fn name(self) -> &'a str {
        self.node.map_or("", |node| &node.name)
    }

    pub fn machine(self) -> Option<&'a Machine> {
        self.history.machine_of(&self.node?.name)
    }

    /// To begin a sentence with.
    pub fn host(self) -> Prose {
        self.node.map_or("A host".into(), |node| value(&node.name))
    }

    /// To begin a sentence with.
    pub fn kubelet(self) -> Prose {
        self.node.map_or("A kubelet".into(), |node| prose!["The kubelet of ", value(&node.name)])
    }

    /// A Machine that only a log names gives its name to the host.
    pub fn machine_name(self) -> Prose {
        value(self.machine().map_or(self.name(), |machine| &machine.name))
    }

    /// At least so old at the end of the input.
    pub fn machine_age(self) -> Option<Duration> {
        let machine = self.machine()?;
        let since_made = self.history.now.zip(machine.created).map(|(now, created)| now - created);
        machine.age.max(since_made).filter(|age| *age >= Duration::from_minutes(1))
    }

    pub fn node_object(self) -> Option<&'a Node> {
        self.history.find_node(&self.node?.name)
    }

    pub fn reached(self) -> Option<Reached> {
        self.node?.joining.reached()
    }

    /// Whether the input shows it to be OpenShift 4, and does not just leave that possible.
    pub fn is_openshift(self) -> bool {
        self.history.topology.is_openshift()
    }

    pub fn lacks_bootstrap_credential(self) -> bool {
        let name = self.node.map(|node| &node.name);
        let texts = self.history.host_texts().iter().filter(|text| text.node.as_ref() == name);
        texts.flat_map(|text| &text.errors).any(|error| error.trouble == Trouble::BootstrapUnusable)
    }

    /// Its newest request that went through, where that bears on the finding.
    pub fn csr(self) -> Option<Diagnosed<'a>> {
        self.analysis.csr(self.node?.csr()?)
    }
}
