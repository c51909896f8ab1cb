//! The sets that come with the library.

use crate::model::Piece;
use crate::read::read_pieces;

/// A set of six pieces that comes with the library.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    name: &'static str,
    about: &'static str,
    text: &'static str,
}

macro_rules! set {
    ($name:literal, $about:literal) => {
        BuiltIn {
            name: $name,
            about: $about,
            text: include_str!(concat!("../sets/", $name, ".txt")),
        }
    };
}

const SETS: &[BuiltIn] = &[
    set!(
        "funny-cube",
        "from Bernard Legrand's \"Puzzle: Funny Cube\", Vector 16:3"
    ),
    set!("pebble", "easy: one solution, 29 dead ends"),
    set!("brook", "easy: one solution, 73 dead ends"),
    set!("meadow", "medium: one solution, 150 dead ends"),
    set!("thicket", "medium: one solution, 186 dead ends"),
    set!("ridge", "hard: one solution, 351 dead ends"),
    set!("summit", "hard: one solution, 402 dead ends"),
];

impl BuiltIn {
    /// All of them: Legrand's Funny Cube, then designed sets from the easiest to the hardest.
    pub fn all() -> &'static [Self] {
        SETS
    }

    /// The set of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        SETS.iter()
            .copied()
            .find(|set| set.name.eq_ignore_ascii_case(name))
    }

    /// The name, such as `funny-cube`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A few words on the set.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The pieces.
    pub fn pieces(&self) -> Vec<Piece> {
        read_pieces(self.text)
            .expect("the built-in sets are well formed")
            .pieces
    }
}
