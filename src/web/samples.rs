//! Must-gathers that are part of the page: reported incidents, staged again against the real approver.

pub struct Sample {
    pub title: &'static str,
    pub setting: &'static str,
    pub file: &'static str,
    pub archive: &'static [u8],
}

macro_rules! sample {
    ($file:literal, $title:literal, $setting:literal) => {
        Sample {
            title: $title,
            setting: $setting,
            file: $file,
            archive: include_bytes!(concat!("../../static/samples/", $file)),
        }
    };
}

pub static SAMPLES: [Sample; 6] = [
    sample!("windows-second-nic.tar.xz", "Second network card", "Windows nodes on vSphere, 4.7"),
    sample!("aws-nic-added.tar.xz", "Address added later", "Running nodes on AWS, 4.2"),
    sample!("noderef-after-last-retry.tar.xz", "Late node link", "New workers on OpenStack, 4.2"),
    sample!("noderef-after-last-retry-restart.tar.xz", "Cured by a restart", "The late link again, 4.2"),
    sample!("wmco-race.tar.xz", "Two approvers", "Windows operator race, 4.10"),
    sample!("already-approved-but-pending.tar.xz", "Approval lost", "An API server outage, 4.1"),
];
