use std::io::{self, BufRead, BufReader};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::decode;
use crate::encoding::encoding_of;

/// The lines of a text of any length, each as [`decode`] reads it.
///
/// A line is given as soon as its end has come, so the writer may be waiting for an answer to it.
pub struct TextLines {
    bytes: Box<dyn BufRead + Send>,
    most_bytes: usize,
    has_begun: bool,
    /// Whether the last line ended in `\r`, so that a `\n` now belongs to it.
    after_return: bool,
}

impl TextLines {
    /// A line of more than `most_bytes` is an error of the kind [`io::ErrorKind::FileTooLarge`].
    pub fn new(bytes: impl BufRead + Send + 'static, most_bytes: usize) -> Self {
        Self {
            bytes: Box::new(bytes),
            most_bytes,
            has_begun: false,
            after_return: false,
        }
    }

    /// In UTF-16 a line's end is no single byte, so that is transcoded before it is split.
    fn begin(&mut self) -> io::Result<()> {
        self.has_begun = true;
        let encoding = encoding_of(self.bytes.fill_buf()?);
        if encoding == UTF_16LE || encoding == UTF_16BE {
            let wide = std::mem::replace(&mut self.bytes, Box::new(io::empty()));
            let narrow = DecodeReaderBytesBuilder::new()
                .encoding(Some(encoding))
                .build(wide);
            self.bytes = Box::new(BufReader::new(narrow));
        }
        Ok(())
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        if !self.has_begun {
            self.begin()?;
        }
        let mut line = Vec::new();
        while line.len() <= self.most_bytes {
            let buffer = self.bytes.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then(|| decode(&line)));
            }
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.bytes.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.bytes.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(decode(&line)));
            }
        }
        Err(io::ErrorKind::FileTooLarge.into())
    }
}

impl Iterator for TextLines {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_line();
        if !matches!(line, Ok(Some(_))) {
            // A terminal would wait for more after its end, and a broken file would fail for ever.
            self.bytes = Box::new(io::empty());
        }
        line.transpose()
    }
}
