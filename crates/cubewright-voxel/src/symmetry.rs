use crate::Cell;

/// The three even permutations of the axes, then the three odd ones.
const AXIS_ORDERS: [[u8; 3]; 6] = [
    [0, 1, 2],
    [1, 2, 0],
    [2, 0, 1],
    [0, 2, 1],
    [2, 1, 0],
    [1, 0, 2],
];

/// One of the 48 rotations and reflections of the grid that keep the origin in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry {
    /// Coordinate `i` of an image is coordinate `axes[i]` of the cell, times `signs[i]`.
    axes: [u8; 3],
    signs: [i8; 3],
}

impl Symmetry {
    /// The symmetry that moves nothing.
    pub const IDENTITY: Self = Self {
        axes: [0, 1, 2],
        signs: [1; 3],
    };

    /// All 48, the identity first. The order is the same in every release.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        AXIS_ORDERS.into_iter().flat_map(|axes| {
            (0..8).map(move |mirrored: i8| Self {
                axes,
                signs: [0, 1, 2].map(|axis| 1 - 2 * (mirrored >> axis & 1)),
            })
        })
    }

    /// The 24 rotations, the identity first.
    pub fn rotations() -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(|symmetry| symmetry.is_rotation())
    }

    /// The 4 rotations about the z axis, which keep a flat piece's side up.
    pub fn flat_rotations() -> impl Iterator<Item = Self> + Clone {
        Self::rotations().filter(|symmetry| symmetry.axes[2] == 2 && symmetry.signs[2] == 1)
    }

    /// Whether this keeps handedness.
    pub fn is_rotation(self) -> bool {
        let even_order = (self.axes[0] + 1) % 3 == self.axes[1];
        even_order == (self.signs.iter().product::<i8>() == 1)
    }

    /// The image of `cell`.
    #[inline]
    pub fn apply(self, cell: Cell) -> Cell {
        let from: [i32; 3] = cell.into();
        [0, 1, 2]
            .map(|i| from[usize::from(self.axes[i])] * i32::from(self.signs[i]))
            .into()
    }

    /// This symmetry followed by `next`.
    pub fn then(self, next: Self) -> Self {
        let through = next.axes.map(usize::from);
        Self {
            axes: through.map(|axis| self.axes[axis]),
            signs: [0, 1, 2].map(|i| next.signs[i] * self.signs[through[i]]),
        }
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        let mut inverse = Self::IDENTITY;
        for i in 0..3 {
            let axis = usize::from(self.axes[i]);
            inverse.axes[axis] = i as u8;
            inverse.signs[axis] = self.signs[i];
        }
        inverse
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    const PROBE: Cell = Cell::new(1, 2, 3);

    #[test]
    fn there_are_48_and_they_compose() {
        assert_eq!(
            Symmetry::all()
                .map(|s| s.apply(PROBE))
                .collect::<HashSet<_>>()
                .len(),
            48
        );
        assert_eq!(Symmetry::all().next(), Some(Symmetry::IDENTITY));
        assert_eq!(Symmetry::flat_rotations().count(), 4);
        for first in Symmetry::all() {
            assert_eq!(first.then(first.inverse()), Symmetry::IDENTITY);
            for second in Symmetry::all() {
                assert_eq!(
                    first.then(second).apply(PROBE),
                    second.apply(first.apply(PROBE))
                );
            }
        }
    }

    #[test]
    fn rotations_keep_the_cross_product() {
        for symmetry in Symmetry::all() {
            let [a, b, c] = [0, 2, 4].map(|step| symmetry.apply(Cell::STEPS[step]));
            let cross = Cell::new(
                a.y * b.z - a.z * b.y,
                a.z * b.x - a.x * b.z,
                a.x * b.y - a.y * b.x,
            );
            assert_eq!(symmetry.is_rotation(), cross == c);
        }
    }
}
