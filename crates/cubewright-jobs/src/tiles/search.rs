//! Listing and counting the ways to build a shape.

use std::sync::Arc;

use cubewright_control::{Control, Stopped};
use cubewright_tiles::{Listing, Puzzle, Solution};
use serde::{Deserialize, Serialize, Serializer};

use super::NoCube;
use super::puzzle::PlacedTile;
use crate::given::listing_limit;
use crate::{Context, Count, Ending, Events, Given, NoItem, Result, StreamingJob};

/// Lists solutions.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SolveTiles {
    pub puzzle: Given<Puzzle>,
    /// At most this many. The default is 1.
    pub limit: Option<u64>,
    #[serde(default)]
    pub all: bool,
    /// Also list solutions that are rotations or reflections of others.
    #[serde(default)]
    pub keep_symmetric: bool,
    /// Starts the search of a large shape elsewhere, to find other solutions.
    #[serde(default)]
    pub seed: u64,
    /// Also give the size of the search.
    #[serde(default)]
    pub stats: bool,
}

/// Counts the solutions.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CountTiles {
    pub puzzle: Given<Puzzle>,
    /// Also give the size of the search.
    #[serde(default)]
    pub stats: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum TilesItem {
    Solution {
        #[serde(rename = "tiles", serialize_with = "as_tiles")]
        #[cfg_attr(test, schemars(with = "Vec<PlacedTile>"))]
        solution: Solution,
        /// An order in which to add the tiles, as their places from 0.
        #[serde(serialize_with = "as_list")]
        order: Arc<[usize]>,
    },
}

fn as_tiles<S: Serializer>(solution: &Solution, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(solution.tiles().iter().map(PlacedTile::from))
}

fn as_list<S: Serializer>(order: &[usize], serializer: S) -> Result<S::Ok, S::Error> {
    order.serialize(serializer)
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TilesEnd {
    /// Solutions that a symmetry of the shape relates count as one.
    pub distinct: Count,
    pub total: Count,
    /// Whether the search has ended, so that the counts are final.
    pub complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<TilesStatistics>,
    /// If a complete search found nothing.
    #[serde(flatten)]
    pub no_cube: Option<NoCube>,
    #[serde(skip)]
    pub stopped: Option<Stopped>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TilesStatistics {
    /// The ways to lay the pieces, whether they fit or not.
    pub arrangements: Count,
    /// For six pieces on one cube, the partial cubes after the second to the sixth face.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub survivors: Option<Vec<u64>>,
    /// Those of them that lead nowhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dead_ends: Option<u64>,
    /// The pieces that this search placed.
    pub nodes: u64,
}

impl Ending for TilesEnd {
    fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }
}

impl TilesEnd {
    fn new(
        puzzle: &Puzzle,
        count: cubewright_tiles::Count,
        with_stats: bool,
        control: &Control,
    ) -> Self {
        let mut end = Self {
            distinct: count.distinct.into(),
            total: count.total.into(),
            complete: count.complete,
            stats: None,
            no_cube: None,
            stopped: count.stopped,
        };
        if count.complete && count.distinct == 0 {
            end.no_cube = Some(NoCube::explain(puzzle, control));
        }
        if with_stats {
            match puzzle.statistics_within(control) {
                Ok(statistics) => {
                    end.stats = Some(TilesStatistics {
                        arrangements: statistics.arrangements.into(),
                        survivors: statistics
                            .survivors
                            .map(|after_face| after_face[1..].to_vec()),
                        dead_ends: statistics.dead_ends,
                        nodes: count.nodes,
                    });
                }
                Err(stopped) => end.stopped = Some(stopped),
            }
        }
        end
    }
}

impl StreamingJob for SolveTiles {
    type Item = TilesItem;
    type Answer = TilesEnd;

    fn stream(self, context: &Context, events: &mut Events<'_, TilesItem>) -> Result<TilesEnd> {
        let puzzle = self.puzzle.valid()?;
        let mut listing = Listing::default()
            .with_symmetric(self.keep_symmetric)
            .with_seed(self.seed);
        listing.limit = listing_limit(self.all, self.limit)?;
        events.start();
        let order: Arc<[usize]> = puzzle.surface().building_order().into();
        let count = puzzle.list(&listing, &context.control, |solution| {
            events.send(TilesItem::Solution {
                solution,
                order: order.clone(),
            })
        });
        Ok(TilesEnd::new(&puzzle, count, self.stats, &context.control))
    }
}

impl StreamingJob for CountTiles {
    type Item = NoItem;
    type Answer = TilesEnd;

    fn stream(self, context: &Context, events: &mut Events<'_, NoItem>) -> Result<TilesEnd> {
        let puzzle = self.puzzle.valid()?;
        events.start();
        let count = puzzle.count(&context.control);
        Ok(TilesEnd::new(&puzzle, count, self.stats, &context.control))
    }
}
