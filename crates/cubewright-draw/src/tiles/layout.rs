//! Where tiles lie on the page, in whole tiles.

use rustc_hash::FxHashMap;

use super::assembly::Assembly;

/// The column and row of faces A to F in Legrand's net.
const NET: [[i32; 2]; 6] = [[0, 1], [1, 1], [2, 1], [3, 0], [3, 1], [3, 2]];

#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub tile: usize,
    /// The column and the row, from 0.
    pub place: [i32; 2],
    /// How many of the net's folds lie to the left of the tile, and above it.
    pub folds: [i32; 2],
}

/// Tiles of one plane, seen from outside.
pub(super) fn panel(assembly: &Assembly, tiles: &[usize]) -> Vec<Spot> {
    let spot = |&tile: &usize| Spot {
        tile,
        place: assembly.tiles[tile].face().column_and_row().into(),
        folds: [0; 2],
    };
    cropped(tiles.iter().map(spot).collect())
}

/// The shape seen from its six sides, arranged as the net of a cube. Faces that lie behind others
/// which look the same way come in further nets.
pub(super) fn nets(assembly: &Assembly) -> Vec<Vec<Spot>> {
    let size = assembly.puzzle.surface().shape().size();
    let starts = [
        [0, size.y, size.y + size.x, 2 * size.y + size.x],
        [0, size.y, size.y + size.z, 0],
    ];
    let mut nets: Vec<Vec<Spot>> = Vec::new();
    for (letter, folds) in ('A'..).zip(NET) {
        let side: Vec<usize> = (0..assembly.tiles.len())
            .filter(|&at| assembly.tiles[at].face().letter() == letter)
            .collect();
        let mut in_front: FxHashMap<[i32; 2], usize> = FxHashMap::default();
        // Faces are listed from the inmost plane outwards.
        for Spot { tile, place, .. } in panel(assembly, &side).into_iter().rev() {
            let depth = in_front.entry(place).or_default();
            nets.resize(nets.len().max(*depth + 1), Vec::new());
            let place = [0, 1].map(|axis| place[axis] + starts[axis][folds[axis] as usize]);
            nets[*depth].push(Spot { tile, place, folds });
            *depth += 1;
        }
    }
    nets.into_iter().map(cropped).collect()
}

/// The spots without their empty margins, and with each run of empty columns or rows cut down to one.
fn cropped(mut spots: Vec<Spot>) -> Vec<Spot> {
    for axis in 0..2 {
        spots.sort_by_key(|spot| spot.place[axis]);
        let Some(&first) = spots.first() else { break };
        let mut old = first.place[axis];
        let mut new = 0;
        for spot in &mut spots {
            new += (spot.place[axis] - old).min(2);
            old = std::mem::replace(&mut spot.place[axis], new);
            spot.folds[axis] -= first.folds[axis];
        }
    }
    spots
}
