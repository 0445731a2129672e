//! Log lines, from their patterns and values.

use itertools::izip;

use super::payload::{LogV1, PayloadV1};
use crate::evidence::{Log, Stamp};
use crate::share::error::LinkError;
use crate::share::wire::tables::ACTORS;
use crate::share::wire::texts::{Read, Reader, Text, advance, pick};

pub fn log(wire: &LogV1, payload: &PayloadV1, reader: &Reader) -> Read<Log> {
    let stamp = |ticks: Option<i64>| {
        let time = ticks.map(|ticks| reader.instant(ticks.saturating_mul(payload.tick.into())));
        time.map_or(Stamp::Missing, if payload.year_guessed { Stamp::Yearless } else { Stamp::Exact })
    };
    let (mut csr, mut line, mut time) = (0, 0, 0);
    let lines = izip!(&wire.messages, &wire.csr_steps, &wire.line_steps, &wire.time_steps);
    let events = lines.map(|(message, csr_step, line_step, time_step)| {
        let csr = Text::try_from(advance(&mut csr, *csr_step)).map_err(|_| LinkError::Damaged)?;
        let stamp = stamp(time_step.map(|step| advance(&mut time, step)));
        message.decode(advance(&mut line, *line_step), stamp, || reader.text(csr), reader)
    });
    Ok(Log {
        source: reader.text(wire.path)?,
        actor: pick(ACTORS, wire.actor)?,
        events: events.collect::<Read<_>>()?,
        first: stamp(wire.span.map(|(first, _)| first)),
        last: stamp(wire.span.map(|(_, last)| last)),
        unknown_lines: wire.unknown_lines,
        excerpt: wire.excerpt,
        in_sequence: true,
    })
}
