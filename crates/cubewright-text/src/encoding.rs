use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector reads this far past the first byte that is not ASCII. It is slow, and by then it knows.
const SAMPLE_BYTES: usize = 64 << 10;

/// The text in a file, with no byte-order mark and with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _) = encoding_of(bytes).decode_with_bom_removal(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The encoding of a text that starts with these bytes.
pub(crate) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    // chardetng knows every encoding of the web but UTF-16. Detectors that do go by letters, and take a
    // drawing for Chinese. This is the rule that JSON (RFC 4627) and YAML set for it.
    match bytes {
        [1..=127, 0, ..] => return encoding_rs::UTF_16LE,
        [0, 1..=127, ..] => return encoding_rs::UTF_16BE,
        _ => {}
    }
    let sample_end = bytes
        .len()
        .min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample_end], sample_end == bytes.len());
    // Puzzle files have too few words to tell a language by. Without this Western hint, `5×5×5` in
    // Windows-1252 passes for Chinese.
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wide(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_encoding_and_line_end_reads_alike_whole_and_by_line() {
        let texts = [
            "R’ U\n\nF",
            "R´ U´ F2",
            "5×5×5",
            "R",
            "#.#.#\n.###.",
            "0 1 0 1 1",
            "name = \"Würfel\"\n",
            "# pièce n°1\n0 · 1",
            "R\u{a0}U²\u{a0}F",
        ];
        for text in texts {
            let marked = format!("\u{feff}{text}");
            let files = [
                text.into(),
                text.replace('\n', "\r").into(),
                marked.replace('\n', "\r\n").into(),
                encoding_rs::WINDOWS_1252.encode(text).0.into(),
                wide(&marked, u16::to_le_bytes),
                wide(&marked, u16::to_be_bytes),
                wide(text, u16::to_le_bytes),
                wide(text, u16::to_be_bytes),
            ];
            for bytes in files {
                assert_eq!(decode(&bytes), text, "{bytes:?}");
                let lines =
                    crate::TextLines::new(std::io::Cursor::new(bytes), 100).map(Result::unwrap);
                assert!(lines.eq(text.lines()), "{text}");
            }
        }
    }
}
