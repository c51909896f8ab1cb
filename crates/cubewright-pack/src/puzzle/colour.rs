/// The colour of a cell, which limits where it may lie: see [`Puzzle::allows`](crate::Puzzle::allows).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(u8);

impl Colour {
    /// No colour: such a cell goes with every other.
    pub const NEUTRAL: Self = Self(0);

    /// The colour with this number, from 1 to [`limits::COLOURS`](crate::limits::COLOURS); 0 is neutral.
    pub const fn new(number: u8) -> Self {
        Self(number)
    }

    /// The colour's number; 0 for neutral.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Whether this is [`Colour::NEUTRAL`].
    pub const fn is_neutral(self) -> bool {
        self.0 == 0
    }

    /// How a colour looks when its puzzle does not say: steps that wrap at different rates keep
    /// neighbouring numbers far apart.
    pub(crate) fn default_rgb(self) -> [u8; 3] {
        [(230, 151), (60, 97), (50, 59)].map(|(first, step): (u8, u8)| {
            first.wrapping_add(step.wrapping_mul(self.0.wrapping_sub(1)))
        })
    }
}
