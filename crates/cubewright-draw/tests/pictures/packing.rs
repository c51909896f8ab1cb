//! The labels, colours and captions of packings.

use std::collections::HashSet;

use cubewright_draw::pack::{self, Order, View};
use cubewright_draw::{Control, Format, Terminal};
use cubewright_pack::Cell;

use crate::samples::{Packing, cells};

#[test]
fn a_piece_without_copies_looks_as_in_the_list_of_parts() {
    let Packing {
        puzzle,
        solution,
        plan,
    } = &Packing::hook();
    let entries = pack::entry_styles(puzzle);
    assert_eq!([&entries[0].label, &entries[1].label], ["L", "D"]);
    assert_eq!(pack::placed_styles(puzzle, solution, None), entries);
    assert_eq!(pack::placed_styles(puzzle, solution, Some(plan)), entries);
}

#[test]
fn neighbours_differ_in_colour_and_all_differ_in_label() {
    // In rows of 20 the first choice of each cube is the colour of the one behind it.
    let names: Vec<String> = (0..60).map(|number| format!("cube {number}")).collect();
    let cube = |at: usize| {
        (
            names[at].as_str(),
            vec![cells(&[[at as i32 % 20, at as i32 / 20, 0]])],
        )
    };
    let singles = Packing::of(&(0..60).map(cube).collect::<Vec<_>>());
    for Packing {
        puzzle,
        solution,
        plan,
    } in [singles, Packing::dominoes(12)]
    {
        let styles = pack::placed_styles(&puzzle, &solution, Some(&plan));
        let labels: HashSet<&str> = styles.iter().map(|style| style.label.as_str()).collect();
        assert_eq!(labels.len(), styles.len());
        for (a, first) in solution.pieces.iter().enumerate() {
            let around: Vec<Cell> = first
                .cells
                .iter()
                .flat_map(|cell| cell.neighbours())
                .collect();
            for (b, second) in solution.pieces[..a].iter().enumerate() {
                let touch = second.cells.iter().any(|cell| around.contains(cell));
                assert!(
                    !touch || styles[a].colour != styles[b].colour,
                    "{a} and {b}"
                );
            }
        }
    }
}

#[test]
fn the_instructions_use_the_exported_styles_and_captions() {
    let Packing {
        puzzle,
        solution,
        plan,
    } = &Packing::money_box();
    let view = View::TakingApart(solution, plan);
    let picture = pack::picture_within(puzzle, view, &Control::new()).unwrap();
    let svg = String::from_utf8(picture.render(Format::Svg).unwrap()).unwrap();
    let (parts, steps) = svg.split_once("The steps").unwrap();
    let styles = pack::placed_styles(puzzle, solution, Some(plan));
    for style in &styles {
        for section in [parts, steps] {
            assert!(section.contains(&format!(">{}", style.label)));
            assert!(section.contains(&style.colour.to_string()));
        }
    }
    let see_through: Vec<bool> = styles.iter().map(|style| style.is_see_through).collect();
    assert_eq!(see_through, [true, false, false]);
    assert!(steps.contains("fill-opacity"));

    let text = pack::text_within(puzzle, view, Terminal::Plain, &Control::new()).unwrap();
    for caption in pack::captions(puzzle, solution, plan, Order::TakingApart) {
        assert!(
            text.contains(&caption) && steps.contains(&caption),
            "{caption}"
        );
    }
}

#[test]
fn taking_apart_says_the_opposite_of_building_from_the_end() {
    let Packing {
        puzzle,
        solution,
        plan,
    } = &Packing::money_box();
    let building = [
        "Start with piece box.",
        "Lower piece C1 from above.",
        "Move piece C1 to the left by 1 cell.",
        "Lower piece C2 from above.",
    ];
    let taking_apart = [
        "Lift off piece C2.",
        "Move piece C1 to the right by 1 cell.",
        "Lift off piece C1.",
        "That leaves only piece box.",
    ];
    assert_eq!(
        pack::captions(puzzle, solution, plan, Order::Building),
        building
    );
    assert_eq!(
        pack::captions(puzzle, solution, plan, Order::TakingApart),
        taking_apart
    );
}
