//! A disassembly as the analyser finds it.

use super::contact::Direction;
use super::slides::Slide;

/// How some pieces come apart: part after part leaves, until one piece or one group is left.
#[derive(Debug, Default)]
pub(super) struct Chain {
    pub separations: Vec<Separation>,
    pub rest: Vec<usize>,
}

/// Slides, and then the move by which a part leaves.
#[derive(Debug)]
pub(super) struct Separation {
    pub slides: Vec<Slide>,
    pub direction: Direction,
    /// Never more than half, so chains nest only logarithmically deep.
    pub leaving: Chain,
}
