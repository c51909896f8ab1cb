//! The look-ups of both phases, in stages.
//!
//! Nearly every read of the tables misses the cache. So each stage starts the reads for many
//! positions, and only then looks at the first. Positions keep their order throughout.

use super::coset::Coset;
use super::move_tables::{Direction, MoveTables};
use super::permutation::{self, Permutation};

use super::phase1_table::{self, Bucket, Suffix};
use super::shared_search::{Halt, Mode, SharedSearch};
use super::turns::{Path, STAY, TurnSet};
use crate::arch::Simd;
use crate::model::cubie::FaceTurn;

/// How many positions gather before a stage runs.
const BRANCHES: usize = 64;
const PROBES: usize = 100;
const HITS: usize = 24;
const CANDIDATES: usize = 64;
/// Capacity for [`PROBES`] and the turns of one more node.
const PROBE_ROOM: usize = 128;
/// The turns of U and D, and four half turns.
const TURNS_IN_H: usize = 10;

/// A quarter turn next to the part in H may go either way, and so may one of the opposite face
/// beside it. Each way is the same sequence with half turns added to the part in H.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Variants {
    half_turns: [u16; 2],
}

impl Variants {
    /// For the turn next to the part in H, and the one beyond that.
    #[inline(always)]
    pub(super) fn of(near: Option<usize>, far: Option<usize>) -> Self {
        let near = near.unwrap_or(STAY);
        let far = far.unwrap_or(STAY);
        let half_turn = |turn: usize| {
            if turn == STAY {
                0
            } else {
                (turn / 3 * 3 + 2) as u16
            }
        };
        let is_opposite = (near / 3).abs_diff(far / 3) == 3;
        Self {
            half_turns: [
                half_turn(near),
                if is_opposite {
                    half_turn(far) << Path::TURN_BITS
                } else {
                    0
                },
            ],
        }
    }

    /// The half turns of each variant, as the bits of a [`Path`].
    #[inline(always)]
    fn each(self) -> impl Iterator<Item = u16> {
        let [near, far] = self.half_turns;
        let count = 1 + u16::from(near != 0) + 2 * u16::from(far != 0);
        (0..count).map(move |choice| ((choice & 1) * near) | ((choice >> 1) * far))
    }
}

/// A direction's cube after some pre-moves and the turns of `path`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub(super) cube: Permutation,
    pub(super) path: Path,
    /// The bits of a [`Path`].
    pub(super) premoves: u64,
    pub(super) unit: u32,
    pub(super) variants: Variants,
    pub(super) direction: u8,
}

impl Node {
    #[inline(always)]
    pub(super) fn after(&self, simd: impl Simd, move_tables: &MoveTables, turn: usize) -> Self {
        Self {
            cube: self.cube.then(simd, move_tables.permutations.turn(turn)),
            path: self.path.then(turn),
            ..*self
        }
    }
}

/// A node and the turns that may follow it, to be looked up in the move pruning table.
struct Branch {
    node: Node,
    coset: Coset,
    turns: TurnSet,
    key: u32,
    symmetry: usize,
}

/// A node and one more turn, to be looked up in the phase-1 filter.
#[derive(Clone, Copy, Default)]
struct Probe {
    hash: u64,
    node: u8,
    turn: u8,
    symmetry: u8,
}

/// A prefix whose coset passed that filter. Its suffixes are for its image under `symmetry`.
struct Hit<'a> {
    node: Node,
    hash: u64,
    symmetry: usize,
    bucket: Bucket<'a>,
}

/// A cube in H, to be looked up in the phase-2 filters.
struct Candidate {
    cube: Permutation,
    hash: u64,
    suffix: Suffix,
    hit: u32,
    /// The variants of the pre-moves and of the suffix.
    half_turns: [u16; 2],
    moves_left: usize,
}

pub(super) struct Batch<'a, S> {
    simd: S,
    search: &'a SharedSearch<'a>,
    directions: &'a [Direction],
    mode: Mode,
    /// The moves in every node's pre-moves and prefix.
    pub(super) level: usize,
    lookups: u64,
    branches: Vec<Branch>,
    nodes: Vec<Node>,
    probes: [Probe; PROBE_ROOM],
    probe_count: usize,
    hits: Vec<Hit<'a>>,
    candidates: Vec<Candidate>,
}

impl<'a, S: Simd> Batch<'a, S> {
    pub(super) fn new(
        simd: S,
        search: &'a SharedSearch<'a>,
        directions: &'a [Direction],
        mode: Mode,
    ) -> Self {
        Self {
            simd,
            search,
            directions,
            mode,
            level: 0,
            lookups: 0,
            branches: Vec::with_capacity(BRANCHES),
            nodes: Vec::with_capacity(32),
            probes: [Probe::default(); _],
            probe_count: 0,
            hits: Vec::with_capacity(32),
            candidates: Vec::with_capacity(CANDIDATES + 4),
        }
    }

    /// Adds the prefixes that are `node` and one of `turns`.
    #[inline(always)]
    pub(super) fn add(&mut self, node: &Node, coset: Coset, turns: TurnSet) -> Result<(), Halt> {
        let Some(move_pruning) = self.search.tables.move_pruning else {
            return self.add_probes(node, coset, turns);
        };
        if turns == TurnSet::ONLY_STAY {
            if !self.branches.is_empty() {
                self.prune_branches()?;
            }
            return self.add_probes(node, coset, turns);
        }
        let (key, symmetry) = self.search.tables.move_tables.cosets.reduce(coset);
        move_pruning.prefetch(key);
        self.branches.push(Branch {
            node: *node,
            coset,
            turns,
            key,
            symmetry,
        });
        if self.branches.len() >= BRANCHES {
            self.prune_branches()
        } else {
            Ok(())
        }
    }

    fn prune_branches(&mut self) -> Result<(), Halt> {
        let tables = &self.search.tables;
        let mut branches = std::mem::take(&mut self.branches);
        let Some(move_pruning) = tables.move_pruning else {
            return Ok(());
        };
        self.simd.enter(
            #[inline(always)]
            || {
                let mut kept = [0; BRANCHES];
                let mut count = 0;
                for (index, branch) in branches.iter_mut().enumerate() {
                    branch.turns = branch.turns
                        & tables.move_tables.turns_onto[branch.symmetry % 16]
                            [move_pruning.faces(branch.key)];
                    kept[count % BRANCHES] = index as u8;
                    count += usize::from(!branch.turns.is_empty());
                }
                self.lookups += branches.len() as u64;
                for &index in &kept[..count] {
                    let branch = &branches[usize::from(index)];
                    self.add_probes(&branch.node, branch.coset, branch.turns)?;
                }
                branches.clear();
                self.branches = branches;
                // A damaged table may turn every node away.
                self.search.poll(self.lookups)
            },
        )
    }

    #[inline(always)]
    fn add_probes(&mut self, node: &Node, coset: Coset, turns: TurnSet) -> Result<(), Halt> {
        let cosets = &self.search.tables.move_tables.cosets;
        let filter = self.search.tables.phase1.filter;
        let neighbour = cosets.neighbours(coset);
        let mut count = self.probe_count;
        let index = self.nodes.len() as u8;
        for turn in turns {
            let (key, symmetry) = cosets.reduce(neighbour(turn));
            let hash = phase1_table::hash(key);
            filter.prefetch(hash);
            self.probes[count % PROBE_ROOM] = Probe {
                hash,
                node: index,
                turn: turn as u8,
                symmetry: symmetry as u8,
            };
            count += 1;
        }
        if count > self.probe_count {
            self.nodes.push(*node);
        }
        self.probe_count = count;
        if count >= PROBES {
            self.run_stages(HITS)
        } else {
            Ok(())
        }
    }

    /// Finishes everything that was added.
    pub(super) fn drain(&mut self) -> Result<(), Halt> {
        self.prune_branches()?;
        self.run_stages(1)
    }

    fn run_stages(&mut self, enough_hits: usize) -> Result<(), Halt> {
        self.simd.enter(
            #[inline(always)]
            || {
                self.filter_probes();
                if self.hits.len() >= enough_hits {
                    self.join_suffixes()?;
                }
                self.search.poll(self.lookups)
            },
        )
    }

    #[inline(always)]
    fn filter_probes(&mut self) {
        let tables = &self.search.tables;
        let count = std::mem::take(&mut self.probe_count);
        let mut kept = 0;
        // Moving every probe and counting only the hits needs no branch to guess.
        for index in 0..count {
            let probe = self.probes[index % PROBE_ROOM];
            self.probes[kept % PROBE_ROOM] = probe;
            kept += usize::from(tables.phase1.filter.may_hold(probe.hash));
        }
        for probe in &self.probes[..kept] {
            tables.phase1.prefetch_bucket(probe.hash);
            let node = self.nodes[usize::from(probe.node)].after(
                self.simd,
                tables.move_tables,
                probe.turn.into(),
            );
            self.hits.push(Hit {
                node,
                hash: probe.hash,
                symmetry: probe.symmetry.into(),
                bucket: Bucket::default(),
            });
        }
        self.nodes.clear();
        self.lookups += count as u64;
    }

    /// Follows each hit with each of its suffixes.
    #[inline(always)]
    fn join_suffixes(&mut self) -> Result<(), Halt> {
        let simd = self.simd;
        let tables = &self.search.tables;
        let move_tables = tables.move_tables;
        let permutations = &tables.move_tables.permutations;
        for hit in &mut self.hits {
            hit.bucket = tables.phase1.bucket(hit.hash);
        }
        let most_left = if self.mode == Mode::Heuristic {
            tables.phase2.depth + tables.extra_depth
        } else {
            usize::MAX
        };
        for index in 0..self.hits.len() {
            let Hit {
                node,
                hash,
                symmetry,
                bucket,
            } = self.hits[index];
            self.lookups += bucket.suffixes().len() as u64;
            // After a prefix, a short suffix would repeat a lower level.
            let least_cost = if node.path == Path::EMPTY {
                0
            } else {
                tables.phase1.depth
            };
            let first_turns = move_tables.junctions[usize::from(self.mode == Mode::Exhaustive)]
                [symmetry % 16][node.path.last()];
            for suffix in bucket.suffixes() {
                if !(suffix.belongs_to(hash)
                    & (suffix.cost() >= least_cost)
                    & first_turns.has(suffix.first()))
                {
                    continue;
                }
                let Some(moves_left) = self.search.limit().checked_sub(self.level + suffix.cost())
                else {
                    continue;
                };
                let moves_left = moves_left.min(most_left);
                let filter = tables.phase2.within(moves_left);
                let product = permutations.product(simd, suffix.bits());
                let variants = Variants::of(
                    Some(suffix.path().last()),
                    Some(suffix.path().without_last().last()),
                );
                for before in node.variants.each() {
                    let begun = permutations.pair(before).then(simd, node.cube);
                    let in_h = permutations
                        .image(simd, begun, symmetry)
                        .then(simd, product);
                    for after in variants.each() {
                        let cube = in_h.then(simd, permutations.pair(after));
                        let hash = permutation::hash(permutations.reduce(simd, cube));
                        if let Some(filter) = filter {
                            filter.prefetch(hash);
                        }
                        let hit = index as u32;
                        let half_turns = [before, after];
                        self.candidates.push(Candidate {
                            cube,
                            hash,
                            suffix,
                            hit,
                            half_turns,
                            moves_left,
                        });
                    }
                    if self.candidates.len() >= CANDIDATES {
                        self.filter_candidates()?;
                        self.search.poll(self.lookups)?;
                    }
                }
            }
        }
        self.filter_candidates()?;
        self.hits.clear();
        Ok(())
    }

    #[inline(always)]
    fn filter_candidates(&mut self) -> Result<(), Halt> {
        let phase2 = &self.search.tables.phase2;
        for index in 0..self.candidates.len() {
            let candidate = &self.candidates[index];
            if phase2
                .within(candidate.moves_left)
                .is_none_or(|filter| filter.may_hold(candidate.hash))
            {
                self.finish(index)?;
            }
        }
        self.candidates.clear();
        Ok(())
    }

    /// Runs phase 2 for a candidate, and offers its shortest solution if it has one.
    #[inline(never)]
    fn finish(&mut self, index: usize) -> Result<(), Halt> {
        let Candidate {
            cube,
            hash,
            suffix,
            hit,
            half_turns: [before, after],
            moves_left,
        } = self.candidates[index];
        let phase2 = &self.search.tables.phase2;
        let most = moves_left.min(
            self.search
                .limit()
                .saturating_sub(self.level + suffix.cost()),
        );
        let may_do = |&moves: &usize| {
            phase2
                .within(moves)
                .is_none_or(|filter| filter.may_hold(hash))
        };
        let Some(least) = (0..=most).rev().take_while(may_do).last() else {
            return Ok(());
        };
        let mut phase2_turns = Vec::new();
        for moves in least..=most {
            if self.descend(cube, moves, TurnSet::ONLY_STAY, &mut phase2_turns)? {
                let Hit { node, symmetry, .. } = self.hits[hit as usize];
                let turns = |bits: u64| Path(bits.into()).turns();
                let back = self.search.tables.move_tables.inverses[symmetry % 16];
                let imaged = suffix
                    .path()
                    .turns()
                    .chain(turns(after.into()))
                    .chain(phase2_turns.into_iter().rev());
                let mut solution = Vec::with_capacity(32);
                solution.extend(node.path.turns().chain(imaged.map(|turn| back.turn(turn))));
                solution.extend(turns(before.into()).chain(turns(node.premoves)));
                return self.search.offer(
                    &self.directions[usize::from(node.direction)],
                    solution,
                    node.unit as usize,
                );
            }
        }
        Ok(())
    }

    /// Whether `cube` can be solved within H in `moves`, beginning with one of `turns`. If so,
    /// `phase2_turns` gets the turns, last first.
    ///
    /// It starts the reads for two levels at once, since one has too few to hide their delay.
    fn descend(
        &mut self,
        cube: Permutation,
        moves: usize,
        turns: TurnSet,
        phase2_turns: &mut Vec<FaceTurn>,
    ) -> Result<bool, Halt> {
        let simd = self.simd;
        let tables = &self.search.tables;
        let MoveTables {
            successors,
            permutations,
            ..
        } = tables.move_tables;
        simd.enter(
            #[inline(always)]
            || {
                let moves_after = |turn| match turn {
                    STAY => moves,
                    _ => moves - successors.cost(turn),
                };
                let turns_after = |turn| {
                    successors.after(turn)
                        & successors.within_h
                        & successors.within(moves_after(turn))
                };
                let mut hashes = [[0; TURNS_IN_H]; TURNS_IN_H];
                for (turn, hashes) in turns.zip(&mut hashes) {
                    let child = cube.then(simd, permutations.turn(turn));
                    let rest = moves_after(turn);
                    for (next, hash) in turns_after(turn).zip(hashes) {
                        if let Some(filter) = tables.phase2.within(rest - successors.cost(next)) {
                            let grandchild = child.then(simd, permutations.turn(next));
                            *hash = permutation::hash(permutations.reduce(simd, grandchild));
                            filter.prefetch(*hash);
                        }
                    }
                }
                for (turn, hashes) in turns.zip(&hashes) {
                    let child = cube.then(simd, permutations.turn(turn));
                    let rest = moves_after(turn);
                    if child.key() != Permutation::SOLVED_KEY {
                        self.lookups += 8;
                        if self.lookups % 1024 < 8 {
                            self.search.poll(self.lookups)?;
                        }
                        let mut hopeful = TurnSet::default();
                        for (next, &hash) in turns_after(turn).zip(hashes) {
                            let filter = tables.phase2.within(rest - successors.cost(next));
                            if filter.is_none_or(|filter| filter.may_hold(hash)) {
                                hopeful.insert(next);
                            }
                        }
                        if hopeful.is_empty()
                            || !self.descend(child, rest, hopeful, phase2_turns)?
                        {
                            continue;
                        }
                    }
                    if turn != STAY {
                        phase2_turns.push(FaceTurn::from_index(turn));
                    }
                    return Ok(true);
                }
                Ok(false)
            },
        )
    }
}
