//! Prints the seconds that it takes to list all 52 rows of the Funny Cube, starting from its pieces.
//!
//! A process takes far longer to start than that, so `benchmarks/tiles.py` cannot time it from outside.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::Instant;

use cubewright_tiles::{BuiltIn, Control, Listing, Puzzle, Surface};

const RUNS: usize = 5001;

fn main() {
    let pieces = BuiltIn::named("funny-cube")
        .expect("it is built in")
        .pieces();
    let listing = Listing::default().with_symmetric(true);
    let control = Control::new();
    let run = |_| {
        let start = Instant::now();
        let mut rows = 0;
        let puzzle = Puzzle::new(black_box(&pieces[..]), Surface::cube())
            .expect("the pieces are of one size");
        puzzle
            .with_flips(true)
            .list(&listing, &control, |solution| {
                black_box(solution);
                rows += 1;
                ControlFlow::Continue(())
            });
        assert_eq!(rows, 52);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..RUNS).map(run).collect();
    times.sort_unstable();
    println!("{}", times[RUNS / 2].as_secs_f64());
}
