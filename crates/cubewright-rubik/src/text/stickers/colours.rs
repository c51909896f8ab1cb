//! Decides which colour each typed symbol stands for.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::labels::{face_lettered, face_named};
use super::{Names, Stickers};
use crate::model::pieces::ColourScheme;
use crate::text::diagnostics::excerpt;
use crate::{Face, Size};

/// The squares and discs among the emoji, in the order of [`Face::ALL`].
const EMOJI: [&str; 6] = ["⬜⚪◻", "🟥🔴", "🟩🟢", "🟨🟡", "🟧🟠", "🟦🔵"];

/// The stickers that these symbols, in the order of a state, stand for.
pub(super) fn assign(size: Size, symbols: &[&str]) -> Stickers {
    let keys = keys(symbols);
    let common: Vec<&str> = by_frequency(&keys).into_iter().take(6).collect();
    let ranked: Vec<Option<Face>> = keys
        .iter()
        .map(|key| {
            common
                .iter()
                .position(|other| other == key)
                .map(|rank| Face::ALL[rank])
        })
        .collect();

    // Face letters and colour names keep their meaning, so that pictures look like the real cube.
    let known = |meaning: fn(&str) -> Option<Face>| {
        common.iter().filter(|key| meaning(key).is_some()).count()
    };
    let letters = known(as_face);
    let named = known(as_colour);
    let meaning: fn(&str) -> Option<Face> = match common.len() {
        all if letters > named && letters + 1 >= all => as_face,
        all if named == all || named >= 4 => as_colour,
        _ => |_| None,
    };
    let mut colours: [Option<Face>; 6] = [None; 6];
    for (rank, key) in common.iter().enumerate() {
        colours[rank] = meaning(key).filter(|colour| !colours.contains(&Some(*colour)));
    }
    let is_known = colours.map(|colour| colour.is_some());
    if is_known.contains(&false) {
        let homes = ColourScheme::likeliest(size, &ranked);
        for rank in (0..6).filter(|&rank| !is_known[rank]) {
            let mut wishes = std::iter::once(homes.of(Face::ALL[rank])).chain(Face::ALL);
            colours[rank] = wishes.find(|&colour| !colours.contains(&Some(colour)));
        }
    }

    let names = match (is_known[..common.len()].contains(&false), letters > named) {
        (false, true) => Names::FaceLetters,
        (false, false) => Names::Colours,
        (true, _) => Names::Own(Box::new(Face::ALL.map(|colour| {
            let rank = colours
                .iter()
                .position(|&other| other == Some(colour))
                .unwrap_or_default();
            match keys
                .iter()
                .position(|key| common.get(rank) == Some(&key.as_str()))
            {
                Some(_) if is_known[rank] && letters <= named => colour.colour().to_owned(),
                Some(first) => excerpt(symbols[first]),
                None => "a missing colour".to_owned(),
            }
        }))),
    };
    let strays = (0..symbols.len())
        .filter(|&at| ranked[at].is_none())
        .map(|at| (at, excerpt(symbols[at])))
        .collect();
    let colours = ranked
        .iter()
        .map(|rank| rank.and_then(|rank| colours[rank as usize]))
        .collect();
    Stickers {
        size,
        colours,
        names,
        strays,
        face_order: None,
    }
}

/// The symbols in a form in which those that mean the same are equal. Case counts only where it is
/// what tells six symbols apart, and `w` is `white` only where that is what makes them six.
fn keys(symbols: &[&str]) -> Vec<String> {
    let typed: Vec<String> = symbols.iter().map(|&symbol| symbol.to_owned()).collect();
    let folded: Vec<String> = symbols.iter().map(|symbol| symbol.to_lowercase()).collect();
    match by_frequency(&folded).len() {
        ..6 if by_frequency(&typed).len() == 6 => typed,
        ..=6 => folded,
        _ => {
            let spelled = |key: &String| {
                as_colour(key).map_or_else(|| key.clone(), |colour| colour.colour().to_owned())
            };
            let merged: Vec<String> = folded.iter().map(spelled).collect();
            if by_frequency(&merged).len() == 6 {
                merged
            } else {
                folded
            }
        }
    }
}

/// The different keys, the most frequent first, and otherwise in the order of their appearance.
fn by_frequency(keys: &[String]) -> Vec<&str> {
    let mut seen: FxHashMap<&str, (usize, usize)> = FxHashMap::default();
    for (at, key) in keys.iter().enumerate() {
        seen.entry(key).or_insert((0, at)).0 += 1;
    }
    let mut ranked: Vec<_> = seen.into_iter().collect();
    ranked.sort_by_key(|&(_, (count, first))| (Reverse(count), first));
    ranked.into_iter().map(|(key, _)| key).collect()
}

fn as_face(key: &str) -> Option<Face> {
    face_lettered(key).or_else(|| face_named(key))
}

/// The colour that a word, the start of a word or an emoji names.
fn as_colour(key: &str) -> Option<Face> {
    let names =
        |colour: &Face| colour.colour().starts_with(key) || EMOJI[*colour as usize].contains(key);
    Face::ALL.into_iter().find(names)
}
