//! Looks for a slip in typing that accounts for a cube's faults, by trying each and checking again.

use super::{Explanation, ExplanationKind, Fault, FaultKind, sticker_name};
use crate::model::cube::{face_mut, spin};
use crate::model::pieces::solvable_pieces;
use crate::text::diagnostics::listed;
use crate::{Cube, Face, FaceOrder, Stickers};

/// More guesses than this help nobody.
const MOST_EXPLANATIONS: usize = 4;
/// Orders that other programs use, which are likelier than the rest.
const USUAL_ORDERS: [&str; 6] = ["URFDLB", "ULFRBD", "UDFBLR", "UDFBRL", "FRBLUD", "UFRBLD"];

type Colours = Vec<Option<Face>>;

struct Search<'a> {
    cube: &'a Stickers,
    found: Vec<Explanation>,
}

pub(super) fn find(cube: &Stickers, faults: &[Fault]) -> Vec<Explanation> {
    let mut search = Search {
        cube,
        found: Vec::new(),
    };
    let has = |kind| faults.iter().any(|fault| fault.kind == kind);
    if has(FaultKind::StickerCount) {
        search.mistyped_sticker();
        return search.found;
    }
    search.turned_faces(|turned| turned == 1);
    search.face_order();
    // One cube in twelve with sound pieces is solvable, so bolder guesses would often fit by chance.
    if has(FaultKind::ImpossiblePiece) || has(FaultKind::DuplicatePiece) {
        search.mirrored_face();
        search.exchanged_stickers();
        if search.found.is_empty() {
            search.turned_faces(|turned| turned > 1);
            search.found.truncate(1);
        }
    }
    search.found
}

impl Search<'_> {
    fn consider(
        &mut self,
        kind: ExplanationKind,
        change: impl FnOnce(&mut Colours),
        message: impl FnOnce() -> String,
    ) {
        let size = self.cube.size();
        let before = self.cube.colours();
        let mut colours = before.to_vec();
        change(&mut colours);
        if self.found.len() == MOST_EXPLANATIONS || solvable_pieces(size, &colours).is_none() {
            return;
        }
        let stickers = (0..colours.len())
            .filter(|&at| colours[at] != before[at])
            .collect();
        let state = Cube::from_stickers(size, colours.into_iter().flatten().collect());
        if self.found.iter().all(|earlier| earlier.state != state) {
            self.found.push(Explanation {
                kind,
                message: message(),
                stickers,
                state,
            });
        }
    }

    fn mistyped_sticker(&mut self) {
        let cube = self.cube;
        let size = self.cube.size();
        for at in 0..size.stickers() {
            for colour in Face::ALL {
                let message = || {
                    format!(
                        "{} is mistyped and is really {}",
                        sticker_name(size, at),
                        cube.name(colour)
                    )
                };
                self.consider(
                    ExplanationKind::MistypedSticker,
                    |colours| colours[at] = Some(colour),
                    message,
                );
            }
        }
    }

    fn exchanged_stickers(&mut self) {
        let size = self.cube.size();
        let mut pairs: Vec<_> = (0..size.stickers())
            .flat_map(|b| (0..b).map(move |a| (a, b)))
            .collect();
        // Fingers exchange neighbours more often than stickers far apart.
        pairs.sort_by_key(|(a, b)| b - a);
        for (a, b) in pairs {
            let message = || {
                format!(
                    "{} and {} are exchanged",
                    sticker_name(size, a),
                    sticker_name(size, b)
                )
            };
            self.consider(
                ExplanationKind::ExchangedStickers,
                |colours| colours.swap(a, b),
                message,
            );
        }
    }

    /// Tries every way of turning a wanted number of faces, the fewest first.
    fn turned_faces(&mut self, wanted: impl Fn(usize) -> bool) {
        let size = self.cube.size();
        let turned = |code: usize| {
            let turns = Face::ALL
                .into_iter()
                .map(move |face| (face, (code >> (2 * face as usize) & 3) as u8));
            turns.filter(|&(_, turns)| turns != 0)
        };
        let mut codes: Vec<usize> = (0..1 << 12)
            .filter(|&code| wanted(turned(code).count()))
            .collect();
        codes.sort_by_cached_key(|&code| turned(code).count());
        for code in codes {
            let change = |colours: &mut Colours| {
                turned(code).for_each(|(face, turns)| {
                    spin(face_mut(size, colours, face), size.get(), turns)
                });
            };
            let describe = |(face, turns): (Face, u8)| {
                let way = [
                    "a quarter turn anticlockwise",
                    "half a turn",
                    "a quarter turn clockwise",
                ];
                format!(
                    "the {} face was read rotated {}",
                    face.name(),
                    way[usize::from(turns) - 1]
                )
            };
            self.consider(ExplanationKind::RotatedFace, change, || {
                listed(turned(code).map(describe))
            });
        }
    }

    fn mirrored_face(&mut self) {
        let size = self.cube.size();
        let ways = [
            "from right to left",
            "from the bottom row up",
            "column by column",
        ];
        for face in Face::ALL {
            for (way, turns) in ways.into_iter().zip([0, 2, 3]) {
                let change = |colours: &mut Colours| {
                    let stickers = face_mut(size, colours, face);
                    stickers.chunks_mut(size.get()).for_each(<[_]>::reverse);
                    spin(stickers, size.get(), turns);
                };
                self.consider(ExplanationKind::MirroredFace, change, || {
                    format!("the {} face was read {way}", face.name())
                });
            }
        }
    }

    fn face_order(&mut self) {
        let cube = self.cube;
        let size = self.cube.size();
        let known = self.found.len();
        let Some(assumed) = cube.face_order() else {
            return;
        };
        for order in USUAL_ORDERS
            .iter()
            .filter_map(|order| order.parse().ok())
            .chain(FaceOrder::all())
        {
            let change = |colours: &mut Colours| {
                for (from, to) in assumed.faces().into_iter().zip(order.faces()) {
                    face_mut(size, colours, to).copy_from_slice(
                        &cube.colours()[size.sticker(from, 0, 0)..][..size.area()],
                    );
                }
            };
            self.consider(ExplanationKind::FaceOrder(order), change, || {
                format!("the faces are in the order {order}")
            });
            if self.found.len() > known {
                return;
            }
        }
    }
}
