//! The text that a recipient's citations of controllers, BareMetalHosts and config servers open.

use serde_json::{Value, json};

use crate::evidence::{
    BareMetalHost, ConfigAnswer, ConfigServerLog, ControllerError, ControllerTask, ProviderError, Stamp,
};

pub fn of_error(error: &ProviderError) -> Value {
    json!({"about": error.kind.to_string(), "reason": error.reason, "message": error.message})
}

pub fn of_controller_error(seen: &ControllerError) -> Value {
    let (task, name) = match &seen.task {
        ControllerTask::CreateInstance(machine) => ("create an instance", &**machine),
        ControllerTask::InitializeNode(node) => ("initialize a Node", &**node),
    };
    json!({"failedTo": task, "for": name, "error": of_error(&seen.error), "first": time(seen.first), "last": time(seen.last)})
}

pub fn of_bare_metal_host(host: &BareMetalHost) -> Value {
    json!({
        "metadata": {"name": host.name},
        "spec": {"consumerRef": host.machine},
        "status": {"state": host.state, "errorMessage": host.error.as_ref().map(of_error)},
    })
}

/// Gives each request the number of its line.
pub fn of_config_server(log: &mut ConfigServerLog) -> String {
    let mut lines = vec![match &log.run {
        Some(run) => format!("The log of {} begins {}", run.pod, time(run.begins)),
        None => "Lines of a machine-config-server".to_owned(),
    }];
    for (run, line) in log.requests.iter_mut().zip(2..) {
        let answer = match &run.answer {
            ConfigAnswer::NoError => "no error".to_owned(),
            ConfigAnswer::Failed(error) => {
                format!("failed: {}", error.as_deref().unwrap_or("the error is withheld"))
            }
            ConfigAnswer::NotTrusted => "the host did not trust the server".to_owned(),
        };
        lines.push(format!("{} request {} from {}: {answer}", time(run.last), run.count, run.address));
        run.line = line;
    }
    lines.join("\n")
}

fn time(stamp: Stamp) -> String {
    match stamp {
        Stamp::Exact(time) => time.to_string(),
        Stamp::Yearless(time) => time.format("%b %d %H:%M:%S"),
        Stamp::Missing => "at an unknown time".to_owned(),
    }
}
