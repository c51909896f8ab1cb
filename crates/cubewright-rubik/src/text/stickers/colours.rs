//! Decides which colour each typed symbol stands for.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Names, Stickers, UNSEEN};
use crate::model::pieces::ColourScheme;
use crate::text::diagnostics::excerpt;
use crate::text::face_names::{face_lettered, face_named};
use crate::{Face, Size};

/// The squares and discs among the emoji, in the order of [`Face::ALL`].
const EMOJI: [&str; 6] = ["⬜⚪◻", "🟥🔴", "🟩🟢", "🟨🟡", "🟧🟠", "🟦🔵"];

/// One of the six commonest symbols of a state.
struct Symbol<'a> {
    /// As it was first typed.
    typed: &'a str,
    /// The colour that it names, if it is a face letter or the name of a colour.
    meaning: Option<Face>,
}

/// The stickers that these symbols, in the order of a state, stand for.
pub(super) fn assign(size: Size, typed: &[&str]) -> Stickers {
    let has_unseen = has_unseen(size, typed);
    let is_seen = |&at: &usize| !(has_unseen && typed[at].starts_with(UNSEEN));
    let seen: Vec<usize> = (0..typed.len()).filter(is_seen).collect();
    let keys = keys(&seen.iter().map(|&at| typed[at]).collect::<Vec<_>>());
    let mut common = by_frequency(&keys);
    common.truncate(6);

    // Until the colours are known, each symbol has the face of its rank for a colour.
    let (meanings, are_letters) = meanings(&common);
    let mut symbols: Vec<Symbol<'_>> = Vec::new();
    symbols.extend(
        meanings
            .into_iter()
            .map(|meaning| Symbol { typed: "", meaning }),
    );
    let mut ranks = vec![None; typed.len()];
    let mut strays = Vec::new();
    for (&at, key) in seen.iter().zip(&keys) {
        let Some(rank) = common.iter().position(|other| other == key) else {
            strays.push((at, excerpt(typed[at])));
            continue;
        };
        ranks[at] = Some(Face::ALL[rank]);
        if symbols[rank].typed.is_empty() {
            symbols[rank].typed = typed[at];
        }
    }

    let by_rank = colours_by_rank(size, &symbols, &ranks);
    let colours = ranks.iter().map(|&rank| by_rank[rank? as usize]).collect();
    Stickers {
        strays,
        has_unseen,
        ..Stickers::new(size, colours, names(&symbols, by_rank, are_letters))
    }
}

/// `?` marks a sticker that was not seen, unless it is used just like the other five symbols.
fn has_unseen(size: Size, typed: &[&str]) -> bool {
    let marks = typed
        .iter()
        .filter(|symbol| symbol.starts_with(UNSEEN))
        .count();
    marks > 0 && (marks != size.area() || by_frequency(&keys(typed)).len() != 6)
}

/// The colour that each key names, and whether they are face letters rather than colours' names.
/// Such keys keep their meaning, so that pictures look like the real cube.
fn meanings(keys: &[&str]) -> (Vec<Option<Face>>, bool) {
    let letters = keys.iter().filter_map(|key| as_face(key)).count();
    let named = keys.iter().filter_map(|key| as_colour(key)).count();
    let mut meanings = Vec::new();
    for key in keys {
        let meaning = if letters > named && letters + 1 >= keys.len() {
            as_face(key)
        } else if named == keys.len() || named >= 4 {
            as_colour(key)
        } else {
            None
        };
        meanings.push(meaning.filter(|_| !meanings.contains(&meaning)));
    }
    (meanings, letters > named)
}

/// A symbol that names no colour gets that of the face on which it belongs, if that one is free.
fn colours_by_rank(
    size: Size,
    symbols: &[Symbol<'_>],
    ranks: &[Option<Face>],
) -> [Option<Face>; 6] {
    let mut colours = std::array::from_fn(|rank| symbols.get(rank)?.meaning);
    if !colours.contains(&None) {
        return colours;
    }
    let scheme = ColourScheme::likeliest(size, ranks);
    for rank in 0..6 {
        if colours[rank].is_none() {
            let mut wishes = std::iter::once(scheme.of(Face::ALL[rank])).chain(Face::ALL);
            colours[rank] = wishes.find(|&colour| !colours.contains(&Some(colour)));
        }
    }
    colours
}

fn names(symbols: &[Symbol<'_>], by_rank: [Option<Face>; 6], are_letters: bool) -> Names {
    if symbols.iter().all(|symbol| symbol.meaning.is_some()) {
        return if are_letters {
            Names::FaceLetters
        } else {
            Names::Colours
        };
    }
    let name = |colour: Face| {
        let mut coloured = symbols.iter().zip(by_rank);
        match coloured.find(|&(_, other)| other == Some(colour)) {
            Some((symbol, _)) if symbol.meaning.is_some() && !are_letters => {
                colour.colour().to_owned()
            }
            Some((symbol, _)) => excerpt(symbol.typed),
            None => "a missing colour".to_owned(),
        }
    };
    Names::Own(Box::new(Face::ALL.map(name)))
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
            let spelled = |key: &String| match as_colour(key) {
                Some(colour) => colour.colour().to_owned(),
                None => key.clone(),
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
