//! Works out from the shape of the text which typed symbol is which sticker.

use super::tokens::{Span, Split};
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
        let mut next = 0..;
        for band in bands {
            let places = (0..n).flat_map(|row| {
                band.iter()
                    .flat_map(move |&face| (0..n).map(move |at| (face, row, at)))
            });
            places.zip(&mut next).for_each(|((face, row, at), source)| {
                sources[size.sticker(face, row, at)] = source
            });
        }
        Arrangement {
            sources,
            face_order,
        }
    }

    fn with_face_turned(mut self, size: Size, face: Face, turns: usize) -> Arrangement {
        spin(
            face_mut(size, &mut self.sources, face),
            size.get(),
            (turns % 4) as u8,
        );
        self
    }
}

/// The likeliest arrangement and, if the same shape of text allows another, that one with its description.
pub(super) fn arrangements(
    split: &Split,
    size: Size,
    order: FaceOrder,
    text: &str,
) -> (Arrangement, Option<(Arrangement, &'static str)>) {
    if let Some(labelled) = split.labelled {
        return (
            Arrangement::of(size, labelled.faces().chunks(1), None),
            None,
        );
    }
    let n = size.get();
    let rows: Vec<&[Span]> = split
        .tokens
        .chunk_by(|a, b| !text[a.end..b.start].contains(['\n', '\r']))
        .collect();
    let width = |band: &[&[Span]]| {
        let is_even = band.len() == n
            && band
                .iter()
                .all(|row| row.len() == band[0].len() && row.len() % n == 0);
        if is_even { band[0].len() / n } else { 0 }
    };
    let abreast = |count: usize| Arrangement::of(size, order.faces().chunks(count), Some(order));
    match rows.chunks(n).map(width).collect::<Vec<_>>()[..] {
        [1, 4, 1] => {
            // The face below U is the front. A shell or an editor often takes the first line's indent,
            // so the last row of U is measured, and a row at the margin says nothing.
            let beside = |row: usize| {
                (1..4).find(|&k| column(text, &rows[n][k * n]) == column(text, &rows[row][0]))
            };
            let above = beside(n - 1).unwrap_or(1);
            let below = beside(2 * n).unwrap_or(above);
            let net = |above: usize, below: usize| {
                let belt: [Face; 4] = std::array::from_fn(|k| BELT[(k + 5 - above) % 4]);
                let net = Arrangement::of(size, [&[Face::U][..], &belt, &[Face::D]], None);
                net.with_face_turned(size, Face::D, below + 4 - above)
            };
            let other = match (above, below) {
                (1, 1) => (net(0, 0), "as a net with the front face first in its row"),
                _ => (net(1, 1), "as a net with the front face second in its row"),
            };
            (net(above, below), Some(other))
        }
        [1, 3, 1, 1] => {
            let cross = Arrangement::of(
                size,
                [&[Face::U][..], &BELT[..3], &[Face::D], &[Face::B]],
                None,
            );
            (cross.with_face_turned(size, Face::B, 2), None)
        }
        [6] => (
            abreast(6),
            Some((abreast(1), "one whole face after another")),
        ),
        ref bands @ ([3, 3] | [2, 2, 2]) => (
            abreast(1),
            Some((abreast(bands[0]), "with its faces side by side")),
        ),
        _ => (abreast(1), None),
    }
}

/// How far from the margin a symbol stands, with tab stops every eight places.
fn column(text: &str, token: &Span) -> usize {
    let before = text[..token.start]
        .rsplit(['\n', '\r'])
        .next()
        .unwrap_or_default();
    before.chars().fold(0, |column, symbol| {
        if symbol == '\t' {
            column / 8 * 8 + 8
        } else {
            column + 1
        }
    })
}
