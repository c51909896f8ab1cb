//! One table in memory: freshly built, read from a stream, or mapped from its file.

use std::fmt;
use std::io::{ErrorKind, Read};
use std::sync::Arc;

use cubewright_control::{Control, Stopped};

use super::format::{BLOCK_BYTES, HEADER_BYTES, Header, checksum};
use super::memory::{self, Buffer, BufferMut};
use super::{Spec, TableError, TableFault};

pub(crate) struct Table {
    buffer: Buffer,
    /// Of the header and the contents. The buffer may be longer.
    length: usize,
    checksum: u64,
}

impl Table {
    /// Hands `fill` zeroed memory of the table's size, aligned to 4096 bytes.
    pub(super) fn build(
        spec: &Spec,
        control: &Control,
        fill: impl FnOnce(&mut [u64]) -> Result<(), Stopped>,
    ) -> Result<Self, TableError> {
        let (mut buffer, length) = allocate(spec)?;
        let (page, contents) = buffer[..length].split_at_mut(HEADER_BYTES);
        fill(bytemuck::cast_slice_mut(contents))?;
        let checksum = checksum(contents, control)?;
        Header::write(page, spec, checksum);
        let buffer = memory::freeze(buffer).ok_or(refused(spec))?;
        Ok(Self {
            buffer,
            length,
            checksum,
        })
    }

    /// Reads any of the `known` tables, and checks it in full.
    pub(crate) fn read<'a>(
        source: &mut dyn Read,
        known: &'a [Spec],
        control: &Control,
    ) -> Result<(&'a Spec, Self), TableError> {
        let mut page = [0; HEADER_BYTES];
        read_exact(source, &mut page).map_err(rejected)?;
        let (spec, header) = Header::identify(&page, known).map_err(rejected)?;
        spec.require_memory(control.memory_limit())?;

        let (mut buffer, length) = allocate(spec)?;
        buffer[..HEADER_BYTES].copy_from_slice(&page);
        for block in buffer[HEADER_BYTES..length].chunks_mut(BLOCK_BYTES) {
            control.check()?;
            read_exact(source, block).map_err(rejected)?;
        }
        let is_too_long = read_exact(source, &mut [0]).is_ok();
        let table = Self {
            buffer: memory::freeze(buffer).ok_or(refused(spec))?,
            length,
            checksum: header.checksum,
        };
        if is_too_long || !table.is_intact(control)? {
            return Err(rejected(TableFault::Altered));
        }
        Ok((spec, table))
    }

    /// The table in a mapped file, of which the header and the length are checked.
    #[cfg(feature = "files")]
    pub(super) fn mapped(buffer: Buffer, spec: &Spec) -> Result<Self, TableFault> {
        let header = Header::read(&buffer, spec)?;
        let length = buffer.len();
        header.check_length(length as u64)?;
        Ok(Self {
            buffer,
            length,
            checksum: header.checksum,
        })
    }

    /// Which of the `known` tables `bytes` are, going by their header and length.
    pub(crate) fn identify<'a>(bytes: &[u8], known: &'a [Spec]) -> Result<&'a Spec, TableFault> {
        let (spec, header) = Header::identify(bytes, known)?;
        header.check_length(bytes.len() as u64)?;
        Ok(spec)
    }

    /// Whether all the contents match their checksum.
    pub(crate) fn is_intact(&self, control: &Control) -> Result<bool, Stopped> {
        Ok(checksum(&self.bytes()[HEADER_BYTES..], control)? == self.checksum)
    }

    /// The header and the contents.
    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    /// The contents, aligned to 4096 bytes.
    pub(crate) fn words(&self) -> &[u64] {
        bytemuck::cast_slice(&self.bytes()[HEADER_BYTES..])
    }
}

/// Memory for the header and the contents, and their length.
fn allocate(spec: &Spec) -> Result<(BufferMut, usize), TableError> {
    let length = usize::try_from(HEADER_BYTES as u64 + spec.bytes).map_err(|_| refused(spec))?;
    Ok((memory::allocate(length).ok_or(refused(spec))?, length))
}

fn read_exact(source: &mut dyn Read, into: &mut [u8]) -> Result<(), TableFault> {
    source.read_exact(into).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => TableFault::Truncated,
        _ => TableFault::Unreadable,
    })
}

fn refused(spec: &Spec) -> TableError {
    TableError::MemoryRefused { needed: spec.bytes }
}

fn rejected(fault: TableFault) -> TableError {
    TableError::Rejected { fault }
}

/// A table as bytes, to be kept anywhere and handed to
/// [`Solver::import_table`](crate::Solver::import_table) later. They are not a copy.
#[derive(Clone)]
pub struct TableBytes(pub(crate) Arc<Table>);

impl AsRef<[u8]> for TableBytes {
    fn as_ref(&self) -> &[u8] {
        self.0.bytes()
    }
}

impl fmt::Debug for TableBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TableBytes({} bytes)", self.0.length)
    }
}
