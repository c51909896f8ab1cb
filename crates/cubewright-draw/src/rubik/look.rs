//! What each sticker looks like, whichever view shows it.

use cubewright_rubik::{Cube, Face, LessonStage, Size, Step, Stickers};
use rustc_hash::FxHashMap;

use super::Scheme;
use crate::canvas::{Canvas, Paint, Point};
use crate::font::Font;
use crate::{Colour, printable};

/// The distance from one sticker to the next in a flat drawing, and the width of a sticker.
pub(super) const PITCH: f64 = 10.0;
pub(super) const WIDTH: f64 = 8.8;
const ROUNDING: f64 = 2.0;
/// The plastic between the stickers.
pub(super) const BODY: Colour = Colour::hex(0x23262e);
/// A sticker that has no colour, or does not matter yet.
const UNLIT: Colour = Colour::hex(0x858b98);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Fault,
    /// Part of the piece that a step is about.
    Piece,
    /// Part of the place to which that piece goes.
    Goal,
}

#[derive(Clone, Copy)]
pub(super) struct Sticker {
    pub colour: Colour,
    /// What stands for the colour in text.
    pub symbol: char,
    pub mark: Option<Mark>,
}

/// A sticker at a place in a flat drawing.
pub(super) struct Patch {
    pub sticker: Sticker,
    pub middle: Point,
    pub size: Point,
}

#[derive(Clone)]
pub(super) struct Look {
    pub size: Size,
    pub stickers: Vec<Sticker>,
    /// Whether the colours only stand in for symbols that were typed, which must then be shown too.
    pub shows_symbols: bool,
}

impl Look {
    pub fn of(stickers: &Stickers, scheme: &Scheme, faults: &[usize]) -> Look {
        let typed = Face::ALL.map(|colour| stickers.name(colour));
        let is_named = Face::ALL
            .iter()
            .all(|&colour| stickers.name(colour) == colour.colour());
        let is_lettered = Face::ALL
            .iter()
            .all(|&colour| stickers.name(colour) == colour.to_string());
        let symbols = if is_named {
            Face::ALL.map(|face| scheme.letter(face))
        } else {
            initials(typed).unwrap_or(Face::ALL.map(Face::letter))
        };
        let sticker = |colour: &Option<Face>| match *colour {
            Some(face) => Sticker {
                colour: scheme.colour(face),
                symbol: symbols[face as usize],
                mark: None,
            },
            None => Sticker {
                colour: UNLIT,
                symbol: '?',
                mark: None,
            },
        };
        let shows_symbols = !is_named && !is_lettered;
        let look = Look {
            size: stickers.size(),
            stickers: stickers.colours().iter().map(sticker).collect(),
            shows_symbols,
        };
        look.marked(faults, Mark::Fault)
    }

    pub fn of_cube(cube: &Cube, scheme: &Scheme) -> Look {
        let palette = Face::ALL.map(|face| Sticker {
            colour: scheme.colour(face),
            symbol: scheme.letter(face),
            mark: None,
        });
        let stickers = cube
            .stickers()
            .iter()
            .map(|&face| palette[face as usize])
            .collect();
        Look {
            size: cube.size(),
            stickers,
            shows_symbols: false,
        }
    }

    /// Only what is finished and what the step is about have colour.
    pub fn of_step(step: &Step, scheme: &Scheme) -> Look {
        Look::of_cube(&step.cube, scheme)
            .lit_only(|at| step.finished.contains(&at) || step.stickers.contains(&at))
            .marked(&step.goal, Mark::Goal)
            .marked(&step.stickers, Mark::Piece)
    }

    /// The cube as a stage leaves it. Only what is then finished has colour.
    pub fn of_aim(stage: &LessonStage, scheme: &Scheme) -> Look {
        Look::of_cube(&stage.end, scheme).lit_only(|at| stage.finished.contains(&at))
    }

    fn lit_only(mut self, is_lit: impl Fn(usize) -> bool) -> Look {
        for (at, sticker) in self.stickers.iter_mut().enumerate() {
            if !is_lit(at) {
                sticker.colour = UNLIT;
                sticker.symbol = '.';
            }
        }
        self
    }

    fn marked(mut self, stickers: &[usize], mark: Mark) -> Look {
        for &at in stickers {
            if let Some(sticker) = self.stickers.get_mut(at) {
                sticker.mark = Some(mark);
            }
        }
        self
    }

    pub fn at(&self, face: Face, row: usize, column: usize) -> Sticker {
        self.stickers[self.size.sticker(face, row, column)]
    }

    /// The cube after `x2 y'`: the bottom is on top, the left in front and the back on the right.
    pub fn turned_over(&self) -> Look {
        let size = self.size;
        let places: FxHashMap<[i32; 3], usize> = (0..size.stickers())
            .map(|at| (size.position(at), at))
            .collect();
        let source = |at| {
            let [x, y, z] = size.position(at);
            self.stickers[places[&[-z, -y, -x]]]
        };
        Look {
            stickers: (0..size.stickers()).map(source).collect(),
            ..*self
        }
    }

    /// Draws stickers [`PITCH`] apart.
    pub fn draw(&self, canvas: &mut Canvas, patches: &[Patch]) {
        // One path for each colour keeps the files of large cubes small. Its round stroke rounds the corners.
        let mut by_colour: Vec<(Colour, Vec<[Point; 2]>)> = Vec::new();
        for patch in patches {
            let colour = patch.sticker.colour;
            let size = patch.size.map(|length| length - ROUNDING);
            let corner = [0, 1].map(|axis| patch.middle[axis] - size[axis] / 2.0);
            match by_colour.iter_mut().find(|(known, _)| *known == colour) {
                Some((_, boxes)) => boxes.push([corner, size]),
                None => by_colour.push((colour, vec![[corner, size]])),
            }
        }
        for (colour, boxes) in by_colour {
            canvas.boxes(&boxes, Paint::fill(colour).outlined(colour, ROUNDING));
        }
        for patch in patches {
            self.annotate(canvas, patch.sticker, patch.middle);
        }
    }

    fn annotate(&self, canvas: &mut Canvas, sticker: Sticker, middle: Point) {
        let ink = sticker.colour.ink();
        let font = Font::new(0.42 * PITCH).bold().centred();
        let shows_symbol = self.shows_symbols || sticker.symbol == '?';
        match sticker.mark {
            Some(Mark::Fault) => {
                let symbol = if shows_symbol { sticker.symbol } else { '!' };
                canvas.circle(
                    middle,
                    0.28 * PITCH,
                    Paint::fill(BODY).outlined(Colour::WHITE, 0.06 * PITCH),
                );
                canvas.text(middle, &symbol.to_string(), font.coloured(Colour::WHITE));
            }
            Some(Mark::Piece) => canvas.circle(middle, 0.18 * PITCH, Paint::fill(ink)),
            Some(Mark::Goal) => canvas.circle(
                middle,
                0.22 * PITCH,
                Paint::stroke(Colour::WHITE, 0.09 * PITCH),
            ),
            None if shows_symbol => {
                canvas.text(middle, &sticker.symbol.to_string(), font.coloured(ink))
            }
            None => {}
        }
    }
}

/// The first character of each name, if they tell the names apart and each fills one column.
fn initials(names: [&str; 6]) -> Option<[char; 6]> {
    let initials = names.map(|name| printable(name).chars().next().unwrap_or(' '));
    let fits = |(at, initial): (usize, &char)| {
        initial.is_ascii_graphic() && !initials[..at].contains(initial)
    };
    if initials.iter().enumerate().all(fits) {
        Some(initials)
    } else {
        None
    }
}
