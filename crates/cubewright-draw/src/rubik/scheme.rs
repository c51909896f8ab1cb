//! Which colour each face is drawn in.

use std::str::FromStr;

use cubewright_rubik::Face;
use cubewright_text::closest;

use crate::{Colour, DrawError};

const NAMED: [(&str, u32); 13] = [
    ("white", 0xffffff),
    ("red", 0xe0242f),
    ("green", 0x12b04b),
    ("yellow", 0xffdf10),
    ("orange", 0xff8a14),
    ("blue", 0x1466e8),
    ("black", 0x111111),
    ("grey", 0x8d9199),
    ("pink", 0xff8fc4),
    ("purple", 0x8a3fd1),
    ("cyan", 0x3fd0ee),
    ("lime", 0xa6e22e),
    ("brown", 0x8a5326),
];

/// `contrast` sets red, green and orange apart by lightness too, for those who confuse their hues.
const PRESETS: [(&str, &str); 3] = [
    ("western", "white red green yellow orange blue"),
    ("japanese", "white red green blue orange yellow"),
    ("contrast", "white #7a0c14 #009e73 #f0e442 #f0a020 #1450d8"),
];

/// The colours of the six faces. The default has white on U, green on F and red on R.
///
/// It is read from a name (`western`, `japanese` or `contrast`), from six colours in the order
/// U R F D L B, or from changes to the default. A colour is a common word or `#rrggbb`.
///
/// ```
/// use cubewright_draw::rubik::Scheme;
/// use cubewright_rubik::Face;
///
/// let scheme: Scheme = "U=black, B=#00a0ff".parse()?;
/// assert_eq!(scheme.name(Face::U), "black");
/// assert_eq!(scheme.colour(Face::B).to_string(), "#00a0ff");
/// # Ok::<(), cubewright_draw::DrawError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scheme {
    colours: [Colour; 6],
    names: [String; 6],
}

impl Scheme {
    /// The colour of the stickers that belong on a face.
    pub fn colour(&self, face: Face) -> Colour {
        self.colours[face as usize]
    }

    /// A word for that colour. No two faces have the same.
    pub fn name(&self, face: Face) -> &str {
        &self.names[face as usize]
    }

    /// The same colours for a state that was typed in colour names, where [`Face::B`] stands for blue
    /// and not for the back. Each usual colour goes to its usual face, and the others fill the gaps.
    #[must_use]
    pub fn keeping_names(&self) -> Scheme {
        let mut scheme = self.clone();
        for face in Face::ALL {
            if let Some(at) = scheme.names.iter().position(|name| name == face.colour()) {
                scheme.names.swap(at, face as usize);
                scheme.colours.swap(at, face as usize);
            }
        }
        scheme
    }

    /// A letter for that colour: its initial, or the face's letter if two colours share an initial.
    pub fn letter(&self, face: Face) -> char {
        let initials = self.names.each_ref().map(|name| match name.as_str() {
            "black" => 'K',
            name => name.chars().next().unwrap_or('#').to_ascii_uppercase(),
        });
        if all_differ(&initials) && !initials.contains(&'#') {
            initials[face as usize]
        } else {
            face.letter()
        }
    }
}

impl Default for Scheme {
    fn default() -> Scheme {
        PRESETS[0].1.parse().expect("the presets are valid")
    }
}

impl FromStr for Scheme {
    type Err = DrawError;

    fn from_str(text: &str) -> Result<Scheme, DrawError> {
        let text = text.trim().to_lowercase();
        if let Some((name, colours)) = PRESETS.iter().find(|(name, _)| *name == text) {
            let mut scheme: Scheme = colours.parse()?;
            // Its shades go by the usual names, whichever they are nearest to.
            if *name == "contrast" {
                scheme.names = Scheme::default().names;
            }
            return Ok(scheme);
        }
        let words: Vec<&str> = text
            .split([',', ';', '=', ':', ' ', '\t'])
            .filter(|word| !word.is_empty())
            .collect();
        let chosen = if text.contains(['=', ':']) {
            changes(&words)?
        } else {
            words.try_into().map_err(|_| usage())?
        };
        let mut colours = [Colour::WHITE; 6];
        for (colour, word) in colours.iter_mut().zip(chosen) {
            *colour = colour_named(word)?;
        }
        if !all_differ(&colours) {
            return Err(DrawError::BadSetting(
                "two faces would have the same colour".into(),
            ));
        }
        let nearest = colours.map(|colour| nearest_name(colour).to_owned());
        let names = if all_differ(&nearest) {
            nearest
        } else {
            chosen.map(str::to_owned)
        };
        Ok(Scheme { colours, names })
    }
}

fn usage() -> DrawError {
    let message = "a colour scheme is western, japanese, contrast, six colours for U R F D L B, or changes such as \
                   U=black,B=#00a0ff";
    DrawError::BadSetting(message.into())
}

/// The usual colours, changed by pairs of a face and a colour.
fn changes<'a>(words: &[&'a str]) -> Result<[&'a str; 6], DrawError> {
    let mut chosen = [None; 6];
    for pair in words.chunks(2) {
        let is_meant = |face: &Face| {
            [&face.to_string().to_lowercase(), face.name(), face.colour()].contains(&pair[0])
        };
        let (face, colour) = Face::ALL
            .into_iter()
            .find(is_meant)
            .zip(pair.get(1))
            .ok_or_else(usage)?;
        if chosen[face as usize].replace(*colour).is_some() {
            return Err(DrawError::BadSetting(format!(
                "the {} face is given two colours",
                face.name()
            )));
        }
    }
    Ok(Face::ALL.map(|face| chosen[face as usize].unwrap_or(face.colour())))
}

fn colour_named(word: &str) -> Result<Colour, DrawError> {
    let spelling = word.replace("gray", "grey");
    if let Some(&(_, rgb)) = NAMED.iter().find(|(name, _)| *name == spelling) {
        return Ok(Colour::hex(rgb));
    }
    word.parse().map_err(|_| {
        let names = NAMED.map(|(name, _)| name);
        let advice = match closest(word, names) {
            Some(name) => format!("did you mean {name}?"),
            None => format!("write #rrggbb or one of {}", names.join(", ")),
        };
        DrawError::BadSetting(format!("{word:?} is not a colour: {advice}"))
    })
}

fn nearest_name(colour: Colour) -> &'static str {
    let distance = |&(_, rgb): &(&str, u32)| {
        let pairs = Colour::hex(rgb)
            .components()
            .into_iter()
            .zip(colour.components());
        pairs
            .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum::<u32>()
    };
    NAMED
        .into_iter()
        .min_by_key(distance)
        .map_or("", |(name, _)| name)
}

fn all_differ<T: PartialEq>(items: &[T]) -> bool {
    items
        .iter()
        .enumerate()
        .all(|(at, item)| !items[..at].contains(item))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_three_forms_agree() {
        let japanese: Scheme = "Japanese".parse().unwrap();
        assert_eq!(
            "white,red,green,#1466e8,orange,yellow".parse().as_ref(),
            Ok(&japanese)
        );
        assert_eq!("D = blue, back: yellow".parse().as_ref(), Ok(&japanese));
        assert_eq!(
            Face::ALL.map(|face| japanese.letter(face)),
            ['W', 'R', 'G', 'B', 'O', 'Y']
        );
        assert!(
            Face::ALL
                .iter()
                .all(|&face| Scheme::default().name(face) == face.colour())
        );
    }

    #[test]
    fn unclear_schemes_are_refused() {
        for text in [
            "",
            "white red",
            "U=mauve",
            "X=black",
            "U=",
            "U=red",
            "U=black,U=grey",
        ] {
            assert!(text.parse::<Scheme>().is_err(), "{text}");
        }
    }
}
