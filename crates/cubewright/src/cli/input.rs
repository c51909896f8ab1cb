//! Files and standard input, as jobs take them.

use std::fs;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use cubewright_control::Stopped;
use cubewright_jobs::{Error, File, Lines, Result};
use cubewright_text::TextLines;

use super::pipe::Pipe;

/// The most bytes in a file that is read whole, or in one line of one that is streamed, unless its
/// format has a higher limit.
pub const MOST_BYTES: usize = 32 << 20;

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call this input.
pub fn name(path: &Path) -> String {
    if is_standard(path) {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

fn unreadable(name: &str, error: io::Error) -> Error {
    match error.downcast::<Stopped>() {
        Ok(stopped) => stopped.into(),
        Err(error) => Error::bad_input(format!("cannot read {name}: {error}")),
    }
}

fn open(
    path: &Path,
    on_silence: impl FnMut() -> io::Result<()> + Send + 'static,
) -> Result<Box<dyn BufRead + Send>> {
    let open = || -> io::Result<Box<dyn BufRead + Send>> {
        if is_standard(path) {
            Ok(Box::new(Pipe::new(|| Ok(io::stdin()), on_silence)?))
        } else if fs::metadata(path)?.is_file() {
            Ok(Box::new(BufReader::new(fs::File::open(path)?)))
        } else {
            let path = path.to_owned();
            Ok(Box::new(Pipe::new(|| fs::File::open(path), on_silence)?))
        }
    };
    open().map_err(|error| unreadable(&name(path), error))
}

/// All of a file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<File> {
    read_at_most(path, MOST_BYTES)
}

pub fn read_at_most(path: &Path, most_bytes: usize) -> Result<File> {
    let name = name(path);
    let mut bytes = Vec::new();
    let mut source = open(path, || Ok(()))?.take(most_bytes as u64 + 1);
    source
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(&name, error))?;
    if bytes.len() > most_bytes {
        let cause = format!("it is larger than the limit of {} MB", most_bytes >> 20);
        return Err(Error::in_file(&name, None, cause));
    }
    Ok(File { name, bytes })
}

/// The lines of a text file of any length, each of at most `most_bytes`.
pub fn lines(path: &Path, most_bytes: usize) -> Result<Lines> {
    awaited_lines(path, most_bytes, || Ok(()))
}

/// The same, with something to do while a pipe is silent.
pub fn awaited_lines(
    path: &Path,
    most_bytes: usize,
    on_silence: impl FnMut() -> io::Result<()> + Send + 'static,
) -> Result<Lines> {
    let name = name(path);
    let numbered = TextLines::new(open(path, on_silence)?, most_bytes).zip(1..);
    let file_name = name.clone();
    let lines = numbered.map(move |(line, number)| match line {
        Ok(line) => Ok(line),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            let cause = format!("it is longer than the limit of {} MB", most_bytes >> 20);
            Err(Error::in_file(&file_name, Some(number), cause))
        }
        Err(error) => Err(unreadable(&file_name, error)),
    });
    Ok(Lines {
        name,
        lines: Box::new(lines),
    })
}
