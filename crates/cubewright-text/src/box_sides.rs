/// The sides of a box written like `5x5x5`. Two sides make a box that is one cell high.
///
/// A side too large for a `u64` is `u64::MAX`, so that the caller refuses it by its own limit.
pub fn box_sides(text: &str) -> Option<[u64; 3]> {
    let sides = text.split(['x', 'X', '×', '*', ',']).map(side);
    match sides.collect::<Option<Vec<u64>>>()?[..] {
        [x, y] => Some([x, y, 1]),
        [x, y, z] => Some([x, y, z]),
        _ => None,
    }
}

fn side(text: &str) -> Option<u64> {
    let digits = text.trim();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(digits.parse().unwrap_or(u64::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_common_separator_will_do() {
        for text in ["3x4x5", "3 X 4 X 5", "3×4×5", "3*4*5", "3, 4, 5"] {
            assert_eq!(box_sides(text), Some([3, 4, 5]), "{text}");
        }
    }

    #[test]
    fn only_two_or_three_whole_numbers_make_a_box() {
        for text in ["", "3", "3x", "3x-4", "3x+4", "3x4.5", "1x2x3x4"] {
            assert_eq!(box_sides(text), None, "{text}");
        }
    }
}
