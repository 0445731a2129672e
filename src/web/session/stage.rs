//! Reads an input without touching the case: one worker unpacks it, and the engine parses behind it.

use futures::StreamExt;
use futures::channel::mpsc;
use gloo::timers::future::TimeoutFuture;
use js_sys::{Array, Date};
use wasm_bindgen::JsValue;

use super::Session;
use super::engine::Worker;
use super::load::Stop;
use crate::web::browser::input::Input;
use crate::web::state::{Action, Progress, Stage};
use crate::web::worker::message::{FromWorker, ToWorker};
use crate::web::worker::query;

/// Posting a large folder's handles at once would freeze the page.
const FILES_PER_MESSAGE: usize = 250;
/// Enough that the engine never waits for the page, and few enough that cancelling frees it at once.
const BATCHES_IN_FLIGHT: usize = 4;
/// Drawing every batch would take a core from the workers.
const PROGRESS_MILLISECONDS: f64 = 150.0;

/// Input that has been read, and is not yet part of the case.
pub(super) struct Staged {
    /// The blob of a link or case file.
    pub shared: Option<JsValue>,
    pub progress: Progress,
}

impl Session {
    pub(super) async fn stage(&self, input: &Input) -> Result<Staged, Stop> {
        let mut progress = Progress { name: input.name(), ..Progress::default() };
        self.send(Action::Progress(Some(progress.clone())));

        let (sender, inbox) = mpsc::unbounded();
        let unpacker = Worker::start(move |head, attachment| drop(sender.unbounded_send((head, attachment))));
        hand_over(input, &unpacker).await;

        let parsed = inbox.map(|(head, attachment)| async move {
            let FromWorker::Batch { .. } = head else { return (head, attachment, None) };
            let tally = self.answer_with(query::ReadBatch(), &attachment).await;
            (head, attachment, tally)
        });
        let mut parsed = parsed.buffered(BATCHES_IN_FLIGHT);
        let mut drawn = 0.0;
        loop {
            match parsed.next().await.ok_or(Stop::Interrupted)? {
                (FromWorker::Batch { done, total }, _, tally) => {
                    progress.tally = tally.ok_or(Stop::Interrupted)?;
                    progress.stage = Stage::Reading { done, total };
                    if done == total || Date::now() - drawn >= PROGRESS_MILLISECONDS {
                        drawn = Date::now();
                        self.send(Action::Progress(Some(progress.clone())));
                    }
                }
                (FromWorker::Shared, blob, _) => return Ok(Staged { shared: Some(blob), progress }),
                (FromWorker::Panicked(reason), ..) => {
                    let name = progress.name;
                    return Err(Stop::Failed(format!("The worker crashed while reading {name}: {reason}")));
                }
                (FromWorker::Unpacked | FromWorker::Answer, ..) => {
                    return Ok(Staged { shared: None, progress });
                }
            }
        }
    }
}

async fn hand_over(input: &Input, unpacker: &Worker) {
    for (index, files) in input.list().await.chunks(FILES_PER_MESSAGE).enumerate() {
        if index > 0 {
            TimeoutFuture::new(0).await;
        }
        let (paths, blobs): (_, Array) =
            files.iter().map(|(path, blob)| (path.clone(), JsValue::from(blob.clone()))).unzip();
        unpacker.post(&ToWorker::Files(paths), &blobs);
    }
    unpacker.post(&ToWorker::Unpack, &JsValue::NULL);
}
