//! `rubik check`, and the report on an impossible cube that `solve` shares.

use cubewright_draw::rubik::{self as draw, Scheme, View};
use cubewright_draw::{Terminal, printable};
use cubewright_rubik::{
    CheckError, Diagnosis, ExplanationKind, Face, FaceOrder, Solvable, Stickers,
};
use serde_json::json;

use super::drawing::Drawing;
use super::input::CubeInput;
use crate::cli::{Context, Failure, Outcome, Status, output};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  cubewright rubik check --state \"wwwwwwwww rrrrrrrrr ggggggggg yyyyyyyyy ooooooooo bbbbbbbbg\"
  cubewright rubik check --state - -o faults.png < my-cube.txt
  cubewright rubik check          (asks for the cube face by face)")]
pub struct Arguments {
    #[command(flatten)]
    cube: CubeInput,
    #[command(flatten)]
    drawing: Drawing,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Outcome {
        let stickers = self.cube.stickers_or_ask()?;
        let order = self.cube.reading.face_order;
        let scheme = &self.cube.scheme_for(&stickers, &self.drawing.scheme);
        let diagnosis = verdict(&stickers)?.err();
        if let Some(file) = &self.drawing.output {
            let marked = diagnosis.as_ref().map(at_fault).unwrap_or_default();
            file.write(&draw::cube(&stickers, View::Net, scheme, &marked))?;
        }
        match (&diagnosis, context.json) {
            (_, true) => output::json(&record(diagnosis.as_ref()))?,
            (Some(diagnosis), false) => output::line(report(
                &stickers,
                order,
                diagnosis,
                scheme,
                output::terminal(),
            ))?,
            (None, false) => output::line("This cube can be solved.")?,
        }
        diagnosis.map_or(Ok(()), |_| Err(Failure::silent(Status::No)))
    }
}

fn verdict(stickers: &Stickers) -> Outcome<Result<Solvable, Diagnosis>> {
    match stickers.check() {
        Ok(cube) => Ok(Ok(cube)),
        Err(CheckError::Impossible(diagnosis)) => Ok(Err(diagnosis)),
        Err(error) => Err(Failure::bad_input(error)),
    }
}

/// The cube if it can be solved, with its colours named as the scheme draws them. Otherwise the
/// failure says all that `check` would.
pub fn solvable(
    stickers: &Stickers,
    order: FaceOrder,
    scheme: &Scheme,
    context: &Context,
) -> Outcome<Solvable> {
    match verdict(stickers)? {
        Ok(cube)
            if Face::ALL
                .iter()
                .all(|&face| cube.colour_name(face) == face.colour()) =>
        {
            Ok(cube.with_colour_names(Face::ALL.map(|face| scheme.name(face).to_owned())))
        }
        Ok(cube) => Ok(cube),
        Err(diagnosis) => {
            if context.json {
                output::json(&record(Some(&diagnosis)))?;
            }
            Err(Failure::no(report(
                stickers,
                order,
                &diagnosis,
                scheme,
                Terminal::Plain,
            )))
        }
    }
}

fn record(diagnosis: Option<&Diagnosis>) -> serde_json::Value {
    let (faults, explanations) = diagnosis.map_or((&[][..], &[][..]), |found| {
        (&found.faults, &found.explanations)
    });
    json!({ "solvable": diagnosis.is_none(), "faults": faults, "explanations": explanations })
}

pub fn at_fault(diagnosis: &Diagnosis) -> Vec<usize> {
    diagnosis
        .faults
        .iter()
        .flat_map(|fault| fault.stickers.iter().copied())
        .collect()
}

/// The faults, the net with their stickers marked, and the slips that would explain them. A
/// corrected state has its faces in the `order` in which it will be read.
pub fn report(
    stickers: &Stickers,
    order: FaceOrder,
    diagnosis: &Diagnosis,
    scheme: &Scheme,
    terminal: Terminal,
) -> String {
    let mut lines = vec!["This cube cannot be solved:".to_owned()];
    for fault in &diagnosis.faults {
        let name = |&sticker: &usize| {
            let (face, row, column) = stickers.size().place(sticker);
            format!("{face}{}", row * stickers.size().get() + column + 1)
        };
        let names: Vec<String> = fault.stickers.iter().map(name).collect();
        let names = if names.is_empty() {
            String::new()
        } else {
            format!(" [{}]", names.join(" "))
        };
        lines.push(format!("  - {}{names}", printable(&fault.message)));
    }
    lines.push(format!(
        "\n{}",
        draw::cube_text(stickers, View::Net, scheme, &at_fault(diagnosis), terminal)
    ));
    if !diagnosis.explanations.is_empty() {
        lines.push("If it was typed in wrongly, this would explain it:".to_owned());
    }
    for (index, explanation) in diagnosis.explanations.iter().enumerate() {
        let cure = match explanation.kind {
            ExplanationKind::FaceOrder(order) => format!("--face-order {order}"),
            _ => format!(
                "--state {}",
                as_typed(stickers, explanation.state.state(order))
            ),
        };
        let or = if index == 0 { "" } else { "or " };
        lines.push(format!(
            "  - {or}{}; if so, use\n    {cure}",
            printable(&explanation.message)
        ));
    }
    lines.join("\n").trim_end().to_owned()
}

/// A state in colour letters if it was typed in colours, so that it is drawn and described alike.
fn as_typed(typed: &Stickers, state: String) -> String {
    let in_colours = Face::ALL
        .iter()
        .all(|&face| typed.name(face) == face.colour());
    if in_colours {
        state
            .chars()
            .filter_map(Face::from_letter)
            .map(|face| &face.colour()[..1])
            .collect()
    } else {
        state
    }
}
