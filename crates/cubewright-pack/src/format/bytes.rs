//! From the bytes of a puzzle file, which may be compressed, to its text.

use std::io::Read;

use cubewright_text::decode;
use flate2::read::MultiGzDecoder;

use super::FormatError;
use crate::limits;

pub(super) fn is_compressed(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

pub(super) fn text_of(file: &[u8]) -> Result<String, FormatError> {
    let mut bytes = file;
    let mut plain = Vec::new();
    if is_compressed(bytes) {
        let mut reader = MultiGzDecoder::new(bytes).take(limits::BURRTOOLS_BYTES as u64 + 1);
        if let Err(error) = reader.read_to_end(&mut plain) {
            return Err(FormatError::new(format!(
                "the gzip compression is damaged or cut short: {error}"
            )));
        }
        bytes = &plain;
    }
    if bytes.len() > limits::BURRTOOLS_BYTES {
        let limit = limits::BURRTOOLS_BYTES >> 20;
        return Err(FormatError::new(format!(
            "the file is too large: decompressed, it is over the limit of {limit} MB"
        )));
    }
    Ok(decode(bytes))
}
