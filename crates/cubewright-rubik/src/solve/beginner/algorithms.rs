//! The sequences that a learner commits to memory.

use std::sync::LazyLock;

use crate::Moves;

/// A named sequence of moves in the beginner method.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Algorithm {
    /// What the lesson calls it.
    pub name: &'static str,
    /// Its moves.
    pub moves: Moves,
}

macro_rules! algorithms {
    ($($constant:ident = $name:literal, $moves:literal;)*) => {$(
        pub(super) static $constant: LazyLock<Algorithm> =
            LazyLock::new(|| Algorithm { name: $name, moves: $moves.parse().expect("the algorithms are valid") });
    )*};
}

algorithms! {
    RIGHT_TRIGGER = "right trigger", "R U R'";
    FRONT_TRIGGER = "front trigger", "F' U' F";
    ROLL_OVER = "roll-over", "R U2 R' U' R U R'";
    RIGHT_INSERT = "right insert", "R U' R' U' F' U F";
    LEFT_INSERT = "left insert", "L' U L U F U' F'";
    LINE_FLIP = "line flip", "F R U R' U' F'";
    HOOK_FLIP = "hook flip", "F U R U' R' F'";
    SUNE = "Sune", "R U R' U R U2 R'";
    A_PERM = "A perm", "R' F R' B2 R F' R' B2 R2";
    CLOCKWISE_U_PERM = "clockwise U perm", "F2 U L R' F2 L' R U F2";
    ANTICLOCKWISE_U_PERM = "anticlockwise U perm", "F2 U' L R' F2 L' R U' F2";
}
