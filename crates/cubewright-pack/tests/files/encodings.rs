use std::io::Read;

use cubewright_pack::{FileFormat, Puzzle, PuzzleFile};

const TOML: &str = "name = \"Würfel\"\nbox = [2, 1]\n[[piece]]\nname = \"pièce\"\nshape = \"##\"\n";

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let mut files = vec![text.chars().map(|mark| mark as u8).collect()];
    for text in [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
    ] {
        files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        files.push(text.into_bytes());
    }
    files
}

#[test]
fn every_format_opens_in_every_encoding() {
    let puzzle = Puzzle::from_toml(TOML).unwrap();
    let converted = PuzzleFile::from(puzzle.clone()).convert(FileFormat::BurrTools, None);
    let compressed = converted.unwrap().bytes;
    let mut xml = String::new();
    flate2::read::GzDecoder::new(&compressed[..])
        .read_to_string(&mut xml)
        .unwrap();
    for bytes in [encodings(TOML), encodings(&xml), vec![compressed]].concat() {
        let file = PuzzleFile::from_bytes(&bytes).unwrap();
        assert_eq!(file.problem(0).unwrap(), puzzle);
    }
}

#[test]
fn spans_point_into_the_decoded_text() {
    for bytes in encodings(&TOML.replace("shape", "shpae")) {
        let error = PuzzleFile::from_bytes(&bytes)
            .unwrap()
            .problem(0)
            .unwrap_err();
        assert_eq!(
            &PuzzleFile::text_of(&bytes).unwrap()[error.span.unwrap()],
            "shpae"
        );
    }
}
