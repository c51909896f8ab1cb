use super::outcome::{Event, Sink};

/// The caller's end of a search.
pub(super) struct Output<'s> {
    sink: Sink<'s>,
    /// How many more solutions it takes.
    room: u64,
}

impl<'s> Output<'s> {
    pub fn new(sink: Sink<'s>, limit: Option<u64>) -> Self {
        Self {
            sink,
            room: limit.unwrap_or(u64::MAX),
        }
    }

    /// Whether the limit has been reached, or the sink has ended the search.
    pub fn is_closed(&self) -> bool {
        self.room == 0
    }

    /// It must not be closed.
    pub fn send(&mut self, event: Event) {
        if matches!(event, Event::Solution(_)) {
            self.room -= 1;
        }
        if (self.sink)(event).is_break() {
            self.room = 0;
        }
    }
}
