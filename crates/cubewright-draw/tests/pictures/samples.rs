//! Small puzzles. Those of the snapshots are written out, so that they depend on no solver's choice.

use cubewright_pack::{Cell, Control, Piece, Placed, Plan, Puzzle, Shape, Solution, Target};
use cubewright_tiles::{self as tiles, BuiltIn, DesignOptions, Orientation, Surface};

pub struct Packing {
    pub puzzle: Puzzle,
    pub solution: Solution,
    pub plan: Plan,
}

impl Packing {
    /// A puzzle with an entry for each name, and these places for its copies.
    pub fn of(entries: &[(&str, Vec<Vec<Cell>>)]) -> Self {
        let mut pieces = Vec::new();
        let mut placed = Vec::new();
        for (entry, (name, copies)) in entries.iter().enumerate() {
            let shape: Shape = copies[0].iter().copied().collect();
            pieces.push(Piece::new(*name, shape.normalized()).with_count(copies.len()));
            placed.extend(copies.iter().map(|cells| Placed::new(entry, cells.clone())));
        }
        let solution: Solution = placed.into_iter().collect();
        let cells = solution.pieces.iter().flat_map(|placed| &placed.cells);
        let builder = Puzzle::builder(Target::new(cells.copied().collect()));
        let puzzle = builder.name("Sample").pieces(pieces).build().unwrap();
        let plan = Plan::new(&puzzle, &solution, &Control::new());
        Self {
            plan: plan.unwrap().unwrap(),
            puzzle,
            solution,
        }
    }

    /// A hook that stands up at one end, and a domino.
    pub fn hook() -> Self {
        Self::of(&[
            ("L", vec![cells(&[[0, 0, 0], [1, 0, 0], [0, 0, 1]])]),
            ("D", vec![cells(&[[0, 1, 0], [1, 1, 0]])]),
        ])
    }

    /// A flat square of dominoes, an even number of cells on each side.
    pub fn dominoes(side: i32) -> Self {
        let domino = |at: i32| cells(&[0, 1].map(|half| [2 * at % side + half, 2 * at / side, 0]));
        Self::of(&[("D", (0..side * side / 2).map(domino).collect())])
    }

    /// A closed box of 4 x 3 x 3 whose lid has one hole, and two cubes that go in through it.
    pub fn money_box() -> Self {
        let open = cells(&[[1, 1, 1], [2, 1, 1], [2, 1, 2]]);
        let mut walls = Shape::cuboid(Cell::new(4, 3, 3)).cells().to_vec();
        walls.retain(|cell| !open.contains(cell));
        Self::of(&[
            ("box", vec![walls]),
            ("C", vec![vec![open[0]], vec![open[1]]]),
        ])
    }
}

pub fn cells(coordinates: &[[i32; 3]]) -> Vec<Cell> {
    coordinates.iter().copied().map(Cell::from).collect()
}

pub struct Tiling {
    pub puzzle: tiles::Puzzle,
    pub solution: tiles::Solution,
}

impl Tiling {
    /// The first row of Legrand's article.
    pub fn funny_cube() -> Self {
        let pieces = BuiltIn::named("funny-cube").unwrap().pieces();
        let puzzle = tiles::Puzzle::new(pieces, Surface::cube()).unwrap();
        let row = [(0, 0), (1, 1), (3, 1), (4, 1), (2, 0), (5, 1)];
        let row = row.map(|(piece, turns)| (piece, Orientation::new(false, turns)));
        let solution = puzzle.assemble(&row).unwrap();
        Self { puzzle, solution }
    }

    /// Some solution of the shape with this drawing, from twice as many pieces as it needs.
    pub fn of_shape(drawing: &str) -> Self {
        let surface = Surface::new(&drawing.parse().unwrap()).unwrap();
        let control = Control::new();
        let set = |seed| tiles::design(&DesignOptions::default().with_seed(seed), &control);
        let seeds = 0..surface.faces().len() as u64 / 3 + 2;
        let pieces: Vec<_> = seeds.flat_map(|seed| set(seed).unwrap().pieces).collect();
        let puzzle = tiles::Puzzle::new(pieces, surface)
            .unwrap()
            .with_flips(true);
        let solution = puzzle.first_solution(&control).unwrap().unwrap();
        Self { puzzle, solution }
    }
}
