//! Sorting gigabytes in place, on all threads, and without going deaf to a request to stop.

use std::sync::Mutex;

use cubewright_control::{Control, Stopped};

use crate::solve::parallel::for_each_task;

/// The most items that are handled between two looks at the control.
pub(super) const CHUNK: usize = 1 << 18;
/// The size of the sample whose median splits a part.
const SAMPLE: usize = 63;

/// Quicksort, of which each round splits all the parts that are too long to be sorted at once.
pub(super) fn sort<T: Copy + Ord + Send>(
    items: &mut [T],
    control: &Control,
) -> Result<(), Stopped> {
    let mut parts = vec![items];
    while !parts.is_empty() {
        let unsorted = Mutex::new(Vec::new());
        for_each_task(control, parts.into_iter(), |part| {
            if part.len() <= CHUNK {
                part.sort_unstable();
                return Ok(());
            }
            let mut sample: Vec<T> = part.iter().step_by(part.len() / SAMPLE).copied().collect();
            sample.sort_unstable();
            let pivot = sample[sample.len() / 2];
            let smaller = partition(part, |item| item < pivot, control)?;
            let (low, mut high) = part.split_at_mut(smaller);
            if low.is_empty() {
                // The pivot is the least item. Its copies go first, and are then in order.
                let equal = partition(high, |item| item == pivot, control)?;
                high = &mut high[equal..];
            }
            unsorted
                .lock()
                .expect("no holder panics")
                .extend([low, high]);
            Ok(())
        })?;
        parts = unsorted.into_inner().expect("no holder panics");
    }
    Ok(())
}

/// Moves the items that go first to the front, and gives their number. Swapping every item and
/// counting only those needs no branch to guess.
fn partition<T: Copy>(
    items: &mut [T],
    goes_first: impl Fn(T) -> bool,
    control: &Control,
) -> Result<usize, Stopped> {
    let mut count = 0;
    for start in (0..items.len()).step_by(CHUNK) {
        control.check()?;
        for index in start..items.len().min(start + CHUNK) {
            let item = items[index];
            items.swap(index, count);
            count += usize::from(goes_first(item));
        }
    }
    Ok(count)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::random::SeededRandom;

    #[test]
    fn it_agrees_with_the_standard_sort_however_many_items_are_equal() {
        for kinds in [1, 2, 1000, 1 << 30] {
            let mut rng = SeededRandom::new(1, 0);
            let mut items: Vec<usize> = (0..5 * CHUNK).map(|_| rng.below(kinds)).collect();
            let mut wanted = items.clone();
            wanted.sort_unstable();
            sort(&mut items, &Control::new().with_threads(2)).unwrap();
            assert!(items == wanted, "{kinds} kinds");
        }
    }
}
