//! Works out from the shape of the text which typed symbol is which sticker.

use super::span::Span;
use super::tokens::Split;
use crate::model::cube::{face_mut, spin};
use crate::{Face, FaceOrder, Size};

/// The four faces of a net's middle row.
const BELT: [Face; 4] = [Face::L, Face::F, Face::R, Face::B];

pub(super) struct Arrangement {
    /// For each sticker of a state, the number of the symbol that gives it.
    pub sources: Vec<usize>,
    /// The order that was assumed, if the text does not show which face is which.
    pub face_order: Option<FaceOrder>,
}

impl Arrangement {
    /// `bands` lists the faces that stand side by side, from the top of the text down.
    fn of<'a>(
        size: Size,
        bands: impl IntoIterator<Item = &'a [Face]>,
        face_order: Option<FaceOrder>,
    ) -> Arrangement {
        let n = size.get();
        let mut sources = vec![0; size.stickers()];
        let mut source = 0;
        for band in bands {
            for row in 0..n {
                for &face in band {
                    for column in 0..n {
                        sources[size.sticker(face, row, column)] = source;
                        source += 1;
                    }
                }
            }
        }
        Arrangement {
            sources,
            face_order,
        }
    }

    /// A net with U above the face at `above` in the middle row, and D below that at `below`.
    fn net(size: Size, above: usize, below: usize) -> Arrangement {
        let belt: [Face; 4] = std::array::from_fn(|place| BELT[(place + 5 - above) % 4]);
        let net = Arrangement::of(size, [&[Face::U][..], &belt, &[Face::D]], None);
        net.with_face_turned(size, Face::D, below + 4 - above)
    }

    fn with_face_turned(mut self, size: Size, face: Face, turns: usize) -> Arrangement {
        let sources = face_mut(size, &mut self.sources, face);
        spin(sources, size.get(), (turns % 4) as u8);
        self
    }
}

/// What the shape of a text allows.
pub(super) struct Layout {
    pub likeliest: Arrangement,
    /// Another arrangement of the same shape, with its description.
    pub other: Option<(Arrangement, &'static str)>,
}

impl From<Arrangement> for Layout {
    fn from(likeliest: Arrangement) -> Layout {
        Layout {
            likeliest,
            other: None,
        }
    }
}

pub(super) fn find(text: &str, split: &Split, size: Size, order: FaceOrder) -> Layout {
    if let Some(labelled) = split.labelled {
        return Arrangement::of(size, labelled.faces().chunks(1), None).into();
    }
    let n = size.get();
    let on_one_line = |a: &Span, b: &Span| !text[a.end..b.start].contains(['\n', '\r']);
    let rows: Vec<&[Span]> = split.tokens.chunk_by(on_one_line).collect();
    let faces_abreast = |band: &[&[Span]]| {
        let width = band[0].len();
        let is_whole = band.len() == n && width.is_multiple_of(n);
        let is_even = band.iter().all(|row| row.len() == width);
        if is_whole && is_even { width / n } else { 0 }
    };
    let abreast = |count: usize| Arrangement::of(size, order.faces().chunks(count), Some(order));
    let bands: Vec<usize> = rows.chunks(n).map(faces_abreast).collect();
    match bands[..] {
        [1, 4, 1] => net(text, &rows, size),
        [1, 3, 1, 1] => {
            let bands = [&[Face::U][..], &BELT[..3], &[Face::D], &[Face::B]];
            let cross = Arrangement::of(size, bands, None);
            cross.with_face_turned(size, Face::B, 2).into()
        }
        [6] => Layout {
            likeliest: abreast(6),
            other: Some((abreast(1), "one whole face after another")),
        },
        [3, 3] | [2, 2, 2] => Layout {
            likeliest: abreast(1),
            other: Some((abreast(bands[0]), "with its faces side by side")),
        },
        _ => abreast(1).into(),
    }
}

/// The face below U is the front. A shell or an editor often takes the first line's indent, so the
/// last row of U is measured, and a row that is not indented says nothing.
fn net(text: &str, rows: &[&[Span]], size: Size) -> Layout {
    let n = size.get();
    let belt = rows[n];
    let lined_up = |row: &[Span]| {
        (1..4).find(|&place| column(text, &belt[place * n]) == column(text, &row[0]))
    };
    let above = lined_up(rows[n - 1]).unwrap_or(1);
    let below = lined_up(rows[2 * n]).unwrap_or(above);
    let other = if above == 1 && below == 1 {
        (
            Arrangement::net(size, 0, 0),
            "as a net with the front face first in its row",
        )
    } else {
        (
            Arrangement::net(size, 1, 1),
            "as a net with the front face second in its row",
        )
    };
    Layout {
        likeliest: Arrangement::net(size, above, below),
        other: Some(other),
    }
}

/// How far into its line a symbol stands, with tab stops every eight places.
fn column(text: &str, token: &Span) -> usize {
    let before = text[..token.start].rsplit(['\n', '\r']).next();
    let mut column = 0;
    for symbol in before.unwrap_or_default().chars() {
        column += if symbol == '\t' { 8 - column % 8 } else { 1 };
    }
    column
}
