//! From a drop to an open case.

use futures::StreamExt;
use futures::channel::{mpsc, oneshot};
use futures::future::abortable;
use gloo::timers::future::TimeoutFuture;
use js_sys::Array;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use super::Session;
use super::engine::Worker;
use super::report::Paper;
use crate::web::browser::input::Input;
use crate::web::route::Page;
use crate::web::same::Same;
use crate::web::state::{Action, Progress, Question, Stage};
use crate::web::worker::message::{FromWorker, ToWorker};
use crate::web::worker::query::{self, Opened};

/// Posting a large folder's handles at once would freeze the page.
const FILES_PER_MESSAGE: usize = 250;

/// What to do with new input when a case is open.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Merge,
    Replace,
    Cancel,
}

/// Input that has been read, and is not yet part of the case.
pub(super) struct Staged {
    /// The blob of a link or case file.
    shared: Option<JsValue>,
    progress: Progress,
}

pub(super) enum Stop {
    Failed(String),
    /// By the user, or by a crash that is reported elsewhere.
    Interrupted,
}

impl Session {
    /// Adds to the case on screen or, from the landing page, starts a new one.
    pub fn add(&self, input: Input) {
        if !input.is_empty() {
            let session = self.clone();
            self.send(Action::Alert(None));
            self.enqueue(async move { session.load(input).await });
        }
    }

    pub fn paste(&self, text: &str) {
        if !text.trim().is_empty() {
            self.pastes.set(self.pastes.get() + 1);
            self.add(Input::bytes(&format!("paste-{}.txt", self.pastes.get()), text.as_bytes()));
        }
    }

    /// Answers the open question.
    pub fn choose(&self, choice: Choice) {
        self.send(Action::Ask(None));
        self.choice.take().map(|asker| asker.send(choice));
    }

    pub(super) fn enqueue(&self, load: impl Future<Output = Result<(), Stop>> + 'static) {
        let session = self.clone();
        let (load, handle) = abortable(async move {
            let _turn = session.turn.lock().await;
            if let Err(Stop::Failed(message)) = load.await {
                session.alert(message);
            }
            session.end_load();
        });
        self.loads.borrow_mut().push(handle);
        spawn_local(async { load.await.unwrap_or_default() });
    }

    pub(super) fn end_load(&self) {
        self.committing.set(false);
        drop(self.answer(query::Discard()));
        self.choose(Choice::Cancel);
        self.send(Action::Progress(None));
    }

    async fn load(&self, input: Input) -> Result<(), Stop> {
        let adding = self.route().page != Page::Landing;
        let staged = self.stage(&input).await?;
        let replace = match if adding { self.decide(&staged).await? } else { Choice::Replace } {
            Choice::Merge => false,
            Choice::Replace => true,
            Choice::Cancel => return Err(Stop::Interrupted),
        };
        let opened = self.commit(&staged, replace).await?;
        if replace {
            self.inputs.borrow_mut().clear();
            self.crashes.set(0);
        }
        self.inputs.borrow_mut().push(input);
        self.show(opened, staged.shared.is_some());
        if !replace {
            self.toast(format!("Added to the case: {}", staged.progress.tally));
        }
        Ok(())
    }

    pub(super) async fn stage(&self, input: &Input) -> Result<Staged, Stop> {
        let mut progress = Progress { name: input.name(), ..Progress::default() };
        self.send(Action::Progress(Some(progress.clone())));

        let (sender, mut inbox) = mpsc::unbounded();
        let unpacker = Worker::start(move |head, attachment| drop(sender.unbounded_send((head, attachment))));
        for (index, files) in input.list().await.chunks(FILES_PER_MESSAGE).enumerate() {
            if index > 0 {
                TimeoutFuture::new(0).await;
            }
            let (paths, blobs): (_, Array) =
                files.iter().map(|(path, blob)| (path.clone(), JsValue::from(blob.clone()))).unzip();
            unpacker.post(&ToWorker::Files(paths), &blobs);
        }
        unpacker.post(&ToWorker::Unpack, &JsValue::NULL);

        loop {
            match inbox.next().await.ok_or(Stop::Interrupted)? {
                (FromWorker::Batch { done, total }, entries) => {
                    let tally = self.engine.borrow().ask(query::ReadBatch(), &entries);
                    progress.tally = tally.await.ok_or(Stop::Interrupted)?;
                    progress.stage = Stage::Reading { done, total };
                    self.send(Action::Progress(Some(progress.clone())));
                }
                (FromWorker::Shared, blob) => return Ok(Staged { shared: Some(blob), progress }),
                (FromWorker::Panicked(reason), _) => {
                    let name = progress.name;
                    return Err(Stop::Failed(format!("The worker crashed while reading {name}: {reason}")));
                }
                (FromWorker::Unpacked | FromWorker::Answer, _) => {
                    return Ok(Staged { shared: None, progress });
                }
            }
        }
    }

    async fn decide(&self, staged: &Staged) -> Result<Choice, Stop> {
        let question = match staged.shared {
            Some(_) => Some(Question::ReplaceWithShared),
            None => {
                self.answer(query::OtherCluster()).await.ok_or(Stop::Interrupted)?.map(Question::OtherCluster)
            }
        };
        if question.is_none() {
            return Ok(Choice::Merge);
        }
        let (asker, choice) = oneshot::channel();
        self.choice.set(Some(asker));
        self.send(Action::Ask(question));
        Ok(choice.await.unwrap_or(Choice::Cancel))
    }

    pub(super) async fn commit(&self, staged: &Staged, replace: bool) -> Result<Opened, Stop> {
        self.committing.set(true);
        self.send(Action::Progress(Some(Progress { stage: Stage::Analysing, ..staged.progress.clone() })));
        let opened = match &staged.shared {
            Some(blob) => {
                let opened = self.engine.borrow().ask(query::OpenShared(), blob);
                opened.await
            }
            None => self.answer(query::Absorb(replace)).await,
        };
        opened.ok_or(Stop::Interrupted)?.map_err(Stop::Failed)
    }

    pub(super) fn show(&self, Opened { overview, selection, scenario }: Opened, shared: bool) {
        self.scenario.replace(scenario.clone());
        self.paper.replace(Paper::for_case(&overview));
        self.send(Action::Opened(Same::new(overview), scenario));
        self.start_trail(selection, shared);
        self.prepare_paper();
    }
}
