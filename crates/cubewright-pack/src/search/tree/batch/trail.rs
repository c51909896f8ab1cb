//! The expanded nodes that still have descendants to search.

use crate::search::cover::problem::{Move, Problem};
use crate::search::cover::subproblem::Paths;

/// A node that has not been expanded: a move from a node of the trail.
#[derive(Clone, Copy, Default)]
pub(crate) struct Node {
    pub parent: u32,
    pub step: Move,
}

/// Nodes with their words. Each comes after its parent; the first is its own parent.
pub(crate) struct Trail {
    pub(super) nodes: Vec<Node>,
    pub(super) words: Vec<u64>,
    width: usize,
    no_move: Move,
    new_index: Vec<u32>,
}

impl Trail {
    /// The node with nothing placed.
    pub const ROOT: u32 = 0;

    pub fn new(problem: &Problem) -> Self {
        let no_move = problem.no_move();
        let nodes = vec![Node {
            parent: Self::ROOT,
            step: no_move,
        }];
        Self {
            nodes,
            words: problem.empty.clone(),
            width: problem.words(),
            no_move,
            new_index: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn clear(&mut self) {
        self.truncate(1);
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.nodes.truncate(len);
        self.words.truncate(len * self.width);
    }

    pub fn words(&self, index: u32) -> &[u64] {
        &self.words[index as usize * self.width..][..self.width]
    }

    pub fn push(&mut self, problem: &Problem, node: Node) -> u32 {
        let from = node.parent as usize * self.width;
        let to = self.words.len();
        self.words.extend_from_within(from..from + self.width);
        problem.apply(node.step, &mut self.words[to..]);
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    /// Makes these moves from the root, and returns the last node.
    pub fn push_all(&mut self, problem: &Problem, moves: &[Move]) -> u32 {
        let mut parent = Self::ROOT;
        for &step in moves {
            parent = self.push(problem, Node { parent, step });
        }
        parent
    }

    /// Calls `visit` with a node for each of the paths from `root`, and its length.
    pub fn push_paths(
        &mut self,
        problem: &Problem,
        root: u32,
        paths: &Paths,
        mut visit: impl FnMut(Node, usize),
    ) {
        let mut path = Vec::new();
        let mut ancestors = vec![root];
        for (shared, tail) in paths.tails() {
            path.truncate(shared);
            path.extend(tail);
            ancestors.truncate((shared + 1).min(path.len().max(1)));
            while ancestors.len() < path.len() {
                let last = ancestors.len() - 1;
                ancestors.push(self.push(
                    problem,
                    Node {
                        parent: ancestors[last],
                        step: path[last],
                    },
                ));
            }
            let step = path.last().copied().unwrap_or(self.no_move);
            visit(
                Node {
                    parent: ancestors[ancestors.len() - 1],
                    step,
                },
                path.len(),
            );
        }
    }

    /// Writes the moves from the root to `node`.
    pub fn path(&self, mut node: Node, path: &mut Vec<Move>) {
        path.clear();
        loop {
            if node.step != self.no_move {
                path.push(node.step);
            }
            if node.parent == Self::ROOT {
                break;
            }
            node = self.nodes[node.parent as usize];
        }
        path.reverse();
    }

    /// Drops the nodes from `floor` on that are not ancestors of `wanted`, whose parents it updates.
    pub fn collect(&mut self, floor: usize, wanted: &mut [Node]) {
        const DROPPED: u32 = u32::MAX;
        let new_index = &mut self.new_index;
        new_index.clear();
        new_index.resize(self.nodes.len() - floor, DROPPED);
        for node in &*wanted {
            let mut ancestor = node.parent as usize;
            while ancestor >= floor && new_index[ancestor - floor] == DROPPED {
                new_index[ancestor - floor] = 0;
                ancestor = self.nodes[ancestor].parent as usize;
            }
        }
        let moved = |new_index: &[u32], old: u32| {
            (old as usize)
                .checked_sub(floor)
                .map_or(old, |at| new_index[at])
        };
        let mut len = floor;
        for old in floor..self.nodes.len() {
            if new_index[old - floor] != DROPPED {
                new_index[old - floor] = len as u32;
                self.nodes[len] = Node {
                    parent: moved(new_index, self.nodes[old].parent),
                    ..self.nodes[old]
                };
                self.words
                    .copy_within(old * self.width..(old + 1) * self.width, len * self.width);
                len += 1;
            }
        }
        for node in wanted {
            node.parent = moved(new_index, node.parent);
        }
        self.truncate(len);
    }
}
