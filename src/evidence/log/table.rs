//! Every log message that csrlens understands. To add one, add a row with an unused code.
//!
//! Rows are tried in order, so a template comes before any other that is a prefix of it. They match on
//! the message alone: the Go file and line in a klog header change from build to build.

use super::pattern::Meaning::{self, *};
use super::pattern::{ApiCall, Pattern};
use crate::evidence::Release;
use crate::evidence::Rule::{
    ApiError, ApprovalWriteFailed, ClientEmptyNodeName, ClientFlowDisabled, ClientMachineHasNode,
    ClientNoMachine, ClientNodeExists, ClientNotBootstrapper, ClientTimeWindow, CsrUnparsable,
    EgressNetworkUnreadable, FilterClientUser, FilterServingGroup, FilterSigner, NoMachines, PendingLimit,
    RenewalCertUntrusted, RenewalCnMismatch, RenewalNoCa, RenewalSanMismatch, ServingCnMismatch,
    ServingDnsMismatch, ServingEmptyNodeName, ServingIpMismatch, ServingMissingGroups, ServingMissingOrg,
    ServingMissingUsages, ServingNoMachine, ServingNotNodeUser, ServingTooFewGroups, ServingUsageCount,
    WmcoAlreadyDecided, WmcoApproved, WmcoNodeExists, WmcoNotByoh, WmcoReverseDnsFailed,
};

type Releases = (Release, Release);

const ALL: Releases = since(1);
/// The approver was rewritten for 4.8.
const OLD: Releases = during(1, 7);
const NEW: Releases = since(8);

/// From this minor release of OpenShift 4 on.
const fn since(minor: u8) -> Releases {
    (Release::v4(minor), Release::LATEST)
}

const fn during(first: u8, last: u8) -> Releases {
    (Release::v4(first), Release::v4(last))
}

const fn row(code: u16, releases: Releases, meaning: Meaning, template: &'static str) -> Pattern {
    Pattern { code, template, meaning, releases }
}

/// The codes of the rows that only an approver without the fallback writes.
const ONLY_WITHOUT_FALLBACK: [u16; 5] = [51, 135, 537, 552, 553];

impl Pattern {
    /// Whether the approver that wrote it judges by the Machine alone, if the wording tells.
    pub fn machine_decides_alone(&self) -> Option<bool> {
        let is_new = ONLY_WITHOUT_FALLBACK.contains(&self.code);
        (is_new || self.releases.1 == Release::v4(22)).then_some(is_new)
    }

    /// Whether it stands for any error that no other row words.
    pub fn is_unknown_error(&self) -> bool {
        self.template == "<err>"
    }
}

/// Whole messages.
#[rustfmt::skip]
pub static LINES: &[Pattern] = &[
    // Approver: frame of a look
    row(1, NEW, Begins, "Reconciling CSR: <csr>"),
    row(2, OLD, Begins, "CSR <csr> added"),
    row(3, ALL, Approved, "CSR <csr> approved"),
    row(4, OLD, AlreadyApproved, "CSR <csr> is already approved"),
    row(5, since(10), AlreadyApproved, "<csr>: CSR is already approved"),
    row(6, OLD, NotAuthorized, "CSR <csr> not authorized: <reason>"),
    row(7, OLD, NotAuthorized, "CSR <csr> not authorized"),
    row(8, during(1, 1), NotAuthorized, "CSR <csr> not valid: <reason>"),
    row(9, during(1, 1), NotAuthorized, "CSR <csr> not valid"),
    row(10, NEW, NotAuthorized, "<csr>: CSR not authorized"),
    row(11, OLD, Retries, "Error syncing csr <csr>: <reason>"),
    row(12, NEW, Retries, r#""Reconciler error" err="<reason>" name="<csr>""#),
    row(13, OLD, Dropped, r#"Dropping CSR "<csr>" out of the queue: <reason>"#),
    row(14, OLD, Gone, "CSR <csr> does not exist anymore"),
    row(15, NEW, Gone, "Failed to find CSR: /<csr>"),
    // Approver: gate
    row(16, during(1, 1), Stops(PendingLimit), "ignoring all CSRs as too many recent pending CSRs seen: <count>"),
    row(17, during(2, 7), Stops(PendingLimit), "Pending CSRs: <count>; Max pending allowed: <limit>. Difference between pending CSRs and machines<any>"),
    row(18, NEW, Stops(PendingLimit), "<csr>: Pending CSRs: <count>; Max pending allowed: <limit>. Difference between pending CSRs and machines<any>"),
    row(19, OLD, Stops(CsrUnparsable), "error parsing request CSR: <err>"),
    row(20, NEW, Stops(CsrUnparsable), "<csr>: Failed to parse csr: <err>"),
    row(21, since(16), Filtered(FilterSigner), "<csr>: Ignoring csr because of unsupported signerName: <any>"),
    row(22, since(16), Filtered(FilterServingGroup), "<csr>: Ignoring csr because it does not have the system:nodes group"),
    row(23, since(16), Filtered(FilterClientUser), "<csr>: Ignoring csr because it is not from the node bootstrapper"),
    row(24, OLD, Stops(ApiError), "Fetching object with key <csr> from store failed with <err>"),
    row(25, during(8, 17), Stops(ApiError), "<csr>: Failed to list CSRs: <err>"),
    row(26, since(16), Stops(ApiError), "<csr>: failed to list CSRs: <err>"),
    row(27, since(10), Stops(ApiError), "<csr>: Failed to list Nodes: <err>"),
    row(28, during(8, 11), MachinesUnlisted, "<csr>: Failed to list machines: <err>"),
    row(29, since(11), MachinesUnlisted, "<csr>: Failed to list machines in API group <any>: <err>"),
    row(30, during(1, 1), Notes(ApiError), "machine api not available: <err>"),
    row(31, since(2), Notes(RenewalNoCa), "failed to get kubelet CA: <err>"),
    row(32, NEW, Notes(RenewalNoCa), "failed to get kubelet CA"),
    row(33, NEW, Notes(RenewalNoCa), "no ca-bundle.crt in csr-controller-ca"),
    row(34, NEW, Notes(RenewalNoCa), "failed to parse ca-bundle.crt in csr-controller-ca"),
    // Approver: client flow from 4.8
    row(35, NEW, Fails(ClientFlowDisabled), "<csr>: CSR rejected as the flow is disabled"),
    row(36, NEW, Fails(ClientNotBootstrapper), "<csr>: CSR does not appear to be a valid node bootstrapper client cert request"),
    row(37, NEW, Fails(ApiError), "<csr>: unable to get node <node> error: <err>"),
    row(38, NEW, Fails(ClientNodeExists), "<csr>: node <node> already exists, cannot approve"),
    row(39, during(8, 19), Fails(ClientNoMachine), "<csr>: failed to find machine for node <node>, cannot approve"),
    row(40, since(20), Fails(ClientNoMachine), "<csr>: failed to find machine with InternalDNS matching <node>, cannot approve"),
    row(41, since(16), Fails(ClientMachineHasNode), "<csr>: machine for node &ObjectReference{<any>,Name:<linked>,<any> already has node ref, cannot approve"),
    row(43, during(10, 17), Fails(ClientMachineHasNode), "&ObjectReference{<any>,Name:<linked>,<any>: machine for node %!v(MISSING) already has node ref, cannot approve"),
    row(42, during(8, 10), Fails(ClientMachineHasNode), "<csr>: machine for node <node> already has node ref, cannot approve"),
    row(44, NEW, Fails(ClientTimeWindow), "<csr>: CSR creation time <created> not in range (<from>, <until>)"),
    // Approver: serving flow from 4.8
    row(45, NEW, ServingFlow, "<csr>: CSR does not appear to be client csr"),
    row(46, NEW, Fails(ServingNotNodeUser), "<csr>: CSR does not appear to be a node serving cert"),
    row(47, NEW, Wraps, "<csr>: Unrecoverable serving cert error, cannot approve: <reason>"),
    row(48, NEW, Fails(ServingNoMachine), r#"<csr>: Serving Cert: No target machine for node "<node>""#),
    row(49, NEW, Fails(ServingDnsMismatch), "<csr>: DNS name '<wanted>' not in machine names:<names>"),
    row(50, during(8, 22), Fails(ServingIpMismatch), "<csr>: IP address '<wanted>' not in machine addresses:<ips>"),
    row(51, since(22), Fails(ServingIpMismatch), "<csr>: IP address '<wanted>' not in machine addresses or egress IPs:<ips>"),
    row(52, during(8, 22), MachineFailed, "Could not use Machine for serving cert authorization: <reason>"),
    row(53, during(8, 22), Notes(EgressNetworkUnreadable), "Could not determine if egress enabled: <err>"),
    row(54, during(8, 22), TriesEgress, "Falling back to serving cert renewal with Egress IP checks"),
    row(55, during(8, 22), EgressFailed, "Could not use current serving cert and egress IPs for renewal: <err>"),
    row(135, since(22), Wraps, "<csr>: error authorizing CSR: <reason>"),
    // Approver: renewal
    row(56, since(2), DialsKubelet, "retrieving serving cert from <node> (<hostport>)"),
    row(57, since(2), NoCertificate, "Failed to retrieve current serving cert: <err>"),
    row(58, during(2, 3), NoCertificate, "failed to retrieve current serving cert: <err>"),
    row(59, since(2), CertificateFound, "Found existing serving cert for <node>"),
    row(60, during(2, 3), RenewalDecides, "authorizing serving cert renewal for <node>"),
    row(61, since(2), RenewalFailed, "Could not use current serving cert for renewal: <err>"),
    row(62, since(2), ComparesNames, "Current SAN Values: [<current>], CSR SAN Values: [<requested>]"),
    row(63, during(2, 22), TriesMachine, "Falling back to machine-api authorization for <node>"),
    row(64, during(2, 3), TriesMachine, "No existing serving certificate found for <node>"),
    // Approver: the process
    row(65, ALL, Configured, "machine approver config: {NodeClientCert:{Disabled:<flag>}}"),
    row(66, OLD, Started, "Starting Machine Approver"),
    row(67, NEW, Started, "starting the cmd"),
    row(68, during(10, 21), AwaitsLease, "attempting to acquire leader lease <any>"),
    row(69, since(22), AwaitsLease, r#""Attempting to acquire leader lease...""#),
    row(70, during(10, 21), Working, "successfully acquired lease <any>"),
    row(71, since(22), Working, r#""Successfully acquired lease""#),
    row(72, since(14), Working, r#""Starting workers""#),
    row(73, during(10, 21), LostLease, "failed to renew lease <any>: <err>"),
    row(74, since(22), LostLease, r#""Failed to renew lease""#),
    row(75, since(14), Stopping, r#""Shutdown signal received, waiting for all workers to finish""#),
    row(76, OLD, NeverSynced, "Timed out waiting for caches to sync"),
    row(77, NEW, Exits, "unable to run the manager: <err>"),
    row(78, NEW, Exits, "unable to set up <err>"),
    row(79, NEW, Exits, "Can't set client configs: <err>"),
    row(80, NEW, Exits, "Can't create clients: <err>"),
    row(81, NEW, Exits, "unable to create CSR controller: <err>"),
    row(82, NEW, Exits, "failed to index field spec.signerName: <err>"),
    row(83, since(14), WatchFailed, r#""Failed to watch" err="<err>"#),
    row(84, since(14), WatchFailed, r#""Unhandled Error" err="<err>"#),
    row(85, NEW, WatchFailed, "Unable to list pending CSRs: <err>"),
    row(86, since(16), WatchFailed, "Unable to list CSRs: <err>"),
    row(87, during(10, 21), Routine, "error retrieving resource lock <any>: <err>"),
    row(88, during(10, 21), Routine, "Failed to update lock<err>"),
    row(89, during(10, 21), Routine, "error initially creating leader election record: <err>"),
    row(90, since(22), Routine, r#""Error retrieving lease lock""#),
    row(91, since(22), Routine, r#""Failed to update lease""#),
    row(92, since(5), Routine, "Starting cluster operator status controller"),
    row(93, since(5), Routine, "Error syncing status <any>"),
    row(94, since(5), Routine, r#"Dropping key "<any>"#),
    row(95, ALL, Routine, "using default as <any>"),
    row(96, NEW, Routine, "setting up <any>"),
    row(97, NEW, Routine, "registering components"),
    row(98, ALL, Routine, "Neither --kubeconfig nor --master was specified<any>"),
    row(99, ALL, Routine, "ClusterOperator does not exist<any>"),
    row(100, ALL, Routine, r#""Starting <any>"#),
    row(101, ALL, Routine, r#""Stopping and waiting for <any>"#),
    row(102, ALL, Routine, r#""Caches populated""#),
    row(103, ALL, Routine, r#""Feature gate default state""#),
    row(104, ALL, Routine, r#""Serving metrics server""#),
    row(105, ALL, Routine, r#""Wait completed<any>"#),
    row(106, ALL, Routine, r#""All workers finished""#),
    row(107, ALL, Routine, "Starting reflector <any>"),
    row(108, ALL, Routine, "Listing and watching <any>"),
    row(109, ALL, Routine, "Waited for <any>"),
    row(110, ALL, Routine, "Throttling request took <any>"),
    // Written only by csrlens, where a share of some nodes leaves out the looks at the others
    row(400, ALL, JudgedOther, "(the approver judged a CSR that is not shared)"),
    row(401, ALL, FailedOther(ApiCall::Approve), "(the approval of a CSR that is not shared could not be written: <err>)"),
    row(402, ALL, FailedOther(ApiCall::ListMachines), "(Machines could not be listed for a CSR that is not shared: <err>)"),
    row(403, ALL, FailedOther(ApiCall::Read), "(a read failed for a CSR that is not shared: <err>)"),
    row(130, ALL, Routine, r#""<any> became leader""#),
    row(131, ALL, Routine, "certificates.k8s.io/v1beta1 CertificateSigningRequest is deprecated<any>"),
    row(132, ALL, Routine, "Unexpected EOF during watch stream<any>"),
    // WMCO
    row(111, ALL, Wmco(WmcoApproved), r#"CSR approved {"CSR": "<csr>"}"#),
    row(112, ALL, Wmco(WmcoNotByoh), r#"CSR contents are invalid for approval by WMCO {"CSR": "<csr>"}"#),
    row(113, ALL, Wmco(WmcoAlreadyDecided), r#"CSR is already approved/denied {"Name": "<csr>"}"#),
    row(114, ALL, Wmco(WmcoNodeExists), r#"node already exists, cannot validate CSR {"CSR": "<csr>"}"#),
    row(115, ALL, Wmco(WmcoReverseDnsFailed), "error occurred with reverse DNS lookup, falling back to hostname validation"),
    row(136, ALL, WmcoError, "WMCO CSR Approver could not approve CSR <csr>: <any>error validating node name <node> for CSR: <any>: <err>"),
    row(137, ALL, WmcoError, "WMCO CSR Approver could not approve <csr> CSR: <any>error validating node name <node> for CSR: <any>: <err>"),
    row(138, ALL, WmcoError, "WMCO CSR Approver could not approve CSR <csr>: could not validate contents for approval of CSR: <any>: <node> node already <err>"),
    row(139, ALL, WmcoError, "WMCO CSR Approver could not approve CSR <csr>: error determining if CSR <any> should be approved: <node> node already <err>"),
    row(116, ALL, WmcoError, "WMCO CSR Approver could not approve CSR <csr>: <err>"),
    row(117, ALL, WmcoError, "WMCO CSR Approver could not approve <csr> CSR: <err>"),
    // WMCO's controller for the requests of its node daemon, which words an approval like the other
    row(144, ALL, DaemonApproved, r#"wicd-csr: CSR approved {"CSR": "<csr>"}"#),
    row(145, ALL, DaemonWriteFailed, "wicd-csr: failed to approve CSR <csr>: <err>"),
    row(146, ALL, DaemonRefused, "wicd-csr: WICD CSR validation failed, ignoring CSR: <err>"),
    // network-node-identity. It names no node for a request that was decided before
    row(140, ALL, Routine, "Finished syncing CSR <csr> for unknown node"),
    row(141, ALL, AgentSynced, "Finished syncing CSR <csr> for <node> node"),
    row(142, ALL, AgentApproved, r#""CSR \"<csr>\" has been approved""#),
    // nodelink, kubelets and oc
    row(118, ALL, Linked, r#"Successfully updated nodeRef for machine "<machine>" and node "<node>""#),
    row(119, ALL, SawApproval, "certificate signing request <csr> is approved, waiting to be issued"),
    row(120, ALL, SawCertificate, "certificate signing request <csr> is issued"),
    row(121, ALL, SawApproval, r#""Certificate signing request is approved, waiting to be issued" csr="<csr>""#),
    row(122, ALL, SawCertificate, r#""Certificate signing request is issued" csr="<csr>""#),
    row(143, ALL, Requested, r#""Certificate signing request created" csr="<csr>""#),
    row(123, ALL, ApprovedByHand, "certificatesigningrequest.certificates.k8s.io/<csr> approved"),
    row(124, ALL, DeniedByHand, "certificatesigningrequest.certificates.k8s.io/<csr> denied"),
    row(133, ALL, ApprovedByHand, r#"certificatesigningrequest.certificates.k8s.io "<csr>" approved"#),
    row(134, ALL, DeniedByHand, r#"certificatesigningrequest.certificates.k8s.io "<csr>" denied"#),
    row(170, ALL, NotSigned, "<any>ertificate request was not signed<any>"),
    // Approver: these begin with a source location, so they are tried last
    row(125, ALL, WatchFailed, "<any>Failed to list *<err>"),
    row(126, ALL, WatchFailed, "<any>Failed to watch *<err>"),
    row(127, ALL, WatchFailed, "<any>failed to list *<err>"),
    row(128, ALL, Routine, "<any>too old resource version<any>"),
];

/// What can fill a `<reason>`. Up to 4.7 one is also logged on its own, just before a CSR is dropped.
#[rustfmt::skip]
pub static REASONS: &[Pattern] = &[
    // Wrappers of the reconcile error
    row(500, NEW, Wraps, "could not reconcile CSR: <reason>"),
    row(501, during(8, 22), Wraps, "could not authorize CSR: exhausted all authorization methods: [<err>, <reason>"),
    row(502, during(8, 22), Wraps, "could not authorize CSR: exhausted all authorization methods: [<reason>"),
    row(503, during(8, 22), Wraps, "could not authorize CSR: exhausted all authorization methods: <reason>"),
    // Client flow
    row(504, ALL, Fails(ClientFlowDisabled), "CSR <csr> for node client cert rejected as the flow is disabled"),
    row(505, during(2, 7), Fails(ClientNotBootstrapper), "CSR <csr> for node client cert has wrong user <user> or groups <any>"),
    row(506, during(1, 2), Fails(ClientNotBootstrapper), "CSR <csr> for node client cert has wrong user"),
    row(507, OLD, Fails(ClientEmptyNodeName), "CSR <csr> has empty node name"),
    row(508, OLD, Fails(ClientNodeExists), "node <node> already exists"),
    row(509, OLD, Fails(ApiError), "failed to check if node <node> already exists: <err>"),
    row(510, NEW, Fails(ApiError), "failed get existing nodes <node>"),
    row(511, ALL, Fails(ClientNoMachine), "failed to find machine for node <node>"),
    row(512, OLD, Fails(ClientMachineHasNode), "machine for node <node> already has node ref"),
    row(513, OLD, Fails(ClientTimeWindow), "CSR <csr> creation time <created> not in range (<from>, <until>)"),
    // Serving flow
    row(514, during(1, 2), Fails(NoMachines), "Invalid request"),
    row(515, during(1, 2), Fails(ServingNotNodeUser), "Doesn't match expected prefix"),
    row(516, during(2, 7), Fails(ServingNotNodeUser), r#""<user>" doesn't match expected prefix: "system:node:""#),
    row(517, OLD, Fails(ServingEmptyNodeName), "Empty name"),
    row(518, during(1, 19), Fails(ServingTooFewGroups), "Too few groups"),
    row(519, since(20), Fails(ServingTooFewGroups), "too few groups"),
    row(520, during(1, 2), Fails(ServingMissingGroups), "Not in system:authenticated"),
    row(521, since(2), Fails(ServingMissingGroups), r#"map[<any>] not in "system:authenticated" and "system:nodes""#),
    row(522, during(1, 19), Fails(ServingUsageCount), "Too few usages"),
    row(523, since(20), Fails(ServingUsageCount), "too few usages"),
    row(524, during(1, 2), Fails(ServingMissingUsages), "Missing usages"),
    row(525, since(2), Fails(ServingMissingUsages), "map[<any>] is missing usages"),
    row(526, during(1, 19), Fails(ServingCnMismatch), "Mismatched CommonName <cn> != <user>"),
    row(527, since(20), Fails(ServingCnMismatch), "mismatched CommonName <cn> != <user>"),
    row(528, during(1, 2), Fails(ServingMissingOrg), "Organization doesn't include system:nodes"),
    row(529, during(2, 19), Fails(ServingMissingOrg), "Organization [<any>] doesn't include system:nodes"),
    row(530, since(20), Fails(ServingMissingOrg), "organization [<any>] doesn't include system:nodes"),
    row(531, during(2, 7), Fails(ServingNoMachine), r#"No target machine for node "<node>""#),
    row(532, during(1, 2), Fails(ServingNoMachine), "No target machine"),
    row(533, during(8, 19), Fails(ServingNoMachine), "Unable to find machine for node"),
    row(534, since(20), Fails(ServingNoMachine), "unable to find machine for node"),
    row(535, ALL, Fails(ServingDnsMismatch), "DNS name '<wanted>' not in machine names:<names>"),
    row(536, during(1, 22), Fails(ServingIpMismatch), "IP address '<wanted>' not in machine addresses:<ips>"),
    row(537, since(22), Fails(ServingIpMismatch), "IP address '<wanted>' not in machine addresses or egress IPs:<ips>"),
    row(538, since(2), Fails(RenewalSanMismatch), "CSR Subject Alternate Name values do not match current certificate"),
    row(539, since(2), Fails(RenewalCnMismatch), "current serving cert <any>"),
    row(540, since(2), Fails(RenewalCertUntrusted), "x509: <err>"),
    row(541, during(8, 22), Notes(EgressNetworkUnreadable), "could not determine if egress enabled: <err>"),
    row(542, ALL, Stops(CsrUnparsable), "error parsing request CSR: <err>"),
    // API calls
    row(543, OLD, MachinesUnlisted, "failed to list machines: <err>"),
    row(544, NEW, MachinesUnlisted, "Failed to list machines: <err>"),
    row(545, NEW, Stops(ApiError), "Failed to get CSRs: <err>"),
    row(546, since(16), Stops(ApiError), "<csr>: failed to list CSRs: <err>"),
    row(547, since(10), Stops(ApiError), "Failed to get Nodes: <err>"),
    row(548, NEW, Notes(ApiError), "could not list CSRs: <err>"),
    row(549, NEW, Notes(ApiError), "could not initialise certificates client: <err>"),
    row(552, since(22), Stops(ApiError), "could not list EgressIP objects: <err>"),
    row(553, since(22), Stops(ApiError), "could not fetch cluster network: <err>"),
    row(550, NEW, Stops(ApprovalWriteFailed), "Unable to approve CSR <csr>: <err>"),
    // Anything else is a library's error. Up to 4.7 only the write of the approval fails that way
    row(551, ALL, Notes(ApprovalWriteFailed), "<err>"),
];
