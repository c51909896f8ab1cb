//! Tables in the allocator's memory, for systems that map none.

use std::ops::{Deref, DerefMut};

const PAGE: usize = 4096;

/// Bytes that begin on a page, as mapped ones do, so that no entry straddles two cache lines.
#[derive(Debug)]
pub(super) struct Buffer {
    bytes: Vec<u8>,
    start: usize,
}

pub(super) type BufferMut = Buffer;

/// At least `bytes` of zeros, or nothing if the allocator refuses.
pub(super) fn allocate(bytes: usize) -> Option<BufferMut> {
    let bytes: Vec<u8> = bytemuck::try_zeroed_vec(bytes.checked_add(PAGE)?).ok()?;
    let start = bytes.as_ptr().addr().wrapping_neg() % PAGE;
    Some(Buffer { bytes, start })
}

pub(super) fn freeze(buffer: BufferMut) -> Option<Buffer> {
    Some(buffer)
}

/// There is no system to ask.
pub(crate) fn available_memory() -> Option<u64> {
    None
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}
