//! The order in which a person builds a shape.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use cubewright_voxel::Cell;

use super::surface::Surface;

impl Surface {
    /// The [`faces`](Self::faces) in an order for building one piece at a time, as indices.
    ///
    /// Each piece shares an edge with an earlier one, unless it starts a separate part. The lowest
    /// such piece comes next, so the walls rise evenly and hold each other. Of equally low ones the
    /// farthest back and left comes first, in sight of someone who sits at the front right. The
    /// walls of a cavity come before those that will enclose them.
    pub fn building_order(&self) -> Vec<usize> {
        let rank = |face: usize| {
            let centre = self.faces()[face].doubled_centre();
            (centre.z, centre.x - centre.y, face)
        };
        let mut starts: Vec<usize> = (0..self.faces().len()).collect();
        starts.sort_by_key(|&face| rank(face));
        let mut is_reached = vec![false; starts.len()];
        let mut parts: Vec<Vec<usize>> = Vec::new();
        for start in starts {
            if std::mem::replace(&mut is_reached[start], true) {
                continue;
            }
            let mut part = Vec::new();
            let mut ready = BinaryHeap::from([Reverse(rank(start))]);
            while let Some(Reverse((_, _, face))) = ready.pop() {
                part.push(face);
                for other in self.across_edges(face) {
                    if !std::mem::replace(&mut is_reached[other], true) {
                        ready.push(Reverse(rank(other)));
                    }
                }
            }
            parts.push(part);
        }
        // The lowest face of a cavity looks up, and that of an outside looks down.
        parts.sort_by_key(|part| self.faces()[part[0]].outward().z < 0);
        parts.concat()
    }

    /// Larger building steps, as indices into [`faces`](Self::faces).
    ///
    /// A step is flat, so it can be laid out on the table first, and it joins what is already built.
    /// The steps go from the floor upwards and from the back left to the front right, which keeps
    /// each of them in sight of someone who sits in front.
    pub fn building_steps(&self) -> Vec<Vec<usize>> {
        let (panels, panel_of) = self.panels();
        let mut ranked: Vec<usize> = (0..panels.len()).collect();
        let doubled_middle = self.shape().corner() * 2 + self.shape().size();
        let ranks: Vec<_> = panels
            .iter()
            .map(|panel| self.rank(panel, doubled_middle))
            .collect();
        ranked.sort_by_key(|&panel| ranks[panel]);

        let mut is_reached = vec![false; panels.len()];
        let mut steps = Vec::new();
        for first in ranked {
            if std::mem::replace(&mut is_reached[first], true) {
                continue;
            }
            // Panels of one rank lie in one plane, and those that are ready make one step.
            let mut ready = BTreeMap::from([(
                ranks[first],
                BTreeSet::from_iter(panels[first].iter().copied()),
            )]);
            while let Some((_, step)) = ready.pop_first() {
                for other in step
                    .iter()
                    .flat_map(|&face| self.across_edges(face))
                    .map(|face| panel_of[face])
                {
                    if !std::mem::replace(&mut is_reached[other], true) {
                        ready
                            .entry(ranks[other])
                            .or_default()
                            .extend(&panels[other]);
                    }
                }
                steps.push(step.into_iter().collect());
            }
        }
        steps
    }

    fn across_edges(&self, face: usize) -> impl Iterator<Item = usize> {
        (0..4)
            .flat_map(move |side| self.edges().at(face, side))
            .map(|&(other, _)| other)
    }

    /// The connected flat parts of the surface, and the part that each face is in.
    fn panels(&self) -> (Vec<Vec<usize>>, Vec<usize>) {
        let mut panels = Vec::new();
        let mut panel_of = vec![usize::MAX; self.faces().len()];
        for first in 0..self.faces().len() {
            if panel_of[first] != usize::MAX {
                continue;
            }
            panel_of[first] = panels.len();
            let mut panel = vec![first];
            let mut next = 0;
            while let Some(&face) = panel.get(next) {
                for other in self.across_edges(face) {
                    if panel_of[other] == usize::MAX
                        && self.faces()[other].plane() == self.faces()[first].plane()
                    {
                        panel_of[other] = panels.len();
                        panel.push(other);
                    }
                }
                next += 1;
            }
            panels.push(panel);
        }
        (panels, panel_of)
    }

    /// Panels of a lower rank are built first.
    fn rank(&self, panel: &[usize], doubled_middle: Cell) -> (i32, Reverse<i32>, (u8, i32)) {
        let face = self.faces()[panel[0]];
        let top = panel
            .iter()
            .map(|&face| self.faces()[face].doubled_centre().z)
            .max()
            .unwrap_or(0);
        let outward = face.outward();
        let centre = face.doubled_centre() - doubled_middle;
        let from_builder = match (outward.x, outward.y) {
            (0, 0) => -outward.z,
            (0, _) => centre.y,
            _ => -centre.x,
        };
        (top, Reverse(from_builder), face.plane())
    }
}
