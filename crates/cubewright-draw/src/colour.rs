use std::fmt;
use std::str::FromStr;

use crate::DrawError;

/// An sRGB colour. It is parsed from `#rrggbb` or `#rgb`, and displays as the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour([u8; 3]);

impl Colour {
    pub(crate) const WHITE: Self = Self::hex(0xffffff);
    /// Text and outlines.
    pub(crate) const INK: Self = Self::hex(0x1d2330);
    /// Text that matters less.
    pub(crate) const MUTED: Self = Self::hex(0x5d6677);
    /// Rules and grids.
    pub(crate) const RULE: Self = Self::hex(0xd3d8e0);
    /// The ground of a card or a table top.
    pub(crate) const PANEL: Self = Self::hex(0xf4f6f9);
    /// Arrows, and marks on what is wrong.
    pub(crate) const ACCENT: Self = Self::hex(0xd11f45);

    /// The colour with these components.
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue])
    }

    pub(crate) const fn hex(rgb: u32) -> Self {
        Self::new((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    pub(crate) fn components(self) -> [u8; 3] {
        self.0
    }

    /// This colour with a `share`, from 0 to 1, of `other` mixed in.
    pub(crate) fn mix(self, other: Self, share: f64) -> Self {
        Self([0, 1, 2].map(|i| {
            (f64::from(self.0[i]) * (1.0 - share) + f64::from(other.0[i]) * share).round() as u8
        }))
    }

    /// How light the colour prints in grey, from 0 to 1.
    fn lightness(self) -> f64 {
        let [red, green, blue] = self.0.map(f64::from);
        (0.299 * red + 0.587 * green + 0.114 * blue) / 255.0
    }

    /// How different two colours look, from 0 to 1. The eye tells greens apart best.
    pub(crate) fn distance(self, other: Self) -> f64 {
        let [red, green, blue] = [0, 1, 2].map(|i| f64::from(self.0[i].abs_diff(other.0[i])));
        (3.0 * red * red + 4.0 * green * green + 2.0 * blue * blue).sqrt() / (3.0 * 255.0)
    }

    /// The colour of text that can be read on this one.
    #[must_use]
    pub fn ink(self) -> Self {
        if self.lightness() > 0.52 {
            Self::INK
        } else {
            Self::WHITE
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

impl FromStr for Colour {
    type Err = DrawError;

    fn from_str(text: &str) -> Result<Self, DrawError> {
        let digits: Option<Vec<u8>> = text
            .strip_prefix('#')
            .unwrap_or(text)
            .chars()
            .map(|digit| digit.to_digit(16).map(|d| d as u8))
            .collect();
        match digits.as_deref() {
            Some(&[red, green, blue]) => Ok(Self([red, green, blue].map(|digit| digit * 17))),
            Some(digits @ [_, _, _, _, _, _]) => {
                Ok(Self([0, 2, 4].map(|i| digits[i] * 16 + digits[i + 1])))
            }
            _ => Err(DrawError::BadSetting(format!(
                "{text:?} is not a colour such as #ff8800"
            ))),
        }
    }
}
