//! What messages call a sticker.

use crate::Size;

/// A sticker of a 2x2x2 or 3x3x3 in plain words, as it lies in the net.
pub(super) fn sticker_name(size: Size, sticker: usize) -> String {
    let (face, row, column) = size.place(sticker);
    let third = |step: usize| step * 2 / (size.get() - 1);
    let height = ["upper", "middle", "lower"][third(row)];
    let side = ["left", "middle", "right"][third(column)];
    if height == side {
        return format!("the centre sticker of the {} face", face.name());
    }
    format!("the {height} {side} sticker of the {} face", face.name())
}
