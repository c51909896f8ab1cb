//! Nothing of the user's is replaced without a word.

use crate::support::Desk;

#[test]
fn a_read_only_file_is_left_alone() {
    let desk = Desk::new();
    for arguments in [
        &["pack", "solve", "soma", "-o", "kept.svg"][..],
        &["pack", "convert", "soma", "kept.toml"],
        &["tiles", "export", "funny-cube", "-o", "kept.stl"],
    ] {
        let name = arguments.last().unwrap();
        desk.write(name, "precious");
        let mut permissions = desk.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(desk.path(name), permissions).unwrap();
        desk.run(arguments).expect_message(2, "read-only");
        assert_eq!(desk.read(name), b"precious");
    }
}

#[test]
fn only_a_puzzles_own_models_are_replaced_unasked() {
    let desk = Desk::new();
    let piece = |name, shape| format!("[[piece]]\nname = '{name}'\nshape = '{shape}'\n");
    desk.write("one.toml", format!("box = [3, 1]\n{}", piece("B", "###")));
    desk.write(
        "other.toml",
        format!("box = [3, 1]\n{}{}", piece("A", "#"), piece("B", "##")),
    );
    let export =
        |arguments: &[&str]| desk.run(&[&["pack", "export", "-o", "parts"], arguments].concat());

    export(&["one.toml"]).expect(0);
    let small = desk.read("parts/piece-B.stl");
    export(&["one.toml", "--cell-size", "20"]).expect(0);
    let large = desk.read("parts/piece-B.stl");
    assert_ne!(small, large);

    export(&["other.toml"]).expect_message(2, "--force");
    assert_eq!(desk.read("parts/piece-B.stl"), large);
    assert!(!desk.path("parts/piece-A.stl").exists());
    export(&["other.toml", "--force"]).expect(0);
    assert_ne!(desk.read("parts/piece-B.stl"), large);
}
