//! What people call the faces.

use crate::Face;

/// The face that a word such as `up`, `Top` or `BACK` names.
pub(super) fn face_named(word: &str) -> Option<Face> {
    match word.to_ascii_lowercase().as_str() {
        "up" | "upper" => Some(Face::U),
        "down" | "under" => Some(Face::D),
        "rear" => Some(Face::B),
        word => Face::ALL.into_iter().find(|face| face.name() == word),
    }
}

/// The face that a word of one letter names, in either case.
pub(super) fn face_lettered(word: &str) -> Option<Face> {
    let letter: char = word.parse().ok()?;
    Face::from_letter(letter.to_ascii_uppercase())
}
