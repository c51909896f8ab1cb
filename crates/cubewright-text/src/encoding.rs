use chardet::pipeline::utf1632::detect_utf1632_patterns;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The text in a file, with no byte-order mark and with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _, _) = encoding_of(bytes).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The encoding of a text that starts with these bytes. A byte-order mark overrules it when decoding.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // chardetng knows every encoding of the web but UTF-16.
    let wide = detect_utf1632_patterns(bytes).and_then(|found| found.encoding);
    match wide.as_deref() {
        Some("utf-16-le") => encoding_rs::UTF_16LE,
        Some("utf-16-be") => encoding_rs::UTF_16BE,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            // Puzzle files have too few words to tell a language by. Without this Western hint,
            // `5×5×5` in Windows-1252 passes for Chinese.
            detector.guess(Some(b"uk"), Utf8Detection::Allow)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wide(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_encoding_and_line_end_reads_alike() {
        let texts = [
            "R’ U\n\nF",
            "R´ U´ F2",
            "5×5×5",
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
            }
        }
    }
}
