use cubewright_pack::{Control, Puzzle, PuzzleFile, RefutationKind, Search};

fn tray(rule: &str) -> Puzzle {
    Puzzle::from_toml(&format!("box = [5, 1]\n{rule}\n[[piece]]\nshape = '###'")).unwrap()
}

fn total(puzzle: &Puzzle) -> String {
    Search::new(puzzle)
        .count(&Control::new())
        .unwrap()
        .state
        .total()
        .to_string()
}

#[test]
fn max_holes_lets_cells_of_a_box_stay_empty() {
    assert_eq!(total(&tray("max_holes = 2")), "3");
    assert_eq!(total(&tray("max_holes = 9")), "3");
    assert_eq!(total(&tray("max_holes = 1")), "0");
}

#[test]
fn too_few_pieces_get_a_hint() {
    let outcome = Search::new(&tray("")).count(&Control::new()).unwrap();
    let refutation = outcome.refutation.unwrap();
    assert_eq!(refutation.kind(), RefutationKind::Volume);
    assert_eq!(Some(refutation.text()), outcome.reason.as_deref());
    assert!(refutation.sentence().contains("max_holes = 2"));
}

#[test]
fn burrtools_leaves_only_variable_cells_empty() {
    let xml = r#"<puzzle version="2"><shapes><voxel x="5" y="1" z="1">#####</voxel>
        <voxel x="3" y="1" z="1">###</voxel></shapes><problems><problem maxHoles="2">
        <shapes><shape id="1" min="0" max="1"/></shapes><result id="0"/></problem></problems></puzzle>"#;
    let puzzle = PuzzleFile::from_text(xml).unwrap().problem(0).unwrap();
    assert_eq!(total(&puzzle), "0");
    assert_eq!(Puzzle::from_toml(&puzzle.to_toml()), Ok(puzzle));
}
