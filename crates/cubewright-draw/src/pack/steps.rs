//! Instructions for building and for taking apart: a picture and a caption for each step of a plan.

use cubewright_control::Stopped;
use cubewright_pack::{Action, Plan, Step};
use cubewright_text::counted;
use cubewright_voxel::Cell;

use super::assembly::{Assembly, title};
use super::captions::{self, Order};
use super::{layers, pieces};
use crate::Colour;
use crate::budget::Budget;
use crate::canvas::{Canvas, Paint};
use crate::font::Font;
use crate::sheet::{Card, Sheet};
use crate::voxels::{CELL, Camera, Emphasis, Position, Scene, Solid, along, centre, nearness};

/// In cells.
const ARROW_LENGTH: f64 = 1.5;
/// The share of a figure's width, and of its height, that the picture of the new piece alone may take.
const INSET_SHARE: f64 = 0.32;
/// Dashes only confuse until this share of a piece is out of sight.
const DASHED_FROM: f64 = 0.3;

const BUILDING_KEY: &str = "Every picture is seen from the front right and above. The bright piece is shown where \
    the step leaves it, dashed if much of it is hidden, and the arrow is the way it moves. The corner shows how to \
    hold it.";
const TAKING_APART_KEY: &str = "Hold the puzzle as in the first picture, which is seen from the front right and \
    above. The bright piece is shown before it moves, dashed if much of it is hidden, and the arrow is the way it \
    goes. The corner shows a piece that comes free.";

/// The pieces, the numbered steps of `plan` in `order`, and the layer plan.
pub(super) fn sheet(
    assembly: &Assembly,
    plan: &Plan,
    order: Order,
    budget: &Budget,
) -> Result<Sheet, Stopped> {
    let pieces = counted(assembly.solution.pieces.len(), "piece");
    let steps = counted(plan.steps().len(), "step");
    let (summary, parts_heading, key) = match order {
        Order::Building => (
            format!("{pieces} in {steps}."),
            "What you need",
            BUILDING_KEY,
        ),
        Order::TakingApart => (
            format!("Taking {pieces} apart in {steps}."),
            "The pieces",
            TAKING_APART_KEY,
        ),
    };
    let mut sheet = Sheet::new(title(assembly.puzzle), &summary);
    sheet.section(parts_heading, "");
    pieces::add_parts(&mut sheet, assembly, budget)?;

    sheet.section("The steps", key);
    let stage = Stage::new(assembly, plan, order, budget)?;
    let captions = captions::all(assembly, plan, order, budget)?;
    let mut cards = Vec::new();
    for (position, caption) in order.positions(plan).into_iter().zip(captions) {
        let card = Card {
            number: (cards.len() + 1).to_string(),
            caption,
            ..Card::of(stage.figure(&plan.steps()[position], budget)?)
        };
        budget.hold(card.bytes())?;
        cards.push(card);
    }
    // In a burr, one step differs from the next by a single cell.
    let is_burr = plan
        .steps()
        .iter()
        .any(|step| step.action() == Action::Slide);
    let is_wide = stage.camera.canvas().width > 13.0 * CELL;
    if is_burr && is_wide {
        sheet.half_page_cards(&cards);
    } else {
        sheet.cards(&cards, if is_burr || is_wide { 2 } else { 3 });
    }

    sheet.section("Layer by layer", &layers::key(assembly));
    layers::add_layers(&mut sheet, assembly, budget)?;
    Ok(sheet)
}

/// The frame that all steps share, so that nothing jumps from one picture to the next.
struct Stage<'a> {
    assembly: &'a Assembly<'a>,
    order: Order,
    camera: Camera,
    /// Empty if pieces slide below the target, where a table would be in the way.
    floor: Vec<Cell>,
}

impl<'a> Stage<'a> {
    fn new(
        assembly: &'a Assembly,
        plan: &Plan,
        order: Order,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let target = assembly.puzzle.target().shape();
        let bottom = target.corner().z;
        let below = |cell: &Cell| Cell::new(cell.x, cell.y, bottom);
        let mut floor: Vec<Cell> = target.cells().iter().map(below).collect();
        floor.dedup();
        let mut shown: Vec<Cell> = target.cells().to_vec();
        for step in plan.steps() {
            budget.check()?;
            let moving = moving_cells(assembly, step);
            let ends = arrow(&moving, step.direction());
            shown.extend(ends.map(|end| Cell::from(end.map(|v| v.floor() as i32))));
            if moving.iter().any(|cell| cell.z < bottom) {
                floor.clear();
            }
            shown.extend(moving);
        }
        Ok(Self {
            assembly,
            order,
            camera: Camera::around(shown.into_iter().chain(floor.iter().copied())),
            floor,
        })
    }

    /// The pieces as they are after a step of building, which is also before it is undone.
    fn figure(&self, step: &Step, budget: &Budget) -> Result<Canvas, Stopped> {
        let mut solids = Vec::new();
        let mut moving = Vec::new();
        for (piece, offset) in step.scene() {
            let mut solid = self.assembly.solid(piece, offset);
            if step.moving().binary_search(&piece).is_ok() {
                solid.emphasis = Emphasis::Strong;
                moving.push(Solid {
                    is_see_through: false,
                    ..solid.clone()
                });
            } else {
                solid.emphasis = Emphasis::Faded;
            }
            solids.push(solid);
        }
        let whole = Scene::new(&solids, budget)?;
        let part = Scene::new(&moving, budget)?;

        let mut canvas = self.camera.canvas();
        if !step.is_aside() {
            self.draw_floor(&mut canvas);
        }
        self.camera.draw(&mut canvas, &whole, budget)?;
        let cells = moving_cells(self.assembly, step);
        if whole.count_hidden(&cells, budget)? as f64 > DASHED_FROM * cells.len() as f64 {
            self.camera
                .hidden_edges(&mut canvas, &part, &whole, budget)?;
        }
        if step.action() != Action::Start {
            let mut ends = arrow(&cells, step.direction()).map(|end| self.camera.project(end));
            if self.order == Order::TakingApart {
                ends.reverse();
            }
            canvas.arrow(&ends, Colour::ACCENT, (0.018 * canvas.width).max(4.0));
        }
        let inset = match step.action() {
            Action::Slide => None,
            _ => Some(part.drawn(budget)?),
        };
        Ok(with_inset(&canvas, inset))
    }

    fn draw_floor(&self, canvas: &mut Canvas) {
        self.camera.floor(canvas, &self.floor);
        if let Some((low, high)) = Cell::bounds(self.floor.iter().copied()) {
            let middle = f64::from(low.x + high.x + 1) / 2.0;
            let at = [middle, f64::from(low.y) - 0.9, f64::from(low.z)];
            let font = Font::new((0.04 * canvas.width).max(9.0)).centred();
            canvas.text(
                self.camera.project(at),
                "front",
                font.coloured(Colour::MUTED),
            );
        }
    }
}

fn moving_cells(assembly: &Assembly, step: &Step) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (piece, offset) in step.scene() {
        if step.moving().binary_search(&piece).is_ok() {
            cells.extend(assembly.solid(piece, offset).cells);
        }
    }
    cells
}

/// The tail and tip of an arrow that pushes on the trailing end of these cells. Where that end faces
/// away from the viewer, the arrow pulls on the leading end instead, so that it is never behind them.
fn arrow(cells: &[Cell], direction: Cell) -> [Position; 2] {
    let pushes = nearness(direction) < 0;
    let outwards = if pushes { -direction } else { direction };
    let (low, high) = Cell::bounds(cells.iter().copied()).unwrap_or_default();
    let fitness = |&cell: &Cell| {
        let reach = cell.x * outwards.x + cell.y * outwards.y + cell.z * outwards.z;
        let from_middle = cell * 2 - low - high;
        let off_centre = from_middle.x.abs() + from_middle.y.abs() + from_middle.z.abs();
        (reach, -off_centre, nearness(cell))
    };
    let end = centre(
        cells
            .iter()
            .copied()
            .max_by_key(fitness)
            .unwrap_or_default(),
    );
    let [near, far] = [0.6, 0.6 + ARROW_LENGTH].map(|distance| along(end, outwards, distance));
    if pushes { [far, near] } else { [near, far] }
}

/// The figure, widened by a corner that shows the moving pieces alone.
fn with_inset(figure: &Canvas, inset: Option<Canvas>) -> Canvas {
    let side = INSET_SHARE * figure.width;
    let mut canvas = Canvas::new(figure.width + 0.65 * side, figure.height + 0.1 * side);
    canvas.place(figure, [0.0, 0.1 * side], 1.0);
    if let Some(inset) = inset {
        let scale = (side / inset.width.max(inset.height)).min(0.7);
        let corner = [canvas.width - side, 0.0];
        canvas.rectangle(corner, [side; 2], 0.08 * side, Paint::fill(Colour::PANEL));
        canvas.place_centred(&inset, corner, [side; 2], scale);
    }
    canvas
}
