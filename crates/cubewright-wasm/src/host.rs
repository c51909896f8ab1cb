//! All that passes between the module and its worker, whose side is web/src/engine/browser/instance.ts.
//!
//! The worker never keeps a pointer or allocates. It fills or copies the one buffer that a call lends it.

#![allow(unsafe_code)]

use std::io;
use std::time::Duration;

use crate::tables;

/// What a message to the worker holds. The worker knows them by their numbers.
#[derive(Clone, Copy)]
pub enum Message {
    /// A line of a stream, before its last.
    Line = 0,
    /// The JSON of an answer, or the last line of a stream.
    Answer = 1,
    /// The JSON of an error.
    Error = 2,
    /// The media type of the file, or the name of the table, that comes next.
    Label = 3,
    /// A file that is the answer.
    File = 4,
    /// A table that has been built.
    Table = 5,
    /// The name of a table that has been removed or replaced.
    TableGone = 6,
    /// What a panic said. A trap follows.
    Panic = 7,
    /// The job is another module's.
    Elsewhere = 8,
}

// SAFETY: instance.ts gives these functions with these signatures, and none calls back into the module.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    #[link_name = "read"]
    fn host_read(buffer: *mut u8, capacity: usize) -> usize;
    #[link_name = "send"]
    fn host_send(message: u32, bytes: *const u8, length: usize);
    safe fn milliseconds() -> f64;
    safe fn is_stop_asked() -> u32;
}

/// The bytes that the worker has for the current call.
pub struct Input;

impl io::Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the worker writes at most `capacity` bytes, and only during the call.
        Ok(unsafe { host_read(buffer.as_mut_ptr(), buffer.len()) })
    }
}

pub fn send(message: Message, bytes: impl AsRef<[u8]>) {
    let bytes = bytes.as_ref();
    // SAFETY: the worker reads `length` bytes, and only during the call.
    unsafe { host_send(message as u32, bytes.as_ptr(), bytes.len()) }
}

/// The time since the worker began.
pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

/// Asking takes about a millisecond.
pub fn should_stop() -> bool {
    is_stop_asked() != 0
}

/// Takes the table in the input, and returns whether it is sound.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn import_table() -> bool {
    tables::import()
}
