//! The colours of pieces, for every picture and every front end.

use cubewright_control::Stopped;

use crate::Colour;
use crate::budget::Budget;

/// How a piece is shown wherever it appears.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceStyle {
    /// A few letters or digits that no other piece has.
    pub label: String,
    /// The piece's colour. [`Colour::ink`] gives one for the label.
    pub colour: Colour,
    /// Whether the piece is a box or a cage around others, which it would hide if it were opaque.
    pub is_see_through: bool,
}

impl PieceStyle {
    pub(crate) fn new(label: String, hue: usize) -> Self {
        Self {
            label,
            colour: colour(hue),
            is_see_through: false,
        }
    }
}

/// The number of colours. A hue is a colour's place among them.
pub(crate) const HUES: usize = 20;

/// Each hue as it is printed, then light, medium and dark in a terminal. Those are among the
/// terminal's own 256 colours, whose nearest to a shaded hue is often another hue, or grey.
/// The first hues differ most, since most puzzles have few pieces.
const PALETTE: [(u32, [u32; 3]); HUES] = [
    (0x3d7fe0, [0x5fafff, 0x0087ff, 0x005fd7]), // blue
    (0xffd23a, [0xffff5f, 0xffd700, 0xd7af00]), // yellow
    (0xd93a34, [0xff5f5f, 0xd70000, 0xaf0000]), // red
    (0x45b555, [0x87d787, 0x5faf5f, 0x5f875f]), // green
    (0x9150cc, [0xaf87ff, 0x875fd7, 0x5f00af]), // purple
    (0xfa8420, [0xffaf5f, 0xff8700, 0xd75f00]), // orange
    (0x7fe0f5, [0xd7ffff, 0x87d7ff, 0x87afd7]), // sky
    (0xfca0cc, [0xffd7d7, 0xffafd7, 0xd787af]), // pink
    (0x0c705c, [0x00af87, 0x00875f, 0x005f5f]), // pine
    (0x8c5630, [0xaf875f, 0x875f00, 0x5f5f00]), // brown
    (0xb4ea5e, [0xd7ff87, 0xafff5f, 0x87d700]), // lime
    (0x283593, [0x5f5fff, 0x0000d7, 0x000087]), // navy
    (0xe0309e, [0xff5fd7, 0xd700af, 0xaf0087]), // magenta
    (0x8f99a3, [0xbcbcbc, 0x949494, 0x6c6c6c]), // grey
    (0xa39a14, [0xd7d75f, 0xafaf00, 0x878700]), // olive
    (0x70123a, [0xaf005f, 0x87005f, 0x5f005f]), // wine
    (0xbcacff, [0xd7d7ff, 0xafafff, 0x8787d7]), // lavender
    (0x10c0b8, [0x5fffff, 0x00d7d7, 0x00afaf]), // turquoise
    (0xf5e3c0, [0xffffd7, 0xffd7af, 0xd7af87]), // cream
    (0x4a4f55, [0x6c6c6c, 0x4e4e4e, 0x303030]), // slate
];

/// A piece that is free to choose takes a colour at least this far from those of its neighbours.
const CLEAR_DISTANCE: f64 = 0.3;

/// The colour of a hue. Past the last they begin again.
pub(crate) fn colour(hue: usize) -> Colour {
    Colour::hex(PALETTE[hue % HUES].0)
}

/// The light, medium and dark colours of a hue in a terminal.
pub(crate) fn terminal_shades(hue: usize) -> [Colour; 3] {
    PALETTE[hue % HUES].1.map(Colour::hex)
}

/// A hue for each piece of an assembly, given the others that each one touches.
///
/// A piece that has a hue of its `own` keeps it, unless a neighbour has kept the same. The others
/// take hues far from those of their neighbours, and all different ones as long as any are unused.
pub(crate) fn assign(
    own: &[Option<usize>],
    neighbours: &[Vec<usize>],
    budget: &Budget,
) -> Result<Vec<usize>, Stopped> {
    let mut hues: Vec<Option<usize>> = vec![None; own.len()];
    let mut is_used = [false; HUES];
    for (piece, own) in own.iter().enumerate() {
        let Some(own) = own else { continue };
        let hue = own % HUES;
        if !neighbours[piece]
            .iter()
            .any(|&other| hues[other] == Some(hue))
        {
            hues[piece] = Some(hue);
            is_used[hue] = true;
        }
    }
    let distances: [[f64; HUES]; HUES] =
        std::array::from_fn(|a| std::array::from_fn(|b| colour(a).distance(colour(b))));
    let all_can_differ = own.len() <= HUES;
    for piece in 0..own.len() {
        if hues[piece].is_some() {
            continue;
        }
        budget.tick()?;
        let clearance = |hue: usize| {
            let around = neighbours[piece].iter().filter_map(|&other| hues[other]);
            let distances = around.map(|other| distances[hue][other]);
            distances.fold(CLEAR_DISTANCE, f64::min)
        };
        // Of equally clear hues the last one tried wins, which is the next in turn.
        let hue = (0..HUES)
            .rev()
            .map(|later| (piece + later) % HUES)
            .filter(|&hue| !(all_can_differ && is_used[hue]))
            .max_by(|&a, &b| clearance(a).total_cmp(&clearance(b)))
            .expect("fewer pieces than hues leave one unused");
        hues[piece] = Some(hue);
        is_used[hue] = true;
    }
    Ok(hues.into_iter().flatten().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_two_colours_differ_clearly() {
        for a in 0..HUES {
            for b in 0..a {
                let least = if a < 8 { 0.18 } else { 0.14 };
                let distance = colour(a).distance(colour(b));
                assert!(distance >= least, "{a} and {b} are {distance} apart");
            }
        }
    }
}
