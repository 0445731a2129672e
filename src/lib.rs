//! Explains why an OpenShift node's certificate request is pending.

// Each shell uses only part of the library. Dead code is still caught, by the build with both.
#![cfg_attr(not(all(feature = "cli", feature = "web")), allow(dead_code, unused_imports))]

mod approval;
mod diagnosis;
mod evidence;
mod explain;
mod history;
mod ingest;
mod report;
