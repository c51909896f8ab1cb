//! Changing a solution into another: lift a few neighbouring pieces, and cover their cells afresh.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::Solution;
use crate::large::effort::{Effort, Failure};
use crate::large::layout::order::Order;
use crate::large::layout::sites::{Laid, Layout};
use crate::large::patch::beam::{self, Aim, Ending, Measure};
use crate::large::patch::builder::{NOISE, PatchBuilder, Request};
use crate::large::problem::{Packing, Problem};

/// How many pieces are lifted, in turn. Each number is tried in several places.
const LIFTS: [usize; 5] = [6, 11, 16, 24, 36];
const PLACES: usize = 8;
/// Changes in a few places leave so many variations that the same one seldom comes twice.
const CHANGES: usize = 4;

/// A packing near `solution`, or the same one if no patch of it was covered in another way.
pub(crate) fn vary(
    problem: &Problem,
    solution: &Solution,
    memory: usize,
    rng: &mut ChaCha8Rng,
    effort: &mut Effort,
) -> Result<Packing, Failure> {
    let mut layout = Layout::new(problem, Order::Layers, rng).ok_or(Failure::Spent)?;
    lay_solution(&mut layout, solution);
    let mut builder = PatchBuilder::new(&layout);
    let mut changes = 0;
    for count in LIFTS.into_iter().flat_map(|count| [count; PLACES]) {
        let centre = rng.random_range(0..layout.sites.len() as u32);
        let lifted = layout.lift_around(&[centre], count, rng, effort)?;
        let required: Vec<u32> = lifted
            .iter()
            .flat_map(|laid| &laid.sites)
            .copied()
            .collect();
        if required.is_empty() {
            continue;
        }
        let memory = memory / 2;
        let request = Request {
            required: &required,
            front: u32::MAX,
            thrifty: false,
            noise: 4 * NOISE,
            memory,
        };
        builder.make(&layout, &request, rng, effort)?;
        let aim = Aim {
            inner: required.len(),
            left: 0,
            width: count,
            measure: Measure::Roominess,
            memory,
        };
        let pieces = match beam::cover(&builder.patch, aim, &mut layout.stock, effort)? {
            Ending::Covered(chosen) => chosen
                .into_iter()
                .map(|candidate| builder.piece(candidate))
                .collect(),
            Ending::Impossible | Ending::Unknown => lifted.clone(),
        };
        if pieces
            .iter()
            .any(|new| !lifted.iter().any(|old| is_on_same_sites(old, new)))
        {
            changes += 1;
        }
        for laid in pieces {
            layout.lay(laid);
        }
        if changes == CHANGES {
            break;
        }
    }
    Ok(layout.packing())
}

fn lay_solution(layout: &mut Layout, solution: &Solution) {
    for placed in &solution.pieces {
        let sites: Vec<u32> = placed
            .cells
            .iter()
            .filter_map(|&cell| layout.site_at(cell))
            .collect();
        let optional = sites
            .iter()
            .filter(|&&site| layout.sites[site as usize].optional)
            .count();
        let kind = layout.problem.puzzle.kind_of(placed.piece);
        layout.lay(Laid {
            kind,
            optional,
            sites,
        });
    }
    let holes: Vec<u32> = layout.free_sites(0).collect();
    for site in holes {
        layout.lay(Laid {
            kind: layout.stock.gap(),
            optional: 1,
            sites: vec![site],
        });
    }
}

fn is_on_same_sites(old: &Laid, new: &Laid) -> bool {
    old.sites.len() == new.sites.len() && old.sites.iter().all(|site| new.sites.contains(site))
}
