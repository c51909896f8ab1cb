//! Polycubes in 3D, seen from the front right and above: from +x, -y, +z. The view keeps handedness.
//! To show another side, rotate the cells.

use cubewright_voxel::Cell;
use rustc_hash::FxHashMap;

use crate::Colour;
use crate::canvas::{Canvas, Font, Paint, Point};

/// Not the isometric 45 and 35 degrees, at which near and far corners fall on each other.
const AZIMUTH: f64 = 31.0 * std::f64::consts::PI / 180.0;
const ELEVATION: f64 = 27.0 * std::f64::consts::PI / 180.0;
/// The length of a cell's edge on the canvas.
pub(crate) const CELL: f64 = 30.0;

/// The faces that can be seen: the outward normal, then two steps along the face, then how much ink shades it.
const FACES: [(Cell, Cell, Cell, f64); 3] = [
    (
        Cell::new(0, 0, 1),
        Cell::new(1, 0, 0),
        Cell::new(0, 1, 0),
        0.0,
    ),
    (
        Cell::new(0, -1, 0),
        Cell::new(1, 0, 0),
        Cell::new(0, 0, 1),
        0.1,
    ),
    (
        Cell::new(1, 0, 0),
        Cell::new(0, 1, 0),
        Cell::new(0, 0, 1),
        0.24,
    ),
];

/// How strongly a solid is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Emphasis {
    /// Pale, for what is already in place.
    Faded,
    Normal,
    /// With a heavy outline, for the piece of this step.
    Strong,
}

/// One piece in a scene.
#[derive(Clone, Debug)]
pub(crate) struct Solid {
    pub(crate) cells: Vec<Cell>,
    pub(crate) colour: Colour,
    pub(crate) emphasis: Emphasis,
    /// Written on the face that is best seen, unless it is empty.
    pub(crate) label: String,
}

impl Solid {
    pub(crate) fn new(cells: impl IntoIterator<Item = Cell>, colour: Colour) -> Self {
        Self {
            cells: cells.into_iter().collect(),
            colour,
            emphasis: Emphasis::Normal,
            label: String::new(),
        }
    }

    fn face_colour(&self, shade: f64) -> Colour {
        let paleness = if self.emphasis == Emphasis::Faded {
            0.72
        } else {
            0.0
        };
        self.colour
            .mix(Colour::WHITE, paleness)
            .mix(Colour::INK, shade)
    }

    fn outline(&self) -> Paint {
        match self.emphasis {
            Emphasis::Faded => Paint::stroke(Colour::MUTED, 1.2),
            Emphasis::Normal => Paint::stroke(Colour::INK, 1.5),
            Emphasis::Strong => Paint::stroke(Colour::INK, 2.6),
        }
    }
}

/// The centre of a cell in space. The cell (0, 0, 0) spans from 0 to 1 on each axis.
pub(crate) fn centre(cell: Cell) -> [f64; 3] {
    <[i32; 3]>::from(cell).map(|v| f64::from(v) + 0.5)
}

/// The point `distance` times `step` from `from`.
pub(crate) fn along(from: [f64; 3], step: Cell, distance: f64) -> [f64; 3] {
    [0, 1, 2].map(|axis| from[axis] + distance * f64::from(step[axis]))
}

fn flatten([x, y, z]: [f64; 3]) -> Point {
    let (sin, cos) = AZIMUTH.sin_cos();
    let (rise, run) = ELEVATION.sin_cos();
    [
        CELL * (x * cos + y * sin),
        -CELL * ((y * cos - x * sin) * rise + z * run),
    ]
}

/// A frame for scenes. Pictures drawn with one view line up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    origin: Point,
    size: Point,
}

impl View {
    /// The smallest frame that shows all of `cells`.
    pub(crate) fn around(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut low = [f64::MAX; 2];
        let mut high = [f64::MIN; 2];
        for point in cells.into_iter().map(|cell| flatten(centre(cell))) {
            (low, high) = (
                [0, 1].map(|i| low[i].min(point[i])),
                [0, 1].map(|i| high[i].max(point[i])),
            );
        }
        if low[0] > high[0] {
            (low, high) = ([0.0; 2], [0.0; 2]);
        }
        Self {
            origin: low.map(|v| CELL - v),
            size: [0, 1].map(|i| high[i] - low[i] + 2.0 * CELL),
        }
    }

    pub(crate) fn canvas(&self) -> Canvas {
        Canvas::new(self.size[0], self.size[1])
    }

    pub(crate) fn project(&self, point: [f64; 3]) -> Point {
        let [x, y] = flatten(point);
        // Tenths are finer than the eye at this cell size, and halve the file.
        [x + self.origin[0], y + self.origin[1]].map(|v| (v * 10.0).round() / 10.0)
    }

    fn corners(&self, middle: [f64; 3], across: Cell, up: Cell) -> [Point; 4] {
        [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|(a, b)| self.project(along(along(middle, across, a), up, b)))
    }

    /// Draws the squares of table top on which these cells stand.
    pub(crate) fn floor(&self, canvas: &mut Canvas, cells: impl IntoIterator<Item = Cell>) {
        let (up, right, back, _) = FACES[0];
        for cell in cells {
            let square = self.corners(along(centre(cell), up, -0.5), right, back);
            canvas.polygon(
                &square,
                Paint::fill(Colour::PANEL).outlined(Colour::RULE.mix(Colour::MUTED, 0.2), 1.0),
            );
        }
    }

    /// Draws solids that do not overlap, with dark lines at their edges and faint ones between their cells.
    pub(crate) fn solids(&self, canvas: &mut Canvas, solids: &[Solid]) {
        let scene = Scene::new(solids);
        let mut cells: Vec<(Cell, usize)> = scene
            .owners
            .iter()
            .map(|(&cell, &owner)| (cell, owner))
            .collect();
        // On a grid, a cell can only hide cells that are no nearer on any axis.
        cells.sort_unstable_by_key(|&(cell, _)| (cell.x - cell.y + cell.z, cell));
        for (cell, owner) in cells {
            let solid = &solids[owner];
            for (normal, across, up, shade) in scene.open_faces(cell) {
                let corners = self.corners(along(centre(cell), normal, 0.5), across, up);
                let colour = solid.face_colour(shade);
                canvas.polygon(
                    &corners,
                    Paint::fill(colour).outlined(colour.mix(colour.contrasting(), 0.2), 0.6),
                );
            }
            canvas.segments(
                scene
                    .edges(cell)
                    .map(|edge| edge.map(|end| self.project(end))),
                solid.outline(),
            );
        }
        for solid in solids.iter().filter(|solid| !solid.label.is_empty()) {
            if let Some((middle, shade)) = scene.best_face(solid) {
                let font = Font::new(0.42 * CELL)
                    .bold()
                    .centred()
                    .coloured(solid.face_colour(shade).contrasting());
                canvas.text(
                    self.project(middle),
                    &solid.label,
                    font.fitted(&solid.label, 0.62 * CELL),
                );
            }
        }
    }

    /// Draws, dashed, the edges of `solids` that only the other solids of `scene` hide.
    pub(crate) fn hidden_edges(&self, canvas: &mut Canvas, solids: &[Solid], scene: &Scene) {
        let alone = Scene::new(solids);
        let is_hidden = |[from, to]: &[[f64; 3]; 2]| {
            let middle = [0, 1, 2].map(|axis| (from[axis] + to[axis]) / 2.0);
            alone.shows(middle) && !scene.shows(middle)
        };
        let edges = solids
            .iter()
            .flat_map(|solid| &solid.cells)
            .flat_map(|&cell| alone.edges(cell))
            .filter(is_hidden);
        // Two faces share an edge, and dashes from both ends would close each other's gaps.
        let in_order = |[from, to]: [[f64; 3]; 2]| if from < to { [from, to] } else { [to, from] };
        let lines = edges.map(|edge| in_order(edge).map(|end| self.project(end)));
        canvas.segments(lines, Paint::stroke(Colour::INK, 1.3).dashed());
    }
}

/// Draws `solids` on a canvas of their own size.
pub(crate) fn draw(solids: &[Solid]) -> Canvas {
    let view = View::around(solids.iter().flat_map(|solid| solid.cells.iter().copied()));
    let mut canvas = view.canvas();
    view.solids(&mut canvas, solids);
    canvas
}

/// Which solid fills each cell, for questions of what can be seen.
pub(crate) struct Scene {
    owners: FxHashMap<Cell, usize>,
    bounds: (Cell, Cell),
}

impl Scene {
    pub(crate) fn new(solids: &[Solid]) -> Self {
        let owners: FxHashMap<Cell, usize> = solids
            .iter()
            .enumerate()
            .flat_map(|(index, solid)| solid.cells.iter().map(move |&cell| (cell, index)))
            .collect();
        Self {
            bounds: Cell::bounds(owners.keys().copied()).unwrap_or_default(),
            owners,
        }
    }

    fn is_filled(&self, cell: Cell) -> bool {
        self.owners.contains_key(&cell)
    }

    /// The position of the solid that fills `cell`.
    pub(crate) fn owner(&self, cell: Cell) -> Option<usize> {
        self.owners.get(&cell).copied()
    }

    fn open_faces(&self, cell: Cell) -> impl Iterator<Item = (Cell, Cell, Cell, f64)> + '_ {
        FACES
            .into_iter()
            .filter(move |face| !self.is_filled(cell + face.0))
    }

    /// The middles of the cell's faces that can be seen.
    pub(crate) fn faces_in_view(&self, cell: Cell) -> impl Iterator<Item = [f64; 3]> + '_ {
        self.open_faces(cell)
            .map(move |face| along(centre(cell), face.0, 0.5))
            .filter(|&middle| self.shows(middle))
    }

    /// The sides of the cell's open faces at which its solid's surface ends or bends.
    fn edges(&self, cell: Cell) -> impl Iterator<Item = [[f64; 3]; 2]> + '_ {
        self.open_faces(cell)
            .flat_map(move |(normal, across, up, _)| {
                let is_edge = move |&(step, _): &(Cell, Cell)| {
                    self.owner(cell + step) != self.owner(cell)
                        || self.is_filled(cell + step + normal)
                };
                [(-up, across), (across, up), (up, across), (-across, up)]
                    .into_iter()
                    .filter(is_edge)
                    .map(move |(step, run)| {
                        [-0.5, 0.5].map(|end| {
                            along(along(along(centre(cell), normal, 0.5), step, 0.5), run, end)
                        })
                    })
            })
    }

    /// Whether nothing stands between `point` and the viewer.
    pub(crate) fn shows(&self, mut point: [f64; 3]) -> bool {
        let (sin, cos) = AZIMUTH.sin_cos();
        let (rise, run) = ELEVATION.sin_cos();
        let (low, high) = self.bounds;
        loop {
            point = [
                point[0] + 0.1 * sin * run,
                point[1] - 0.1 * cos * run,
                point[2] + 0.1 * rise,
            ];
            let cell = Cell::from(point.map(|v| v.floor() as i32));
            if cell.x > high.x || cell.y < low.y || cell.z > high.z {
                return true;
            }
            if self.is_filled(cell) {
                return false;
            }
        }
    }

    /// The middle and shade of the solid's face that is in full view and nearest to its centre.
    fn best_face(&self, solid: &Solid) -> Option<([f64; 3], f64)> {
        let count = solid.cells.len() as f64;
        let mean = [0, 1, 2].map(|axis| {
            solid
                .cells
                .iter()
                .map(|&cell| centre(cell)[axis])
                .sum::<f64>()
                / count
        });
        let mut faces: Vec<_> = solid
            .cells
            .iter()
            .flat_map(|&cell| FACES.map(|face| (cell, face)))
            .collect();
        faces.retain(|(cell, face)| !self.is_filled(*cell + face.0));
        // The right face is drawn narrowest, so it comes last.
        let rank = |(cell, face): &(Cell, (Cell, Cell, Cell, f64))| -> f64 {
            (0..3)
                .map(|axis| (centre(*cell)[axis] - mean[axis]).powi(2))
                .sum::<f64>()
                + f64::from(face.0.x) * 3.0
                + f64::from(face.0.z) * 0.5
        };
        faces.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        faces
            .into_iter()
            .find_map(|(cell, (normal, across, up, shade))| {
                let middle = along(centre(cell), normal, 0.5);
                let probes = [(-0.3, -0.3), (0.3, -0.3), (0.3, 0.3), (-0.3, 0.3)];
                probes
                    .iter()
                    .all(|&(a, b)| self.shows(along(along(middle, across, a), up, b)))
                    .then_some((middle, shade))
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_visible_face_is_seen_from_outside() {
        // Seen from outside, a right-handed pair of steps turns anticlockwise: with y down, a negative area.
        let [x, y, z] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(flatten);
        for (first, second) in [(x, y), (y, z), (x, z)] {
            assert!(first[0] * second[1] - first[1] * second[0] < 0.0);
        }
    }
}
