//! What `solve` and `count` both say: totals, statistics, and why there is no solution.

use cubewright_jobs::Count;
use cubewright_jobs::tiles::{NoCube, TilesEnd, TilesStatistics};
use cubewright_text::counted;
use indicatif::HumanCount;

use super::input::Pieces;

/// Such as "26 distinct solutions, 52 in total".
pub fn totals(end: &TilesEnd) -> String {
    let so_far = if end.complete { "" } else { " so far" };
    format!(
        "{}, {} in total{so_far}",
        counted(&end.distinct, "distinct solution"),
        end.total
    )
}

pub fn why_none(no_cube: &NoCube, pieces: &Pieces) -> String {
    let mut words = if no_cube.needs_flip {
        "There is no solution with the given sides outwards, but there is a solution with --flip."
            .to_owned()
    } else {
        format!("There is no solution: {}.", no_cube.reason)
    };
    words += match no_cube.fixes.len() {
        0 => "",
        1 => "\nIs this cell mistyped? With this change there is a cube:",
        _ => "\nIs one of these cells mistyped? With any one of these changes there is a cube:",
    };
    for fix in &no_cube.fixes {
        words += &format!("\n  {}", fix.instruction);
        if fix.needs_flip {
            words += ", and use --flip";
        }
        if let Some(origin) = pieces.origin(fix.piece) {
            words += &format!(" (the piece starts on {origin})");
        }
    }
    if no_cube.is_cut_short {
        words += "\nThe search for a mistyped cell was stopped before its end.";
    }
    words
}

pub fn statistics(statistics: &TilesStatistics) -> String {
    let mut lines = vec![format!(
        "Arrangements: {}",
        in_short(&statistics.arrangements)
    )];
    if let Some(survivors) = &statistics.survivors {
        let counts: Vec<_> = survivors.iter().map(u64::to_string).collect();
        lines.push(format!(
            "Partial cubes after faces B to F: {}",
            counts.join(", ")
        ));
    }
    if let Some(count) = statistics.dead_ends {
        lines.push(format!("Of those, dead ends: {count}"));
    }
    lines.push(format!(
        "Pieces placed by this search: {}",
        HumanCount(statistics.nodes)
    ));
    lines.join("\n")
}

fn in_short(Count(number): &Count) -> String {
    if let Ok(number) = u64::try_from(number) {
        return HumanCount(number).to_string();
    }
    let digits = number.to_string();
    format!(
        "about {}.{} x 10^{}",
        &digits[..1],
        &digits[1..3],
        digits.len() - 1
    )
}
