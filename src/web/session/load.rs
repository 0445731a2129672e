//! From a drop to an open case.

use futures::channel::oneshot;
use futures::future::abortable;
use wasm_bindgen_futures::spawn_local;

use super::Session;
use super::report::Paper;
use super::stage::Staged;
use crate::web::browser::input::Input;
use crate::web::route::Page;
use crate::web::same::Same;
use crate::web::state::{Action, Progress, Question, Stage};
use crate::web::worker::query::{self, Opened};

/// What to do with new input when a case is open.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Merge,
    Replace,
    Cancel,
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
            Some(blob) => self.answer_with(query::OpenShared(), blob).await,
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
