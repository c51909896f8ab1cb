use cubewright_control::Control;

use super::cover::problem::Problem;
use super::cover::start::Starts;
use super::options::Search;
use super::symmetry::group::Symmetries;
use super::tree::batch::Holes;

/// What all the threads of one run share, and none changes.
pub(super) struct Context<'a> {
    pub search: &'a Search<'a>,
    pub problem: &'a Problem<'a>,
    pub symmetries: &'a Symmetries<'a>,
    pub starts: &'a Starts,
    pub holes: Holes,
    pub control: &'a Control,
}
