//! A table's bytes, in memory and on disk alike: one page of header, then the contents.

use std::sync::atomic::{AtomicUsize, Ordering};

use bytemuck::{Pod, Zeroable};
use cubewright_control::{Control, Progress, Stopped};
use twox_hash::XxHash3_64;

use super::{Spec, TableFault};

pub(super) const HEADER_BYTES: usize = 4096;
/// Contents are hashed and copied in blocks of four huge pages, so that all cores can share the work.
pub(super) const BLOCK_BYTES: usize = 8 << 20;
const MAGIC: [u8; 16] = *b"cubewright table";
/// Also tells the byte order: numbers are stored as the machine holds them.
const FORMAT: u32 = 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    /// Of the rest of the header's page.
    header_checksum: u64,
    magic: [u8; 16],
    format: u32,
    version: u32,
    name_hash: u64,
    bytes: u64,
    /// Of the contents.
    pub(super) checksum: u64,
}

impl Header {
    /// Reads the header at the `start` of a table's bytes, and checks that it is that of `spec`.
    pub(super) fn read(start: &[u8], spec: &Spec) -> Result<Self, TableFault> {
        let page = start.get(..HEADER_BYTES).ok_or(TableFault::Truncated)?;
        let header: Self = bytemuck::pod_read_unaligned(&page[..size_of::<Self>()]);
        if header.magic != MAGIC {
            Err(TableFault::Altered)
        } else if header.format != FORMAT {
            Err(TableFault::Outdated)
        } else if header.header_checksum != page_checksum(page)
            || header.name_hash != name_hash(spec)
        {
            Err(TableFault::Altered)
        } else if header.version != spec.version || header.bytes != spec.bytes {
            Err(TableFault::Outdated)
        } else {
            Ok(header)
        }
    }

    /// Which of the `known` tables begins with `start`.
    pub(super) fn identify<'a>(
        start: &[u8],
        known: &'a [Spec],
    ) -> Result<(&'a Spec, Self), TableFault> {
        for spec in known {
            match Self::read(start, spec) {
                Ok(header) => return Ok((spec, header)),
                // The header may be sound, and name another table.
                Err(TableFault::Altered) => {}
                Err(fault) => return Err(fault),
            }
        }
        Err(TableFault::Altered)
    }

    /// Checks the length of the whole table, header included.
    pub(super) fn check_length(&self, length: u64) -> Result<(), TableFault> {
        match length.cmp(&(HEADER_BYTES as u64 + self.bytes)) {
            std::cmp::Ordering::Less => Err(TableFault::Truncated),
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Greater => Err(TableFault::Altered),
        }
    }

    pub(super) fn write(page: &mut [u8], spec: &Spec, checksum: u64) {
        let header = Self {
            header_checksum: 0,
            magic: MAGIC,
            format: FORMAT,
            version: spec.version,
            name_hash: name_hash(spec),
            bytes: spec.bytes,
            checksum,
        };
        page[..size_of::<Self>()].copy_from_slice(bytemuck::bytes_of(&header));
        let header_checksum = page_checksum(page).to_ne_bytes();
        page[..header_checksum.len()].copy_from_slice(&header_checksum);
    }
}

fn name_hash(spec: &Spec) -> u64 {
    XxHash3_64::oneshot(spec.name.as_bytes())
}

fn page_checksum(page: &[u8]) -> u64 {
    XxHash3_64::oneshot(&page[size_of::<u64>()..])
}

/// The sum of the blocks' hashes, each seeded with its place.
pub(super) fn checksum(contents: &[u8], control: &Control) -> Result<u64, Stopped> {
    let blocks: Vec<&[u8]> = contents.chunks(BLOCK_BYTES).collect();
    let next = AtomicUsize::new(0);
    let workers = control
        .clone()
        .with_threads(control.threads().min(blocks.len()));
    let sums = workers.run_workers(|_| {
        let mut sum = 0u64;
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(block) = blocks.get(index) else {
                return Ok(sum);
            };
            control.check()?;
            if index % 16 == 15 {
                let done = index as f64 / blocks.len() as f64;
                control.report(|| Progress::new("checking the table").with_fraction(done));
            }
            sum = sum.wrapping_add(XxHash3_64::oneshot_with_seed(index as u64, block));
        }
    });
    let mut total = 0u64;
    for sum in sums {
        total = total.wrapping_add(sum?);
    }
    Ok(total)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn every_change_to_the_header_is_noticed() {
        let spec = Spec {
            name: "test".into(),
            version: 1,
            bytes: 64,
            memory: 64,
            build_time: Duration::ZERO,
        };
        let mut file = vec![0; HEADER_BYTES + 64];
        Header::write(&mut file[..HEADER_BYTES], &spec, 7);
        let check = |file: &[u8]| Header::read(file, &spec)?.check_length(file.len() as u64);
        assert_eq!(check(&file), Ok(()));
        for at in 0..HEADER_BYTES {
            file[at] ^= 1;
            assert!(check(&file).is_err(), "byte {at}");
            file[at] ^= 1;
        }
        for length in 0..file.len() {
            assert_eq!(check(&file[..length]), Err(TableFault::Truncated));
        }
        let other = Spec {
            name: "other".into(),
            ..spec
        };
        assert_eq!(Header::read(&file, &other).err(), Some(TableFault::Altered));
    }

    #[test]
    fn the_checksum_depends_on_the_order_of_blocks_and_not_on_threads() {
        let mut contents = vec![0; 2 * BLOCK_BYTES];
        contents[0] = 1;
        let sum = checksum(&contents, &Control::new());
        assert_eq!(checksum(&contents, &Control::new().with_threads(2)), sum);
        contents.swap(0, BLOCK_BYTES);
        assert_ne!(checksum(&contents, &Control::new()), sum);
    }
}
