//! The outcomes of the approvers' checks. Their ids are stable and appear in the JSON report.

/// All checks of a group must pass. Of renewal, Machine and egress, one group must.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// What every look has in common, whichever kind of request it judges.
    Gate,
    Client,
    /// The form of a serving request.
    Request,
    Renewal,
    Machine,
    Egress,
    Wmco,
}

macro_rules! rules {
    ($($group:ident { $($rule:ident,)* })*) => {
        /// Ordered only so that lists of rules can be sorted.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::IntoStaticStr)]
        #[strum(serialize_all = "kebab-case")]
        pub enum Rule { $($($rule,)*)* }

        impl Rule {
            pub fn group(self) -> Group {
                match self { $($(Self::$rule => Group::$group,)*)* }
            }
        }
    };
}

rules! {
    Gate {
        AlreadyApproved,
        FilterSigner,
        FilterServingGroup,
        FilterClientUser,
        PendingLimit,
        CsrUnparsable,
        NoMachines,
        ApiError,
        ApprovalWriteFailed,
    }
    Client {
        ClientFlowDisabled,
        ClientNotBootstrapper,
        ClientEmptyNodeName,
        ClientNodeExists,
        ClientNoMachine,
        ClientMachineHasNode,
        ClientTimeWindow,
        ClientApproved,
    }
    Request {
        ServingNotNodeUser,
        ServingEmptyNodeName,
        ServingTooFewGroups,
        ServingMissingGroups,
        ServingUsageCount,
        ServingMissingUsages,
        ServingCnMismatch,
        ServingMissingOrg,
    }
    Machine {
        ServingNoMachine,
        ServingDnsMismatch,
        ServingIpMismatch,
        ServingApproved,
    }
    Renewal {
        RenewalHasMachine,
        RenewalNoCa,
        RenewalNoNode,
        RenewalNoInternalIp,
        RenewalUnreachable,
        RenewalNoCurrentCert,
        RenewalCertExpired,
        RenewalCertWrongHost,
        RenewalCertUntrusted,
        RenewalCnMismatch,
        RenewalSanMismatch,
        RenewalApproved,
    }
    Egress {
        EgressNetworkUnreadable,
        EgressSanMismatch,
        EgressNoHostsubnet,
        EgressBadCidr,
        EgressUnknownIp,
        EgressApproved,
    }
    Wmco {
        WmcoAlreadyDecided,
        WmcoUnparsable,
        WmcoNoNodeName,
        WmcoInstancesError,
        WmcoReverseDnsFailed,
        WmcoSshFailed,
        WmcoNotByoh,
        WmcoInvalidNodeName,
        WmcoNodeExists,
        WmcoGroups,
        WmcoUsages,
        WmcoOrg,
        WmcoNodeMissing,
        WmcoWriteFailed,
        WmcoUnknownError,
        WmcoApproved,
    }
}

/// The refusals of the client flow, in the order in which the approver tests for them.
const CLIENT_FLOW: [Rule; 7] = [
    Rule::ClientFlowDisabled,
    Rule::ClientNotBootstrapper,
    Rule::ClientEmptyNodeName,
    Rule::ClientNodeExists,
    Rule::ClientNoMachine,
    Rule::ClientMachineHasNode,
    Rule::ClientTimeWindow,
];

impl Rule {
    /// Whether the signer filter passed over the request.
    pub fn is_filter(self) -> bool {
        matches!(self, Self::FilterSigner | Self::FilterServingGroup | Self::FilterClientUser)
    }

    /// Whether the approver stops by this rule before it reads the request.
    pub fn ignores_request(self) -> bool {
        self.is_filter() || matches!(self, Self::AlreadyApproved | Self::PendingLimit)
    }

    /// Whether both belong to the client flow and this one is tested first, so that a refusal by `later`
    /// shows that it passed.
    pub fn is_checked_before(self, later: Self) -> bool {
        CLIENT_FLOW.iter().skip_while(|rule| **rule != self).skip(1).any(|rule| *rule == later)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_checks_of_the_client_flow_have_an_order() {
        assert!(Rule::ClientNodeExists.is_checked_before(Rule::ClientTimeWindow));
        assert!(!Rule::ClientTimeWindow.is_checked_before(Rule::ClientNodeExists));
        assert!(!Rule::ClientNodeExists.is_checked_before(Rule::ClientNodeExists));
        assert!(!Rule::ClientNodeExists.is_checked_before(Rule::ServingIpMismatch));
    }
}
