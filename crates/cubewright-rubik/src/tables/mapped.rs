//! Mapped memory, on huge pages where the system gives them: a search reads its table at random,
//! and with 4 KB pages nearly every read would miss the TLB as well as the cache.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;

use memmap2::{Mmap, MmapMut};

pub(super) type Buffer = Mmap;
pub(super) type BufferMut = MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// At least `bytes` of zeros. Linux aligns a mapping to huge pages if its length is a multiple.
pub(super) fn allocate(bytes: usize) -> Option<BufferMut> {
    let map = MmapMut::map_anon(bytes.checked_next_multiple_of(HUGE_PAGE)?).ok()?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Some(map)
}

pub(super) fn freeze(buffer: BufferMut) -> Option<Buffer> {
    buffer.make_read_only().ok()
}

pub(super) fn map(file: &File) -> io::Result<Buffer> {
    // SAFETY: a table's file is never written in place. It is replaced by renaming, which leaves
    // the mapped one as it was. Readers treat the bytes as plain integers of any value.
    let map = unsafe { Mmap::map(file) }?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// The bytes that this process could use without swapping, where the system says.
pub(crate) fn available_memory() -> Option<u64> {
    Some(cubewright_control::system_memory()?.available)
}
