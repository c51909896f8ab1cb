/// No name is longer, and comparing takes time in the square of the length.
const LONGEST_WORD: usize = 64;
/// A shorter word is close to too many others.
const SHORTEST_WORD: usize = 3;

/// The one of `known` that `word` is a misspelling of, for a "did you mean".
///
/// No hint is better than a wrong one, so a word that is merely similar gets none.
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(LONGEST_WORD).collect();
    let near = known.into_iter().filter_map(|candidate| {
        let slips = slips(&word, &candidate.to_lowercase())?;
        Some((slips, candidate))
    });
    let (_, candidate) = near.min_by_key(|&(slips, _)| slips)?;
    Some(candidate)
}

/// The typing slips that turn `word` into `candidate`, if someone might have made that many.
fn slips(word: &str, candidate: &str) -> Option<usize> {
    let slips = strsim::damerau_levenshtein(word, candidate);
    let length = word.chars().count().min(candidate.chars().count());
    let starts_alike = word.chars().next() == candidate.chars().next();
    let is_likely = match slips {
        0 => true,
        _ if length < SHORTEST_WORD => false,
        1 => true,
        _ if word.starts_with(candidate) || candidate.starts_with(word) => true,
        _ => starts_alike && slips <= length / 4,
    };
    is_likely.then_some(slips)
}

#[cfg(test)]
mod tests {
    use super::*;

    const KNOWN: [&str; 5] = ["soma", "bedlam", "pentominoes", "tetrominoes", "Y"];

    #[test]
    fn slips_of_the_hand_get_a_hint() {
        assert_eq!(closest("SOMA", KNOWN), Some("soma"));
        assert_eq!(closest("bedlma", KNOWN), Some("bedlam"));
        assert_eq!(closest("bedlam-cube", KNOWN), Some("bedlam"));
        assert_eq!(closest("pentaminos", KNOWN), Some("pentominoes"));
        assert_eq!(closest("y", KNOWN), Some("Y"));
    }

    #[test]
    fn other_words_get_none() {
        for word in ["hexominoes", "heptominoes", "Q", "", "burr"] {
            assert_eq!(closest(word, KNOWN), None, "{word}");
        }
    }
}
