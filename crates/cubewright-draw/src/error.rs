use cubewright_control::Stopped;

/// Why a picture or a model cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// A setting is out of range or cannot be read.
    #[error("{0}")]
    BadSetting(String),
    /// The picture or model would pass a limit on size.
    #[error("{0}")]
    TooLarge(String),
    /// The library that writes the file format failed.
    #[error("the picture could not be rendered: {0}")]
    Render(String),
    /// A time or memory limit came first, or the caller asked to stop.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
