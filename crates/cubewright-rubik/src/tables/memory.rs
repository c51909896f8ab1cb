//! Mapped memory, on huge pages where the system gives them: a search reads its table at random,
//! and with 4 KB pages nearly every read would miss the TLB as well as the cache.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;

use memmap2::{Mmap, MmapMut};
use sysinfo::{MemoryRefreshKind, System};

use super::TableError;

pub(super) const HUGE_PAGE: usize = 2 << 20;

/// At least `bytes` of zeros. Linux aligns a mapping to huge pages if its length is a multiple.
pub(super) fn allocate(bytes: usize) -> Result<MmapMut, TableError> {
    let map = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE)).map_err(|_| {
        TableError::MemoryRefused {
            needed: bytes as u64,
        }
    })?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

pub(super) fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: a table's file is never written in place. It is replaced by renaming, which leaves
    // the mapped one as it was. Readers treat the bytes as plain integers of any value.
    let map = unsafe { Mmap::map(file) }?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// The bytes that this process could use without swapping, where the system says.
pub(crate) fn available_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // A container's "free" figure counts cached files as used, so go by what cannot be reclaimed.
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| {
        limits.total_memory.saturating_sub(limits.rss)
    });
    Some(system.available_memory().min(container)).filter(|&bytes| bytes > 0)
}

/// Starts to load `items[index]` into the cache. The index need not be in range.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 processor has the instruction, and it never faults.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}
