//! The sheet of building steps: one for each piece, or for a very large shape one for each panel.

use std::ops::Range;

use cubewright_control::Stopped;
use cubewright_text::counted;

use super::assembly::Assembly;
use super::flat::{self, GAP, SIDE};
use super::solid::{self, Side, Stage};
use super::steps::{self, Pose};
use super::{layout, panels};
use crate::budget::Budget;
use crate::canvas::Canvas;
use crate::font::Font;
use crate::sheet::{Card, Sheet};
use crate::{Colour, DrawError};

/// With more pieces, a picture for each would make a book. A box of 5 on each side has this many.
const MOST_SINGLE_STEPS: usize = 150;
/// The most tiles in all the steps' scenes together.
const MOST_TILES_IN_STEPS: usize = 1_000_000;

const SINGLE_KEY: &str = "On the left is each piece as you will see it in its place, and on the right it is the \
    bright one. A piece’s drawn side is the one that the list of pieces shows. ▲ points at the top of that drawing, \
    and “flip” means that you see the other side.";
const PANEL_KEY: &str =
    "Lay out the pieces of each step as on the left, then add them as on the right.";

/// A step before its scene is drawn.
struct Addition {
    /// The places of its tiles in the order of building.
    tiles: Range<usize>,
    /// The card with only those tiles, lying flat, as its figure.
    card: Card,
}

pub(super) fn sheet(title: &str, assembly: &Assembly, budget: &Budget) -> Result<Sheet, DrawError> {
    let mut order = Vec::new();
    let (additions, key) = if assembly.tiles.len() <= MOST_SINGLE_STEPS {
        (single_pieces(assembly, &mut order), SINGLE_KEY.to_owned())
    } else {
        let key = format!("{PANEL_KEY} {}", flat::key(assembly));
        (whole_panels(assembly, &mut order, budget)?, key)
    };
    let summary = format!("{} pieces in {} steps", order.len(), additions.len());
    let mut sheet = Sheet::new(title, &summary);
    let mut views = Vec::new();
    for side in [Side::Above, Side::Below] {
        views.push(Card {
            caption: side.caption(assembly).into(),
            ..Card::of(solid::finished(assembly, side, budget)?)
        });
    }
    sheet.cards(&views, 2);
    sheet.section("Building", &key);
    add_steps(&mut sheet, assembly, &order, additions, budget)?;
    Ok(sheet)
}

/// An addition for each tile, which is also put on `order`.
fn single_pieces(assembly: &Assembly, order: &mut Vec<usize>) -> Vec<Addition> {
    let mut additions = Vec::new();
    for step in steps::all(assembly) {
        let pose = Pose::of(assembly, step.tile);
        let number = assembly.number(step.tile);
        let colour = assembly.colour(step.tile);
        let mut figure = Canvas::new(SIDE, 1.3 * SIDE);
        flat::piece(
            &mut figure,
            [0.0; 2],
            &pose.look,
            number,
            pose.orientation,
            colour,
        );
        let font = Font::new(14.0).centred().coloured(Colour::MUTED);
        figure.text([SIDE / 2.0, 1.2 * SIDE], pose.viewpoint(), font);
        additions.push(Addition {
            tiles: order.len()..order.len() + 1,
            card: Card {
                caption: step.caption,
                ..Card::of(figure)
            },
        });
        order.push(step.tile);
    }
    additions
}

/// An addition for each panel, whose tiles are also put on `order`.
fn whole_panels(
    assembly: &Assembly,
    order: &mut Vec<usize>,
    budget: &Budget,
) -> Result<Vec<Addition>, DrawError> {
    let panels = panels::panels(assembly);
    if panels.len() * assembly.tiles.len() / 2 > MOST_TILES_IN_STEPS {
        return Err(DrawError::TooLarge(format!(
            "{} steps of this size are too many to draw: draw the net, or print the steps as text",
            panels.len()
        )));
    }
    let mut additions = Vec::new();
    for panel in panels {
        let figure = flat::panel(assembly, &layout::panel(assembly, &panel.tiles), budget)?;
        additions.push(Addition {
            tiles: order.len()..order.len() + panel.tiles.len(),
            card: Card {
                heading: panel.name,
                caption: format!(
                    "{}, {}",
                    counted(panel.tiles.len(), "piece"),
                    panel.viewpoint
                ),
                ..Card::of(figure)
            },
        });
        order.extend(panel.tiles);
    }
    Ok(additions)
}

/// Puts a scene beside each addition. All scenes have one size and one frame.
fn add_steps(
    sheet: &mut Sheet,
    assembly: &Assembly,
    order: &[usize],
    additions: Vec<Addition>,
    budget: &Budget,
) -> Result<(), Stopped> {
    let flats = || additions.iter().map(|addition| &addition.card.figure);
    let widest = flats().map(|flat| flat.width).fold(0.0, f64::max);
    let longest = flats().map(|flat| flat.height).fold(widest, f64::max);
    let columns = if widest <= 2.7 * SIDE { 2 } else { 1 };
    let room = (0.75 * longest).max(2.7 * SIDE);
    // The card's number needs the top left corner.
    let flat_left = 0.025 * (widest + room) * (3 - columns) as f64;
    let scene_left = flat_left + widest + 2.0 * GAP;

    let stage = Stage::new(assembly, Side::Above, additions.len() * order.len() / 2);
    let mut cards = Vec::new();
    for Addition { tiles, mut card } in additions {
        let scene = stage.step(order, tiles, budget)?;
        let scene_height = room * (scene.height / scene.width).min(1.0);
        let height = card.figure.height.max(scene_height);
        let mut figure = Canvas::new(scene_left + room, height);
        figure.place_centred(&card.figure, [flat_left, 0.0], [widest, height], 1.0);
        figure.place_fitted(&scene, [scene_left, 0.0], [room, height]);
        card.figure = figure;
        card.number = (cards.len() + 1).to_string();
        cards.push(card);
    }
    sheet.cards(&cards, columns);
    Ok(())
}
