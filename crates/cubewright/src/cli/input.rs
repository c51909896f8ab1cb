//! Files and standard input, in the encodings that editors and spreadsheets save.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Failure, Outcome, interrupt};

/// The most bytes in a file that is read whole, or in one line of a file that is streamed.
const MOST_BYTES: u64 = 32 << 20;

/// What messages call this input.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::bad_input(format!("cannot read {name}: {error}"))
}

fn open(path: &Path) -> Outcome<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(
        File::open(path).map_err(|error| unreadable(&name(path), &error))?,
    ))
}

/// All of a file, or of standard input for `-`.
pub fn read_bytes(path: &Path) -> Outcome<Vec<u8>> {
    let mut reader = open(path)?.take(MOST_BYTES + 1);
    let mut bytes = Vec::new();
    interrupt::while_waiting(|| reader.read_to_end(&mut bytes))
        .map_err(|error| unreadable(&name(path), &error))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(Failure::in_file(
            &name(path),
            None,
            format!("it is larger than the limit of {} MB", MOST_BYTES >> 20),
        ));
    }
    Ok(bytes)
}

/// All of a text file, as [`decode`] reads it.
pub fn read_text(path: &Path) -> Outcome<String> {
    Ok(decode(&read_bytes(path)?))
}

/// Text from UTF-8, UTF-16 or else Windows-1252, with no byte-order mark and `\n` for every line end.
pub fn decode(bytes: &[u8]) -> String {
    let text =
        match unmarked_utf16(bytes).or(Encoding::for_bom(bytes).map(|(encoding, _)| encoding)) {
            Some(encoding) => encoding.decode(bytes).0,
            None => str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode(bytes).0, Into::into),
        };
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// UTF-16 without its mark shows by the zero beside its first letter.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// The lines of a text file of any length, decoded as by [`decode`], each with its number from 1.
pub fn lines(path: &Path) -> Outcome<Lines> {
    let mut bytes = BufReader::new(open(path)?);
    let start = interrupt::while_waiting(|| {
        bytes
            .fill_buf()
            .map(|start| (unmarked_utf16(start), start.is_ascii()))
    });
    let reader: Box<dyn BufRead + Send> =
        match start.map_err(|error| unreadable(&name(path), &error))? {
            // The decoder would wait for three bytes, and a pipe may wait for the answer to a shorter line.
            (None, true) => Box::new(bytes),
            (encoding, _) => {
                let mut decoder = DecodeReaderBytesBuilder::new();
                Box::new(BufReader::new(
                    decoder
                        .encoding(encoding)
                        .utf8_passthru(true)
                        .strip_bom(true)
                        .build(bytes),
                ))
            }
        };
    Ok(Lines {
        name: name(path),
        reader: Some(reader),
        number: 0,
        after_return: false,
    })
}

pub struct Lines {
    name: String,
    /// Gone after an error or the end.
    reader: Option<Box<dyn BufRead + Send>>,
    number: usize,
    /// Whether the last line ended in `\r`, so that a `\n` now belongs to it.
    after_return: bool,
}

impl Lines {
    fn read_line(&mut self, reader: &mut dyn BufRead) -> Outcome<Option<Vec<u8>>> {
        let mut line = Vec::new();
        while line.len() as u64 <= MOST_BYTES {
            let buffer = reader
                .fill_buf()
                .map_err(|error| unreadable(&self.name, &error))?;
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(line));
            }
        }
        Err(Failure::in_file(
            &self.name,
            Some(self.number),
            format!("it is longer than the limit of {} MB", MOST_BYTES >> 20),
        ))
    }
}

impl Iterator for Lines {
    type Item = Outcome<(usize, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut reader = self.reader.take()?;
        self.number += 1;
        let line = interrupt::while_waiting(|| self.read_line(&mut reader)).transpose()?;
        self.reader = line.is_ok().then_some(reader);
        Some(line.map(|bytes| (self.number, decode(&bytes))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_reads_alike_whole_and_by_line() {
        let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        let files = [
            "R’ U\n\nF".into(),
            "\u{feff}R’ U\r\n\r\nF".into(),
            "R’ U\r\rF".into(),
            b"R\x92 U\r\n\r\nF".to_vec(),
            wide("\u{feff}R’ U\r\n\r\nF", u16::to_le_bytes),
            wide("\u{feff}R’ U\n\nF", u16::to_be_bytes),
            wide("R’ U\n\nF", u16::to_le_bytes),
        ];
        let file = tempfile::NamedTempFile::new().unwrap();
        for bytes in files {
            std::fs::write(&file, &bytes).unwrap();
            assert_eq!(read_text(file.path()).unwrap(), "R’ U\n\nF");
            let lines: Vec<_> = lines(file.path()).unwrap().map(Result::unwrap).collect();
            assert_eq!(
                lines,
                [(1, "R’ U".into()), (2, String::new()), (3, "F".into())],
                "{bytes:?}"
            );
        }
    }
}
