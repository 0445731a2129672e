//! One check: what it asks, what it compared, and how it came out.

use crate::evidence::{AltNames, Group, Known, Machine, Rule, Span, Time, Topic};

#[derive(Clone, Debug)]
pub struct Check<'a> {
    pub test: Test,
    pub outcome: Outcome,
    pub seen: Seen<'a>,
}

/// Ordered so that the least of several is their all-of, and the greatest their any-of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Failed,
    Unknown(Topic),
    /// There is nothing to test, because an earlier check of its group failed.
    Moot,
    Passed,
}

/// The values that a check compared.
#[derive(Clone, Debug, PartialEq)]
pub enum Seen<'a> {
    Nothing,
    Text(&'a str),
    List(&'a [String]),
    Pair(&'a str, &'a str),
    Count {
        pending: u32,
        limit: u32,
    },
    Validity(Span),
    Window {
        created: Time,
        window: Span,
    },
    Machine(&'a Machine),
    /// The requested values that the Machine, or the egress addresses, lack.
    Missing(Vec<&'a str>, Option<&'a Machine>),
    Names {
        current: &'a AltNames,
        requested: &'a AltNames,
    },
}

impl Seen<'_> {
    pub(super) fn is_machine_without_addresses(&self) -> bool {
        matches!(self, Self::Missing(_, Some(machine)) if machine.addresses.as_ref().is_some_and(Vec::is_empty))
    }
}

macro_rules! tests {
    ($($test:ident => $rule:ident,)*) => {
        /// What a check asks, each with the rule that fires when the answer is no. Ordered only for
        /// the rows of a table: a trace holds its checks in upstream's order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Test { $($test,)* }

        impl Test {
            pub fn rule(self) -> Rule {
                match self { $(Self::$test => Rule::$rule,)* }
            }
        }
    };
}

tests! {
    NotApproved => AlreadyApproved,
    KubeletSigner => FilterSigner,
    ServingFromNodes => FilterServingGroup,
    ClientFromBootstrapper => FilterClientUser,
    WithinLimit => PendingLimit,
    NotFreshlyApproved => AlreadyApproved,
    Parses => CsrUnparsable,
    AnyMachine => NoMachines,

    FlowEnabled => ClientFlowDisabled,
    FromBootstrapper => ClientNotBootstrapper,
    ClientNamed => ClientEmptyNodeName,
    NodeIsNew => ClientNodeExists,
    MachineHasName => ClientNoMachine,
    MachineIsFree => ClientMachineHasNode,
    InWindow => ClientTimeWindow,

    FromNode => ServingNotNodeUser,
    ServingNamed => ServingEmptyNodeName,
    TwoGroups => ServingTooFewGroups,
    NodeGroups => ServingMissingGroups,
    UsageCount => ServingUsageCount,
    ServingUsages => ServingMissingUsages,
    SubjectIsRequester => ServingCnMismatch,
    NodeOrganization => ServingMissingOrg,

    NoMachineLinked => RenewalHasMachine,
    CaUsable => RenewalNoCa,
    NodeExists => RenewalNoNode,
    NodeHasIp => RenewalNoInternalIp,
    Reachable => RenewalUnreachable,
    HasCertificate => RenewalNoCurrentCert,
    CertificateValid => RenewalCertExpired,
    CertificateForHost => RenewalCertWrongHost,
    Chains => RenewalCertUntrusted,
    CaValid => RenewalCertExpired,
    MayServe => RenewalCertUntrusted,
    ChainsDirectly => RenewalCertUntrusted,
    CertificateForNode => RenewalCnMismatch,
    SameNames => RenewalSanMismatch,

    MachineLinked => ServingNoMachine,
    NamesOnMachine => ServingDnsMismatch,
    IpsOnMachine => ServingIpMismatch,

    NetworkIsSdn => EgressNetworkUnreadable,
    CertificateRenewable => RenewalNoCurrentCert,
    SameDnsNames => EgressSanMismatch,
    HostSubnetExists => EgressNoHostsubnet,
    CidrsParse => EgressBadCidr,
    IpsAreEgress => EgressUnknownIp,

    WmcoUndecided => WmcoAlreadyDecided,
    WmcoParses => WmcoUnparsable,
    WmcoNamed => WmcoNoNodeName,
    WmcoInstancesReadable => WmcoInstancesError,
    WmcoIsInstance => WmcoNotByoh,
    WmcoNodeIsNew => WmcoNodeExists,
    WmcoGroups => WmcoGroups,
    WmcoUsages => WmcoUsages,
    WmcoOrganization => WmcoOrg,
    WmcoNodeExists => WmcoNodeMissing,
}

impl Test {
    pub fn group(self) -> Group {
        match self {
            // The egress method repeats this check of the renewal method.
            Self::CertificateRenewable => Group::Egress,
            test => test.rule().group(),
        }
    }
}

impl Outcome {
    /// Passes if the thing is there.
    pub fn present<T>(known: &Known<T>) -> Self {
        match known {
            Known::Present(_) => Self::Passed,
            Known::Absent => Self::Failed,
            Known::Unknown(gap) => Self::Unknown(*gap),
        }
    }

    /// Passes if the thing is not there.
    pub fn absent<T>(known: &Known<T>) -> Self {
        match Self::present(known) {
            Self::Passed => Self::Failed,
            Self::Failed => Self::Passed,
            open => open,
        }
    }

    /// The answer of a test that needs something which the input may not show.
    pub fn of(answer: Option<bool>, gap: Topic) -> Self {
        answer.map_or(Self::Unknown(gap), Self::from)
    }

    /// A failure that rests on comparing names is unknown when the names were rewritten.
    pub fn if_comparable(self, comparable: bool) -> Self {
        if self == Self::Failed && !comparable { Self::Unknown(Topic::OriginalNames) } else { self }
    }

    /// For a check of something that an earlier check did not find.
    pub fn dependent(self) -> Self {
        if self == Self::Failed { Self::Moot } else { self }
    }
}

impl From<bool> for Outcome {
    fn from(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}
