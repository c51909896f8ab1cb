//! Results on standard output, notes on standard error, and files.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use cubewright_draw::{Format, Picture, Terminal, printable};

use super::{Failure, Outcome, Status, progress};

/// Whether text pictures on standard output may have colour.
pub fn terminal() -> Terminal {
    static CHOICE: LazyLock<ColorChoice> = LazyLock::new(|| AutoStream::choice(&io::stdout()));
    if *CHOICE == ColorChoice::Never {
        Terminal::Plain
    } else {
        Terminal::Colour
    }
}

/// Prints a result and a newline. Users' names in it must have been through [`printable`].
pub fn line(result: impl Display) -> Outcome {
    raw(format!("{result}\n").as_bytes())
}

/// Prints a result as one line of JSON.
pub fn json(result: &impl serde::Serialize) -> Outcome {
    line(
        serde_json::to_string(result)
            .map_err(|error| Failure::bad_input(format!("cannot write JSON: {error}")))?,
    )
}

/// Prints bytes as they are. A closed pipe ends the command quietly.
pub fn raw(bytes: &[u8]) -> Outcome {
    static ON_SCREEN: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    let written = match *ON_SCREEN {
        true => progress::hidden(|| anstream::stdout().write_all(bytes)),
        false => io::stdout().write_all(bytes),
    };
    written
        .and_then(|()| io::stdout().flush())
        .map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::silent(Status::Answered),
            _ => Failure::bad_input(format!("cannot write to standard output: {error}")),
        })
}

/// Says something on standard error, with control characters made harmless.
pub fn note(text: impl Display) {
    let text: String = text
        .to_string()
        .lines()
        .map(|line| format!("{}\n", printable(line)))
        .collect();
    // With standard error gone there is nowhere left to complain.
    let _ = progress::hidden(|| io::stderr().write_all(text.as_bytes()));
}

/// Writes a whole file or leaves the old one as it was. `-` is standard output.
pub fn write_file(path: &Path, bytes: &[u8]) -> Outcome {
    if path == Path::new("-") {
        return raw(bytes);
    }
    replace(path, bytes)
        .map_err(|error| Failure::bad_input(format!("cannot write {}: {error}", path.display())))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = std::fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return std::fs::write(path, bytes);
    }
    // Through a link, it is the linked file that is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    std::fs::metadata(folder)?;
    let mut file =
        tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    file.write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(&path).map(drop).map_err(|error| error.error)
}

/// The value of `-o`: a picture file of the kind that its extension names.
#[derive(Clone, Debug)]
pub struct PictureFile {
    path: PathBuf,
    format: Format,
}

impl PictureFile {
    pub fn write(&self, picture: &Picture) -> Outcome {
        write_file(&self.path, &picture.render(self.format)?)?;
        note(format!("Wrote {}", self.path.display()));
        Ok(())
    }
}

impl FromStr for PictureFile {
    type Err = String;

    /// A missing folder is caught here, before a long search and not after it.
    fn from_str(name: &str) -> Result<Self, String> {
        let path = PathBuf::from(name);
        let format = path
            .extension()
            .and_then(|extension| Format::from_extension(extension.to_str()?));
        let format = format.ok_or("the name must end in .svg, .png or .pdf")?;
        match path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
        {
            Some(folder) => Err(format!("there is no folder {}", folder.display())),
            None => Ok(Self { path, format }),
        }
    }
}
