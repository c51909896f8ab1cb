//! The outline of a piece.

use cubewright_tiles::Piece;

use crate::canvas::Point;

/// The corners of the piece's outline, clockwise, moved `outwards` from every edge.
/// `line` gives the place of each line of the grid, from 0 to the size.
pub(super) fn outline(piece: &Piece, line: impl Fn(usize) -> f64, outwards: f64) -> Vec<Point> {
    const HEADINGS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
    // The cell that is ahead and to the right of a point of the grid, for each heading.
    const AHEAD: [[i32; 2]; 4] = [[0, 0], [-1, 0], [-1, -1], [0, -1]];
    let is_filled = |[x, y]: [i32; 2], heading: usize| {
        let [column, row] = [x + AHEAD[heading][0], y + AHEAD[heading][1]];
        column >= 0 && row >= 0 && piece.is_filled(row as usize, column as usize)
    };
    // A piece has no hole and no cell that hangs by a point, so one trip round it finds all.
    let start = piece
        .cells()
        .next()
        .map_or([0, 0], |(row, column)| [column as i32, row as i32]);
    let mut at = start;
    let mut heading = 0;
    let mut corners = Vec::new();
    loop {
        at = [at[0] + HEADINGS[heading][0], at[1] + HEADINGS[heading][1]];
        let left = (heading + 3) % 4;
        let next = [left, heading]
            .into_iter()
            .find(|&way| is_filled(at, way))
            .unwrap_or((heading + 1) % 4);
        if next != heading {
            let away =
                |axis: usize| f64::from(HEADINGS[left][axis] + HEADINGS[(next + 3) % 4][axis]);
            corners.push([0, 1].map(|axis| line(at[axis] as usize) + outwards * away(axis)));
        }
        heading = next;
        if at == start {
            return corners;
        }
    }
}

#[cfg(test)]
mod tests {
    use cubewright_tiles::BuiltIn;

    use super::*;

    #[test]
    fn an_outline_holds_the_cells_and_grows_by_its_perimeter() {
        for piece in BuiltIn::all().iter().flat_map(BuiltIn::pieces) {
            let measure = |outwards| {
                let corners = outline(&piece, |line| line as f64, outwards);
                let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
                let area: f64 = sides()
                    .map(|(a, b)| (a[0] * b[1] - a[1] * b[0]) / 2.0)
                    .sum();
                (
                    area,
                    sides()
                        .map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]))
                        .sum::<f64>(),
                )
            };
            let (area, perimeter) = measure(0.0);
            assert_eq!(area, piece.cells().count() as f64);
            assert_eq!(
                measure(0.125).0,
                area + 0.125 * perimeter + 4.0 * 0.125 * 0.125
            );
        }
    }
}
