//! Work on a stream by several threads, with the results in the stream's order.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::Control;

/// How many results may wait behind a slow item, for each thread.
const BACKLOG: usize = 1024;

struct Queue<R, F, B> {
    /// The results from number `first` on. Some are still being worked out.
    waiting: VecDeque<Option<R>>,
    first: u64,
    receive: F,
    ending: ControlFlow<B>,
    is_closed: bool,
    sleepers: usize,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Tells the other threads if this one panics, since they may be waiting for its result.
struct Watch<F: Fn()>(F);

impl<F: Fn()> Drop for Watch<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}

impl Control {
    /// Calls `work` on each item, with all the threads, and `receive` on each result, in the items'
    /// order, until that breaks. Memory does not grow with the number of items, and no result waits
    /// for a later item, so the items may come from a pipe that waits for the results.
    pub fn map_in_order<T, R: Send, B: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> R + Sync,
        receive: impl FnMut(R) -> ControlFlow<B> + Send,
    ) -> ControlFlow<B> {
        let items = Mutex::new((0u64..).zip(items.fuse()));
        let ending = ControlFlow::Continue(());
        let queue = Queue {
            waiting: VecDeque::new(),
            first: 0,
            receive,
            ending,
            is_closed: false,
            sleepers: 0,
        };
        let queue = Mutex::new(queue);
        let moved = Condvar::new();
        let next = || locked(&items).next();
        self.run_workers(|_| {
            let _watch = Watch(|| {
                locked(&queue).is_closed = true;
                moved.notify_all();
            });
            while let Some((number, item)) = next() {
                let result = work(item);
                let mut queue = locked(&queue);
                queue.deliver(number, result);
                if queue.sleepers > 0 {
                    moved.notify_all();
                }
                while !queue.is_closed && queue.waiting.len() > BACKLOG * self.threads() {
                    queue.sleepers += 1;
                    queue = moved.wait(queue).unwrap_or_else(PoisonError::into_inner);
                    queue.sleepers -= 1;
                }
                if queue.is_closed {
                    return;
                }
            }
        });
        queue
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .ending
    }
}

impl<R, F: FnMut(R) -> ControlFlow<B>, B> Queue<R, F, B> {
    fn deliver(&mut self, number: u64, result: R) {
        let place = (number - self.first) as usize;
        if self.waiting.len() <= place {
            self.waiting.resize_with(place + 1, || None);
        }
        self.waiting[place] = Some(result);
        while !self.is_closed
            && let Some(result) = self
                .waiting
                .pop_front_if(|result| result.is_some())
                .flatten()
        {
            self.first += 1;
            self.ending = (self.receive)(result);
            self.is_closed = self.ending.is_break();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    use super::*;

    #[test]
    fn an_endless_stream_stays_in_order_and_waits_for_a_slow_item() {
        let started = AtomicUsize::new(0);
        let mut expected = 0;
        let work = |item: usize| {
            started.fetch_max(item, Ordering::Relaxed);
            std::thread::sleep(Duration::from_millis(if item == 5 { 50 } else { 0 }));
            item
        };
        let ending = Control::new()
            .with_threads(3)
            .map_in_order(0.., work, |item| {
                assert_eq!(item, expected);
                assert!(started.load(Ordering::Relaxed) <= item + 3 * BACKLOG + 3);
                expected += 1;
                if item == 10_000 {
                    ControlFlow::Break("enough")
                } else {
                    ControlFlow::Continue(())
                }
            });
        assert_eq!((ending, expected), (ControlFlow::Break("enough"), 10_001));
    }
}
