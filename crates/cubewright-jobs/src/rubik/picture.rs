//! Pictures of a cube, of a solution and of scrambles.

use cubewright_draw::DrawError;
use cubewright_draw::rubik::{self as draw, Scheme, View};
use cubewright_rubik::{Lesson, Size, Stage, Stickers};
use serde::Deserialize;

use super::check::solvable;
use super::cube::sized;
use super::{GivenMoves, MakeScrambles, ScrambleEvent, ScrambleItem};
use crate::given::{from_one_to, optional};
use crate::{Context, Download, Error, Events, Given, Job, PictureFormat, Result, StreamingJob};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum CubeView {
    /// Unfolded: U above and D below the row L F R B
    #[default]
    Net,
    /// From two opposite corners
    #[cfg_attr(feature = "clap", value(name = "3d"))]
    #[serde(rename = "3d")]
    Solid,
}

/// Draws a cube.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DrawCube {
    pub state: Given<Stickers>,
    pub size: Option<Given<Size>>,
    #[serde(default)]
    pub view: CubeView,
    /// The places of stickers to show as faulty, from 0.
    #[serde(default)]
    pub marked: Vec<usize>,
    /// Such as `japanese` or `U=black`.
    #[serde(default)]
    pub scheme: Given<Scheme>,
    #[serde(default)]
    pub format: PictureFormat,
}

impl Job for DrawCube {
    type Answer = Download;

    fn run(self, context: &Context) -> Result<Download> {
        let control = &context.control;
        let stickers = sized(self.state, self.size)?;
        if let Some(place) = self
            .marked
            .iter()
            .find(|&&place| place >= stickers.size().stickers())
        {
            return Err(Error::bad_input(format!(
                "`marked` has {place}, which is no sticker's place"
            )));
        }
        let scheme = self.scheme.valid()?;
        let view = match self.view {
            CubeView::Net => View::Net,
            CubeView::Solid => View::Solid,
        };
        self.format.draw(
            control,
            || draw::cube_within(&stickers, view, &scheme, &self.marked, control),
            |terminal| {
                draw::cube_text_within(&stickers, view, &scheme, &self.marked, terminal, control)
            },
        )
    }
}

/// Draws `moves` one by one on a cube or, without them, the beginner method's lesson for it.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DrawSolution {
    pub state: Given<Stickers>,
    pub size: Option<Given<Size>>,
    pub moves: Option<GivenMoves>,
    /// Teach the stages before this one, and then finish with `moves`.
    pub finish_from: Option<Given<Stage>>,
    #[serde(default)]
    pub scheme: Given<Scheme>,
    #[serde(default)]
    pub format: PictureFormat,
    /// The lesson, if the caller has it already.
    #[serde(skip)]
    pub lesson: Option<Box<Lesson>>,
}

impl Job for DrawSolution {
    type Answer = Download;

    fn run(self, context: &Context) -> Result<Download> {
        let control = &context.control;
        let scheme = self.scheme.valid()?;
        let cube = solvable(&sized(self.state, self.size)?, &scheme)?;
        let moves = GivenMoves::read(self.moves, cube.size())?;
        let lesson = match (self.lesson, moves, optional(self.finish_from)?) {
            (Some(lesson), ..) => *lesson,
            (None, None, None) => Lesson::new(&cube),
            (None, None, Some(_)) => {
                return Err(Error::bad_input(
                    "`finish_from` needs the `moves` that finish",
                ));
            }
            (None, Some(moves), Some(stage)) => Lesson::until(&cube, stage).finished_with(moves),
            (None, Some(moves), None) => {
                return self.format.draw(
                    control,
                    || draw::solution_within(cube.cube(), &moves, &scheme, control),
                    |_| Ok(format!("{moves}\n")),
                );
            }
        };
        self.format.draw(
            control,
            || draw::lesson_within(&lesson, &scheme, control),
            |terminal| Ok(draw::lesson_text(&lesson, &scheme, terminal)),
        )
    }
}

/// Makes a sheet of scrambles, each beside the net of the cube that it gives.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DrawScrambles {
    #[serde(default)]
    pub size: Given<Size>,
    pub count: u64,
    pub random_moves: Option<usize>,
    pub event: Option<ScrambleEvent>,
    pub seed: Option<u64>,
    #[serde(default)]
    pub scheme: Given<Scheme>,
    #[serde(default)]
    pub format: PictureFormat,
}

impl StreamingJob for DrawScrambles {
    type Item = ScrambleItem;
    type Answer = Download;

    fn stream(self, context: &Context, events: &mut Events<'_, ScrambleItem>) -> Result<Download> {
        let size = self.size.valid()?;
        let scheme = self.scheme.valid()?;
        let count = from_one_to(u64::MAX, "count", self.count)?;
        let request = MakeScrambles {
            size: size.into(),
            count: Some(count),
            random_moves: self.random_moves,
            event: self.event,
            seed: self.seed,
        };
        let mut scrambles = Vec::new();
        request.stream_accepted(context, events, |scramble| {
            // The first scramble shows how long they are, so too many are refused at once.
            draw::check_room(size, count.try_into().unwrap_or(usize::MAX), scramble.len())?;
            scrambles.push(scramble.clone());
            Ok(())
        })?;
        self.format.draw(
            &context.control,
            || draw::scrambles_within(size, &scrambles, &scheme, &context.control),
            |_| Ok::<_, DrawError>(scrambles.iter().map(|moves| format!("{moves}\n")).collect()),
        )
    }
}

impl Job for DrawScrambles {
    type Answer = Download;

    fn run(self, context: &Context) -> Result<Download> {
        self.run_quietly(context)
    }
}
