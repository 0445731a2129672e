//! Cancelling, and getting over a crash. A busy or dead worker is replaced, and the inputs read again.

use std::rc::Rc;

use super::load::Stop;
use super::{Session, start_engine};
use crate::web::browser::input::Input;
use crate::web::state::Action;

/// A case that keeps crashing its worker is closed, not read for ever.
const MOST_RECOVERIES: u32 = 2;

impl Session {
    pub fn cancel(&self) {
        if self.committing.get() {
            self.restart();
        } else {
            self.abort_loads();
        }
        self.toast("Cancelled");
    }

    pub(super) fn recover(&self, reason: &str) {
        self.crashes.set(self.crashes.get() + 1);
        let had_case = !self.inputs.borrow().is_empty();
        if self.crashes.get() > MOST_RECOVERIES {
            self.inputs.borrow_mut().clear();
            if !had_case && !self.has_loads() {
                // It crashes with nothing to do, so another would too.
                return self.alert(format!("The worker cannot run in this browser: {reason}"));
            }
        }
        let outcome = match (had_case, self.restart()) {
            (_, true) => "It was restarted, and your files are read again.",
            (true, false) => "It keeps crashing on this case, so the case was closed.",
            (false, false) => "It was restarted.",
        };
        self.alert(format!("The worker crashed. {outcome} The error was: {reason}"));
    }

    fn has_loads(&self) -> bool {
        self.turn.try_lock().is_none()
    }

    fn abort_loads(&self) {
        self.loads.take().iter().for_each(|load| load.abort());
        self.end_load();
    }

    /// Whether there is a case to make again.
    fn restart(&self) -> bool {
        self.abort_loads();
        self.engine.replace(start_engine(Rc::downgrade(&self.0)));
        self.send(Action::Closed);
        self.close_trail();

        // The inputs are put back once they have been read, so cancelling that closes the case.
        let inputs = self.inputs.take();
        let has_case = !inputs.is_empty();
        if has_case {
            let session = self.clone();
            self.enqueue(async move { session.reopen(inputs).await });
        }
        has_case
    }

    async fn reopen(&self, inputs: Vec<Input>) -> Result<(), Stop> {
        let mut opened = None;
        for input in &inputs {
            let staged = self.stage(input).await?;
            opened = Some(self.commit(&staged, opened.is_none()).await?);
        }
        let assumed = self.scenario.take();
        self.inputs.replace(inputs);
        self.show(opened.ok_or(Stop::Interrupted)?, true);
        self.change_scenario(|scenario| *scenario = assumed);
        Ok(())
    }
}
