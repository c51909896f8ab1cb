//! A cube's stickers as someone typed or painted them, before anything is known to be right.

mod colours;
mod labels;
mod layout;
#[cfg(test)]
mod tests;
mod tokens;

use std::str::FromStr;

pub(crate) use labels::face_named;

use crate::text::diagnostics::Notes;
use crate::{Cube, Face, FaceOrder, NoteKind, ParseError, ParseErrorKind, Parsed, Size, limits};

/// The colours on a cube of any size, which need not be possible or even complete.
/// [`Stickers::check`] makes a [`Solvable`](crate::Solvable) of them.
///
/// A colour is named by the [`Face`] that has it in the usual scheme: white is `Face::U` wherever
/// the white centre is. Symbols that are no known colours are named for the face that they belong on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stickers {
    size: Size,
    colours: Vec<Option<Face>>,
    names: Names,
    /// Stickers typed with a seventh symbol. They have no colour.
    strays: Vec<(usize, String)>,
    /// The order in which the faces were taken, if the text itself did not say which is which.
    face_order: Option<FaceOrder>,
}

/// What the person calls the colours.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Names {
    FaceLetters,
    Colours,
    Own(Box<[String; 6]>),
}

impl Stickers {
    /// Reads a state written with face letters, colour letters or words, digits or any six symbols:
    /// in one line, face by face with or without labels, or as a net. `face_order` applies where the
    /// text does not show which face is which.
    ///
    /// ```
    /// use cubewright_rubik::{FaceOrder, Size, Stickers};
    ///
    /// let net = "   wg
    ///               wg
    ///            oo gy rr wb
    ///            oo gy rr wb
    ///               yb
    ///               yb";
    /// let typed = Stickers::parse(net, Size::TWO, FaceOrder::default())?.value;
    /// assert_eq!(typed.check()?.cube().to_string(), "UFUFRRRRFDFDDBDBLLLLUBUB");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(
        text: &str,
        size: Size,
        face_order: FaceOrder,
    ) -> Result<Parsed<Stickers>, ParseError> {
        if text.len() > limits::STATE_BYTES {
            let message = format!(
                "the state takes more than {} MiB of text",
                limits::STATE_BYTES >> 20
            );
            return Err(ParseError::new(ParseErrorKind::Limit, 0..0, message));
        }
        if let Some(stickers) = in_standard_form(text, size, face_order) {
            return Ok(Notes::default().with(stickers));
        }
        let mut split = tokens::split(text, size)?;
        let read = |arrangement: &layout::Arrangement| {
            let symbols: Vec<&str> = arrangement
                .sources
                .iter()
                .map(|&at| &text[split.tokens[at].clone()])
                .collect();
            Stickers {
                face_order: arrangement.face_order,
                ..colours::assign(size, &symbols)
            }
        };
        let (likeliest, other) = layout::arrangements(&split, size, face_order, text);
        let mut stickers = read(&likeliest);
        if let Some((other, how)) = other.filter(|_| stickers.check().is_err())
            && let Some(other) = Some(read(&other)).filter(|other| other.check().is_ok())
        {
            stickers = other;
            split.notes.add(NoteKind::Layout, || {
                format!("the state is read {how}, since only that gives a real cube")
            });
        }
        if stickers.face_order.is_none() && face_order != FaceOrder::default() {
            let message = || {
                format!(
                    "the state shows which face is which, so the order {face_order} is not used"
                )
            };
            split.notes.add(NoteKind::Layout, message);
        }
        Ok(split.notes.with(stickers))
    }

    /// A cube on which nothing is painted yet.
    pub fn blank(size: Size) -> Stickers {
        let colours = vec![None; size.stickers()];
        Stickers {
            size,
            colours,
            names: Names::Colours,
            strays: Vec::new(),
            face_order: None,
        }
    }

    /// Gives one sticker a colour, or makes it blank.
    ///
    /// # Panics
    /// If the cube has no such sticker.
    pub fn paint(&mut self, sticker: usize, colour: Option<Face>) {
        self.colours[sticker] = colour;
        self.strays.retain(|(at, _)| *at != sticker);
    }

    /// The cube's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every sticker's colour, in the order of a state. It is `None` where the sticker is blank or
    /// was typed with a symbol outside the six.
    pub fn colours(&self) -> &[Option<Face>] {
        &self.colours
    }

    /// What the person calls a colour: a face letter, a colour's name or a symbol of their own.
    pub fn name(&self, colour: Face) -> &str {
        match &self.names {
            Names::FaceLetters => &"URFDLB"[colour as usize..][..1],
            Names::Colours => colour.colour(),
            Names::Own(names) => &names[colour as usize],
        }
    }

    pub(crate) fn own_names(&self) -> Option<&[String; 6]> {
        if let Names::Own(names) = &self.names {
            Some(names)
        } else {
            None
        }
    }

    pub(crate) fn strays(&self) -> &[(usize, String)] {
        &self.strays
    }

    pub(crate) fn blanks(&self) -> usize {
        self.colours
            .iter()
            .filter(|colour| colour.is_none())
            .count()
            - self.strays.len()
    }

    pub(crate) fn face_order(&self) -> Option<FaceOrder> {
        self.face_order
    }
}

impl From<&Cube> for Stickers {
    fn from(cube: &Cube) -> Stickers {
        let colours = cube.stickers().iter().copied().map(Some).collect();
        Stickers {
            size: cube.size(),
            colours,
            names: Names::Colours,
            strays: Vec::new(),
            face_order: None,
        }
    }
}

/// Reads a 3x3x3 with the faces in the usual order, and drops the notes. [`Stickers::parse`] does more.
impl FromStr for Stickers {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Stickers, ParseError> {
        Ok(Stickers::parse(text, Size::THREE, FaceOrder::default())?.value)
    }
}

/// The quick way for the form that programs write, since batches hold millions of states.
fn in_standard_form(text: &str, size: Size, face_order: FaceOrder) -> Option<Stickers> {
    let text = text.trim();
    if text.len() != size.stickers() || face_order != FaceOrder::default() {
        return None;
    }
    let colours: Vec<Option<Face>> = text.chars().map(Face::from_letter).collect();
    let face_order = Some(face_order);
    (!colours.contains(&None)).then(|| Stickers {
        size,
        colours,
        names: Names::FaceLetters,
        strays: Vec::new(),
        face_order,
    })
}

/// The size of the cube whose state a text is, if it plainly is one.
pub(crate) fn size_if_state(text: &str, size_in_use: Size) -> Option<Size> {
    [size_in_use, Size::THREE, Size::TWO]
        .into_iter()
        .find(|&size| {
            Stickers::parse(text, size, FaceOrder::default()).is_ok_and(|read| {
                let count = |colour| {
                    read.value
                        .colours
                        .iter()
                        .filter(|&&other| other == Some(colour))
                        .count()
                };
                let slack = size.get() - 1;
                read.value.strays.len() < slack
                    && Face::ALL
                        .iter()
                        .all(|&colour| count(colour).abs_diff(size.area()) <= slack)
            })
        })
}
