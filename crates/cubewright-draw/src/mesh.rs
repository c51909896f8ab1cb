//! Watertight meshes of polycubes, with clearance and bevelled edges.
//!
//! Four planes cut each cell on each axis: at the clearance, and at the clearance plus the bevel,
//! from either side. A point of that fine grid is *core* if every cell within clearance plus bevel
//! of it is filled, and *solid* if it is core or one bevel step from the core. Each fine box holds
//! the convex hull of its solid corners. Hulls of neighbouring boxes meet in the same polygon, so
//! what is left when such pairs cancel is closed.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use cubewright_control::Stopped;
use cubewright_voxel::{Cell, Shape};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::DrawError;
use crate::budget::{Budget, bytes_for};

const MOST_CELLS: usize = 25_000;
/// Parts cells that touch only along an edge, which no watertight mesh can have, in millimetres.
const HAIRLINE: f64 = 0.002;
/// What a polygon takes until its triangles are made, and what a triangle takes with its place in the file.
const POLYGON_BYTES: usize = 300;
const TRIANGLE_BYTES: usize = 36 + 50;
/// What a point of the fine grid takes once it has been looked at.
const POINT_BYTES: usize = 40;

/// The sizes of a printed piece, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dimensions {
    cell: f64,
    clearance: f64,
    bevel: f64,
}

impl Dimensions {
    /// `cell` is the pitch of the grid. Every face is set back by half the `clearance`, so that is
    /// the gap between two pieces. `bevel` is cut from each side of every outer edge.
    pub fn new(cell: f64, clearance: f64, bevel: f64) -> Result<Self, DrawError> {
        let refuse = |cause: String| Err(DrawError::BadSetting(cause));
        if !(0.1..=1000.0).contains(&cell) {
            return refuse(format!(
                "the cell size must be from 0.1 to 1000 mm, not {cell}"
            ));
        }
        for (name, value) in [("clearance", clearance), ("bevel", bevel)] {
            if value.is_nan() || value < 0.0 {
                return refuse(format!("the {name} must be 0 mm or more, not {value}"));
            }
        }
        if clearance + 2.0 * bevel > 0.95 * cell {
            return refuse(format!(
                "a clearance of {clearance} mm and bevels of {bevel} mm leave nothing of a {cell} mm cell"
            ));
        }
        Ok(Self {
            cell,
            clearance,
            bevel,
        })
    }

    fn position(&self, grid: Grid, axis: usize, fine: i32) -> f32 {
        let cell = fine.div_euclid(4);
        let inset = self.clearance / 2.0;
        let position = match fine.rem_euclid(4) {
            0 => grid(axis, cell) + inset,
            1 => grid(axis, cell) + inset + self.bevel,
            2 => grid(axis, cell + 1) - inset - self.bevel,
            _ => grid(axis, cell + 1) - inset,
        };
        position as f32 + 0.0
    }

    fn even_grid(self) -> impl Fn(usize, i32) -> f64 {
        move |_, cell| f64::from(cell) * self.cell
    }
}

/// For an axis and a coordinate on it, where that cell begins.
type Grid<'a> = &'a dyn Fn(usize, i32) -> f64;

type Triangle = [[f32; 3]; 3];

/// A binary STL file of a shape, where its cells put it.
pub(crate) fn stl(
    shape: &Shape,
    dimensions: Dimensions,
    budget: &Budget,
) -> Result<Vec<u8>, DrawError> {
    stl_on_grid(
        std::slice::from_ref(shape),
        dimensions,
        &dimensions.even_grid(),
        budget,
    )
}

/// Refuses a model of too many cells.
pub(crate) fn check_size(cells: usize) -> Result<(), DrawError> {
    if cells > MOST_CELLS {
        return Err(DrawError::TooLarge(format!(
            "a model may have {MOST_CELLS} cells, and this one has {cells}"
        )));
    }
    Ok(())
}

/// A binary STL file of shapes on cells of uneven widths, of which `dimensions` has the narrowest.
pub(crate) fn stl_on_grid(
    shapes: &[Shape],
    dimensions: Dimensions,
    grid: Grid,
    budget: &Budget,
) -> Result<Vec<u8>, DrawError> {
    check_size(shapes.iter().map(Shape::len).sum())?;
    let mut mesh = Vec::new();
    for shape in shapes {
        let part = triangles(shape, dimensions, grid, budget)?;
        budget.hold(bytes_for(part.len(), TRIANGLE_BYTES))?;
        mesh.extend(part);
    }
    let mut file = Vec::new();
    stl_io::write_stl(&mut file, mesh.into_iter().map(facet))
        .map_err(|error| DrawError::Render(error.to_string()))?;
    Ok(file)
}

fn facet(corners: Triangle) -> stl_io::Triangle {
    let [u, v] = [1, 2]
        .map(|corner| [0, 1, 2].map(|i| f64::from(corners[corner][i]) - f64::from(corners[0][i])));
    let normal =
        [0, 1, 2].map(|i| u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]);
    let length = normal.iter().map(|n| n * n).sum::<f64>().sqrt();
    stl_io::Triangle {
        normal: stl_io::Normal::new(normal.map(|n| (n / length) as f32)),
        vertices: corners.map(stl_io::Vertex::new),
    }
}

fn triangles(
    shape: &Shape,
    mut dimensions: Dimensions,
    grid: Grid,
    budget: &Budget,
) -> Result<Vec<Triangle>, Stopped> {
    if dimensions.clearance < HAIRLINE && has_pinch(shape) {
        dimensions.clearance += HAIRLINE;
    }
    let at = |point: Cell| [0, 1, 2].map(|axis| dimensions.position(grid, axis, point[axis]));
    let mut triangles = Vec::new();
    for polygon in surface(shape, budget)? {
        budget.tick()?;
        for pair in polygon[1..].windows(2) {
            let [a, b, c] = [polygon[0], pair[0], pair[1]].map(at);
            // With no clearance or no bevel some planes coincide, and the strips between them vanish.
            if a != b && b != c && c != a {
                triangles.push([a, b, c]);
            }
        }
    }
    Ok(triangles)
}

/// Whether two cells touch along an edge that no other cell has.
fn has_pinch(shape: &Shape) -> bool {
    let is_pinched = |cell: Cell, a: Cell, b: Cell| {
        shape.contains(cell + a + b) && !shape.contains(cell + a) && !shape.contains(cell + b)
    };
    let [x, _, y, _, z, _] = Cell::STEPS;
    let diagonals = [(x, y), (x, -y), (x, z), (x, -z), (y, z), (y, -z)];
    let mut cells = shape.cells().iter();
    cells.any(|&cell| diagonals.iter().any(|&(a, b)| is_pinched(cell, a, b)))
}

/// The polygons of the surface on the fine grid, anticlockwise from outside.
fn surface(shape: &Shape, budget: &Budget) -> Result<impl Iterator<Item = Vec<Cell>>, Stopped> {
    let cells: FxHashSet<Cell> = shape.cells().iter().copied().collect();
    let coarse = |point: Cell| Cell::from(<[i32; 3]>::from(point).map(|fine| fine.div_euclid(4)));
    let outward = |point: Cell| {
        Cell::from(<[i32; 3]>::from(point).map(|fine| [-1, 0, 0, 1][fine.rem_euclid(4) as usize]))
    };
    let spans = |cell: Cell, reach: Cell| {
        (0..8).all(|corner| cells.contains(&(cell + scaled(box_corner(corner), reach))))
    };
    let is_core = |point: Cell| spans(coarse(point), outward(point));
    let is_solid = |point: Cell| {
        [0, 1, 2, 4]
            .into_iter()
            .any(|axis| is_core(point - scaled(box_corner(axis), outward(point))))
    };

    let mut solid_points = FxHashMap::default();
    let mut unmatched: BTreeMap<Vec<Cell>, Vec<Cell>> = BTreeMap::new();
    let within_cell = Shape::cuboid(Cell::new(4, 4, 4));
    for &cell in shape.cells() {
        let polygon_bytes = bytes_for(unmatched.len(), POLYGON_BYTES);
        budget.check_room(polygon_bytes + bytes_for(solid_points.len(), POINT_BYTES))?;
        for low in within_cell.cells().iter().map(|&offset| cell * 4 + offset) {
            if !spans(cell, coarse(low + box_corner(7)) - cell) {
                continue;
            }
            let mut solid = |point| *solid_points.entry(point).or_insert_with(|| is_solid(point));
            let corners: usize = (0..8)
                .filter(|&corner| solid(low + box_corner(corner)))
                .map(|corner| 1 << corner)
                .sum();
            for face in &HULLS[corners] {
                let polygon: Vec<Cell> = face.iter().map(|&corner| low + corner).collect();
                let mut key = polygon.clone();
                key.sort_unstable();
                if unmatched.remove(&key).is_none() {
                    unmatched.insert(key, polygon);
                }
            }
        }
    }
    Ok(unmatched.into_values())
}

fn box_corner(index: usize) -> Cell {
    Cell::from([0, 1, 2].map(|axis| (index >> axis & 1) as i32))
}

fn scaled(a: Cell, b: Cell) -> Cell {
    Cell::new(a.x * b.x, a.y * b.y, a.z * b.z)
}

/// For each set of a box's corners, the faces of its convex hull; none if that is flat.
static HULLS: LazyLock<Vec<Vec<Vec<Cell>>>> = LazyLock::new(|| {
    let corners = |set: usize| -> Vec<Cell> {
        let members = (0..8).filter(|corner| set >> corner & 1 == 1);
        members.map(box_corner).collect()
    };
    (0..256).map(|set| hull(&corners(set))).collect()
});

fn hull(points: &[Cell]) -> Vec<Vec<Cell>> {
    let dot = |a: Cell, b: Cell| a.x * b.x + a.y * b.y + a.z * b.z;
    let cross = |a: Cell, b: Cell| {
        Cell::new(
            a.y * b.z - a.z * b.y,
            a.z * b.x - a.x * b.z,
            a.x * b.y - a.y * b.x,
        )
    };
    let mut faces = Vec::new();
    // The planes through three corners of a box have normals whose components are -1, 0 or 1.
    for &normal in Shape::cuboid(Cell::new(3, 3, 3))
        .shifted(Cell::new(-1, -1, -1))
        .cells()
    {
        let top = points.iter().map(|&point| dot(point, normal)).max();
        let mut face: Vec<Cell> = points
            .iter()
            .copied()
            .filter(|&point| Some(dot(point, normal)) == top)
            .collect();
        if face.len() >= 3 && face.len() < points.len() {
            let first = face[0];
            face[1..].sort_by(|&a, &b| 0.cmp(&dot(cross(a - first, b - first), normal)));
            faces.push(face);
        }
    }
    if faces.len() < 4 { Vec::new() } else { faces }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::unlimited;

    fn triangles(shape: &Shape, dimensions: Dimensions) -> Vec<Triangle> {
        unlimited(|budget| super::triangles(shape, dimensions, &dimensions.even_grid(), budget))
    }

    /// Whether each edge is used exactly once in each direction.
    fn is_closed(triangles: &[Triangle]) -> bool {
        let mut edges = FxHashSet::default();
        let bits = |corner: [f32; 3]| corner.map(f32::to_bits);
        let unique = triangles
            .iter()
            .all(|t| (0..3).all(|i| edges.insert((bits(t[i]), bits(t[(i + 1) % 3])))));
        unique && edges.iter().all(|&(from, to)| edges.contains(&(to, from)))
    }

    fn volume(triangles: &[Triangle]) -> f64 {
        let signed = |triangle: &Triangle| {
            let [a, b, c] = triangle.map(|corner| corner.map(f64::from));
            (0..3)
                .map(|i| a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]))
                .sum::<f64>()
        };
        triangles.iter().map(signed).sum::<f64>() / 6.0
    }

    #[test]
    fn a_bevelled_cube_has_the_volume_of_its_parts() {
        let mesh = triangles(
            &Shape::cuboid(Cell::new(1, 1, 1)),
            Dimensions::new(10.5, 0.5, 1.0).unwrap(),
        );
        let core = 512.0;
        let slabs = 6.0 * 64.0;
        let prisms = 12.0 * 4.0;
        let corners = 8.0 / 6.0;
        assert!((volume(&mesh) - (core + slabs + prisms + corners)).abs() < 1e-3);
    }

    #[test]
    fn every_way_for_cells_to_meet_at_a_point_is_watertight() {
        for set in 1..256 {
            let shape: Shape = (0..8)
                .filter(|corner| set >> corner & 1 == 1)
                .map(box_corner)
                .collect();
            for (clearance, bevel) in [(0.0, 0.0), (0.3, 0.0), (0.0, 0.6), (0.3, 0.6)] {
                let mesh = triangles(&shape, Dimensions::new(10.0, clearance, bevel).unwrap());
                assert!(
                    is_closed(&mesh),
                    "{set:08b} with clearance {clearance} and bevel {bevel}"
                );
                let share = volume(&mesh) / (1000.0 * shape.len() as f64);
                let least = if clearance + bevel == 0.0 {
                    0.999
                } else {
                    0.88
                };
                assert!(
                    (least..1.000_001).contains(&share),
                    "{set:08b} keeps {share} of its volume"
                );
            }
        }
    }
}
