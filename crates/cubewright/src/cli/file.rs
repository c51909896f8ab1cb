//! The files that commands write.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use cubewright_jobs::{Download, PictureFormat};

use super::{Failure, Outcome, input, output};

/// Writes a whole file or leaves the old one as it was. `-` is standard output.
pub fn write(path: &Path, bytes: &[u8]) -> Outcome {
    if input::is_standard(path) {
        return output::raw(bytes);
    }
    replace(path, bytes)
        .map_err(|error| Failure::bad_input(format!("cannot write {}: {error}", path.display())))
}

/// The same for a path that is always a file, with the system's own error.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    refuse_read_only(path)?;
    // Through a link, it is the linked file that is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::metadata(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    file.write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    // Unlike `persist`, this replaces a file that a viewer has open on NTFS, if the viewer allows it.
    fs::rename(file.path(), &path)
}

/// Renaming a new file over an old one asks only the folder's permission, so the file's is asked here.
pub fn refuse_read_only(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.permissions().readonly() => Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it is read-only",
        )),
        Ok(old) if old.is_file() => fs::OpenOptions::new().write(true).open(path).map(drop),
        _ => Ok(()),
    }
}

/// Whether two paths lead to one file, which need not exist yet. `-` is not a file.
pub fn are_same(a: &Path, b: &Path) -> bool {
    if input::is_standard(a) || input::is_standard(b) {
        return false;
    }
    let by_name =
        std::path::absolute(a).is_ok_and(|a| std::path::absolute(b).is_ok_and(|b| a == b));
    // Opening a pipe to see which file it is could block.
    by_name || a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// The value of `-o`: a picture file of the kind that its extension names.
#[derive(Clone, Debug)]
pub struct PictureFile {
    path: PathBuf,
    pub format: PictureFormat,
}

impl PictureFile {
    pub fn write(&self, picture: Download) -> Outcome {
        write(&self.path, &picture.bytes)?;
        output::note(format!("Wrote {}", self.path.display()));
        Ok(())
    }
}

impl FromStr for PictureFile {
    type Err = String;

    /// A file that cannot be written is caught here, before a long search and not after it.
    fn from_str(name: &str) -> Result<Self, String> {
        let path = PathBuf::from(name);
        let format = path
            .extension()
            .and_then(|extension| PictureFormat::from_extension(extension.to_str()?));
        let format = format.ok_or("the name must end in .svg, .png or .pdf")?;
        if let Some(folder) = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
        {
            return Err(format!("there is no folder {}", folder.display()));
        }
        refuse_read_only(&path).map_err(|error| error.to_string())?;
        Ok(Self { path, format })
    }
}
