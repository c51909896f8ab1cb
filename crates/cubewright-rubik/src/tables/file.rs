//! A table as it lies in memory and on disk: one page of header, then the contents.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytemuck::{Pod, Zeroable};
use cubewright_control::{Control, Progress, Stopped};
use memmap2::Mmap;
use twox_hash::XxHash3_64;

use super::memory::{self, HUGE_PAGE};
use super::{Spec, TableError, TableFault};

pub(super) const HEADER_BYTES: usize = 4096;
const MAGIC: [u8; 16] = *b"cubewright table";
/// Also tells the byte order: numbers are stored as the machine holds them.
const FORMAT: u32 = 1;
/// Contents are hashed in blocks of this size, so that all cores can share the work.
const BLOCK_BYTES: usize = 4 * HUGE_PAGE;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    /// Of the rest of the header's page.
    header_checksum: u64,
    magic: [u8; 16],
    format: u32,
    version: u32,
    name_hash: u64,
    bytes: u64,
    checksum: u64,
}

impl Header {
    /// Reads the header of a whole file, and checks all but the contents.
    fn read(file: &[u8], spec: &Spec) -> Result<Self, TableFault> {
        let page = file.get(..HEADER_BYTES).ok_or(TableFault::Truncated)?;
        let header: Self = bytemuck::pod_read_unaligned(&page[..size_of::<Self>()]);
        let bytes = (file.len() - HEADER_BYTES) as u64;
        if header.magic != MAGIC {
            Err(TableFault::Altered)
        } else if header.format != FORMAT {
            Err(TableFault::Outdated)
        } else if header.header_checksum != page_checksum(page)
            || header.name_hash != hash(spec.name.as_bytes())
        {
            Err(TableFault::Altered)
        } else if header.version != spec.version || header.bytes != spec.bytes {
            Err(TableFault::Outdated)
        } else if bytes != header.bytes {
            Err(if bytes < header.bytes {
                TableFault::Truncated
            } else {
                TableFault::Altered
            })
        } else {
            Ok(header)
        }
    }

    fn write(page: &mut [u8], spec: &Spec, checksum: u64) {
        let name_hash = hash(spec.name.as_bytes());
        let version = spec.version;
        let bytes = spec.bytes;
        let header = Self {
            header_checksum: 0,
            magic: MAGIC,
            format: FORMAT,
            version,
            name_hash,
            bytes,
            checksum,
        };
        page[..size_of::<Self>()].copy_from_slice(bytemuck::bytes_of(&header));
        let header_checksum = page_checksum(page).to_ne_bytes();
        page[..header_checksum.len()].copy_from_slice(&header_checksum);
    }
}

fn hash(bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot(bytes)
}

fn page_checksum(page: &[u8]) -> u64 {
    hash(&page[size_of::<u64>()..])
}

/// The sum of the blocks' hashes, each seeded with its place.
fn checksum(contents: &[u8], control: &Control) -> Result<u64, Stopped> {
    let blocks: Vec<&[u8]> = contents.chunks(BLOCK_BYTES).collect();
    let next = AtomicUsize::new(0);
    let sums = control
        .clone()
        .with_threads(control.threads().min(blocks.len()))
        .run_workers(|_| {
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
    sums.into_iter()
        .try_fold(0u64, |total, sum| Ok(total.wrapping_add(sum?)))
}

/// A table in memory, freshly built or mapped from its file.
#[derive(Debug)]
pub(crate) struct Table {
    map: Mmap,
    bytes: usize,
    checksum: u64,
}

impl Table {
    /// Hands `fill` zeroed memory of the table's size, aligned to 4096 bytes.
    pub(super) fn build(
        spec: &Spec,
        control: &Control,
        fill: impl FnOnce(&mut [u64]) -> Result<(), Stopped>,
    ) -> Result<Self, TableError> {
        let refused = || TableError::MemoryRefused { needed: spec.bytes };
        let bytes = usize::try_from(spec.bytes).map_err(|_| refused())?;
        let mut map = memory::allocate(HEADER_BYTES + bytes)?;
        let (page, contents) = map[..HEADER_BYTES + bytes].split_at_mut(HEADER_BYTES);
        fill(bytemuck::cast_slice_mut(contents))?;
        let checksum = checksum(contents, control)?;
        Header::write(page, spec, checksum);
        Ok(Self {
            map: map.make_read_only().map_err(|_| refused())?,
            bytes,
            checksum,
        })
    }

    /// Maps a file and checks its header and length. Nothing means that there is no such file.
    pub(super) fn open(
        path: &Path,
        spec: &Spec,
    ) -> Result<Option<Result<Self, TableFault>>, TableError> {
        let Ok(metadata) = fs::metadata(path) else {
            return Ok(None);
        };
        // Opening a named pipe would wait for ever.
        let mapped = metadata
            .is_file()
            .then(|| File::open(path).and_then(|file| memory::map(&file)));
        match mapped {
            Some(Ok(map)) => Ok(Some(Header::read(&map, spec).map(|header| Self {
                bytes: map.len() - HEADER_BYTES,
                checksum: header.checksum,
                map,
            }))),
            Some(Err(error)) if error.kind() == io::ErrorKind::OutOfMemory => {
                Err(TableError::MemoryRefused {
                    needed: metadata.len(),
                })
            }
            _ => Ok(Some(Err(TableFault::Unreadable))),
        }
    }

    /// Which of the `known` tables a file holds, going by its header and length.
    pub(crate) fn identify<'a>(file: &[u8], known: &'a [Spec]) -> Result<&'a Spec, TableFault> {
        // A header that names another table counts as altered, so any other verdict says more.
        let mut verdicts = known
            .iter()
            .map(|spec| Header::read(file, spec).map(|_| spec));
        verdicts
            .find(|verdict| *verdict != Err(TableFault::Altered))
            .unwrap_or(Err(TableFault::Altered))
    }

    /// Writes whole, aligned huge pages, which lets the system cache the file in huge pages too.
    pub(super) fn write(
        &self,
        mut file: &File,
        control: &Control,
    ) -> Result<io::Result<()>, Stopped> {
        let whole = &self.map[..HEADER_BYTES + self.bytes];
        for (index, block) in whole.chunks(BLOCK_BYTES).enumerate() {
            control.check()?;
            let done = (index * BLOCK_BYTES) as f64 / whole.len() as f64;
            control.report(|| Progress::new("saving the table").with_fraction(done));
            if let Err(error) = file.write_all(block) {
                return Ok(Err(error));
            }
        }
        Ok(Ok(()))
    }

    /// Whether all the contents match their checksum.
    pub(crate) fn is_intact(&self, control: &Control) -> Result<bool, Stopped> {
        Ok(checksum(bytemuck::cast_slice(self.words()), control)? == self.checksum)
    }

    /// The contents, aligned to 4096 bytes.
    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        bytemuck::cast_slice(&self.map[HEADER_BYTES..HEADER_BYTES + self.bytes])
    }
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
        let table = Table::build(&spec, &Control::new(), |_| Ok(())).unwrap();
        let mut file = table.map[..HEADER_BYTES + 64].to_vec();
        assert!(Header::read(&file, &spec).is_ok());
        for at in 0..HEADER_BYTES {
            file[at] ^= 1;
            assert!(Header::read(&file, &spec).is_err(), "byte {at}");
            file[at] ^= 1;
        }
        assert!((0..file.len()).all(
            |length| Header::read(&file[..length], &spec).err() == Some(TableFault::Truncated)
        ));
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
