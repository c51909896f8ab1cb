use cubewright_control::Stopped;

/// What a caller can do about an error. An error type without a `kind` method is always bad input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Something that was given is wrong, or over a [limit](crate::limits).
    BadInput,
    /// A limit or an interrupt came before the answer.
    Stopped(Stopped),
    /// A file is in use, or the system would not read or write it.
    Storage,
}
