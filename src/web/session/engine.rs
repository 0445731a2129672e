//! The page's end of its workers.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use futures::channel::{mpsc, oneshot};
use gloo::events::EventListener;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::ErrorEvent;

use crate::web::browser::host;
use crate::web::worker::encoding;
use crate::web::worker::message::{self, FromWorker, ToWorker};
use crate::web::worker::query::Query;

/// Stopped when dropped, which is the only way to interrupt one.
pub struct Worker {
    worker: web_sys::Worker,
    _listeners: [EventListener; 2],
}

impl Worker {
    /// However the worker fails, `receive` hears of it as [`FromWorker::Panicked`].
    pub fn start(receive: impl Fn(FromWorker, JsValue) + Clone + 'static) -> Self {
        let worker = host::start_worker();
        let receive_error = receive.clone();
        let messages = EventListener::new(&worker, "message", move |event| {
            let unreadable =
                || (FromWorker::Panicked("its message was unreadable".to_owned()), JsValue::NULL);
            let (head, attachment) = message::open(event).unwrap_or_else(unreadable);
            receive(head, attachment);
        });
        let errors = EventListener::new(&worker, "error", move |event| {
            let reason = event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
            let reason = reason.unwrap_or_else(|| "the browser could not start it".to_owned());
            receive_error(FromWorker::Panicked(reason), JsValue::NULL);
        });
        Self { worker, _listeners: [messages, errors] }
    }

    pub fn post(&self, head: &ToWorker, attachment: &JsValue) {
        // This fails only for what cannot be cloned, and bytes and blobs always can.
        let sealed = message::seal(head, attachment);
        self.worker.post_message_with_transfer(&sealed, &message::handed_over(attachment)).ok();
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

/// The worker that unpacks one load, and what it has posted.
pub struct Unpacking {
    pub worker: Worker,
    pub inbox: mpsc::UnboundedReceiver<(FromWorker, JsValue)>,
}

impl Unpacking {
    pub fn start() -> Self {
        let (sender, inbox) = mpsc::unbounded();
        let worker = Worker::start(move |head, attachment| drop(sender.unbounded_send((head, attachment))));
        Self { worker, inbox }
    }
}

/// The worker that owns the case.
pub struct Engine {
    worker: Worker,
    waiting: Rc<RefCell<VecDeque<oneshot::Sender<JsValue>>>>,
}

impl Engine {
    pub fn start(on_crash: impl Fn(String) + Clone + 'static) -> Self {
        let waiting = Rc::<RefCell<VecDeque<oneshot::Sender<JsValue>>>>::default();
        let queue = Rc::clone(&waiting);
        let worker = Worker::start(move |head, answer| match head {
            FromWorker::Panicked(reason) => on_crash(reason),
            _ => {
                let asker = queue.borrow_mut().pop_front();
                asker.map(|asker| asker.send(answer));
            }
        });
        Self { worker, waiting }
    }

    /// Asks at once, whether or not the answer is awaited. `None` if the engine is dropped first.
    pub fn ask<Q: Query>(
        &self,
        query: Q,
        attachment: &JsValue,
    ) -> impl Future<Output = Option<Q::Answer>> + use<Q> {
        let (sender, answer) = oneshot::channel();
        self.waiting.borrow_mut().push_back(sender);
        self.worker.post(&ToWorker::Ask(query.into()), attachment);
        async { encoding::decode(&answer.await.ok()?) }
    }
}
