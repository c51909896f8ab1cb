//! How many positions are each number of moves from solved.

use cubewright_rubik::{Distances, Size};
use serde::{Deserialize, Serialize};

use super::MoveMetric;
use crate::{Context, Error, Events, Given, Result, StreamingJob, defaults};

/// Counts the positions of the 2x2x2 or the 3x3x3 at each depth from 0.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CountDistances {
    #[serde(default)]
    pub size: Given<Size>,
    #[serde(default)]
    pub metric: MoveMetric,
    /// The last depth. The default is 7, or for the 2x2x2 the greatest that there is.
    pub depth: Option<u8>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum DistanceItem {
    Depth { depth: u8, positions: u64 },
}

impl StreamingJob for CountDistances {
    type Item = DistanceItem;
    type Answer = ();

    fn stream(self, context: &Context, events: &mut Events<'_, DistanceItem>) -> Result<()> {
        let size = self.size.valid()?;
        let too_large =
            || Error::bad_input("distances are counted for the 2x2x2 and the 3x3x3 only");
        let mut counts =
            Distances::new(size, self.metric.into(), &context.control).ok_or_else(too_large)?;
        let mut last = self.depth;
        if size == Size::THREE {
            last.get_or_insert(defaults::DISTANCE_DEPTH);
        }
        events.start();
        for depth in 0..=last.unwrap_or(u8::MAX) {
            let positions = match counts.next() {
                Some(Ok(positions)) => positions,
                Some(Err(stopped)) => {
                    return Err(Error::new(
                        stopped.into(),
                        format!("{stopped} at depth {depth}"),
                    ));
                }
                None if last.is_some() => 0,
                None => break,
            };
            if events
                .send(DistanceItem::Depth { depth, positions })
                .is_break()
            {
                break;
            }
        }
        Ok(())
    }
}
