use std::fmt::Display;

/// A number and its noun, such as "1 cell", "3 boxes" or "0 distinct assemblies".
///
/// The last word of `noun` must have a regular English plural.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    if count == "1" {
        return format!("1 {noun}");
    }
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{count} {stem}ies"),
        _ if noun.ends_with(['s', 'x']) || noun.ends_with("ch") => format!("{count} {noun}es"),
        _ => format!("{count} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regular_nouns_get_their_plurals() {
        assert_eq!(counted(1, "copy"), "1 copy");
        assert_eq!(counted(0, "copy"), "0 copies");
        assert_eq!(counted(2, "way"), "2 ways");
        assert_eq!(counted(3, "box"), "3 boxes");
        assert_eq!(counted(4, "notch"), "4 notches");
        assert_eq!(counted(11, "empty cell"), "11 empty cells");
    }
}
