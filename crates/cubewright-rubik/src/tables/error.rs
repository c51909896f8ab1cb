//! Why a table cannot be used.

use std::path::PathBuf;

use bytesize::ByteSize;
use cubewright_control::Stopped;

/// What is wrong with a table's file or bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableFault {
    /// The file is shorter than its header says.
    #[error("truncated")]
    Truncated,
    /// A checksum does not match, or the file is not a table at all.
    #[error("altered")]
    Altered,
    /// The file was written by a release that lays the table out differently.
    #[error("outdated")]
    Outdated,
    /// The system would not open the file.
    #[error("unreadable")]
    Unreadable,
}

/// Why a table could not be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The table needs more memory than the limit or the machine allows.
    #[error("the tables need {} of memory, and {} is available", size(*needed), size(*available))]
    #[non_exhaustive]
    Memory {
        /// In bytes.
        needed: u64,
        /// In bytes.
        available: u64,
    },
    /// The system refused the memory, as it does under a cap on the address space.
    #[error("the system refused {} of memory for a table", size(*needed))]
    #[non_exhaustive]
    MemoryRefused {
        /// In bytes.
        needed: u64,
    },
    /// The folder has too little free space.
    #[error("the table needs {} in {}, and {} is free", size(*needed), folder.display(), size(*available))]
    #[non_exhaustive]
    Disk {
        /// The store's folder.
        folder: PathBuf,
        /// In bytes.
        needed: u64,
        /// In bytes.
        available: u64,
    },
    /// A file or folder could not be read, written or removed.
    #[error("cannot use {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The system's message.
        cause: String,
    },
    /// No table has this name.
    #[error("there is no table called {name}")]
    #[non_exhaustive]
    Unknown {
        /// The name that was asked for.
        name: String,
    },
    /// The work was stopped.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The bytes that were handed in are no table that this release can use.
    #[error("the table is {fault}")]
    #[non_exhaustive]
    Rejected {
        /// What is wrong with them.
        fault: TableFault,
    },
}

fn size(bytes: u64) -> bytesize::Display {
    ByteSize(bytes).display().si()
}
