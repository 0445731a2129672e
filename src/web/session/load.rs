//! The steps that every change to the case takes: wait for its turn, read, ask, analyse, show.

use futures::channel::oneshot;
use futures::future::abortable;
use wasm_bindgen_futures::spawn_local;

use super::Session;
use super::stage::Stop;
use crate::report::view::Selection;
use crate::web::input::Input;
use crate::web::route::Dialog;
use crate::web::same::Same;
use crate::web::state::{Action, Choice, Progress, Question, Stage};
use crate::web::worker::query::{self, Opened, Preview};

impl Session {
    pub fn choose(&self, choice: Choice) {
        self.send(Action::Ask(None));
        self.choice.take().map(|asker| asker.send(choice));
    }

    /// Ends the load if the user cancels.
    pub(super) async fn put(&self, question: Question) -> Result<Choice, Stop> {
        let (asker, choice) = oneshot::channel();
        self.choice.set(Some(asker));
        self.send(Action::Progress(None));
        self.send(Action::Ask(Some(question)));
        choice.await.ok().filter(|choice| *choice != Choice::Cancel).ok_or(Stop::Interrupted)
    }

    pub(super) fn enqueue(&self, load: impl AsyncFnOnce(&Self) -> Result<(), Stop> + 'static) {
        let session = self.clone();
        let (load, handle) = abortable(async move {
            let _turn = session.turn.lock().await;
            if let Err(Stop::Failed(message)) = load(&session).await {
                session.alert(message);
            }
            session.end_load();
        });
        self.loads.borrow_mut().push(handle);
        self.send(Action::Alert(None));
        self.send(Action::Toast(None));
        spawn_local(async { load.await.unwrap_or_default() });
    }

    pub(super) fn abort_loads(&self) {
        self.loads.take().iter().for_each(|load| load.abort());
        self.end_load();
    }

    fn end_load(&self) {
        self.committing.set(false);
        drop(self.answer(query::Discard()));
        self.choose(Choice::Cancel);
        self.send(Action::Progress(None));
    }

    /// Notes what each staged input holds. Fails if none holds anything.
    pub(super) async fn review(&self, inputs: &mut [Input]) -> Result<Preview, Stop> {
        let preview = self.answer(query::Review()).await.ok_or(Stop::Interrupted)?.map_err(Stop::Failed)?;
        for (input, summary) in inputs.iter_mut().zip(&preview.summaries) {
            input.row.summary.clone_from(summary);
        }
        Ok(preview)
    }

    pub(super) async fn commit(&self, progress: Progress, replace: bool) -> Result<Opened, Stop> {
        self.committing.set(true);
        self.send(Action::Progress(Some(Progress { stage: Stage::Analysing, ..progress })));
        self.answer(query::Absorb(replace)).await.ok_or(Stop::Interrupted)?.map_err(Stop::Failed)
    }

    /// Puts the engine's case on screen. `dialog` stays open if it is.
    pub(super) fn show(&self, Opened { overview, selection, scenario }: Opened, dialog: Option<Dialog>) {
        let overview = Same::new(overview);
        self.overview.replace(Some(overview.clone()));
        self.scenario.replace(scenario.clone());
        self.send(Action::Opened(overview, scenario));
        self.printout.take();
        let selection = if dialog.is_some() { Selection::Overview } else { selection };
        self.start_trail(selection, dialog);
    }
}
