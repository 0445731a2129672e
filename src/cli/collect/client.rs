//! Runs the user's `oc`, or else `kubectl`, with no shell in between.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::prompt::Prompts;
use super::signals::Signals;
use crate::case::without_secrets;

const PROGRAMS: [&str; 2] = ["oc", "kubectl"];
const POLL: Duration = Duration::from_millis(10);
/// An error page from a proxy can be long.
const MESSAGE_BYTES: u64 = 16_000;

/// The whole output of a call, or what was said of its failure. Secrets are blanked in both.
pub type CallResult = Result<String, String>;

pub struct Client<'a> {
    pub program: &'static str,
    timeout: Duration,
    signals: &'a Signals,
    /// The flags of each cluster that has been called. Only its first call may have to log in.
    logins: Mutex<HashSet<Vec<OsString>>>,
}

impl<'a> Client<'a> {
    pub fn find(timeout_seconds: u64, signals: &'a Signals) -> Option<Self> {
        let path = std::env::var_os("PATH")?;
        let is_installed = |program: &&str| {
            let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
            std::env::split_paths(&path).any(|folder| folder.join(&file).is_file())
        };
        let program = PROGRAMS.into_iter().find(is_installed)?;
        Some(Self {
            program,
            timeout: Duration::from_secs(timeout_seconds),
            signals,
            logins: Mutex::default(),
        })
    }

    pub fn ask(&self, arguments: &[OsString]) -> CallResult {
        if self.signals.any_received() {
            return Err("interrupted".to_owned());
        }
        self.run(arguments).unwrap_or_else(|error| Err(format!("{} could not be run: {error}", self.program)))
    }

    /// Nameless files take the output. A pipe would stay open for as long as a login helper of `oc` lives.
    fn run(&self, arguments: &[OsString]) -> io::Result<CallResult> {
        let (output, (prompts, errors)) = (tempfile::tempfile()?, Prompts::new()?);
        let may_log_in = self.is_first_for_its_cluster(arguments);
        let has_terminal = may_log_in && io::stderr().is_terminal();
        let input = if has_terminal && io::stdin().is_terminal() { Stdio::inherit() } else { Stdio::null() };
        let mut command = Command::new(self.program);
        command.args(arguments).stdin(input).stdout(output.try_clone()?).stderr(errors.try_clone()?);
        let Some(status) = self.wait(command.spawn()?, has_terminal.then_some(prompts))? else {
            return Ok(Err(self.timed_out(&read_back(errors, MESSAGE_BYTES)?, may_log_in)));
        };
        if status.success() {
            return read_back(output, u64::MAX).map(Ok);
        }
        let message = read_back(errors, MESSAGE_BYTES)?;
        Ok(Err(if message.trim().is_empty() {
            format!("{} ended with {status}", self.program)
        } else {
            message
        }))
    }

    fn is_first_for_its_cluster(&self, arguments: &[OsString]) -> bool {
        let login = arguments.iter().skip_while(|word| *word != "--kubeconfig" && *word != "--context");
        self.logins.lock().unwrap_or_else(PoisonError::into_inner).insert(login.cloned().collect())
    }

    /// One line, which ends with what the call was last heard to say.
    fn timed_out(&self, said: &str, may_log_in: bool) -> String {
        let mut message = format!("timed out after {} s", self.timeout.as_secs());
        if may_log_in {
            let probe = if self.program == "oc" { "oc whoami" } else { "kubectl auth whoami" };
            message += &format!("; if it was waiting for a login, run '{probe}' first");
        }
        if let Some(last) = said.lines().map(str::trim).rfind(|line| !line.is_empty()) {
            message += &format!("; it had written: {}", last.replace(char::is_control, " "));
        }
        message
    }

    /// Gives `None` if it had to be stopped.
    fn wait(&self, mut child: Child, mut prompts: Option<Prompts>) -> io::Result<Option<ExitStatus>> {
        let started = Instant::now();
        while started.elapsed() < self.timeout && !self.signals.any_received() {
            if let Some(status) = child.try_wait()? {
                return Ok(Some(status));
            }
            // A terminal that cannot be written to is no reason to leave the call running.
            prompts.take_if(|prompts| prompts.show(started.elapsed(), &mut io::stderr()).is_err());
            thread::sleep(POLL);
        }
        child.kill()?;
        child.wait().map(|_| None)
    }
}

/// An error may quote a token, and a Pod's environment may hold the password of a proxy.
fn read_back(mut file: File, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(without_secrets(String::from_utf8_lossy(&bytes).into_owned()))
}
