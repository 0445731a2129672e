//! Entries on their way from one worker to the other.
//!
//! The files' bytes travel beside the rest. Through serde each worker would hold one more copy of a
//! large log, and WebAssembly memory never shrinks.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};

use super::encoding::{decode, encode};
use crate::case::Entry;

pub fn pack(entries: Vec<Entry>) -> JsValue {
    // The limits on input keep a batch far below 4 GiB.
    let bytes = Uint8Array::new_with_length(entries.iter().map(Entry::weight).sum::<usize>() as u32);
    let mut end = 0;
    let mut copy = |data: &mut Vec<u8>| {
        let (start, data) = (end, std::mem::take(data));
        end += data.len() as u32;
        bytes.subarray(start, end).copy_from(&data);
        (start, end)
    };
    let place = |mut entry: Entry| {
        let places: Vec<_> = entry.data_mut().into_iter().map(&mut copy).collect();
        (entry, places)
    };
    let placed: Vec<_> = entries.into_iter().map(place).collect();
    Array::of2(&encode(&placed), &bytes).into()
}

pub fn open(batch: &JsValue) -> Option<Vec<Entry>> {
    let parts: &Array = batch.dyn_ref()?;
    let placed: Vec<(Entry, Vec<(u32, u32)>)> = decode(&parts.get(0))?;
    let bytes: Uint8Array = parts.get(1).dyn_into().ok()?;
    let fill = |(mut entry, places): (Entry, Vec<(u32, u32)>)| {
        for (data, (start, end)) in entry.data_mut().into_iter().zip(places) {
            *data = bytes.subarray(start, end).to_vec();
        }
        entry
    };
    let entries = placed.into_iter().map(fill).collect();
    // This frees the bytes before they are parsed. In an older browser they wait for the collector.
    bytes.buffer().transfer_with_length(0).ok();
    Some(entries)
}
