//! Grows a worker's memory in large steps.

use std::hint::black_box;

const HEADROOM_BYTES: usize = 32 << 20;

/// The allocator asks the browser for 64 KiB at a time, and those calls took an eighth of parsing. A block
/// that is reserved and freed stays with the allocator, and takes no memory until it is written.
pub fn make_headroom() {
    let mut block = Vec::<u8>::new();
    // Near the end of the address space the small steps may still fit.
    block.try_reserve(HEADROOM_BYTES).ok();
    black_box(block);
}
