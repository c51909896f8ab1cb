//! Moves in words, for someone who does not read the notation.

use cubewright_rubik::{Face, Layers, Move};

pub(super) const NOTATION: &str = "U, D, R, L, F and B turn the top, bottom, right, left, front and back a quarter \
    turn clockwise, as seen when facing that side. R' is anticlockwise and R2 a half turn.";

/// What turns and which way it goes, as the person holding the cube sees it.
pub(super) fn in_words(turn: Move) -> String {
    let face = turn.face();
    let what = match turn.layers() {
        Layers::Outer(1) if matches!(face, Face::R | Face::L) => format!("{} side", face.name()),
        Layers::Outer(1) => face.name().to_owned(),
        Layers::Outer(count) => format!("{count} {} layers", face.name()),
        Layers::Inner(depth) => format!("layer {depth} from the {}", face.name()),
        Layers::All => "whole cube".to_owned(),
        _ => "middle layer".to_owned(),
    };
    let ways = match face {
        Face::U => [" to the left", " to the right"],
        Face::D => [" to the right", " to the left"],
        Face::R => [" up", " down"],
        Face::L => [" down", " up"],
        Face::F => [" clockwise", " anticlockwise"],
        Face::B => [", its top to the left", ", its top to the right"],
    };
    what + [ways[0], ", half turn", ways[1]][usize::from(turn.turns()) - 1]
}
