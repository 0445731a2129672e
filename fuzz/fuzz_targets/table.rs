//! Any bytes, as the rows under each kind of table header.

#![no_main]

const HEADERS: [&str; 5] = [
    "NAME AGE SIGNERNAME REQUESTOR REQUESTEDDURATION CONDITION\n",
    "NAME PHASE TYPE REGION ZONE AGE NODE PROVIDERID STATE\n",
    "NAME CLUSTER NODENAME PROVIDERID PHASE AGE VERSION\n",
    "NAME STATUS ROLES AGE VERSION INTERNAL-IP EXTERNAL-IP\n",
    "NAME HOST HOST IP SUBNET EGRESS CIDRS EGRESS IPS\n",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let header = HEADERS[data.len() % HEADERS.len()];
    csrlens::fuzzing::analyze("table", &[header.as_bytes(), data].concat());
});
