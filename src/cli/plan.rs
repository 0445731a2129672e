//! `csrlens plan`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use jiff::Timestamp;

use super::args::{PlanArgs, PlanFormat};
use super::collect::cluster_flags;
use super::failure::Failure;
use super::open::open;
use super::output::{print, wants_colour, warn};
use crate::case::Settings;
use crate::report::render;
use crate::report::view::{PlanRequest, PlanView, Scenario, Ticks, Time};

pub fn run(arguments: &PlanArgs) -> Result<(), Failure> {
    let (case, scope) = open(&arguments.inputs, Settings::default(), Scenario::default())?;
    cluster_flags(&arguments.inputs.cluster).apply_to_all_commands();
    let request = PlanRequest {
        inventory: arguments.expect.as_deref().map(read).transpose()?.unwrap_or_default(),
        clock: Time::from_seconds(Timestamp::now().as_second()),
        node: scope.node(),
    };
    let plan = case.plan(&request, if arguments.format == PlanFormat::Json { usize::MAX } else { 0 });
    plan.unread.iter().for_each(|line| warn(&line.to_string()));
    if arguments.expect.is_some() && !plan.has_hosts {
        return Err(Failure::Call(
            "--expect: the file holds no host or address; give a list, a hosts file or CSV",
        ));
    }
    // The command would approve requests on the word of whoever made the link.
    case.notices().iter().for_each(|notice| warn(&notice.to_string()));
    case.share_warnings(None, false).iter().for_each(|warning| warn(warning));
    let confirmed = confirmed(&plan, &arguments.confirm)?;
    let blocks = || render::plan_blocks(&plan, &confirmed);
    let output = match arguments.format {
        PlanFormat::Text => render::terminal(&blocks(), wants_colour()),
        PlanFormat::Markdown => render::markdown(&blocks()),
        PlanFormat::Json => render::plan_json(&plan, &confirmed),
    };
    print(output.as_bytes())
}

fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let (mut bytes, most) = (Vec::new(), PlanRequest::LARGEST_INVENTORY);
    let read = File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Failure::at(path, error))? > most {
        return Err(Failure::Call("--expect: the file is too large to be a list of hosts"));
    }
    Ok(bytes)
}

fn confirmed(plan: &PlanView, names: &[String]) -> Result<Ticks, Failure> {
    let mut confirmed = Ticks::default();
    for name in names {
        let row = plan.rows.iter().find(|row| row.name == *name && row.may_tick);
        let row = row.ok_or_else(|| Failure::NotConfirmable(name.clone()))?;
        confirmed.set(row.id, true);
    }
    Ok(confirmed)
}
