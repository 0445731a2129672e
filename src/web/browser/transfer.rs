//! Everything that can be dropped, chosen or pasted, as named blobs.

use futures::future::join_all;
use itertools::Itertools;
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry,
};

/// A path, and its content unless the browser refused it.
pub type NamedBlob = (String, Option<Blob>);

/// A folder's name, and all the files below it.
pub type Folder = (String, Vec<NamedBlob>);

/// One drop, choice or paste.
#[derive(Default)]
pub struct Transfer {
    files: Vec<NamedBlob>,
    folders: Vec<FileSystemEntry>,
}

impl Transfer {
    pub fn bytes(name: &str, bytes: &[u8]) -> Self {
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).ok();
        Self { files: vec![(name.to_owned(), blob)], folders: Vec::new() }
    }

    pub fn chosen(list: &FileList) -> Self {
        let files = (0..list.length()).filter_map(|index| list.get(index)).map(named);
        Self { files: files.collect(), folders: Vec::new() }
    }

    /// Must be called while the event is being handled: afterwards the browser empties the transfer.
    pub fn dropped(transfer: &DataTransfer) -> Self {
        let mut dropped = Self::default();
        let items = transfer.items();
        for item in (0..items.length()).filter_map(|index| items.get(index)) {
            match item.webkit_get_as_entry().ok().flatten().filter(FileSystemEntry::is_directory) {
                Some(folder) => dropped.folders.push(folder),
                None => dropped.files.extend(item.get_as_file().ok().flatten().map(named)),
            }
        }
        dropped
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.folders.is_empty()
    }

    /// For the progress bar.
    pub fn first_folder(&self) -> Option<String> {
        self.folders.first().map(FileSystemEntry::name)
    }

    /// The loose files and the folders. Fails with the name of a folder that the browser will not open.
    pub async fn list(self) -> Result<(Vec<NamedBlob>, Vec<Folder>), String> {
        let (chosen, loose): (Vec<_>, _) = self.files.into_iter().partition(|(path, _)| path.contains('/'));
        let top = |(path, _): &NamedBlob| path.split('/').next().unwrap_or_default().to_owned();
        let mut folders = chosen.into_iter().into_group_map_by(top).into_iter().collect_vec();
        for folder in self.folders {
            folders.push((folder.name(), walk(&folder).await.ok_or_else(|| folder.name())?));
        }
        Ok((loose, folders))
    }
}

async fn walk(top: &FileSystemEntry) -> Option<Vec<NamedBlob>> {
    let (mut files, mut folders) = (Vec::new(), vec![top.clone()]);
    while let Some(folder) = folders.pop() {
        // Entries are cast unchecked because Chromium does not name their classes.
        let reader = folder.unchecked_ref::<FileSystemDirectoryEntry>().create_reader();
        loop {
            let batch = called_back(|ok, fail| reader.read_entries_with_callback_and_callback(ok, fail));
            let entries = match batch.await.map(|batch| Array::from(&batch)) {
                Some(entries) if entries.length() == 0 => break,
                Some(entries) => entries,
                None if folder == *top => return None,
                None => break files.push((path_of(&folder), None)),
            };
            let (inner, leaves): (Vec<FileSystemEntry>, _) =
                entries.iter().map(JsCast::unchecked_into).partition(FileSystemEntry::is_directory);
            folders.extend(inner);
            files.extend(join_all(leaves.iter().map(open)).await);
        }
    }
    Some(files)
}

fn named(file: File) -> NamedBlob {
    let in_folder = js_sys::Reflect::get(&file, &"webkitRelativePath".into()).ok();
    let path = in_folder.and_then(|path| path.as_string()).filter(|path| !path.is_empty());
    (path.unwrap_or_else(|| file.name()), Some(file.into()))
}

fn path_of(entry: &FileSystemEntry) -> String {
    entry.full_path().trim_start_matches('/').to_owned()
}

async fn open(entry: &FileSystemEntry) -> NamedBlob {
    let file = called_back(|ok, fail| {
        entry.unchecked_ref::<FileSystemFileEntry>().file_with_callback_and_callback(ok, fail);
        Ok(())
    });
    (path_of(entry), file.await.map(JsCast::unchecked_into))
}

/// Awaits a call that takes a success and a failure callback.
async fn called_back(
    call: impl Fn(&js_sys::Function, &js_sys::Function) -> Result<(), JsValue>,
) -> Option<JsValue> {
    let promise = Promise::new(&mut |ok, fail| {
        if call(&ok, &fail).is_err() {
            fail.call0(&JsValue::NULL).ok();
        }
    });
    JsFuture::from(promise).await.ok()
}
