//! Are these solutions right?

use cubewright_control::Control;
use cubewright_pack::{AssemblyLine, Faults, Puzzle};
use serde::{Deserialize, Serialize, Serializer};

use super::assembly::AssemblyFile;
use crate::{Context, Ending, Events, Given, Lines, Result, StreamingJob};

/// Checks each assembly in a file.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CheckSolutions {
    pub puzzle: Given<Puzzle>,
    /// JSON lines or vector lines.
    pub solutions: Given<Lines>,
    /// Also accept lines whose pieces are rightly placed but not all there.
    #[serde(default)]
    pub partial: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum CheckItem {
    Line(CheckedLine),
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CheckedLine {
    /// From 1.
    pub line: usize,
    pub valid: bool,
    /// Whether its pieces are rightly placed but not all there.
    pub partial: bool,
    #[serde(serialize_with = "as_list")]
    #[cfg_attr(
        test,
        schemars(with = "Vec<serde_json::Map<String, serde_json::Value>>")
    )]
    pub faults: Option<Faults>,
}

fn as_list<S: Serializer>(faults: &Option<Faults>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(faults.iter().flat_map(Faults::as_slice))
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CheckSummary {
    pub checked: u64,
    pub wrong: u64,
}

impl Ending for CheckSummary {}

impl StreamingJob for CheckSolutions {
    type Item = CheckItem;
    type Answer = CheckSummary;

    fn stream(self, context: &Context, events: &mut Events<'_, CheckItem>) -> Result<CheckSummary> {
        let puzzle = self.puzzle.valid()?;
        let mut file = AssemblyFile::new(&puzzle, self.solutions.valid()?, &context.control);
        let mut summary = CheckSummary::default();
        events.start();
        while let Some(line) = file.read()? {
            let checked = check(&puzzle, line, self.partial, &context.control)?;
            summary.checked += 1;
            summary.wrong += u64::from(!checked.valid);
            if events.send(CheckItem::Line(checked)).is_break() {
                break;
            }
        }
        Ok(summary)
    }
}

fn check(
    puzzle: &Puzzle,
    line: AssemblyLine,
    accepts_partial: bool,
    control: &Control,
) -> Result<CheckedLine> {
    let (partial, faults) = match line.assembly {
        Ok(assembly) => match puzzle.check_within(&assembly, control)? {
            Ok(()) => (false, None),
            Err(_) if accepts_partial => (true, None),
            Err(missing) => (true, Some(missing)),
        },
        Err(misplaced) => (false, Some(misplaced)),
    };
    Ok(CheckedLine {
        line: line.line,
        valid: faults.is_none(),
        partial,
        faults,
    })
}
