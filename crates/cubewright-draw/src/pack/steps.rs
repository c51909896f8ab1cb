//! Building instructions: a picture and a sentence for each step of a plan.

use cubewright_pack::{Action, Plan, Puzzle, Solution, Step};
use cubewright_voxel::Cell;

use super::labels::Labels;
use super::{check_size, layers, pieces, title};
use crate::canvas::{Canvas, Font, Paint};
use crate::sheet::{Card, Sheet, counted};
use crate::voxels::{self, CELL, Emphasis, Scene, Solid, View, along, centre};
use crate::{Colour, DrawError, Picture, palette};

const UP: Cell = Cell::new(0, 0, 1);
/// In cells.
const ARROW_LENGTH: f64 = 1.5;
/// The share of a figure's width, and of its height, that the picture of the new piece alone may take.
const INSET_SHARE: f64 = 0.34;
/// Dashes only confuse until this share of a piece is out of sight.
const DASHED_FROM: f64 = 0.3;
const MOST_NAMED: usize = 8;

/// The pieces, numbered steps that build `solution` by `plan`, and its layer plan.
pub fn instructions(
    puzzle: &Puzzle,
    solution: &Solution,
    plan: &Plan,
) -> Result<Picture, DrawError> {
    let cells = puzzle.target().cells().len();
    check_size(
        cells.saturating_mul(plan.steps().len()) / 2,
        ": the layer plan is smaller",
    )?;
    let labels = Labels::new(puzzle, solution).in_order_of(plan);
    let summary = format!(
        "{} in {}.",
        counted(solution.pieces.len(), "piece"),
        counted(plan.steps().len(), "step")
    );
    let mut sheet = Sheet::new(title(puzzle), &summary);

    sheet.section("What you need", "");
    sheet.cards(&needed(puzzle, &labels), pieces::columns(puzzle));

    sheet.section(
        "The steps",
        "Every picture is seen from the front right and above. The bright piece is shown where the step leaves it, \
         dashed if much of it is hidden, and the arrow is the way it moves. The corner shows how to hold it.",
    );
    let stage = Stage::new(puzzle, &labels, plan);
    let card = |(index, step): (usize, &Step)| Card {
        number: (index + 1).to_string(),
        figure: stage.figure(step),
        caption: sentence(step, &labels),
        ..Card::default()
    };
    let cards: Vec<Card> = plan.steps().iter().enumerate().map(card).collect();
    sheet.cards(
        &cards,
        if stage.view.canvas().width > 13.0 * CELL {
            2
        } else {
            3
        },
    );

    sheet.section("Check it layer by layer", &layers::key(puzzle, &labels));
    layers::add_layers(&mut sheet, puzzle, &labels);
    Ok(Picture::sheet(sheet))
}

/// A card for each entry that the solution uses, in the colour that it has there if it is used once.
fn needed(puzzle: &Puzzle, labels: &Labels<'_>) -> Vec<Card> {
    let mut uses = vec![Vec::new(); puzzle.pieces().len()];
    for (piece, placed) in labels.solution.pieces.iter().enumerate() {
        uses[placed.piece].push(piece);
    }
    let card = |(entry, uses): (usize, &Vec<usize>)| match uses[..] {
        [] => None,
        [only] => Some(Card {
            heading: labels.full(only),
            caption: String::new(),
            ..pieces::card(puzzle, entry, labels.colour(only))
        }),
        _ => Some(Card {
            caption: format!("{} of these", uses.len()),
            ..pieces::card(puzzle, entry, palette::nth(entry))
        }),
    };
    uses.iter().enumerate().filter_map(card).collect()
}

pub(super) fn sentence(step: &Step, labels: &Labels<'_>) -> String {
    let names: Vec<String> = step
        .moving()
        .iter()
        .take(MOST_NAMED)
        .map(|&piece| labels.full(piece))
        .collect();
    let pieces = match (&names[..], step.moving().len() - names.len()) {
        ([only], _) => format!("piece {only}"),
        ([others @ .., last], 0) => format!("pieces {} and {last} together", others.join(", ")),
        (_, more) => format!("pieces {} and {more} more together", names.join(", ")),
    };
    let (from, to) = match <[i32; 3]>::from(step.direction()) {
        [1, _, _] => ("the left", "to the right"),
        [-1, _, _] => ("the right", "to the left"),
        [_, 1, _] => ("the front", "to the back"),
        [_, -1, _] => ("the back", "to the front"),
        [_, _, 1] => ("below", "up"),
        _ => ("above", "down"),
    };
    let words = match step.action() {
        Action::Start if step.is_aside() => {
            return format!("Set the work aside, and start a separate part with {pieces}.");
        }
        Action::Start => format!("Start with {pieces}."),
        Action::Insert if step.direction() == -UP => format!("Lower {pieces} from above."),
        Action::Insert => format!("Slide in {pieces} from {from}."),
        _ => format!(
            "Move {pieces} {} {to}.",
            counted(step.distance() as usize, "cell")
        ),
    };
    if step.is_aside() {
        format!("In the separate part: {words}")
    } else {
        words
    }
}

/// The frame that all steps share, so that nothing jumps from one picture to the next.
struct Stage<'a> {
    labels: &'a Labels<'a>,
    view: View,
    /// Empty if pieces slide below the target, where a table would be in the way.
    floor: Vec<Cell>,
}

impl<'a> Stage<'a> {
    fn new(puzzle: &Puzzle, labels: &'a Labels<'a>, plan: &Plan) -> Self {
        let target = puzzle.target().shape();
        let bottom = target.corner().z;
        let mut floor: Vec<Cell> = target
            .cells()
            .iter()
            .map(|cell| Cell::new(cell.x, cell.y, bottom))
            .collect();
        floor.sort_unstable();
        floor.dedup();
        let mut shown: Vec<Cell> = target.cells().to_vec();
        for step in plan.steps() {
            let moving = moving_cells(step, labels);
            shown.extend(
                arrow(&moving, step.direction())
                    .map(|end| Cell::from(end.map(|v| v.floor() as i32))),
            );
            if moving.iter().any(|cell| cell.z < bottom) {
                floor.clear();
            }
            shown.extend(moving);
        }
        Self {
            labels,
            view: View::around(shown.into_iter().chain(floor.iter().copied())),
            floor,
        }
    }

    fn figure(&self, step: &Step) -> Canvas {
        let solid = |(piece, offset): (usize, Cell)| {
            let emphasis = if step.moving().binary_search(&piece).is_ok() {
                Emphasis::Strong
            } else {
                Emphasis::Faded
            };
            Solid {
                emphasis,
                ..self.labels.solid(piece, offset)
            }
        };
        let solids: Vec<Solid> = step.scene().into_iter().map(solid).collect();
        let moving: Vec<Solid> = solids
            .iter()
            .filter(|solid| solid.emphasis == Emphasis::Strong)
            .cloned()
            .collect();

        let mut canvas = self.view.canvas();
        if !step.is_aside() {
            self.draw_floor(&mut canvas);
        }
        self.view.solids(&mut canvas, &solids);
        let scene = Scene::new(&solids);
        let cells = moving_cells(step, self.labels);
        let hidden = cells
            .iter()
            .filter(|&&cell| scene.faces_in_view(cell).next().is_none())
            .count();
        if hidden as f64 > DASHED_FROM * cells.len() as f64 {
            self.view.hidden_edges(&mut canvas, &moving, &scene);
        }
        if step.action() != Action::Start {
            let ends = arrow(&cells, step.direction()).map(|end| self.view.project(end));
            canvas.arrow(&ends, Colour::ACCENT, (0.018 * canvas.width).max(4.0));
        }
        with_inset(
            &canvas,
            (step.action() != Action::Slide).then(|| voxels::draw(&moving)),
        )
    }

    fn draw_floor(&self, canvas: &mut Canvas) {
        self.view.floor(canvas, self.floor.iter().copied());
        if let Some((low, high)) = Cell::bounds(self.floor.iter().copied()) {
            let at = [
                f64::from(low.x + high.x + 1) / 2.0,
                f64::from(low.y) - 0.9,
                f64::from(low.z),
            ];
            let font = Font::new((0.04 * canvas.width).max(9.0))
                .centred()
                .coloured(Colour::MUTED);
            canvas.text(self.view.project(at), "front", font);
        }
    }
}

fn moving_cells(step: &Step, labels: &Labels<'_>) -> Vec<Cell> {
    let moving = step
        .scene()
        .into_iter()
        .filter(|(piece, _)| step.moving().binary_search(piece).is_ok());
    moving
        .flat_map(|(piece, offset)| labels.solid(piece, offset).cells)
        .collect()
}

/// The tail and tip of an arrow that pushes on the trailing end of these cells. Where that end faces
/// away from the viewer, the arrow pulls on the leading end instead, so that it is never behind them.
fn arrow(cells: &[Cell], direction: Cell) -> [[f64; 3]; 2] {
    let pushes = direction.x - direction.y + direction.z < 0;
    let outwards = if pushes { -direction } else { direction };
    let (low, high) = Cell::bounds(cells.iter().copied()).unwrap_or_default();
    let reach = |&&cell: &&Cell| {
        let off_centre: i32 = <[i32; 3]>::from(cell * 2 - low - high)
            .map(i32::abs)
            .iter()
            .sum();
        (
            cell.x * outwards.x + cell.y * outwards.y + cell.z * outwards.z,
            -off_centre,
            cell.x - cell.y + cell.z,
        )
    };
    let end = centre(cells.iter().max_by_key(reach).copied().unwrap_or_default());
    let [near, far] = [0.6, 0.6 + ARROW_LENGTH].map(|distance| along(end, outwards, distance));
    if pushes { [far, near] } else { [near, far] }
}

/// The figure, widened by a corner that shows the new pieces alone.
fn with_inset(figure: &Canvas, inset: Option<Canvas>) -> Canvas {
    let side = INSET_SHARE * figure.width;
    let mut canvas = Canvas::new(figure.width + 0.45 * side, figure.height + 0.1 * side);
    canvas.place(figure, [0.0, 0.1 * side], 1.0);
    if let Some(inset) = inset {
        let scale = (side / inset.width.max(inset.height)).min(0.7);
        let left = canvas.width - side;
        canvas.rectangle(
            [left, 0.0],
            [side; 2],
            0.08 * side,
            Paint::fill(Colour::PANEL),
        );
        canvas.place(
            &inset,
            [
                left + (side - scale * inset.width) / 2.0,
                (side - scale * inset.height) / 2.0,
            ],
            scale,
        );
    }
    canvas
}
