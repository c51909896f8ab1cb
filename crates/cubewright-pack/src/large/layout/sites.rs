//! The pieces that a sweep has laid so far.

use cubewright_voxel::Cell;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::order::Order;
use super::stock::Stock;
use crate::Colour;
use crate::large::effort::{Effort, Failure};
use crate::large::problem::{Packing, Problem};

/// A cell of the target. Sites are numbered in the order of the sweep.
pub(crate) struct Site {
    pub cell: Cell,
    pub colour: Colour,
    pub optional: bool,
    /// The lowest site of the piece that covers it.
    pub owner: Option<u32>,
}

/// A piece in its place.
#[derive(Clone)]
pub(crate) struct Laid {
    pub kind: usize,
    /// How many of its sites are optional.
    pub optional: usize,
    pub sites: Vec<u32>,
}

pub(crate) struct Layout<'a> {
    pub problem: &'a Problem<'a>,
    pub sites: Vec<Site>,
    pub stock: Stock,
    /// How many sites are not covered.
    pub free: usize,
    /// The site of each of the target's cells.
    numbers: Vec<u32>,
    /// Each piece, at its lowest site.
    laid: Vec<Option<Laid>>,
}

impl<'a> Layout<'a> {
    /// An empty layout of a plausible problem, unless too many cells would stay empty.
    pub fn new(problem: &'a Problem<'a>, order: Order, rng: &mut ChaCha8Rng) -> Option<Self> {
        let target = problem.target;
        let stock = Stock::new(problem)?;
        let order = order.arrange(problem, rng);
        let site = |&index: &usize| Site {
            cell: target.cells()[index],
            colour: target.colour(index),
            optional: target.is_optional(index),
            owner: None,
        };
        let mut numbers = vec![0; order.len()];
        for (number, &index) in order.iter().enumerate() {
            numbers[index] = number as u32;
        }
        let sites = order.iter().map(site).collect();
        let laid = vec![None; order.len()];
        Some(Self {
            problem,
            sites,
            stock,
            free: order.len(),
            numbers,
            laid,
        })
    }

    #[inline]
    pub fn site_at(&self, cell: Cell) -> Option<u32> {
        self.problem.index_of(cell).map(|index| self.numbers[index])
    }

    pub fn is_empty(&self) -> bool {
        self.free == self.sites.len()
    }

    /// The sites from `first` on that are not covered.
    pub fn free_sites(&self, first: u32) -> impl Iterator<Item = u32> + '_ {
        (first..self.sites.len() as u32).filter(|&site| self.sites[site as usize].owner.is_none())
    }

    /// Up to `count` free sites that hang together with the free site `centre`, the nearest first.
    pub fn free_around(
        &self,
        centre: u32,
        count: usize,
        effort: &mut Effort,
    ) -> Result<Vec<u32>, Failure> {
        let mut found = vec![centre];
        let mut seen = FxHashSet::from_iter([centre]);
        let mut next = 0;
        while next < found.len() && found.len() < count {
            let around = self.sites[found[next] as usize]
                .cell
                .neighbours()
                .into_iter();
            let free = around
                .filter_map(|cell| self.site_at(cell))
                .filter(|&site| self.sites[site as usize].owner.is_none());
            found.extend(free.filter(|&site| seen.insert(site)));
            next += 1;
        }
        found.truncate(count);
        effort.spend(32 * found.len()).map(|()| found)
    }

    pub fn lay(&mut self, laid: Laid) {
        let Some(owner) = laid.sites.iter().copied().min() else {
            return;
        };
        for &site in laid.sites.iter() {
            self.sites[site as usize].owner = Some(owner);
        }
        self.stock.take(laid.kind, laid.optional);
        self.free -= laid.sites.len();
        self.laid[owner as usize] = Some(laid);
    }

    /// Lifts the `count` pieces nearest to some sites, or as many as are connected with them.
    pub fn lift_around(
        &mut self,
        sites: &[u32],
        count: usize,
        rng: &mut ChaCha8Rng,
        effort: &mut Effort,
    ) -> Result<Vec<Laid>, Failure> {
        let mut seen: FxHashSet<_> = sites.iter().copied().collect();
        let mut ring = sites.to_vec();
        let mut lifted = Vec::new();
        while !ring.is_empty() && lifted.len() < count && !self.is_empty() {
            effort.spend(32 * ring.len())?;
            let around = ring
                .iter()
                .flat_map(|&site| self.sites[site as usize].cell.neighbours());
            ring = around
                .filter_map(|cell| self.site_at(cell))
                .filter(|&site| seen.insert(site))
                .collect();
            ring.shuffle(rng);
            let wanted = count - lifted.len();
            lifted.extend(ring.iter().filter_map(|&site| self.lift(site)).take(wanted));
        }
        Ok(lifted)
    }

    /// Lifts the piece on a site, if there is one.
    pub fn lift(&mut self, site: u32) -> Option<Laid> {
        let laid = self.laid[self.sites[site as usize].owner? as usize].take()?;
        for &site in laid.sites.iter() {
            self.sites[site as usize].owner = None;
        }
        self.stock.put_back(laid.kind, laid.optional);
        self.free += laid.sites.len();
        Some(laid)
    }

    pub fn packing(&self) -> Packing {
        let cells = |laid: &Laid| {
            laid.sites
                .iter()
                .map(|&site| self.sites[site as usize].cell)
                .collect()
        };
        let pieces = self
            .laid
            .iter()
            .flatten()
            .filter(|laid| laid.kind != self.stock.gap());
        pieces.map(|laid| (laid.kind, cells(laid))).collect()
    }
}
