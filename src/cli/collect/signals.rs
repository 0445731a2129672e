//! Puts off the end that a signal asks for until the calls to `oc` are stopped, or they would run on alone.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

pub struct Signals {
    /// The signal that came, or 0.
    received: Arc<AtomicUsize>,
    /// Once it is set, a signal ends the process at once, as usual.
    is_released: Arc<AtomicBool>,
}

impl Signals {
    pub fn hold() -> io::Result<Self> {
        let signals = Self { received: Arc::default(), is_released: Arc::default() };
        for &signal in TERM_SIGNALS {
            flag::register_conditional_default(signal, Arc::clone(&signals.is_released))?;
            flag::register_usize(signal, Arc::clone(&signals.received), signal as usize)?;
        }
        Ok(signals)
    }

    pub fn any_received(&self) -> bool {
        self.received.load(Ordering::SeqCst) != 0
    }

    /// Ends the process if a signal came meanwhile.
    pub fn release(&self) -> io::Result<()> {
        self.is_released.store(true, Ordering::SeqCst);
        match self.received.load(Ordering::SeqCst) {
            0 => Ok(()),
            signal => low_level::emulate_default_handler(signal as i32),
        }
    }
}
