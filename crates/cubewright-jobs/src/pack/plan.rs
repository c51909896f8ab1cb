//! The steps that build an assembly, and that take it apart.

use cubewright_control::Control;
use cubewright_draw::pack::{self as draw, Order};
use cubewright_pack::{Action, Cell, Locked, Plan, Puzzle, Solution, Step};
use serde::{Deserialize, Serialize};

use super::search::Scope;
use super::{Assembly, GivenAssembly, Start};
use crate::given::yes;
use crate::picture::styles;
use crate::{Context, Ending, Events, Given, NoItem, Point, Result, StreamingJob, Style};

/// Finds an order in which the pieces can be put together.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PlanSteps {
    pub puzzle: Given<Puzzle>,
    pub solution: GivenAssembly,
    /// Accept an assembly in which pieces are missing.
    #[serde(default)]
    pub partial: bool,
    /// If a whole solution locks, plan another that does not.
    #[serde(default)]
    pub substitute: bool,
    /// The substitute must extend an assembly in this file.
    pub start: Option<Given<Start>>,
    /// Whether each step says where all the pieces are, and has its captions.
    #[serde(default = "yes")]
    pub scenes: bool,
}

/// Pieces are named by their place in `solution`, from 0.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Planned {
    /// The solution that was given, or its substitute.
    pub solution: Assembly,
    pub styles: Vec<Style>,
    /// The pieces as they appear.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<BuildingStep>>,
    /// In place of `order` and `steps`: the pieces that do not come apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locked: Option<Vec<usize>>,
    /// The same in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
    #[serde(skip)]
    pub plan: Option<Plan>,
}

impl Ending for Planned {}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct BuildingStep {
    /// `start`, `insert` or `slide`.
    #[cfg_attr(test, schemars(with = "String"))]
    pub action: Action,
    /// Whether it builds a part that joins the rest later.
    pub aside: bool,
    pub moving: Vec<usize>,
    /// The vector that they travel.
    pub by: Point,
    #[serde(flatten)]
    pub scene: Option<Scene>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Scene {
    /// The pieces in hand, as the start and the end of a slice of `order`.
    pub present: [usize; 2],
    /// Those that end the step away from their final place.
    pub shifted: Vec<Shift>,
    pub caption: String,
    /// What undoes this step when the assembly is taken apart.
    pub undo_caption: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Shift {
    pub piece: usize,
    pub by: Point,
}

impl StreamingJob for PlanSteps {
    type Item = NoItem;
    type Answer = Planned;

    fn stream(self, context: &Context, events: &mut Events<'_, NoItem>) -> Result<Planned> {
        let scope = Scope::new(self.puzzle, self.start, None, true, context)?;
        let puzzle = &scope.puzzle;
        let control = &context.control;
        let solution = self.solution.of(puzzle, self.partial)?;
        events.start();
        let locked = match Plan::new(puzzle, &solution, control)? {
            Ok(plan) => return Planned::built(puzzle, solution, plan, self.scenes, control),
            Err(locked) => locked,
        };
        let planned = Planned::locked(puzzle, solution, &locked);
        if !self.substitute {
            return Ok(planned);
        }
        events.note(planned.explanation.clone().unwrap_or_default());
        // A partial assembly is somebody's own, and no other solution stands in for it.
        if puzzle.check(&planned.solution.solution).is_err() {
            return Ok(planned);
        }
        let other = scope
            .search(false)
            .first_solution(control)
            .map_err(|error| scope.fault(error))?;
        if let Some(other) = other
            && let Ok(plan) = Plan::new(puzzle, &other, control)?
        {
            events.note("The steps are those of another solution, which can be built.".to_owned());
            return Planned::built(puzzle, other, plan, self.scenes, control);
        }
        let keeping = if scope.start.is_empty() {
            ""
        } else {
            " that keeps those pieces where they are"
        };
        events.note(format!("No other solution{keeping} can be built either."));
        Ok(planned)
    }
}

pub(super) fn cannot_be_built(puzzle: &Puzzle, solution: &Solution, locked: &Locked) -> String {
    format!(
        "This assembly cannot be built: {}.",
        locked.describe(puzzle, solution)
    )
}

impl Planned {
    fn locked(puzzle: &Puzzle, solution: Solution, locked: &Locked) -> Self {
        Self {
            styles: styles(draw::placed_styles(puzzle, &solution, None)),
            order: None,
            steps: None,
            locked: Some(locked.pieces().to_vec()),
            explanation: Some(cannot_be_built(puzzle, &solution, locked)),
            plan: None,
            solution: Assembly::new(puzzle, solution),
        }
    }

    fn built(
        puzzle: &Puzzle,
        solution: Solution,
        plan: Plan,
        with_scenes: bool,
        control: &Control,
    ) -> Result<Self> {
        let whole = plan.steps().last().map(Step::scene).unwrap_or_default();
        let order: Vec<usize> = whole.iter().map(|&(piece, _)| piece).collect();
        let mut steps: Vec<_> = plan.steps().iter().map(BuildingStep::from).collect();
        if with_scenes {
            let captions = draw::captions(puzzle, &solution, &plan, Order::Building);
            let undo_captions = draw::captions(puzzle, &solution, &plan, Order::TakingApart);
            let both = captions.into_iter().zip(undo_captions.into_iter().rev());
            for ((step, planned), (caption, undo_caption)) in
                steps.iter_mut().zip(plan.steps()).zip(both)
            {
                control.check()?;
                step.scene = Some(Scene::new(planned, &order, caption, undo_caption));
            }
        }
        Ok(Self {
            styles: styles(draw::placed_styles(puzzle, &solution, Some(&plan))),
            order: Some(order),
            steps: Some(steps),
            locked: None,
            explanation: None,
            plan: Some(plan),
            solution: Assembly::new(puzzle, solution),
        })
    }
}

impl From<&Step> for BuildingStep {
    fn from(step: &Step) -> Self {
        Self {
            action: step.action(),
            aside: step.is_aside(),
            moving: step.moving().to_vec(),
            by: (step.direction() * step.distance() as i32).into(),
            scene: None,
        }
    }
}

impl Scene {
    /// The pieces in hand are always a run of `order`, which keeps the answer small.
    fn new(step: &Step, order: &[usize], caption: String, undo_caption: String) -> Self {
        let in_hand = step.scene();
        let first = order
            .iter()
            .position(|&piece| piece == in_hand[0].0)
            .unwrap_or_default();
        let shifted = in_hand.iter().filter(|&&(_, by)| by != Cell::ORIGIN);
        Self {
            present: [first, first + in_hand.len()],
            shifted: shifted
                .map(|&(piece, by)| Shift {
                    piece,
                    by: by.into(),
                })
                .collect(),
            caption,
            undo_caption,
        }
    }
}
