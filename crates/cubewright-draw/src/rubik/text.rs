//! The views in a terminal. Without colour each sticker is a letter, and a net can be read back as a state.

use cubewright_rubik::Face;

use super::flat::{NET, plan_grid};
use super::look::{BODY, Look, Mark, Sticker};
use crate::{Colour, Terminal};

/// Larger cubes get narrower stickers, to stay within 80 columns for as long as possible.
const LARGEST_WIDE: usize = 6;

fn has_marks(look: &Look) -> bool {
    look.stickers.iter().any(|sticker| sticker.mark.is_some())
}

fn cell(sticker: Sticker, is_wide: bool, terminal: Terminal) -> String {
    let symbol = sticker.symbol;
    let text = match sticker.mark {
        Some(Mark::Fault | Mark::Piece) => format!("[{symbol}]"),
        Some(Mark::Goal) => format!("({symbol})"),
        None if is_wide => format!(" {symbol} "),
        None => format!("{symbol} "),
    };
    terminal.paint(&text, sticker.colour)
}

fn joined(lines: impl IntoIterator<Item = String>) -> String {
    lines
        .into_iter()
        .map(|line| format!("{}\n", line.trim_end()))
        .collect()
}

/// The net. In colour it names its faces; without, it is only the state, for other programs to read.
pub(super) fn net(look: &Look, terminal: Terminal) -> String {
    let n = look.size.get();
    let is_plain = terminal == Terminal::Plain;
    let is_wide = has_marks(look) || !is_plain && n <= LARGEST_WIDE;
    let face_width = n * if is_wide { 3 } else { 2 };
    let gap = if is_plain { " " } else { "  " };
    let mut lines = Vec::new();
    for faces in NET {
        if !is_plain {
            let names = faces.map(|face| format!("{:^face_width$}", face.map_or("", Face::name)));
            lines.push(names.join(gap));
        }
        for row in 0..n {
            let face_row = |face: Option<Face>| match face {
                Some(face) => (0..n)
                    .map(|column| cell(look.at(face, row, column), is_wide, terminal))
                    .collect(),
                None => " ".repeat(face_width),
            };
            lines.push(faces.map(face_row).join(gap));
        }
        lines.push(String::new());
    }
    lines.pop();
    joined(lines)
}

/// The top layer from above, with the top rows of the sides around it.
pub(super) fn plan(look: &Look, terminal: Terminal) -> String {
    let n = look.size.get();
    let mut lines: Vec<String> = Vec::new();
    for (row, stickers) in plan_grid(look).into_iter().enumerate() {
        let draw = |sticker| match sticker {
            Some(sticker) => cell(sticker, true, terminal),
            None => "   ".to_owned(),
        };
        let cells: Vec<String> = stickers.into_iter().map(draw).collect();
        let wall = if (1..=n).contains(&row) { '|' } else { ' ' };
        if row == 1 || row == n + 1 {
            lines.push(format!("   +{}+", "---".repeat(n)));
        }
        lines.push(format!(
            "{}{wall}{}{wall}{}",
            cells[0],
            cells[1..=n].concat(),
            cells[n + 1]
        ));
    }
    joined(lines)
}

/// Lines that are all `width` characters wide when printed.
struct Drawing {
    lines: Vec<String>,
    width: usize,
}

/// The cube from two opposite corners, side by side, each above its caption.
pub(super) fn solids(looks: [&Look; 2], captions: [&str; 2], terminal: Terminal) -> String {
    // Blocks of colour have no room for a mark or a symbol.
    let in_blocks = terminal != Terminal::Plain && !has_marks(looks[0]) && !looks[0].shows_symbols;
    let [left, right] = looks.map(|look| {
        if in_blocks {
            blocks(look, terminal)
        } else {
            wire(look, terminal)
        }
    });
    let width = left.width;
    let column = width.max(captions[0].len()) + 4;
    let pictures = left
        .lines
        .iter()
        .zip(right.lines)
        .map(|(left, right)| format!("{left}{}{right}", " ".repeat(column - width)));
    joined(pictures.chain([format!("{:column$}{}", captions[0], captions[1])]))
}

/// What an oblique drawing shows at a point: a face, and how far across and down it the point lies.
///
/// The front is `width` by `height`, and the top and the right run `depth` up and to the right from it.
/// Distances along the depth are in units of `depth`.
fn oblique(x: usize, y: usize, [width, height, depth]: [usize; 3]) -> Option<(Face, usize, usize)> {
    if y >= depth && x <= width {
        Some((Face::F, x, y - depth))
    } else if x + y <= width + depth {
        Some((Face::U, (x + y).checked_sub(depth)?, y))
    } else {
        Some((Face::R, x - width, x + y - width - depth)).filter(|&(_, _, down)| down <= height)
    }
}

/// The cube in lines and letters.
fn wire(look: &Look, terminal: Terminal) -> Drawing {
    let n = look.size.get();
    let character = |x: usize, y: usize| {
        let Some((face, across, down)) = oblique(x, y, [4 * n, 2 * n, 2 * n]) else {
            return " ".to_owned();
        };
        let step = if face == Face::R { 2 } else { 4 };
        let line = match (across % step == 0, down % 2 == 0, face) {
            (true, true, _) => '+',
            (true, false, Face::U) | (false, true, Face::R) => '/',
            (true, false, _) => '|',
            (false, true, _) => '-',
            (false, false, _) => {
                let sticker = look.at(face, down / 2, across / step);
                let symbol = match (across % step, sticker.mark.is_some()) {
                    (_, true) if face == Face::R => '!',
                    (at, _) if 2 * at == step => sticker.symbol,
                    (_, false) => ' ',
                    (1, true) => '[',
                    (_, true) => ']',
                };
                return terminal.paint(&symbol.to_string(), sticker.colour);
            }
        };
        line.to_string()
    };
    let line = |y| (0..=6 * n).map(|x| character(x, y)).collect();
    Drawing {
        lines: (0..=4 * n).map(line).collect(),
        width: 6 * n + 1,
    }
}

/// The cube in half-height blocks of colour, which are about square.
fn blocks(look: &Look, terminal: Terminal) -> Drawing {
    let n = look.size.get();
    let (step, deep) = if n <= 3 { (6, 4) } else { (4, 2) };
    let last = n * (step + deep);
    let pixel = |x: usize, y: usize| -> Option<Colour> {
        let (face, across, down) =
            oblique(x, y, [n * step, n * step, n * deep]).filter(|_| y <= last)?;
        let wide = if face == Face::R { deep } else { step };
        let tall = if face == Face::U { deep } else { step };
        // A slanted line of single pixels would let the stickers touch at their corners.
        let thickness = |is_slanted: bool| if is_slanted && deep > 2 { 2 } else { 1 };
        let is_line =
            across % wide < thickness(face == Face::U) || down % tall < thickness(face == Face::R);
        Some(if is_line {
            BODY
        } else {
            look.at(face, down / tall, across / wide).colour
        })
    };
    let character = |x: usize, y: usize| match (pixel(x, y), pixel(x, y + 1)) {
        (Some(upper), Some(lower)) => terminal.paint_with("▀", upper, lower),
        (Some(upper), None) => terminal.ink("▀", upper),
        (None, Some(lower)) => terminal.ink("▄", lower),
        (None, None) => " ".to_owned(),
    };
    let line = |y| (0..=last).map(|x| character(x, y)).collect();
    Drawing {
        lines: (0..=last).step_by(2).map(line).collect(),
        width: last + 1,
    }
}
