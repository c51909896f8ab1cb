//! What all commands share: common flags, input, output, progress and exit status.

pub mod clock;
mod common;
mod failure;
pub mod file;
pub mod input;
pub mod interrupt;
pub mod manual;
pub mod output;
mod pipe;
pub mod process;
pub mod progress;
mod stream;
pub mod table_cache;
pub mod units;

pub use common::Common;
pub use failure::{Failure, Outcome, Status, report_notes};
pub use stream::{WhenUnread, stream, try_stream};
