use std::collections::BTreeSet;

use cubewright_tiles::{
    BuiltIn, Control, DesignError, DesignOptions, Difficulty, Orientation, Piece, design,
};

use crate::reference::Reference;
use crate::{puzzle, rows_of};

fn require_good(pieces: &[Piece]) {
    let reference = Reference::solve(pieces, &"#".parse().unwrap(), true);
    assert_eq!(
        reference.labelled, 48,
        "one cube in its 48 positions: {pieces:?}"
    );
    let looks = pieces
        .iter()
        .flat_map(|piece| (0..8).map(|way| piece.oriented(Orientation::new(way >= 4, way))));
    let looks: BTreeSet<Piece> = looks.collect();
    assert_eq!(
        looks.len(),
        48,
        "all different and none symmetric: {pieces:?}"
    );
    for look in looks {
        let top = &rows_of(&look)[0][1..look.size() - 1];
        let runs: Vec<usize> = top.chunk_by(bool::eq).map(<[bool]>::len).collect();
        assert!(
            runs.len() >= 2 && runs.iter().all(|&run| run >= top.len() / 5),
            "a tab and a notch, both wide: {look:?}"
        );
    }
}

#[test]
fn designs_of_any_size_have_one_solution_and_sturdy_different_pieces() {
    let mut sets = BTreeSet::new();
    for (size, seed) in [5, 6, 7, 12, 40]
        .into_iter()
        .flat_map(|size| (0..3).map(move |seed| (size, seed)))
    {
        let options = DesignOptions::default().with_size(size).with_seed(seed);
        let set = design(&options, &Control::new()).unwrap();
        require_good(&set.pieces);
        assert_eq!(set.pieces[0].size(), size);
        assert_eq!(
            design(&options, &Control::new().with_threads(2)).unwrap(),
            set
        );
        assert!(sets.insert(set.pieces));
    }
    for size in [4, 65] {
        assert_eq!(
            design(&DesignOptions::default().with_size(size), &Control::new()),
            Err(DesignError::Size(size))
        );
    }
}

#[test]
fn difficulty_is_the_stated_number_of_dead_ends() {
    for (&difficulty, size) in Difficulty::ALL
        .iter()
        .flat_map(|difficulty| [(difficulty, 5), (difficulty, 8)])
    {
        let set = design(
            &DesignOptions::default()
                .with_size(size)
                .with_difficulty(difficulty),
            &Control::new(),
        )
        .unwrap();
        require_good(&set.pieces);
        assert_eq!(
            puzzle(&set.pieces, "#", true).statistics().dead_ends,
            Some(set.dead_ends)
        );
        assert!(difficulty.dead_ends().contains(&set.dead_ends));
        assert_eq!(
            difficulty.to_string().to_uppercase().parse(),
            Ok(difficulty)
        );
    }
}

#[test]
fn the_six_designed_sets_are_what_they_say() {
    assert_eq!(BuiltIn::all().len(), 7);
    for set in &BuiltIn::all()[1..] {
        require_good(&set.pieces());
        // With one solution, exactly six of the partial cubes lead somewhere.
        let dead_ends = puzzle(&set.pieces(), "#", true)
            .statistics()
            .survivors
            .unwrap()
            .iter()
            .sum::<u64>()
            - 6;
        let difficulty = Difficulty::ALL
            .iter()
            .find(|difficulty| difficulty.dead_ends().contains(&dead_ends))
            .unwrap();
        assert_eq!(
            set.about(),
            format!("{difficulty}: one solution, {dead_ends} dead ends")
        );
    }
}
