//! Everything that the page can ask of the case.

use std::mem;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};

use super::batch;
use super::blob_reader::BlobReader;
use super::message::encode;
use crate::case::{self, Case, Format, Reading, Tally};
use crate::report::view::{
    CsrId, CsrView, FileIndex, NodeId, NodeView, Overview, Prose, Scenario, Scope, Selection, ShareOffer,
    ShareRequest, SourceQuery, SourceWindow, WhatIfView,
};

/// The open case, and the load that may join it.
#[derive(Default)]
pub struct Desk {
    case: Case,
    reading: Reading,
    tally: Tally,
    /// What came with the request being answered.
    attachment: JsValue,
}

#[derive(Serialize, Deserialize)]
pub struct Opened {
    pub overview: Overview,
    pub selection: Selection,
    pub scenario: Scenario,
}

pub trait Query: Into<Request> + Clone + PartialEq + 'static {
    type Answer: Serialize + DeserializeOwned + 'static;
}

/// From each `Name(arguments) -> Answer = expression`, makes a query type, its place in [`Request`]
/// and its handler, so that the page and the worker cannot disagree on the type of an answer.
macro_rules! queries {
    ($desk:ident; $($(#[$doc:meta])* $name:ident($($argument:ident: $type:ty),*) -> $answer:ty = $body:expr;)*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, PartialEq, Serialize, Deserialize)]
            pub struct $name($(pub $type),*);

            impl Query for $name {
                type Answer = $answer;
            }

            impl From<$name> for Request {
                fn from(query: $name) -> Self {
                    Self::$name(query)
                }
            }
        )*

        #[derive(Serialize, Deserialize)]
        pub enum Request {
            $($name($name)),*
        }

        impl Desk {
            pub fn answer(&mut self, request: Request, attachment: JsValue) -> JsValue {
                self.attachment = attachment;
                let $desk = self;
                match request {
                    $(Request::$name($name($($argument),*)) => {
                        let answer: $answer = $body;
                        encode(&answer)
                    })*
                }
            }
        }
    };
}

queries! {
    desk;
    /// Forgets what has been read and not absorbed.
    Discard() -> () = (desk.reading, desk.tally) = Default::default();
    /// Parses the attached entries, and says what the load has found so far.
    ReadBatch() -> String = desk.read_batch();
    OtherCluster() -> Option<String> = desk.case.other_cluster(&desk.reading);
    Absorb(replace: bool) -> Result<Opened, String> = desk.absorb(replace);
    /// Replaces the case with the attached link or case file.
    OpenShared() -> Result<Opened, String> = desk.open_shared();
    Node(id: NodeId) -> Option<NodeView> = desk.case.node(id);
    Csr(id: CsrId) -> Option<CsrView> = desk.case.csr(id);
    CsrMarkdown(id: CsrId) -> Option<String> = desk.case.csr_markdown(id);
    CheckSignature(id: CsrId) -> Prose = desk.case.check_signature(id);
    Files(find: String) -> FileIndex = desk.case.files(&find);
    Source(query: SourceQuery) -> Option<SourceWindow> = desk.case.source(&query);
    Assume(scenario: Scenario) -> () = desk.case.assume(scenario);
    WhatIf() -> WhatIfView = desk.case.what_if();
    Export(format: Format, scope: Scope, redact: bool) -> Result<String, String> =
        desk.case.export(format, scope, redact).map_err(describe);
    Share(request: ShareRequest) -> Result<ShareOffer, String> = desk.case.share(&request).map_err(describe);
}

impl Desk {
    fn read_batch(&mut self) -> String {
        for entry in batch::open(&mem::take(&mut self.attachment)).into_iter().flatten() {
            let reading = case::read(entry);
            self.tally.count(&reading);
            self.reading.append(reading);
        }
        self.tally.to_string()
    }

    fn absorb(&mut self, replace: bool) -> Result<Opened, String> {
        let reading = mem::take(&mut self.reading);
        if !replace {
            self.case.absorb(reading);
            return opened(&self.case, Selection::Overview);
        }
        let mut case = Case::default();
        case.absorb(reading);
        self.replace(case, Selection::Overview)
    }

    fn open_shared(&mut self) -> Result<Opened, String> {
        let blob = self.attachment.clone().unchecked_into();
        let bytes = case::shared_bytes(&mut BlobReader::new(blob, &|_| ())).map_err(describe)?;
        let mut case = Case::default();
        let selection = case.open_shared(&bytes.unwrap_or_default()).map_err(describe)?;
        self.replace(case, selection)
    }

    /// Input with nothing usable leaves the open case as it was.
    fn replace(&mut self, case: Case, selection: Selection) -> Result<Opened, String> {
        opened(&case, selection).inspect(|_| self.case = case)
    }
}

fn opened(case: &Case, selection: Selection) -> Result<Opened, String> {
    Ok(Opened { overview: case.overview().map_err(describe)?, selection, scenario: case.scenario().clone() })
}

fn describe(error: impl ToString) -> String {
    error.to_string()
}
