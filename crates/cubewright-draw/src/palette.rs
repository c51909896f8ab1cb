//! Colours for pieces, chosen so that pieces that touch differ in hue and in grey.

use cubewright_voxel::Cell;
use rustc_hash::FxHashMap;

use crate::Colour;

/// Twelve hues whose greys are spread evenly, each far from the next.
const PALETTE: [Colour; 12] = [
    Colour::hex(0x3d7fd9),
    Colour::hex(0xffd24a),
    Colour::hex(0xc2362f),
    Colour::hex(0x7fd4a0),
    Colour::hex(0x5a3696),
    Colour::hex(0xf58a3c),
    Colour::hex(0xb0ecff),
    Colour::hex(0x14805f),
    Colour::hex(0xf9b4cb),
    Colour::hex(0x27479c),
    Colour::hex(0x4fc0d8),
    Colour::hex(0xb868c8),
];

/// Passes over an assembly's pieces; later ones change little.
const ROUNDS: usize = 6;

/// The colour of the piece with this index, where it must stay the same from picture to picture.
pub(crate) fn nth(index: usize) -> Colour {
    PALETTE[index % PALETTE.len()]
}

/// A colour for each of these pieces, which lie in one assembly.
pub(crate) fn for_assembly<'a>(pieces: impl IntoIterator<Item = &'a [Cell]>) -> Vec<Colour> {
    let neighbours = contacts(pieces);
    let clash: [[f64; 12]; 12] = PALETTE.map(|a| PALETTE.map(|b| clash(a, b)));
    let mut chosen: Vec<usize> = (0..neighbours.len())
        .map(|piece| piece % PALETTE.len())
        .collect();
    let cost = |chosen: &[usize], piece: usize| -> f64 {
        neighbours[piece]
            .iter()
            .map(|&other| clash[chosen[piece]][chosen[other]])
            .sum()
    };
    // A few pieces trade colours, and so stay all different.
    let few = chosen.len() <= PALETTE.len();
    for _ in 0..ROUNDS {
        let at_start = chosen.clone();
        for piece in 0..chosen.len() {
            let mut own_cost = cost(&chosen, piece);
            for colour in 0..PALETTE.len() {
                let holder = if few {
                    chosen.iter().position(|&held| held == colour)
                } else {
                    None
                };
                let holder_cost =
                    |chosen: &[usize]| holder.map_or(0.0, |other| cost(chosen, other));
                let before = own_cost + holder_cost(&chosen);
                let old = chosen[piece];
                chosen[holder.unwrap_or(piece)] = old;
                chosen[piece] = colour;
                let new_cost = cost(&chosen, piece);
                if new_cost + holder_cost(&chosen) < before - 1e-9 {
                    own_cost = new_cost;
                } else {
                    chosen[holder.unwrap_or(piece)] = colour;
                    chosen[piece] = old;
                }
            }
        }
        if chosen == at_start {
            break;
        }
    }
    chosen.into_iter().map(nth).collect()
}

/// Grows steeply as two greys come together, so that the closest pair is dealt with first.
fn clash(a: Colour, b: Colour) -> f64 {
    (0.02 + (a.lightness() - b.lightness()).abs()).powi(-3)
}

/// For each piece, the others with which it shares a face.
fn contacts<'a>(pieces: impl IntoIterator<Item = &'a [Cell]>) -> Vec<Vec<usize>> {
    let pieces: Vec<&[Cell]> = pieces.into_iter().collect();
    let owners: FxHashMap<Cell, usize> = pieces
        .iter()
        .enumerate()
        .flat_map(|(piece, cells)| cells.iter().map(move |&cell| (cell, piece)))
        .collect();
    let touching = |(piece, cells): (usize, &&[Cell])| {
        let around = cells
            .iter()
            .flat_map(|cell| cell.neighbours())
            .filter_map(|cell| owners.get(&cell).copied());
        let mut others: Vec<usize> = around.filter(|&other| other != piece).collect();
        others.sort_unstable();
        others.dedup();
        others
    };
    pieces.iter().enumerate().map(touching).collect()
}
